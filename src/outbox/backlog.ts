import { only, type Query, type Sql, sql } from "../db/sql.js";
import { isPaused } from "./throttles.js";

/** Of each phase, so many are read. Past that, the count is the one that the scheduler made at its last survey. */
const MAX_COUNT = 10_000;

export type Backlog = {
  waiting: number;
  sending: number;
  retrying: number;
  postponed: number;
  paused: number;
  approximate: boolean;
  /** Of the deliveries that are due and not paused. */
  oldestDueS: number;
  /** The same, leaving out those whose lane is held at its receiver's wish. */
  oldestUnheldS: number;
  /** The cause of one postponement. */
  fault: string | null;
};

/** Each phase is read through its own index, oldest first, so finished deliveries cost nothing. */
export function readBacklog(query: Query): Promise<Backlog> {
  const pending = sql`select tenant_id, origin, phase, run_at, fault from docsfra.deliveries`;
  const sum = (where: Sql) => sql`coalesce(sum(count) filter (where ${where}), 0)::int`;
  const age = (where: Sql) =>
    sql`greatest(0, date_part('epoch', now() - min(oldest) filter (where ${where})))`;
  return only(
    query<Backlog>(sql`
      with groups as materialized (
        select g.*, ${isPaused(sql`g.tenant_id`)} as paused,
          exists (select from docsfra.lanes where tenant_id = g.tenant_id and origin = g.origin
            and held_until > now() - interval '20 seconds') as held
        from (
          select tenant_id, origin, phase, fault, run_at <= now() as due, count(*), min(run_at) as oldest
          from (
            (${pending} where phase = 'waiting' order by queued_xact limit ${MAX_COUNT + 1})
            union all (${pending} where phase = 'scheduled' order by run_at limit ${MAX_COUNT + 1})
            union all (${pending} where phase = 'leased')) pending
          group by 1, 2, 3, 4, 5) g
      ),
      counts as (
        select ${sum(sql`phase <> 'leased' and due and fault is null and not paused`)} as waiting,
          ${sum(sql`phase = 'leased' and fault is null`)} as sending,
          ${sum(sql`not due and fault is null`)} as retrying,
          ${sum(sql`fault is not null and not paused`)} as postponed,
          ${sum(sql`phase <> 'leased' and paused and (due or fault is not null)`)} as paused,
          ${sum(sql`phase = 'waiting'`)} > ${MAX_COUNT} as more_waiting,
          ${sum(sql`phase = 'scheduled'`)} > ${MAX_COUNT} as more_scheduled,
          ${age(sql`not paused`)} as "oldestDueS", ${age(sql`not paused and not held`)} as "oldestUnheldS",
          min(fault) filter (where not paused) as fault
        from groups
      )
      select sending, postponed, paused, "oldestDueS", "oldestUnheldS", fault, more_waiting or more_scheduled as approximate,
        greatest(waiting, case when more_waiting then counted_waiting - paused end) as waiting,
        greatest(retrying, case when more_scheduled then counted_scheduled - postponed end) as retrying
      from counts left join docsfra.scheduler on true`),
  );
}
