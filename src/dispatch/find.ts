// The scheduler's two queries for waiting deliveries. A "look" is frequent and reads only what is new; a "survey" is
// rare and reads everything. Frequent full scans would be slow while any snapshot stays open, as under pg_dump, because
// PostgreSQL then keeps the index entries of every delivery that has been sent since.

import { only, type Query, type Sql, sql } from "../db/sql.js";
import { isRecent, RECENTLY_PACED } from "../deliveries/lanes.js";
import { SCHEDULED } from "../deliveries/phases.js";
import { THROTTLES } from "../tenants/throttles.js";
import type { Found, InForce } from "./board.js";

/** Which transactions had committed at a look: those below `xmax`, but for the ones that were still `open`. */
export type Snapshot = { xmax: number; open: number[] };

const WAITING = sql`select tenant_id, lane, run_at, by_hand from docsfra.deliveries where phase = 'waiting'`;

/** An expression: a `Found` for each lane among these rows of `WAITING`, the longest waiting first. */
const byLane = (waiting: Sql) => sql`(
  select coalesce(json_agg(json_build_object(
    'tenant', w.tenant_id, 'lane', w.lane, 'count', w.count, 'byHand', w.by_hand,
    'oldestAt', floor(1000 * date_part('epoch', w.oldest)) - 1,
    'last', case when l.failing_since is not null and l.error = 'timeout' then 'hung'
      when l.tenant_id is not null then 'answered' end,
    'failingForMs', case when ${isRecent(sql`l.failed_at`)}
      then 1000 * date_part('epoch', now() - l.failing_since) end,
    'perSecond', case when ${RECENTLY_PACED} then l.per_second end,
    'heldForMs', greatest(0, 1000 * date_part('epoch', l.held_until - now()))) order by w.oldest), '[]')
  from (
    select tenant_id, lane, count(*), min(run_at) as oldest, bool_or(by_hand) as by_hand
    from (${waiting}) rows group by 1, 2) w
  left join lateral (select * from docsfra.lanes where tenant_id = w.tenant_id and lane = w.lane offset 0) l on true)`;

export type Look = {
  snapshot: Snapshot;
  /** Whether this worker is still the leader. */
  sitting: boolean;
  found: Found[];
  /** Null if they were not read. */
  throttles: InForce | null;
};

/**
 * Reads the deliveries that became waiting since the snapshot of the last look. The first look has no snapshot, and
 * leaves the deliveries to `survey`. Pauses and rate limits are read if one has changed, or if `withThrottles` is set.
 */
export function look(
  query: Query,
  term: string,
  since: Snapshot | undefined,
  withThrottles: boolean,
): Promise<Look> {
  return only(
    query<Look>(sql`
      with snapshot as materialized (
        select pg_snapshot_xmax(s)::text::bigint as xmax, array(select pg_snapshot_xip(s)::text::bigint) as open
        from pg_current_snapshot() s
      ),
      unseen (first, last) as materialized (
        select coalesce(${since?.xmax ?? null}::bigint, xmax), xmax - 1 from snapshot
        union all select xact, xact from unnest(${since?.open ?? []}::bigint[]) xact
      )
      select to_json(snapshot) as snapshot,
        exists (select from docsfra.scheduler where id and term = ${term}) as sitting,
        ${byLane(sql`
          select d.* from unseen,
          lateral (${WAITING} and queued_xact between first and last order by queued_xact offset 0) d`)} as found,
        case when ${withThrottles} or exists (
          select from unseen, lateral (select from ${THROTTLES} throttle where changed_xact between first and last offset 0) t)
        then (
          select coalesce(json_object_agg(owner, json_build_object(
            'tenant', tenant_id, 'paused', paused_by is not null, 'maxPerSecond', max_per_second)), '{}')
          from ${THROTTLES} throttle where num_nonnulls(paused_by, max_per_second) > 0) end as throttles
      from snapshot`),
  );
}

/**
 * Reads every waiting delivery, to find those from before this leader's election and those that a lock or a failover
 * made a look miss. It also saves the size of the backlog for `status`.
 */
export async function survey(query: Query, term: string): Promise<Found[]> {
  const { found, paused, scheduled } = await only(
    query<{ found: Found[]; paused: string[]; scheduled: number }>(sql`
      select ${byLane(WAITING)} as found,
        array(select owner::text from ${THROTTLES} throttle where paused_by is not null) as paused,
        (select count(*)::int from docsfra.deliveries where ${SCHEDULED}) as scheduled`),
  );
  const [pausedOwners, counts] = [new Set(paused), { waiting: 0, paused: 0 }];
  for (const { tenant, lane, count } of found)
    counts[pausedOwners.has(tenant) || pausedOwners.has(lane) ? "paused" : "waiting"] += count;
  const counted = sql`(${counts.waiting}::int, ${counts.paused}::int, ${scheduled}::int)`;
  await query(sql`
    update docsfra.scheduler set (counted_waiting, counted_paused, counted_scheduled) = ${counted}
    where id and term = ${term} and (counted_waiting, counted_paused, counted_scheduled) <> ${counted}`);
  return found;
}
