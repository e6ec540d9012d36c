// Installs the package outside the checkout, as a user would, and gets a verified webhook for a real upload.
// With an argument, such as git+file:///path/to/clone, it installs that in place of `npm pack`'s tarball.
import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort } from "../src/local/free-port.js";
import { onExit, runScript } from "./harness/cleanup.js";
import { anyServer, createDatabase } from "./harness/database.js";
import { type Environment, startNode, until } from "./harness/processes.js";

const TYPED_USE = `import { createDocsfra, type Payload } from "docsfra";
import { docsfraRoutes } from "docsfra/fastify";
import { verifyWebhook } from "docsfra/verify";
const docsfra = await createDocsfra();
const payload: Payload | null = await docsfra.getJob("tenant", "job");
console.log(payload, await docsfra.prisma.job.count(), typeof docsfraRoutes, verifyWebhook("", "", "secret"));
await docsfra.close();`;

await runScript(async () => {
  const cwd = mkdtempSync(join(tmpdir(), "docsfra-package-"));
  onExit(() => rm(cwd, { recursive: true }));
  const run = (command: string, args: string[], env: Environment = {}, where = cwd) =>
    execFileSync(command, args, { cwd: where, env: { ...process.env, ...env }, encoding: "utf8" }).trim();

  const source =
    process.argv[2] ?? join(cwd, run("npm", ["pack", "--silent", "--pack-destination", cwd], {}, "."));
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  // A host with an older pg than ours: Prisma's adapter then uses its copy, and we use our own.
  run("npm", ["install", "--loglevel=error", "--save-exact", "pg@8.22.0", "@prisma/adapter-pg@7.10.1"]);
  run("npm", ["install", "--loglevel=error", source]);
  assert(existsSync(join(cwd, "node_modules/docsfra/node_modules/pg")), "there is only one copy of pg");
  const shipped = readdirSync(join(cwd, "node_modules/docsfra")).filter((name) => name !== "node_modules");
  console.log(`installed: ${shipped.join(" ")}`);
  assert(!shipped.some((name) => ["src", "test", "scripts"].includes(name)), "it ships needless files");

  const { url } = await createDatabase((await anyServer()).url);
  const settings = { DATABASE_URL: url, DOCSFRA_SECRET_KEY: "k".repeat(32), PUBLIC_URL: "https://h.example" };
  assert.match(run("npx", ["docsfra", "migrate"], settings), /successfully applied/);
  writeFileSync(join(cwd, "use.ts"), TYPED_USE);
  const tsc = join(process.cwd(), "node_modules/.bin/tsc");
  run(tsc, ["use.ts", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"]);
  assert.equal(run("node", ["use.js"], settings), "null 0 function false");
  console.log("migrate, the library and its types work, beside another copy of pg");

  /** What `npx docsfra` runs, started directly so that a signal reaches it. */
  function start(args: string[], env: Environment = {}) {
    const { child, exited } = startNode([join(cwd, "node_modules/.bin/docsfra"), ...args], env, {
      cwd,
      stdio: "pipe",
    });
    onExit(async () => child.kill() && exited);
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on("data", (text) => {
        output += text;
      });
    }
    return async (pattern: RegExp) => {
      const found = until(`${pattern}`, () => pattern.exec(output), 60_000);
      return (await found.catch((error) => Promise.reject(new Error(`${error.message}: ${output}`))))[0];
    };
  }
  const curl = await start(["serve"], { PORT: String(await freePort()) })(/curl .*/);
  const listener = start(["listen", "--port", "0"]);
  execSync(curl.replace("http://127.0.0.1:4000/", await listener(/http:\S+/)), { cwd });
  console.log(`local mode: ${await listener(/verified document.completed/)}`);
});
