import { readFileSync } from "node:fs";
import type pg from "pg";
import { migrations } from "../generated/build.js";
import { DocsfraError } from "../values/errors.js";
import { installedFile, migrate, withPool } from "./migrate.js";
import { assertWritable } from "./readiness.js";
import { only, queryOn, sql } from "./sql.js";

const DEADLOCK = "40P01";

const SCHEMAS = ["docsfra", "docsfra_queue"];

const ourRelations = () =>
  migrations.flatMap((name) => {
    const script = readFileSync(installedFile(`./prisma/migrations/${name}/migration.sql`), "utf8");
    return [...script.matchAll(/CREATE (?:UNLOGGED )?(?:TABLE|SEQUENCE) (?:"docsfra"\.)?"(\w+)"/g)].map(
      ([, table]) => table,
    );
  });

/** A query for the host's own objects that dropping our schemas would drop too. */
const hostsObjects = () => sql`
  select dependent.type || ' ' || dependent.identity as name
  from pg_depend, pg_identify_object(refclassid, refobjid, 0) referenced, pg_identify_object(classid, objid, objsubid) dependent
  where deptype = 'n' and referenced.schema = any (${SCHEMAS})
    -- A rule, a trigger or a default is in no schema itself, but its name ends with its table's.
    and coalesce(dependent.schema, substring(dependent.identity from ' (?:on|for) ([^.]+)\\.')) <> all (${SCHEMAS})
  union
  -- PostgreSQL puts a role's new tables into the schema of its own name, and that name may be docsfra.
  select object.type || ' ' || object.identity from pg_class c, pg_identify_object('pg_class'::regclass, c.oid, 0) object
  where object.schema = 'docsfra' and relkind in ('r', 'p', 'v', 'm', 'f', 'S')
    and relname <> all (${[...ourRelations(), "_prisma_migrations"]})
    -- A sequence that belongs to a column is left out, because its table is checked instead.
    and not exists (select from pg_depend where objid = c.oid and relkind = 'S' and deptype in ('a', 'i'))
  order by 1`;

/**
 * Drops our schemas, migrates again, and returns the database's name. `confirm` is called with that name first, and
 * throws to cancel the reset. `url` must bypass any pooler.
 */
export async function reset(url: string, confirm: (database: string) => Promise<void>): Promise<string> {
  const database = await withPool(url, async (pool) => {
    await assertWritable(pool);
    const query = queryOn(pool);
    const dependents = (await query<{ name: string }>(hostsObjects())).map(({ name }) => name);
    if (dependents.length > 0) {
      throw new DocsfraError(
        "unsupported_database",
        `nothing was erased, because these would be dropped too: ${dependents.join(", ")}. Drop or move them first`,
      );
    }
    return (await only(query<{ name: string }>(sql`select current_database() as name`))).name;
  });
  await confirm(database);
  await withPool(url, dropSchemas);
  await migrate(url);
  return database;
}

/** Tries again after a deadlock, which can happen because a running worker locks our tables in another order. */
async function dropSchemas(pool: pg.Pool): Promise<void> {
  await pool
    .query(`drop schema if exists ${SCHEMAS.join(", ")} cascade`)
    .catch((error: pg.DatabaseError) =>
      error.code === DEADLOCK ? dropSchemas(pool) : Promise.reject(error),
    );
}
