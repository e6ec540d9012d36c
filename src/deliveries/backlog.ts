// Counts the pending deliveries by what they wait for, and finds how long the oldest has been due.
import { only, type Query, type Sql, sql } from "../db/sql.js";
import { THROTTLES, throttlesOn } from "../tenants/throttles.js";
import { QUEUED, SCHEDULED } from "./phases.js";

/**
 * At most this many rows are read for each of `waiting` and `scheduled`. Past that, the scheduler's last counts are
 * used.
 */
const MAX_COUNT = 10_000;

export type Backlog = {
  waiting: number;
  sending: number;
  retrying: number;
  postponed: number;
  paused: number;
  /** Past 10,000, the counts are as the scheduler last made them. */
  approximate: boolean;
  /** Seconds that the oldest delivery has been due, leaving out paused ones. */
  oldestDueS: number;
  /** The same, leaving out time spent in a pause, or slowed down at the receiver's request. */
  oldestUnheldS: number;
  /** The cause of one postponement. */
  fault: string | null;
};

const PENDING = sql`select tenant_id, lane, phase, run_at, fault, 1 as count from docsfra.deliveries`;

/**
 * A paused backlog can fill the rows that are read, and hide a stall. So if anything is paused, this
 * adds the oldest delivery of up to 1,000 lanes, by stepping from lane to lane in the index. They count as 0.
 */
const HEADS = sql`
  with recursive heads as (
    (${PENDING} where phase = 'waiting' order by tenant_id, lane, run_at limit 1)
    union all
    select next.* from heads h, lateral (
      ${PENDING} where phase = 'waiting' and (tenant_id, lane) > (h.tenant_id, h.lane)
      order by tenant_id, lane, run_at limit 1) next
  )
  select tenant_id, lane, phase, run_at, fault, 0 from heads
  where exists (select from ${THROTTLES} throttle where paused_by is not null) limit 1000`;

/** Each phase is read through its own index, oldest first, so finished deliveries cost nothing. */
export function readBacklog(query: Query): Promise<Backlog> {
  const sum = (where: Sql) => sql`coalesce(sum(count) filter (where ${where}), 0)::int`;
  const age = (since: Sql) =>
    sql`greatest(0, date_part('epoch', now() - min(${since}) filter (where not paused)))`;
  return only(
    query<Backlog>(sql`
      with groups as materialized (
        select g.*, t.paused, greatest(oldest, t.changed_at, l.held_until, l.paced_at) as unheld_since
        from (
          select tenant_id, lane, phase, fault, run_at <= now() as due, sum(count) as count, min(run_at) as oldest
          from (
            (${PENDING} where ${QUEUED} order by queued_xact limit ${MAX_COUNT + 1})
            union all (${PENDING} where ${SCHEDULED} order by run_at limit ${MAX_COUNT + 1})
            union all (${PENDING} where phase = 'leased')
            union all (${HEADS})) pending
          group by 1, 2, 3, 4, 5) g
        left join docsfra.lanes l using (tenant_id, lane), lateral (
          select count(paused_by) > 0 as paused, max(changed_at) as changed_at
          from (${throttlesOn(sql`g.tenant_id`, sql`g.lane`)}) throttles) t
      ),
      counts as (
        select ${sum(sql`phase <> 'leased' and due and fault is null and not paused`)} as waiting,
          ${sum(sql`phase = 'leased' and fault is null`)} as sending,
          ${sum(sql`not due and fault is null`)} as retrying,
          ${sum(sql`fault is not null and not paused`)} as postponed,
          ${sum(sql`phase <> 'leased' and paused and (due or fault is not null)`)} as paused,
          ${sum(sql`phase = 'waiting'`)} > ${MAX_COUNT} as more_waiting,
          ${sum(sql`phase = 'scheduled'`)} > ${MAX_COUNT} as more_scheduled,
          ${age(sql`oldest`)} as "oldestDueS", ${age(sql`unheld_since`)} as "oldestUnheldS",
          min(fault) filter (where not paused) as fault
        from groups
      )
      select sending, postponed, "oldestDueS", "oldestUnheldS", fault, more_waiting or more_scheduled as approximate,
        greatest(waiting, case when more_waiting then counted_waiting end) as waiting,
        greatest(paused, case when more_waiting then counted_paused end) as paused,
        greatest(retrying, case when more_scheduled then counted_scheduled - postponed end) as retrying
      from counts left join docsfra.scheduler on true`),
  );
}
