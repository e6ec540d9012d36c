import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { DocsfraError } from "../values/errors.js";
import { inInstalledPackage } from "../values/installed.js";
import { createSessionPool } from "./pool.js";
import { assertWritable, isMigrated } from "./readiness.js";

const TIMEOUT_MS = 30_000;

/** Runs `prisma migrate deploy` on our migrations, and returns what it printed. `url` must bypass any pooler. */
export async function migrate(url: string): Promise<string> {
  // We connect before Prisma does, so that a bad URL gets the same message as from any other command.
  await withPool(url, assertWritable);
  const printed = await deploy(url);
  // Prisma reports success if its engine ends without an answer.
  if (await withPool(url, isMigrated)) return printed;
  throw new Error("the migration failed: Prisma ended without applying every migration; run it again");
}

/** Runs `use` with a pool of one connection, and closes the pool afterwards. */
export function withPool<T>(
  url: string,
  use: (pool: ReturnType<typeof createSessionPool>) => Promise<T>,
  timeoutMs = TIMEOUT_MS,
): Promise<T> {
  const pool = createSessionPool({ url, size: 1, timeoutMs });
  return use(pool).finally(() => pool.end());
}

/** The path of a file in the installed docsfra package, or in one of its dependencies. */
export function installedFile(name: string): string {
  const file = inInstalledPackage((inPackage) => inPackage.resolve(name));
  if (file) return file;
  throw new DocsfraError(
    "invalid_setting",
    "the migrations cannot run from a bundle alone: install docsfra in the working directory, or run `docsfra migrate` from an installed copy",
  );
}

async function deploy(url: string): Promise<string> {
  const [cli, config] = [installedFile("prisma/build/index.js"), installedFile("./prisma.config.ts")];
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
