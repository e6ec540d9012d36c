import { Logger, runMigrations } from "graphile-worker";
import type pg from "pg";

/** Not graphile-worker's default, so that a host's own queue keeps its version, owner and backlog to itself. */
export const QUEUE_SCHEMA = "docsfra_queue";

/** Creates or upgrades graphile-worker's tables. Safe to run from many processes at once. */
export async function installQueue(pool: pg.Pool): Promise<void> {
  await runMigrations({ pgPool: muted(pool), schema: QUEUE_SCHEMA, logger: new Logger(() => () => {}) });
  // Each `add_jobs` uses up a value of this 32-bit sequence, which a busy relay would exhaust within a year.
  const { rows } = await pool.query(
    "select seqcycle from pg_sequence where seqrelid = pg_get_serial_sequence($1, 'id')::regclass",
    [`${QUEUE_SCHEMA}._private_tasks`],
  );
  if (!rows[0].seqcycle) await pool.query(`alter table ${QUEUE_SCHEMA}._private_tasks alter id set cycle`);
}

/** A migration is announced to every graphile-worker of the database, whatever its schema, and stops it. */
function muted(pool: pg.Pool): pg.Pool {
  return Object.assign(Object.create(pool), {
    async connect() {
      const client = await pool.connect();
      return {
        query: async (query: string, values?: unknown[]) =>
          values?.[0] === "worker:migrate" ? undefined : client.query(query, values),
        release: () => client.release(),
      };
    },
  });
}

/**
 * Deletes what dead workers left, which graphile-worker would keep locked for four hours. A job only wakes
 * a worker, so deleting one that still runs loses nothing.
 */
export async function deleteOrphans(pool: pg.Pool): Promise<void> {
  await pool.query(`delete from ${QUEUE_SCHEMA}._private_jobs where not is_available
    and (locked_at is null or locked_at < now() - interval '15 seconds')`);
}
