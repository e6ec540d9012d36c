import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { createSessionPool } from "./pool.js";
import { assertWritable, isMigrated } from "./readiness.js";

const TIMEOUT_MS = 30_000;

/** Runs `prisma migrate deploy` on our migrations, and returns what it printed. `url` is the direct one. */
export async function migrate(url: string): Promise<string> {
  // A connection of our own comes first, so that a bad URL gets the same message as from any other command.
  await withPool(url, assertWritable);
  const printed = await deploy(url);
  // Prisma reports success if its engine ends without an answer.
  if (await withPool(url, isMigrated)) return printed;
  throw new Error("the migration failed: Prisma ended without applying every migration; run it again");
}

function withPool<T>(
  url: string,
  use: (pool: ReturnType<typeof createSessionPool>) => Promise<T>,
): Promise<T> {
  const pool = createSessionPool({ url, size: 1, timeoutMs: TIMEOUT_MS });
  return use(pool).finally(() => pool.end());
}

async function deploy(url: string): Promise<string> {
  const cli = createRequire(import.meta.url).resolve("prisma/build/index.js");
  const config = fileURLToPath(new URL("../../prisma.config.ts", import.meta.url));
  try {
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [cli, "migrate", "deploy", "--config", config],
      { env: { ...process.env, DATABASE_DIRECT_URL: url, NO_COLOR: "1" } },
    );
    return stdout.trim();
  } catch (error) {
    const { stderr = "", code, signal } = error as { stderr?: string; code?: unknown; signal?: string };
    const cause = /Error: ([\s\S]*)/.exec(stderr)?.[1]?.replace(/\s+/g, " ").trim();
    throw new Error(`the migration failed: ${cause || `Prisma ended with ${signal ?? code}; run it again`}`);
  }
}
