// How our own migrations are applied to a database that is in use. A host's history is never treated so.
/** @import pg from "pg" */
import { setTimeout as sleep } from "node:timers/promises";

const [LOCK_TIMEOUT, DEADLOCK] = ["55P03", "40P01"];

/** How long a script is tried while another transaction is in its way. */
const PATIENCE_MS = 5 * 60_000;

const UNFINISHED = "finished_at is null and rolled_back_at is null";

/**
 * Prisma refuses to go on after a migration that failed or was killed. Each of ours can be run again, so it
 * is marked as rolled back. The caller holds the deploy's lock, so none of them is still running.
 * @param {pg.Client} client
 */
export async function forgetUnfinished(client) {
  const { rows } = await client.query("select to_regclass('docsfra._prisma_migrations') as history");
  if (!rows[0].history) return;
  await client.query(`update docsfra._prisma_migrations set rolled_back_at = now() where ${UNFINISHED}`);
}

/**
 * A script gives up on a lock soon, so that the host's statements do not queue behind it. It is tried again
 * here, with pauses that let them through.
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
    // These cannot run in a transaction. Such a script is written so that it can be run again from its start.
    for (const statement of script.split(/;\r?$/m)) await client.query(statement);
    return;
  }
  // Statements that are sent together are one transaction. It marks itself as finished, because a kill
  // before Prisma's own mark would otherwise have it run twice.
  await client.query(
    `${script}\n; update docsfra._prisma_migrations set finished_at = now() where ${UNFINISHED}`,
  );
}

/**
 * The oldest transaction that holds a lock on one of our tables. Not its statement, which may hold a secret.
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
