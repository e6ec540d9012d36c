import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { isPooled, poolerRefusal } from "../../prisma/engine/refusals.js";
import { PrismaClient } from "../generated/client.js";
import { DocsfraError } from "../values/errors.js";
import { Connection } from "./connection.js";
import { defaultParsers } from "./parsers.js";
import { isReadOnly } from "./readiness.js";

export type PoolOptions = {
  url: string;
  size: number;
  /** How long PostgreSQL may stay silent while it owes an answer. 0 waits for ever. */
  timeoutMs: number;
};

/** What our statements rely on, whatever the database's defaults are. */
const SETTINGS = [
  // Prisma reads and writes every timestamp as if the session were in UTC.
  "timezone = 'UTC'",
  "datestyle = 'ISO'",
  "default_transaction_isolation = 'read committed'",
  // A statement with many index probes can look costly enough to compile, which takes longer than to run it.
  "jit = off",
];

/**
 * Makes PostgreSQL end a statement whose connection we have dropped. Otherwise those waiting for a lock would pile up.
 */
const CHECK_CLIENT = "client_connection_check_interval = '1s'";

const INVALID_VALUE = "22023";

/** A connection opened while the database is read-only would stay read-only afterwards, so it is replaced this soon. */
const READ_ONLY_LIFETIME_S = 1;

/** A pool for any URL. Behind a pooler it changes no session setting, because the host may use that session next. */
export function createPool(options: PoolOptions): pg.Pool {
  return newPool(options, async (client, pooled, settings) => {
    if (pooled) client.localSettings = settings.map((setting) => `set local ${setting}`).join("; ");
    else await setForSession(client, settings);
  });
}

/** A pool for session locks, LISTEN and prepared statements. It refuses a pooler in transaction mode. */
export function createSessionPool(options: PoolOptions, moreSettings: string[] = []): pg.Pool {
  // The check takes a second connection, which a busy pooler may not have. So it is repeated only after every
  // connection has closed, as when the pooler was restarted.
  let checked: Promise<void> | undefined;
  let open = 0;
  async function checkPooler(client: Connection) {
    const other = new Connection(pool.options);
    other.once("connect", () => other.dropWhenSilent(options.timeoutMs));
    const refusal = await poolerRefusal(client, other);
    if (refusal) throw new DocsfraError("unsupported_database", refusal);
  }
  const pool = newPool(options, async (client, pooled, settings) => {
    if (pooled) {
      checked ??= checkPooler(client).catch((error) => {
        checked = undefined;
        throw error;
      });
      await checked;
      open++;
      client.once("end", () => {
        if (--open === 0) checked = undefined;
      });
    }
    await setForSession(client, [...settings, ...moreSettings]);
  });
  return pool;
}

const setForSession = (client: Connection, settings: string[]) =>
  client.query(settings.map((setting) => `set ${setting}`).join("; "));

/** A pool that survives any outage, and drops a connection whose server has gone silent. */
function newPool(
  { url, size, timeoutMs }: PoolOptions,
  setUp: (client: Connection, pooled: boolean, settings: string[]) => Promise<void>,
): pg.Pool {
  const hasName = new URLSearchParams(url.split("?")[1]).get("application_name") || process.env.PGAPPNAME;
  const pool: pg.Pool = new pg.Pool({
    Client: Connection,
    connectionString: url,
    max: size,
    connectionTimeoutMillis: timeoutMs,
    keepAlive: true,
    types: defaultParsers,
    async onConnect(base) {
      const client = base as Connection;
      client.dropWhenSilent(timeoutMs);
      const pooled = await isPooled(client);
      const readOnly = await isReadOnly(client);
      await setUp(client, pooled, [
        ...SETTINGS,
        ...((await canCheckClient(client)) ? [CHECK_CLIENT] : []),
        // The name is not sent at login, because PgBouncer would then leave it on the shared server connection.
        ...(hasName ? [] : ["application_name = 'docsfra'"]),
      ]);
      // The pool reads this for the new connection as soon as we return.
      pool.options.maxLifetimeSeconds = readOnly ? READ_ONLY_LIFETIME_S : 0;
    },
  });
  // The pool drops an idle connection that fails. Without a listener, the error would also end the process.
  return pool.on("error", () => {});
}

/** Whether the server accepts `CHECK_CLIENT`. PostgreSQL on Windows does not. */
const canCheckClient = (client: Connection): Promise<boolean> =>
  client.query(`set local ${CHECK_CLIENT}; select`).then(
    () => true,
    (error: pg.DatabaseError) => (error.code === INVALID_VALUE ? false : Promise.reject(error)),
  );

export function createPrisma(pool: pg.Pool): PrismaClient {
  // The pool is not passed to the constructor. If it came from another copy of pg than the adapter's, the adapter would
  // take it for options, and connect to pg's default host.
  const adapter = Object.assign(new PrismaPg({}), { externalPool: pool });
  return new PrismaClient({ adapter, errorFormat: "minimal" });
}
