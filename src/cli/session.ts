import type { Context } from "../context.js";
import { createPool, createPrisma } from "../db/pool.js";
import { assertMigrated } from "../db/readiness.js";
import { createKeyring } from "../keyring.js";
import { freePort } from "../local/free-port.js";
import { enterLocalMode } from "../local/local-mode.js";
import { readSettings, required, type Settings } from "../settings.js";
import { destinationPolicy } from "../transport/address-guard.js";

/** A listing may have to read a large table before its first row. */
const COMMAND_TIMEOUT_MS = 60_000;

type Options = {
  /** Whether the command may create a local database. One that only looks would report on an empty one. */
  create?: boolean;
};

let leaving: (() => Promise<void>) | undefined;

/** Stops the local database if this command was the last to use it. Also called on a signal. */
export async function leaveLocalMode(): Promise<void> {
  await leaving?.();
}

/** Runs `use` with the checked settings, in local mode if there is no `DATABASE_URL`. */
export async function withSettings<T>(
  use: (settings: Settings, local: boolean) => Promise<T>,
  { create = false }: Options = {},
): Promise<T> {
  const given = readSettings();
  // Links need the port before the server listens.
  given.port ||= await freePort();
  if (given.databaseUrl) return use(given, false);

  const entering = enterLocalMode(given, { create });
  let left: Promise<void> | undefined;
  leaving = () =>
    (left ??= entering.then(
      ({ leave }) => leave(),
      () => {},
    ));
  try {
    return await use((await entering).settings, true);
  } finally {
    await leaveLocalMode();
  }
}

export type Session = Omit<Context, "makeLinks" | "log">;

/** Runs a short command on a migrated database. */
export function withDatabase<T>(use: (session: Session) => Promise<T>, options?: Options): Promise<T> {
  return withSettings(async (settings) => {
    const url = required(settings, "databaseUrl");
    const probe = createPool({ url, size: 1, timeoutMs: settings.databaseTimeoutMs });
    await assertMigrated(probe).finally(() => probe.end());
    const pool = createPool({
      url,
      size: 2,
      timeoutMs: Math.max(COMMAND_TIMEOUT_MS, settings.databaseTimeoutMs),
    });
    const prisma = createPrisma(pool);
    try {
      return await use({
        settings,
        pool,
        prisma,
        policy: destinationPolicy(settings),
        // Only the commands that touch a secret need the key.
        get keyring() {
          return createKeyring(required(settings, "secretKey"));
        },
      });
    } finally {
      await prisma.$disconnect();
      await pool.end();
    }
  }, options);
}
