import type { PrismaClient } from "../generated/client.js";
import { untraced } from "../telemetry/tracing.js";
import { DocsfraError } from "../values/errors.js";
import { type Query, type Sql, sql } from "./sql.js";

/** The interactive transaction client of any Prisma client, plain or extended. Only a root has `$connect`. */
export type Transaction = {
  $queryRaw<T = unknown>(query: TemplateStringsArray, ...values: unknown[]): PromiseLike<T>;
  $connect?: never;
};

/** Runs `work` in a transaction of our own. */
export type Transact = <T>(work: (tx: Transaction) => Promise<T>) => Promise<T>;

/**
 * Runs statements in a transaction that may be the host's. Prisma's versions and engines disagree on other
 * types, so cast every parameter, and return only text, booleans, numbers and JSON.
 */
export function queryIn(tx: Transaction): Query {
  // A root client would commit our write apart from the caller's own.
  if (typeof tx?.$queryRaw !== "function" || typeof tx.$connect === "function") {
    throw new DocsfraError(
      "not_a_transaction",
      "pass the `tx` of prisma.$transaction(async (tx) => …), not the client itself",
    );
  }
  return async <Row>({ strings, values }: Sql) => {
    try {
      const template = Object.assign([...strings], { raw: strings });
      // The values hold callback URLs and documents, which pg's instrumentation can be set to record.
      return await untraced(async () => await tx.$queryRaw<Row[]>(template, ...values));
    } catch (error) {
      throw asWriteConflict(error);
    }
  };
}

/** Whether each statement of this transaction sees all that was committed before it. */
export const isReadCommitted = async (query: Query): Promise<boolean> =>
  (await query(sql`select 1 where current_setting('transaction_isolation') = 'read committed'`)).length > 0;

/** A `uuid[]` for `queryIn`. It is sent as JSON, which every version of a host's Prisma passes on alike. */
export const uuidArray = (keys: string[]): Sql =>
  sql`array(select json_array_elements_text(${JSON.stringify(keys)}::json)::uuid)`;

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
