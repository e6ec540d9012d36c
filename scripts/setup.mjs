// Installs, generates and builds whatever is missing or stale, so that any command works first in a fresh
// clone. Plain JavaScript, because nothing is installed yet.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** @param {string} command @param {string[]} args */
function run(command, ...args) {
  // To standard error, which keeps the output of `npm pack --json` clean.
  const { status, error } = spawnSync(command, args, { stdio: ["ignore", 2, 2] });
  if (error) console.error(error.message);
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string[]} files */
const digest = (files) =>
  files
    .reduce((hash, file) => hash.update(file).update(fs.readFileSync(file)), createHash("sha256"))
    .digest("hex");

/**
 * Runs `make` unless it has run on these same inputs.
 * @param {string} stamp @param {string[]} inputs @param {() => void} make
 */
function whenChanged(stamp, inputs, make) {
  const wanted = digest(inputs);
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === wanted) return;
  make();
  fs.writeFileSync(stamp, wanted);
}

whenChanged("node_modules/.docsfra-stamp", ["package-lock.json"], () => {
  // npm runs `prepare` after it has installed, but npx runs it in a clone that has nothing yet.
  if (process.argv.includes("--prepare") && fs.existsSync("node_modules/.bin/tsc")) return;
  // No dependency needs its install script, and Prisma's would try a download.
  run("npm", "ci", "--prefix=.", "--include=dev", "--ignore-scripts", "--loglevel=error");
});

whenChanged(
  "src/generated/.stamp",
  ["package-lock.json", "prisma/schema.prisma", "scripts/setup.mjs"],
  () => {
    run("node_modules/.bin/prisma", "generate");
    // Prisma's client sets a global in the host's process, from `import.meta.url`, which a CommonJS bundle
    // lacks. Only its native engine needed that.
    const client = "src/generated/client.ts";
    const source = fs.readFileSync(client, "utf8");
    const stripped = source.replace(/^(import .* from 'node:\w+'\n)+globalThis\['__dirname'\] = .*\n/m, "");
    if (stripped === source) throw new Error(`${client} no longer sets __dirname: remove this step`);
    fs.writeFileSync(client, stripped);
  },
);

// Compiled in, because a bundle cannot find the package's files.
const { version } = JSON.parse(fs.readFileSync("package.json", "utf8"));
const migrations = fs.readdirSync("prisma/migrations").filter((name) => /^\d/.test(name));
fs.writeFileSync(
  "src/generated/build.ts",
  `export const version: string = ${JSON.stringify(version)};
export const migrations: string[] = ${JSON.stringify(migrations.sort())};\n`,
);

const web = fs
  .readdirSync("src/console/web", { recursive: true, encoding: "utf8" })
  .filter((name) => name.includes("."))
  .map((name) => `src/console/web/${name}`);
// The stamp of the Prisma client is an input, because generating that empties the folder.
whenChanged(
  "src/generated/.console-stamp",
  [...web.sort(), "src/generated/.stamp", "scripts/build-console.mjs"],
  () => run(process.execPath, "scripts/build-console.mjs"),
);

const sources = fs
  .readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => `src/${name}`);
const recipe = [
  "package.json",
  "package-lock.json",
  "tsconfig.json",
  "tsconfig.build.json",
  "scripts/build-commonjs.mjs",
  "prisma/engine/refusals.js",
];
whenChanged("dist/.stamp", [...sources.sort(), ...recipe], () => {
  fs.rmSync("dist", { recursive: true, force: true });
  run("node_modules/.bin/tsc", "--project", "tsconfig.build.json");
  run(process.execPath, "scripts/build-commonjs.mjs");
  fs.chmodSync("dist/cli/main.js", 0o755);
});
