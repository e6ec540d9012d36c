// Installs graphile-worker's schema, and adapts it to run beside a host's own graphile-worker.
import { Logger, runMigrations } from "graphile-worker";
import type pg from "pg";
import { only, type Query, queryOn, raw, sql } from "../db/sql.js";
import { DocsfraError } from "../values/errors.js";

/** Not graphile-worker's default, so that a host's own queue keeps its version, owner and backlog to itself. */
export const QUEUE_SCHEMA = "docsfra_queue";

/** Where a new job is announced. graphile-worker's `jobs:insert` would wake the host's workers too. */
export const QUEUE_CHANNEL = "docsfra_queue";

const LOCK_TIMEOUT = "55P03";

/** Creates or upgrades graphile-worker's tables. Safe to run from many processes at once. */
export async function installQueue(pool: pg.Pool): Promise<void> {
  await runMigrations({
    pgPool: muted(pool),
    schema: QUEUE_SCHEMA,
    logger: new Logger(() => () => {}),
    preset: { plugins: [refuseNewerQueue] },
  });
  await pool.query(`do $$
    declare definition text;
    begin
      perform pg_advisory_xact_lock(hashtext('docsfra queue'));
      for definition in
        select pg_get_functiondef(oid) from pg_proc
        where pronamespace = '${QUEUE_SCHEMA}'::regnamespace and prosrc like '%''jobs:insert''%'
      loop
        execute replace(definition, '''jobs:insert''', '''${QUEUE_CHANNEL}''');
      end loop;

      -- Each add_jobs uses up a value of this 32-bit sequence, which a busy worker would exhaust within a year.
      if not (select seqcycle from pg_sequence
        where seqrelid = pg_get_serial_sequence('${QUEUE_SCHEMA}._private_tasks', 'id')::regclass)
      then
        alter table ${QUEUE_SCHEMA}._private_tasks alter id set cycle;
      end if;
    end $$`);
}

/**
 * Refuses a queue from a later, incompatible version before graphile-worker does, since that would set the process's
 * exit code.
 */
const refuseNewerQueue: GraphileConfig.Plugin = {
  name: "DocsfraRefuseNewerQueue",
  worker: {
    hooks: {
      async premigrate({ maxMigrationNumber }, { client }) {
        const { newer } = await only(
          queryOn(client)<{ newer: boolean }>(sql`
            select exists (
              select from ${raw(QUEUE_SCHEMA)}.migrations where breaking and id > ${maxMigrationNumber}
            ) as newer`),
        );
        if (!newer) return;
        throw new DocsfraError(
          "unsupported_database",
          `a later version of docsfra has upgraded the schema ${QUEUE_SCHEMA}: upgrade this process too`,
        );
      },
    },
  },
};

/**
 * A pool that drops the NOTIFY of graphile-worker's migration. That NOTIFY would stop every graphile-worker on the
 * database, whatever its schema.
 */
function muted(pool: pg.Pool): pg.Pool {
  return {
    // graphile-worker warns on the console if a pool has no "error" or "connect" listener. Our pool handles errors.
    listeners: () => [() => {}],
    async connect() {
      const client = await pool.connect();
      return {
        query: async (query: string, values?: unknown[]) =>
          values?.[0] === "worker:migrate" ? undefined : client.query(query, values),
        release: () => client.release(),
      };
    },
  } as unknown as pg.Pool;
}

/**
 * graphile-worker turns on row-level security, which makes `pg_dump` fail for any role but the owner or a
 * superuser. Nothing is granted on these tables, so it protects nothing. Returns false if a table is in
 * use for long, as during a backup: waiting for it would hold up the queue.
 */
export async function allowBackups(pool: pg.Pool): Promise<boolean> {
  const query = queryOn(pool);
  const tables = await query<{ name: string }>(sql`
    select oid::regclass::text as name from pg_class
    where relnamespace = ${QUEUE_SCHEMA}::regnamespace and relrowsecurity`);
  try {
    for (const { name } of tables)
      await pool.query(`set local lock_timeout = '50ms'; alter table ${name} disable row level security`);
    return true;
  } catch (error) {
    if ((error as pg.DatabaseError).code === LOCK_TIMEOUT) return false;
    throw error;
  }
}

/**
 * Deletes the jobs that dead workers left, which graphile-worker would keep locked for four hours, and any that nobody
 * has run for an hour. A job only wakes a worker, so deleting one that still runs loses nothing.
 */
export async function deleteOrphans(query: Query): Promise<void> {
  await query(sql`delete from ${raw(QUEUE_SCHEMA)}._private_jobs where run_at < now() - interval '1 hour'
    or (not is_available and (locked_at is null or locked_at < now() - interval '15 seconds'))`);
}
