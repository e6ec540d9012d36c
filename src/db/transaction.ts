import type { PrismaClient } from "../generated/client.js";
import { untraced } from "../telemetry/tracing.js";
import { notATransaction, type PgTransaction, queryInPg } from "./pg-transaction.js";
import { type Query, type Sql, sql } from "./sql.js";

/**
 * The interactive transaction client of Prisma 6 or 7, plain or extended. `$connect` makes passing the root client a
 * type error.
 */
export type PrismaTransaction = {
  $queryRaw<T = unknown>(query: TemplateStringsArray, ...values: unknown[]): PromiseLike<T>;
  $connect?: never;
};

export type Transaction = PrismaTransaction | PgTransaction;

/** Runs `work` in a transaction of our own. */
export type Transact = <T>(work: (tx: PrismaTransaction) => Promise<T>) => Promise<T>;

/**
 * Runs statements in a transaction that may be the host's. Prisma's versions and engines disagree on other
 * types, so cast every parameter, and return only text, booleans, numbers and JSON.
 */
export function queryIn(tx: Transaction): Query {
  const query = queryThrough(tx);
  // The values hold callback URLs and documents, which pg's instrumentation can be set to record.
  return <Row>(statement: Sql) => untraced(() => query<Row>(statement));
}

function queryThrough(tx: Partial<PrismaTransaction & PgTransaction & { orm: unknown }> | undefined): Query {
  if (typeof tx?.$queryRaw === "function") {
    // A root client would commit our write separately from the caller's own.
    if (typeof tx.$connect !== "function") return queryInPrisma(tx as PrismaTransaction);
    throw notATransaction("pass the `tx` of prisma.$transaction(async (tx) => …), not the client itself");
  }
  // Prisma 8 has a `query` too, which takes a plan and no SQL.
  if (tx?.orm) {
    throw notATransaction(
      "Prisma 8 has no $queryRaw: give it a pg client, as in postgres({ contract, pg: client }), and pass that client during its transaction",
    );
  }
  if (typeof tx?.query === "function") return queryInPg(tx as PgTransaction);
  throw notATransaction(
    "pass a transaction of Prisma 6 or 7, or a pg client that is in one; docs/frameworks.md shows how with Drizzle, Kysely and Prisma 8",
  );
}

const queryInPrisma =
  (tx: PrismaTransaction): Query =>
  async <Row>({ strings, values }: Sql) => {
    try {
      return await tx.$queryRaw<Row[]>(Object.assign([...strings], { raw: strings }), ...values);
    } catch (error) {
      throw asWriteConflict(error);
    }
  };

/** Whether each statement of this transaction sees all that was committed before it. */
export const isReadCommitted = async (query: Query): Promise<boolean> =>
  (await query(sql`select 1 where current_setting('transaction_isolation') = 'read committed'`)).length > 0;

/** Arrays for `queryIn`. They are sent as JSON, which every version of a host's Prisma passes on alike. */
export const textArray = (texts: string[]): Sql =>
  sql`array(select json_array_elements_text(${JSON.stringify(texts)}::json))`;
export const uuidArray = (keys: string[]): Sql => sql`${textArray(keys)}::uuid[]`;

/**
 * Prisma reports a serialization failure or a deadlock as P2034, on which hosts retry their transaction. But
 * in a raw query it reports every error as P2010, so we give these two their usual code.
 */
function asWriteConflict(error: unknown): unknown {
  const { code, message } = error as { code?: string; message?: string };
  const conflict = code === "P2010" && /Code: `(40001|40P01)`/.test(message ?? "");
  return conflict ? Object.assign(error as object, { code: "P2034" }) : error;
}

export const transactOn =
  (prisma: PrismaClient, maxWait: number): Transact =>
  (work) =>
    prisma.$transaction(
      async (tx) => {
        // If this process freezes, PostgreSQL ends the transaction, which would otherwise keep its rows locked.
        await tx.$queryRaw`select set_config('idle_in_transaction_session_timeout', '10s', true)`;
        return work(tx);
      },
      { maxWait, timeout: 120_000, isolationLevel: "ReadCommitted" },
    );
