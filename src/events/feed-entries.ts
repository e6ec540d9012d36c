// Writing the feed. The caller's transaction only queues its event. The event gets its position after the commit,
// from a reader or a worker, so a late commit lands behind what readers have seen and no caller waits for another.
import { only, type Query, sql } from "../db/sql.js";

const BATCH = 1000;

/** One statement holds the lock of each tenant that it places, so it takes only a few. */
const TENANTS_AT_ONCE = 50;

/**
 * An expression: the time before which an event may be erased for its age. The event must outlive its feed entry, or a
 * reader would skip it silently instead of getting `cursor_expired`.
 */
export const retentionCutoff = (days: number) =>
  sql`least(now() - make_interval(days => ${days}::int), (select min(created_at) from docsfra.feed))`;

/** Places one batch of a tenant's events. True if more may be left. The function is in prisma/sql/place_events.sql. */
export async function placeEventsOf(query: Query, tenant: string): Promise<boolean> {
  const { placed } = await only(
    query<{ placed: number }>(sql`select docsfra.place_events(${tenant}::uuid, ${BATCH}::int) as placed`),
  );
  return placed === BATCH;
}

/** Places one batch of the events that no reader has asked for. True if more may be left. */
export async function placeQueued(query: Query): Promise<boolean> {
  // The tenants are locked in the order of their keys, so two workers cannot deadlock.
  const tenants = await query<{ seen: number }>(sql`
    select seen, docsfra.place_events(tenant_id, ${BATCH}::int) from (
      select tenant_id, count(*)::int as seen
      from (select tenant_id from docsfra.feed_queue order by tenant_id limit ${BATCH}::int) queued
      group by tenant_id order by tenant_id limit ${TENANTS_AT_ONCE}::int) tenants`);
  return tenants.length === TENANTS_AT_ONCE || tenants.reduce((sum, { seen }) => sum + seen, 0) === BATCH;
}

/**
 * Deletes one batch of the feed entries that are older than `days`. True if more may be left. Each tenant's last
 * expired entry stays as a marker, with a null time: a cursor that names it has missed nothing, and an earlier cursor
 * has.
 */
export async function pruneFeed(query: Query, days: number): Promise<boolean> {
  // The lock leaves the work to one worker, since two could deadlock.
  const marked = await query(sql`
    with passed as (
      select tenant_id, max(position) as position from (
        select tenant_id, position from docsfra.feed
        where created_at < now() - make_interval(days => ${days}::int)
          and (select pg_try_advisory_xact_lock(hashtext('docsfra feed pruning')))
        order by created_at limit ${BATCH}::int) old
      group by tenant_id
    ), deleted as (
      delete from docsfra.feed where ctid = any (array(
        select earlier.ctid from passed, lateral (
          select ctid from docsfra.feed where tenant_id = passed.tenant_id and position < passed.position offset 0) earlier))
    )
    update docsfra.feed set created_at = null from passed
    where (feed.tenant_id, feed.position) = (passed.tenant_id, passed.position) returning 1`);
  return marked.length > 0;
}

/** Erases one batch of a tenant's feed, and returns how many rows that was. */
export async function deleteFeedOf(query: Query, tenant: string): Promise<number> {
  // Delete from the queue first. That statement waits for rows that are being moved to the feed, so the next finds
  // them.
  const queued = await query(sql`
    delete from docsfra.feed_queue where ctid = any (array(
      select ctid from docsfra.feed_queue where tenant_id = ${tenant}::uuid order by seq limit ${BATCH}::int))
    returning 1`);
  const placed = await query(sql`
    delete from docsfra.feed where tenant_id = ${tenant}::uuid and position = any (array(
      select position from docsfra.feed where tenant_id = ${tenant}::uuid order by position limit ${BATCH}::int))
    returning 1`);
  return queued.length + placed.length;
}
