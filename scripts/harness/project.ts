import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "./cleanup.js";
import { type Environment, startNode, until } from "./processes.js";

const NO_TELEMETRY = { NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1" };

/** Outside the checkout, so that nothing in it finds our node_modules. */
export function emptyFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "docsfra-package-"));
  onExit(() => rm(folder, { recursive: true }));
  return folder;
}

/** Runs a command to its end, and returns its standard output. */
export function run(cwd: string, [command = "", ...args]: string[], env: Environment = {}): string {
  try {
    const options = { cwd, env: { ...process.env, ...NO_TELEMETRY, ...env }, timeout: 900_000 };
    return execFileSync(command, args, { ...options, encoding: "utf8" }).trim();
  } catch (error) {
    console.error((error as { stdout?: string }).stdout);
    throw new Error(`\`${command} ${args.join(" ")}\` failed`);
  }
}

/** Starts a Node program that keeps running. */
export function start(cwd: string, args: string[], env: Environment = {}) {
  const { child, exited } = startNode(args, { ...NO_TELEMETRY, ...env }, { cwd, stdio: "pipe" });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.on("data", (text) => {
      output += text;
    });
  }

  /** Waits as `until` does. If that fails, it shows what the program has printed. */
  async function waitFor<T>(what: string, look: () => T | Promise<T>) {
    const lookWhileAlive = async () =>
      (await look()) || (child.exitCode !== null && Promise.reject(new Error(`it ended before ${what}`)));
    return until(what, lookWhileAlive, 120_000).catch((error) => {
      console.error(output);
      throw error;
    });
  }

  return {
    waitFor,
    printed: async (pattern: RegExp) => (await waitFor(`${pattern}`, () => pattern.exec(output)))[0],
    stop: onExit(async () => child.kill() && exited),
  };
}
