// How the scheduler learns what waits. While any snapshot stays open, as under pg_dump, PostgreSQL keeps the
// index entries of every delivery that has been sent since. So the frequent look reads only what is new.
import { only, type Query, type Sql, sql } from "../../db/sql.js";
import { RECENTLY_PACED } from "../lanes.js";
import { SCHEDULED } from "../phases.js";
import type { Found, Throttle } from "./board.js";

/** Which transactions had committed at a look: those below `xmax`, but for the ones that were still `open`. */
export type Snapshot = { xmax: number; open: number[] };

/** `waiting` gives rows with `tenant_id`, `origin` and `run_at`. */
const byLane = (waiting: Sql) => sql`(
  select coalesce(json_agg(json_build_object(
    'tenant', w.tenant_id, 'origin', w.origin, 'count', w.count,
    'oldestAt', floor(1000 * date_part('epoch', w.oldest)) - 1,
    'succeeded', l.succeeded_at is not null,
    'timedOut', coalesce(l.failing_since is not null and l.error = 'timeout', false),
    'failingForMs', 1000 * date_part('epoch', now() - l.failing_since),
    'perSecond', case when ${RECENTLY_PACED} then l.per_second end,
    'heldForMs', 1000 * date_part('epoch', l.held_until - now())) order by w.oldest), '[]')
  from (select tenant_id, origin, count(*), min(run_at) as oldest from (${waiting}) rows group by 1, 2) w
  left join lateral (select * from docsfra.lanes where tenant_id = w.tenant_id and origin = w.origin offset 0) l on true)`;

export type Look = { snapshot: Snapshot; sitting: boolean; found: Found[]; throttles: Throttle[] };

/** What was committed since the last look. The first gives every throttle, and leaves the deliveries to `survey`. */
export function look(query: Query, term: string, since: Snapshot | undefined): Promise<Look> {
  return only(
    query<Look>(sql`
      with snapshot as materialized (
        select pg_snapshot_xmax(s)::text::bigint as xmax, array(select pg_snapshot_xip(s)::text::bigint) as open
        from pg_current_snapshot() s
      ),
      unseen (first, last) as materialized (
        select ${since?.xmax ?? 0}::bigint, xmax - 1 from snapshot
        union all select xact, xact from unnest(${since?.open ?? []}::bigint[]) xact
      )
      select to_json(snapshot) as snapshot,
        exists (select from docsfra.scheduler where id and term = ${term}) as sitting,
        ${byLane(sql`
          select d.* from unseen, lateral (
            select tenant_id, origin, run_at from docsfra.deliveries
            where phase = 'waiting' and queued_xact between first and last order by queued_xact offset 0) d
          where ${since !== undefined}`)} as found,
        (select coalesce(json_agg(json_build_object(
           'tenant', tenant_id, 'paused', paused_by is not null, 'maxPerSecond', max_per_second)), '[]')
         from (
           select t.* from unseen, lateral (
             select * from docsfra.throttles where changed_xact between first and last offset 0) t
           where ${since !== undefined}
           union all select * from docsfra.throttles where ${since === undefined}) changed) as throttles
      from snapshot`),
  );
}

/**
 * All that waits. It finds what was there before this term, and what a lock once made us pass over. It also
 * leaves the size of the backlog for `status`.
 */
export async function survey(query: Query, term: string): Promise<Found[]> {
  const { found, paused, scheduled } = await only(
    query<{ found: Found[]; paused: string[]; scheduled: number }>(sql`
      select ${byLane(sql`select tenant_id, origin, run_at from docsfra.deliveries where phase = 'waiting'`)} as found,
        array(select tenant_id::text from docsfra.throttles where paused_by is not null) as paused,
        (select count(*)::int from docsfra.deliveries where ${SCHEDULED}) as scheduled`),
  );
  const [pausedTenants, counts] = [new Set(paused), { waiting: 0, paused: 0 }];
  for (const { tenant, count } of found) counts[pausedTenants.has(tenant) ? "paused" : "waiting"] += count;
  const counted = sql`(${counts.waiting}::int, ${counts.paused}::int, ${scheduled}::int)`;
  await query(sql`
    update docsfra.scheduler set (counted_waiting, counted_paused, counted_scheduled) = ${counted}
    where id and term = ${term} and (counted_waiting, counted_paused, counted_scheduled) <> ${counted}`);
  return found;
}
