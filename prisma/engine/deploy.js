// Applies DocsFra's own migrations to a database that is in use. A host's migrations never take this path.
/** @import pg from "pg" */
import { setTimeout as sleep } from "node:timers/promises";

const [LOCK_TIMEOUT, DEADLOCK] = ["55P03", "40P01"];

/** How long a script is retried while another transaction holds a lock that it needs. */
const PATIENCE_MS = 5 * 60_000;

const UNFINISHED = "finished_at is null and rolled_back_at is null";

/**
 * Prisma refuses to deploy after a migration that failed or was killed. Our migrations are all safe to run again, so
 * this marks the unfinished ones as rolled back. The caller holds the deploy lock, so none is still running.
 * @param {pg.Client} client
 */
export async function forgetUnfinished(client) {
  const { rows } = await client.query("select to_regclass('docsfra._prisma_migrations') as history");
  if (!rows[0].history) return;
  await client.query(`update docsfra._prisma_migrations set rolled_back_at = now() where ${UNFINISHED}`);
}

/**
 * Our scripts set a short lock timeout, so that the host's statements do not queue behind them. This retries a script
 * that timed out or deadlocked, and pauses between tries to let the host's statements through.
 * @param {pg.Client} client @param {string} script
 */
export async function applyScript(client, script, patienceMs = PATIENCE_MS) {
  const giveUpAt = performance.now() + patienceMs;
  for (let pauseMs = 250; ; pauseMs = Math.min(2 * pauseMs, 4000)) {
    try {
      return await applyOnce(client, script);
    } catch (error) {
      const { code } = /** @type {pg.DatabaseError} */ (error);
      if (code !== LOCK_TIMEOUT && code !== DEADLOCK) throw error;
      if (performance.now() >= giveUpAt) {
        throw new Error(
          `gave up waiting for ${await blockerOf(client)}. Let it end, then run the migration again`,
        );
      }
      await sleep(pauseMs);
    }
  }
}

/** @param {pg.Client} client @param {string} script */
async function applyOnce(client, script) {
  if (script.includes("INDEX CONCURRENTLY")) {
    // A concurrent index build cannot run in a transaction, so each statement is sent alone. Such scripts are written
    // to be safe to run again from the start.
    for (const statement of script.split(/;\r?$/m)) await client.query(statement);
    return;
  }
  // PostgreSQL runs the statements of one query as one transaction. The migration is marked as finished in that same
  // transaction, because it would run twice if the process were killed before Prisma marked it.
  await client.query(
    `${script}\n; update docsfra._prisma_migrations set finished_at = now() where ${UNFINISHED}`,
  );
}

/**
 * Describes the oldest transaction that holds a lock on one of our tables. Its SQL is left out, because that may
 * contain a secret.
 * @param {pg.Client} client
 */
async function blockerOf(client) {
  const { rows } = await client.query(`
    select concat_ws(', ', 'a lock on ' || relname, 'held by process ' || pid, 'user ' || usename,
      'application ' || nullif(application_name, ''), nullif(backend_type, 'client backend'),
      'in a transaction for ' || extract(epoch from now() - xact_start)::int || ' s') as blocker
    from pg_locks join pg_class on pg_class.oid = relation left join pg_stat_activity using (pid)
    where database = (select oid from pg_database where datname = current_database())
      and relnamespace = 'docsfra'::regnamespace and relkind = 'r' and granted
    order by xact_start limit 1`);
  return rows[0]?.blocker ?? "a lock that other transactions keep taking";
}
