import { type StdioOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { variableOf, variables } from "../../src/values/settings.js";
import { onExit } from "./cleanup.js";

export const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export type Environment = Record<string, string | undefined>;

/** The settings for a process that may call receivers on loopback. */
export const loopbackSettings = (databaseUrl: string) => ({
  databaseUrl,
  secretKey: "a throwaway key for a throwaway database",
  publicUrl: "https://docsfra.example",
  webhookAllowHttp: "true",
  webhookAllowNetworks: "127.0.0.0/8,::1/128",
});

/** Settings as the variables that a process reads. */
export const asEnvironment = (settings: Record<string, unknown>): Environment =>
  Object.fromEntries(Object.entries(settings).map(([name, value]) => [variableOf(name), String(value)]));

/** Starts Node with none of the caller's own DocsFra settings, and away from any `.env`. */
export function startNode(
  args: string[],
  env: Environment,
  options: { stdio?: StdioOptions; cwd?: string } = {},
) {
  const inherited = Object.entries(process.env).filter(([name]) => !variables.includes(name));
  const child = spawn(process.execPath, args, {
    cwd: fileURLToPath(new URL(".", import.meta.url)),
    stdio: ["ignore", "ignore", "inherit"],
    env: { ...Object.fromEntries(inherited), ...env },
    ...options,
  });
  const exited = once(child, "exit").then(([code]) => code as number | null);
  const kill = onExit(async () => {
    child.kill("SIGKILL");
    await exited;
  });
  exited.then(kill);
  return { child, exited, kill };
}

/** Polls until `look` gives something truthy. In a long wait it looks less often, which leaves the cores to the work. */
export async function until<T>(what: string, look: () => T | Promise<T>, timeoutMs = 30_000) {
  const start = Date.now();
  const pause = () => sleep(Math.min(100, 20 + (Date.now() - start) / 20));
  for (; Date.now() < start + timeoutMs; await pause()) {
    const seen = await look();
    if (seen) return seen as Exclude<NonNullable<T>, false>;
  }
  throw new Error(`gave up waiting for ${what}`);
}
