// A database belongs to one deployment, whose name the first worker stamps on it. A copy that is restored elsewhere,
// as staging, still holds real tenants' URLs and pending webhooks. So workers of any other name do no work there.
import { type Query, type Sql, sql } from "../db/sql.js";

/**
 * An expression: a name stamped on the database that differs from `name`, or null. A database has two names after
 * another's rows were loaded into it, and is then foreign to both deployments.
 */
export const otherName = (name: Sql) =>
  sql`(select min(name) from docsfra.environment where name <> ${name})`;

export const isForeign = (name: Sql) => sql`(${otherName(name)} is not null)`;

/**
 * Stamps a database that has no name yet. While a restore is loading rows there is no primary key, so the
 * `on conflict` fails, and a worker that is running cannot get its name in before the dump's.
 */
export const stampIfNew = (query: Query, name: string) =>
  query(sql`
    insert into docsfra.environment (name) select ${name}::text where not exists (select from docsfra.environment)
    on conflict (name) do nothing`);

export const isStamped = async (query: Query) =>
  (await query(sql`select from docsfra.environment`)).length > 0;

export const restamp = (query: Query, name: string) =>
  query(sql`
    with others as (delete from docsfra.environment where name <> ${name})
    insert into docsfra.environment (name) values (${name}) on conflict do nothing`);

/** Why nothing is sent, and what to do about it. */
export const foreignAdvice = (own: string, stamped: string) =>
  `the database belongs to the environment "${stamped}", so "${own}" sends nothing from it. ` +
  "If this is a copy, run `docsfra adopt --copy`. If the deployment has moved, run `docsfra adopt --moved`. " +
  `If both are the same deployment, set DOCSFRA_ENVIRONMENT to "${stamped}"`;
