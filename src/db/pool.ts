import type { Socket } from "node:net";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { PrismaClient } from "../generated/client.js";

export type PoolOptions = {
  url: string;
  size: number;
  /** How long PostgreSQL may stay silent while it owes an answer. 0 waits for ever. */
  timeoutMs: number;
};

const SESSION = `
  -- Prisma reads and writes every timestamp as if the session were in UTC.
  set time zone 'UTC';
  -- Ends a statement whose connection we have dropped, or those behind a lock would pile up. Not on Windows.
  do $$ begin set client_connection_check_interval = '1s'; exception when invalid_parameter_value then end $$`;

/** A pool that outlives any outage, and drops a connection that dies without a word. */
export function createPool({ url, size, timeoutMs }: PoolOptions, setUp = ""): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    max: size,
    connectionTimeoutMillis: timeoutMs,
    keepAlive: true,
    fallback_application_name: "docsfra",
    async onConnect(client) {
      dropWhenSilent(client as pg.Client, timeoutMs);
      await client.query(`${SESSION}; ${setUp}`);
    },
  });
  // A connection's error also fails its query, which is where it is handled. Unheard, it ends the process.
  return pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
}

/** pg's own `query_timeout` would leave the dead connection in the pool for the next caller. */
function dropWhenSilent(client: pg.Client & { readyForQuery?: boolean }, timeoutMs: number): void {
  const socket = client.connection.stream as Socket;
  client.on("error", () => {});
  socket.setTimeout(timeoutMs).on("timeout", () => {
    const { bytesRead } = socket;
    // Timers run before sockets are read: after a pause of this process, the answer may be there already.
    if (!client.readyForQuery || socket.writableEnded) {
      setImmediate(() => {
        if (socket.bytesRead > bytesRead) return;
        socket.destroy(new Error(`the database did not answer within ${timeoutMs} ms`));
      });
    }
  });
}

export function createPrisma(pool: pg.Pool): PrismaClient {
  return new PrismaClient({ adapter: new PrismaPg(pool), errorFormat: "minimal" });
}
