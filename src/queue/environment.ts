// A database belongs to one deployment, whose name the first worker stamps on it. A copy that is restored elsewhere,
// as staging, still holds real tenants' URLs and pending webhooks. So workers of any other name do no work there.
import { type Query, type Sql, sql } from "../db/sql.js";

/** An expression: the name on the database, or null if no worker has run yet. */
export const STAMP = sql`(select name from docsfra.environment where id)`;

/** SQL that is true if the database belongs to another environment than this one. */
export const isForeign = (name: Sql) => sql`((${STAMP} <> ${name}) is true)`;

/**
 * With `onlyFirst`, a name that is there already stays. While a restore is loading rows there is no primary key yet,
 * so the `on conflict` fails, and a worker that is running cannot get its name in before the dump's.
 */
export const stamp = (query: Query, name: string, { onlyFirst = false } = {}) =>
  query(sql`
    insert into docsfra.environment (name) values (${name}::text)
    on conflict (id) do ${onlyFirst ? sql`nothing` : sql`update set name = excluded.name`}`);

/** Why nothing is sent, and what to do about it. */
export const foreignAdvice = (own: string, stamped: string) =>
  `the database belongs to the environment "${stamped}", so "${own}" sends nothing from it. ` +
  "If this is a copy, run `docsfra adopt --copy`. If the deployment has moved, run `docsfra adopt --moved`. " +
  `If both are the same deployment, set DOCSFRA_ENVIRONMENT to "${stamped}"`;
