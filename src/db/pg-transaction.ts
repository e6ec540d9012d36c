// Runs statements in a transaction that comes as a pg client, or as an object that passes statements on to one.
import type pg from "pg";
import { DocsfraError } from "../values/errors.js";
import { defaultParsers } from "./parsers.js";
import { type Query, type Sql, sql } from "./sql.js";

/** A pg client inside a transaction, or anything with its `query`. `idleCount` makes passing a pool a type error. */
export type PgTransaction = {
  // biome-ignore lint/suspicious/noExplicitAny: each library has its own type for parameters
  query(text: string, values: any[]): PromiseLike<{ rows: unknown[] }>;
  idleCount?: never;
};

export const notATransaction = (advice: string) => new DocsfraError("not_a_transaction", advice);

/** `began` is when the transaction began. The other columns are one of each type that our statements return. */
const PROBE = sql`
  select now()::text as began, '[]' as plain_text, false as "boolean", 1 as "number", '[]'::json, '[]'::jsonb`;
const PROBED = { plain_text: "[]", boolean: false, number: 1, json: [], jsonb: [] };

export function queryInPg(tx: PgTransaction): Query {
  const client = "setTypeParser" in tx ? (tx as unknown as pg.Client) : undefined;

  async function query<Row>({ text, values }: Sql): Promise<Row[]> {
    try {
      // The host may have replaced pg's parsers, for the process or for this client.
      const result = await (client?.query({ text, values, types: defaultParsers }) ?? tx.query(text, values));
      return result?.rows as Row[];
    } catch (error) {
      // Drizzle wraps pg's error in one that lacks its code and prints the parameters, which hold documents.
      const { cause, params } = error as { cause?: Error; params?: unknown };
      throw cause && params ? cause : error;
    }
  }

  // A recent pg client knows whether it is in a transaction, which saves the two round trips of `assertUsable`.
  let checked = client?.getTransactionStatus?.() === "T" ? Promise.resolve() : undefined;
  return async (statement) => {
    checked ??= assertUsable(query);
    await checked;
    return query(statement);
  };
}

/**
 * Throws unless rows are parsed as pg does by default, and two statements run in the same transaction. Outside a
 * transaction each of our statements would commit separately from the caller's own writes.
 */
async function assertUsable(query: Query): Promise<void> {
  const probe = async () => (await query<{ began?: string }>(PROBE))?.[0] ?? {};
  const { began, ...values } = await probe();
  if (JSON.stringify(values) !== JSON.stringify(PROBED)) {
    throw notATransaction(
      "tx.query must give `{ rows }` as pg does by default: leave out plugins and type parsers that change rows, or pass the pg client itself",
    );
  }
  if ((await probe()).began !== began) {
    throw notATransaction(
      "pass one client after its BEGIN, not a pool or a client that is in no transaction",
    );
  }
}
