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

/** Ends a statement whose connection we have dropped, or those behind a lock would pile up. */
const CHECK_CLIENT = "client_connection_check_interval = '1s'";

const INVALID_VALUE = "22023";

/** A connection that was opened during a read-only spell would stay read-only after it. */
const READ_ONLY_LIFETIME_S = 1;

/** A pool for any URL. Through a pooler it leaves nothing on a connection, which the host may use next. */
export function createPool(options: PoolOptions): pg.Pool {
  return newPool(options, async (client, pooled, settings) => {
    if (pooled) client.localSettings = settings.map((setting) => `set local ${setting}`).join("; ");
    else await setForSession(client, settings);
  });
}

/** A pool whose connections may lock, listen and prepare. It refuses a pooler in transaction mode. */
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

/** A pool that outlives any outage, and drops a connection that dies without a word. */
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
        // Not sent with the login, from which PgBouncer would copy it to the connection for good.
        ...(hasName ? [] : ["application_name = 'docsfra'"]),
      ]);
      // The pool reads this for the new connection as soon as we return.
      pool.options.maxLifetimeSeconds = readOnly ? READ_ONLY_LIFETIME_S : 0;
    },
  });
  // An idle connection that fails is only dropped.
  return pool.on("error", () => {});
}

/** PostgreSQL on Windows cannot. */
const canCheckClient = (client: Connection): Promise<boolean> =>
  client.query(`set local ${CHECK_CLIENT}; select`).then(
    () => true,
    (error: pg.DatabaseError) => (error.code === INVALID_VALUE ? false : Promise.reject(error)),
  );

export function createPrisma(pool: pg.Pool): PrismaClient {
  // Given a pool from another copy of pg than its own, the adapter takes it for options and dials pg's default host.
  const adapter = Object.assign(new PrismaPg({}), { externalPool: pool });
  return new PrismaClient({ adapter, errorFormat: "minimal" });
}
