// The part of an erasure that concerns jobs and batches. A job's result, upload and deliveries go with its row.
import { only, type Query, type Sql, sql } from "../db/sql.js";
import { uuidArray } from "../db/transaction.js";
import { lastStateOf } from "../outbox/list.js";

/**
 * One tenant's erasures take turns. Otherwise two that each erase one of a batch's last two jobs would both see
 * the other's job still there, and leave the batch.
 */
export const lockErasure = (query: Query, keys: string[]) =>
  query(sql`
    select pg_advisory_xact_lock(hashtext('docsfra erasure'), hashtext(tenant_id::text))::text
    from (select distinct tenant_id from docsfra.jobs where id = any (${uuidArray(keys)}) order by 1) tenants`);

/** A batch goes with its last job, since it holds a ref and a URL of theirs. */
export async function deleteJobs(query: Query, keys: string[]): Promise<void> {
  const deleted = await query<{ batch: string | null }>(
    sql`delete from docsfra.jobs where id = any (${uuidArray(keys)}) returning batch_id::text as batch`,
  );
  const batches = deleted.flatMap(({ batch }) => batch ?? []);
  if (batches.length === 0) return;
  // A batch that another transaction has locked is getting a new job, and so stays.
  const locked = await query<{ key: string }>(
    sql`select id::text as key from docsfra.batches where id = any (${uuidArray(batches)}) for update skip locked`,
  );
  await query(sql`
    delete from docsfra.batches b where id = any (${uuidArray(locked.map(({ key }) => key))})
      and not exists (select from docsfra.jobs where batch_id = b.id offset 0)`);
}

/** The last job of the batch before. Going on from there skips the index entries of the jobs just erased. */
export type Place = { status: string; createdAt: string; key: string };

async function lockNext(query: Query, which: Sql, after: Place | undefined, count: number, lock: Sql) {
  const from = after
    ? sql`(status, created_at, id) > (${after.status}::text::docsfra.job_status, ${after.createdAt}::text::timestamptz, ${after.key}::uuid)`
    : sql`true`;
  return query<Place>(sql`
    select j.status::text, to_json(created_at) #>> '{}' as "createdAt", id::text as key from docsfra.jobs j
    where ${which} and ${from} order by j.status, created_at, id limit ${count}::int ${lock}`);
}

export const lockJobsOf = (query: Query, tenant: string, after: Place | undefined, count: number) =>
  lockNext(query, sql`tenant_id = ${tenant}::uuid`, after, count, sql`for update`);

/** Jobs of one status that finished more than `days` ago, and have no pending delivery. */
export function lockExpired(
  query: Query,
  status: "completed" | "failed",
  days: number,
  after: Place | undefined,
  count: number,
) {
  const cutoff = sql`now() - make_interval(days => ${days}::int)`;
  const expired = sql`status = ${status}::text::docsfra.job_status and created_at < ${cutoff} and finished_at < ${cutoff}
    and ${lastStateOf(sql`j.id`)} is distinct from 'pending'`;
  return lockNext(query, expired, after, count, sql`for update skip locked`);
}

export async function deleteBatchesOf(query: Query, tenant: string, count: number): Promise<number> {
  const deleted = await query(sql`
    delete from docsfra.batches where id = any (array(
      select id from docsfra.batches b where tenant_id = ${tenant}::uuid
        and not exists (select from docsfra.jobs where batch_id = b.id offset 0) limit ${count}::int))
    returning 1`);
  return deleted.length;
}

export async function countJobsOf(query: Query, tenant: string): Promise<number> {
  const counted = query<{ count: number }>(
    sql`select count(*)::int from docsfra.jobs where tenant_id = ${tenant}::uuid`,
  );
  return (await only(counted)).count;
}
