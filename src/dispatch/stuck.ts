// Finds a lane that has stopped for no reason, and a retry that was never released. It reads only the database, since
// the scheduler may be what is wrong. A single locked row in a lane that is otherwise sending looks like an ordinary
// backlog, and is not found.

import { type Query, type Sql, sql } from "../db/sql.js";
import { SCHEDULED } from "../deliveries/phases.js";
import { THROTTLES, throttlesOn } from "../tenants/throttles.js";
import { BUDGET } from "./plan.js";

/**
 * A lane with work makes an attempt more often than this under any rate limit. Its longest backoff is a minute, and its
 * last success is known to within a minute.
 */
const LONG_AGO = sql`now() - interval '2 minutes'`;

/** At most this many tenants are checked, by one waiting delivery each. */
const MAX_TENANTS = 1000;

const WAITING = sql`select id, tenant_id, lane, run_at from docsfra.deliveries where phase = 'waiting'`;

/**
 * The first waiting delivery in each of a tenant's lanes, leaving out paused endpoints. It steps from lane to lane in
 * the index, and only as far as its rows are read.
 */
const unpausedHeads = (tenant: Sql) => sql`
  with recursive lane_heads as (
    (${WAITING} and tenant_id = ${tenant} order by lane, run_at limit 1)
    union all
    select next.* from lane_heads h,
      lateral (${WAITING} and tenant_id = ${tenant} and lane > h.lane order by lane, run_at limit 1) next
  )
  select * from lane_heads h
  where not exists (select from ${THROTTLES} throttle where owner = docsfra.as_uuid(h.lane) and paused_by is not null offset 0)`;

/** True of a waiting delivery `d` whose delay no pause, backoff, rate limit or concurrency limit explains. */
const isUnexplained = (maxInFlight: number) => sql`
  d.run_at < ${LONG_AGO}
  and not exists (${throttlesOn(sql`d.tenant_id`, sql`d.lane`)} and (paused_by is not null or changed_at > ${LONG_AGO}))
  and not exists (select from sending where tenant_id = d.tenant_id)
  and (select count(*) from sending) < ${BUDGET.ofAll * maxInFlight}::float8
  -- Its lane is being served, or another lane of its tenant is, with which it takes turns.
  and not exists (
    select from docsfra.lanes l
    where l.tenant_id = d.tenant_id and greatest(l.succeeded_at, l.failed_at) > ${LONG_AGO}
      and (l.lane = d.lane
        or exists (select from ${THROTTLES} throttle where owner = d.tenant_id and max_per_second is not null)
        or exists (select from (${unpausedHeads(sql`d.tenant_id`)}) other where other.lane <> d.lane)))`;

async function stuckAmong(query: Query, waiting: Sql, retries: Sql, maxInFlight: number) {
  const [stuck] = await query<{ id: string; dueS: number }>(sql`
    with sending as materialized (select tenant_id from docsfra.deliveries where phase = 'leased')
    select id, date_part('epoch', now() - run_at) as "dueS" from (
      select id, run_at from (${waiting}) d where ${isUnexplained(maxInFlight)}
      union all
      (select id, run_at from docsfra.deliveries where ${SCHEDULED} and run_at < ${LONG_AGO} and ${retries} order by run_at limit 1)
    ) stuck order by run_at limit 1`);
  return stuck;
}

/** One stuck delivery, if there is any. It steps from tenant to tenant in the index, and so reads no backlog. */
export function findStuck(query: Query, maxInFlight: number) {
  const firstOfEach = sql`
    with recursive heads as (
      (${WAITING} order by tenant_id, lane, run_at limit 1)
      union all
      select next.* from heads h, lateral (${WAITING} and tenant_id > h.tenant_id order by tenant_id, lane, run_at limit 1) next
    )
    select first.* from (select tenant_id from heads limit ${MAX_TENANTS}) t,
      lateral (${unpausedHeads(sql`t.tenant_id`)} limit 1) first`;
  return stuckAmong(query, firstOfEach, sql`true`, maxInFlight);
}

export async function isStuck(query: Query, id: string, maxInFlight: number): Promise<boolean> {
  return (
    (await stuckAmong(query, sql`${WAITING} and id = ${id}`, sql`id = ${id}`, maxInFlight)) !== undefined
  );
}
