import { createHash } from "node:crypto";
import type pg from "pg";
import type { Sql } from "sql-template-tag";

/** In sql`…`, a value is sent as a parameter and another sql`…` is spliced in. */
export { default as sql, empty, join, raw, type Sql } from "sql-template-tag";

/** Runs one statement and gives its rows: on a pool, on one connection, or in the host's transaction. */
export type Query = <Row = never>(statement: Sql) => Promise<Row[]>;

type Queryable = Pick<pg.ClientBase, "query"> | pg.Pool;

/** Leaves nothing behind on the connection, so it is safe through a transaction pooler. */
export const queryOn =
  (db: Queryable): Query =>
  async ({ text, values }) =>
    (await db.query(text, values)).rows;

/**
 * Prepares each statement once per connection. This is for workers, whose connections are not shared through a pooler.
 */
export function preparedOn(db: Queryable): Query {
  const names = new Map<string, string>();
  return async ({ text, values }) => {
    const name = names.get(text) ?? createHash("sha256").update(text).digest("base64url");
    names.set(text, name);
    return (await db.query({ name, text, values })).rows;
  };
}

/** The row of a statement that always gives exactly one. */
export async function only<Row>(rows: Promise<Row[]>): Promise<Row> {
  const [row] = await rows;
  if (row === undefined) throw new Error("a statement gave no row");
  return row;
}
