// Installs the package outside the checkout, as a user would, and gets a verified webhook in each kind of host.
// No lockfile of ours takes part, so each dependency is the newest that its range allows.
// With an argument, such as git+file:///path/to/clone, it installs that in place of `npm pack`'s tarball.
import assert from "node:assert/strict";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { freePort } from "../src/local/free-port.js";
import { hostsIn } from "./check-hosts.js";
import { runScript } from "./harness/cleanup.js";
import { anyServer, createDatabase } from "./harness/database.js";
import { emptyFolder, run, start } from "./harness/project.js";

/** A host with an older pg than ours: Prisma's adapter then uses its copy, and we use our own. */
const OLDER_PG = "pg@8.22.0 @prisma/adapter-pg@7.10.1";
const BUILD_TOOLS = "express@5.3.0 esbuild@0.28.2 next@16.5.3 react@19.3.1 react-dom@19.3.1";
const TEST_TOOLS = "typescript@5.9.3 jest@30.5.2 ts-jest@29.4.16 @types/jest@30 @types/node@20";
/** The last NestJS in CommonJS. Jest cannot load its successor's ES modules on Node 20. */
const NEST = [
  ...["common", "core", "platform-express", "testing"].map((name) => `@nestjs/${name}@11.2.16`),
  ...["reflect-metadata@0.2.2", "rxjs@7.8.2"],
];
/** Its API is older than any that we can resolve, and a copy of the API ignores what an older one has registered. */
const TRACING_SDK = [
  "api@1.8.0",
  "sdk-trace-node@2.12.2",
  "instrumentation@0.223.3",
  "instrumentation-http@0.223.3",
  "instrumentation-pg@0.76.0",
].map((name) => `@opentelemetry/${name}`);

async function step(what: string, work: () => unknown): Promise<void> {
  const began = performance.now();
  await work();
  console.log(`${what} (${Math.round((performance.now() - began) / 1000)} s)`);
}

await runScript(async () => {
  const project = emptyFolder();
  const npmInstall = ["npm", "install", "--loglevel=error", "--no-audit", "--prefer-offline", "--save-exact"];
  // No dependency needs its install script, and Prisma's would try a download.
  const install = (...packages: string[]) => run(project, [...npmInstall, "--ignore-scripts", ...packages]);

  await step("installed, beside another copy of pg", () => {
    writeFileSync(join(project, "package.json"), "{}");
    install(...OLDER_PG.split(" "));
    // A clone is built by its `prepare` script.
    if (process.argv[2]) run(project, [...npmInstall, process.argv[2]]);
    else install(join(project, run(".", ["npm", "pack", "--silent", "--pack-destination", project])));
    const installed = join(project, "node_modules/docsfra");
    assert(existsSync(join(installed, "node_modules/pg")), "there is only one copy of pg");
    const needless = readdirSync(installed).filter((name) => ["src", "test", "scripts"].includes(name));
    assert.deepEqual(needless, [], "it ships needless files");
  });

  const server = await anyServer();
  const { url, name } = await createDatabase(server.url);
  await step("migrated by Prisma's own command", () => {
    const deploy = "npx prisma migrate deploy --config node_modules/docsfra/prisma.config.ts".split(" ");
    assert.match(run(project, deploy, { DATABASE_URL: url }), /successfully applied/);
    assert.match(run(project, ["npx", "docsfra", "migrate"], { DATABASE_URL: url }), /No pending migrations/);
  });

  await step("local mode gave a verified webhook", async () => {
    // What `npx docsfra` runs, started directly so that a signal reaches it.
    const cli = join(project, "node_modules/.bin/docsfra");
    const serve = start(project, [cli, "serve"], { PORT: String(await freePort()) });
    const curl = await serve.printed(/curl .*/);
    const listener = start(project, [cli, "listen", "--port", "0"]);
    run(project, ["sh", "-c", curl.replace("http://127.0.0.1:4000/", await listener.printed(/http:\S+/))]);
    await listener.printed(/verified document.completed/);
    await Promise.all([serve.stop(), listener.stop()]);
  });

  const hosts = hostsIn(project, server.url, name);
  await step("installed the hosts' build tools", () => install(...BUILD_TOOLS.split(" ")));
  await step("Express, behind express.json()", hosts.express);
  await step("no token in a span and no trace header, beside a host's own OpenTelemetry SDK", () => {
    const sdkFolder = emptyFolder();
    writeFileSync(join(sdkFolder, "package.json"), "{}");
    run(sdkFolder, [...npmInstall, "--ignore-scripts", ...TRACING_SDK]);
    return hosts.traced(sdkFolder);
  });
  await step("esbuild, as CommonJS and as an ES module, with no node_modules", hosts.bundles);
  await step("Next.js, after next build", hosts.next);

  // Only now, so that the bundlers above have had to do without TypeScript.
  await step("installed the hosts' test tools", () => install(...TEST_TOOLS.split(" "), ...NEST));
  await step("NestJS, with its provider and its shutdown hook", hosts.nest);
  await step("Jest, in that CommonJS project, and two files at once", hosts.jest);
  await step("the types of every entry point", async () => {
    const [ours, theirs] = [resolve("node_modules/.bin/tsc"), join(project, "node_modules/.bin/tsc")];
    await hosts.types(ours, "use.mts", "nodenext", "nodenext");
    await hosts.types(theirs, "use.cts", "node16", "node16");
    await hosts.types(theirs, "use.ts", "commonjs", "node10");
  });
});
