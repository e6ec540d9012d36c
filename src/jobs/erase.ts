// Erases jobs and batches. A job's result, upload, events and deliveries are deleted with its row.

import { join, only, type Query, type Sql, sql } from "../db/sql.js";
import { uuidArray } from "../db/transaction.js";
import { isJobPending } from "../deliveries/list.js";
import { retentionCutoff } from "../events/feed-entries.js";

export type ErasedJob = { job: string; tenant: string; batch: string | null };

/**
 * Deletes jobs, with each key as a separate parameter. The planner assumes that an array holds ten keys, and then scans
 * all of a small table, which at Serializable conflicts with every write to that table.
 */
export const deleteJobs = (query: Query, keys: string[]) =>
  query<ErasedJob>(sql`
    delete from docsfra.jobs where id in (${join(keys.map((key) => sql`${key}::uuid`))})
    returning id::text as job, tenant_id::text as tenant, batch_id::text as batch`);

const HAS_NO_JOB = sql`not exists (select from docsfra.jobs where batch_id = b.id offset 0)`;

/**
 * Deletes those of these batches that have no job left, since a batch holds its jobs' ref and URL. Returns the batches
 * that remain. One of them is `empty` if it has no job, but another transaction had it locked.
 */
export async function deleteEmptyBatches(
  query: Query,
  keys: string[],
): Promise<{ key: string; empty: boolean }[]> {
  if (keys.length === 0) return [];
  const lockEmpty = (among: string[]) => sql`
    select id from docsfra.batches b where id = any (${uuidArray(among)}) and ${HAS_NO_JOB} for update skip locked`;
  const locked = await query<{ key: string }>(sql`select id::text as key from (${lockEmpty(keys)}) locked`);
  // A second statement looks again, because a job may have been committed between the first one's start and its lock.
  return query(sql`
    with deleted as (
      delete from docsfra.batches where id = any (array(${lockEmpty(locked.map(({ key }) => key))})) returning id
    )
    select id::text as key, ${HAS_NO_JOB} as empty from docsfra.batches b
    where id = any (${uuidArray(keys)}) and id not in (select id from deleted)`);
}

/** A cursor: the last job that was erased. Continuing from it skips the dead index entries of the erased jobs. */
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

/** Locks jobs of one status that finished more than `days` ago, and have no pending delivery. */
export function lockExpired(
  query: Query,
  status: "completed" | "failed",
  days: number,
  after: Place | undefined,
  count: number,
) {
  const cutoff = retentionCutoff(days);
  const expired = sql`status = ${status}::text::docsfra.job_status and created_at < ${cutoff} and finished_at < ${cutoff}
    and not ${isJobPending(sql`j.id`)}`;
  return lockNext(query, expired, after, count, sql`for update skip locked`);
}

export async function deleteBatchesOf(query: Query, tenant: string, count: number): Promise<number> {
  const deleted = await query(sql`
    delete from docsfra.batches where id = any (array(
      select id from docsfra.batches b where tenant_id = ${tenant}::uuid and ${HAS_NO_JOB} limit ${count}::int))
    returning 1`);
  return deleted.length;
}

export async function countJobsOf(query: Query, tenant: string): Promise<number> {
  const counted = query<{ count: number }>(
    sql`select count(*)::int from docsfra.jobs where tenant_id = ${tenant}::uuid`,
  );
  return (await only(counted)).count;
}
