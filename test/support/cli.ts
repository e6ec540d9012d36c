import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { asEnvironment, CLI, startNode, until } from "../../scripts/harness/processes.js";
import { privateCluster } from "../../src/local/cluster.js";

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "docsfra-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts the built CLI, and collects what it prints. */
export function startCli(args, settings = {}, { env = {}, input = "", cwd = tmpdir() } = {}) {
  const node = startNode(
    [CLI, ...args],
    { NODE_ENV: "", ...asEnvironment(settings), ...env },
    { stdio: "pipe", cwd },
  );
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    node.child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  node.child.stdin.end(input);
  const closed = new Promise((resolve) => node.child.on("close", resolve));
  onTestFinished(node.kill);
  return {
    ...node,
    output,
    closed,
    printed: (pattern) =>
      until(`${pattern} in the output`, () => pattern.exec(output.stdout + output.stderr), 60_000),
  };
}

export async function cli(args, settings = {}, options = {}) {
  const { closed, output } = startCli(args, settings, options);
  return { code: await closed, ...output };
}

export async function cliJson(args, settings, options = {}) {
  const { stdout, stderr } = await cli([...args, "--json"], settings, options);
  if (!stdout) throw new Error(`docsfra ${args.join(" ")} printed only: ${stderr}`);
  return JSON.parse(stdout);
}

/** `docsfra serve` in a process of its own, once it runs. */
export async function startServe(settings, roles = "webhooks", options = {}) {
  const serve = startCli(["serve", "--roles", roles], settings, options);
  await serve.printed(/"serving"/);
  return serve;
}

const PRISMA = join(process.cwd(), "node_modules/prisma/build/index.js");

/** Prisma's own CLI, in a folder of this repository. */
export function prismaCli(cwd, databaseUrl, command) {
  const options = { cwd, env: { ...process.env, DATABASE_URL: databaseUrl } };
  return new Promise((resolve) =>
    execFile(process.execPath, [PRISMA, ...command.split(" ")], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, output: stdout + stderr }),
    ),
  );
}

/** `TEST_DATABASE_URL` or Docker is enough for most tests. A few must start a PostgreSQL of their own. */
export function needsPrograms({ skip }) {
  try {
    privateCluster(tmpdir());
  } catch (error) {
    skip(error.message);
  }
}
