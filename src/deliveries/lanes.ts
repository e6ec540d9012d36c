// What the database remembers of each lane. `note_lanes` writes its health, and the scheduler writes its pace: the
// adaptive rate limit and backoff.

import { allOf } from "../db/page.js";
import { join, only, type Query, type Sql, sql } from "../db/sql.js";
import { urlOfLane } from "../tenants/destination.js";
import { type Throttle, throttleOf } from "../tenants/throttles.js";
import type { AttemptError } from "../transport/blame.js";
import type { DeliveryRow } from "./list.js";
import { PHASES } from "./phases.js";

/** A lane's backlog is counted up to this many. */
export const MAX_COUNT = 10_000;

/** What the scheduler has learnt of a lane's receiver is out of date after this long with no request. */
export const REMEMBER_MS = 2 * 60_000;

/** SQL that is true of a time within the last `REMEMBER_MS`. */
export const isRecent = (time: Sql) => sql`${time} > now() - ${REMEMBER_MS}::int * interval '1 millisecond'`;

/** Whether the pace in the row `l` of `lanes` still holds. */
export const RECENTLY_PACED = isRecent(sql`greatest(l.paced_at, l.held_until)`);

export async function savePaces(
  query: Query,
  paces: { tenant: string; lane: string; perSecond: number | null; heldForMs: number }[],
): Promise<void> {
  await query(sql`
    update docsfra.lanes l
    set paced_at = now(), per_second = p."perSecond",
      held_until = case when "heldForMs" > 0 then now() + "heldForMs" * interval '1 millisecond' end
    from (
      select p.* from json_to_recordset(${JSON.stringify(paces)}) as p (tenant uuid, lane text, "perSecond" float8, "heldForMs" float8),
      lateral (select from docsfra.lanes where tenant_id = p.tenant and lane = p.lane for no key update skip locked) free
      where (select docsfra.lock_lanes())) p
    where l.tenant_id = p.tenant and l.lane = p.lane`);
}

/** An expression: the origin that a lane's next request goes to. Null if its URL has been removed. */
const originNow = (tenant: Sql, lane: Sql) =>
  sql`case when ${lane} like '%://%' then ${lane} else docsfra.origin_of(${urlOfLane(tenant, lane)}) end`;

/** Whether the row `l` of `lanes` has failed since its last success, within a day, and at the origin that it has now. */
export const IS_FAILING = sql`l.failing_since is not null and l.failed_at > now() - interval '1 day'
  and l.origin = ${originNow(sql`l.tenant_id`, sql`l.lane`)}`;

export type LaneRow = {
  tenantKey: string;
  lane: string;
  /** Null if its URL has been removed. */
  origin: string | null;
  /** In its stored form. Null for the lane of jobs' own URLs. */
  url: string | null;
  succeededAt: Date | null;
  failingSince: Date | null;
  failedAt: Date | null;
  statusCode: number | null;
  error: AttemptError | null;
  perSecond: number | null;
  heldUntil: Date | null;
  /** The tenant's pause and rate limit. */
  throttle: Throttle | null;
  backlog: number;
  position: string;
};

const PACE = sql`case when ${RECENTLY_PACED} then l.per_second end as "perSecond",
  case when l.held_until > now() then l.held_until end as "heldUntil"`;

/**
 * Reads the lanes that the query `keys` gives as `tenant_id` and `lane`. A lane whose URL has moved to another origin
 * shows no history.
 */
export function readLanes(query: Query, keys: Sql): Promise<LaneRow[]> {
  const pending = (phase: Sql) =>
    sql`select from docsfra.deliveries where ${phase} and tenant_id = k.tenant_id and lane = k.lane`;
  return query<LaneRow>(sql`
    select k.tenant_id as "tenantKey", k.lane, k.origin, ${urlOfLane(sql`k.tenant_id`, sql`k.lane`)} as url,
      l.succeeded_at as "succeededAt", l.failing_since as "failingSince",
      l.failed_at as "failedAt", l.status_code as "statusCode", l.error, ${PACE},
      ${throttleOf(sql`k.tenant_id`)} as throttle, k.tenant_id || ' ' || k.lane as position,
      (select count(*)::int from (${join(PHASES.map(pending), " union all ")} limit ${MAX_COUNT}) backlog) as backlog
    from (select *, ${originNow(sql`given.tenant_id`, sql`given.lane`)} as origin from (${keys}) given offset 0) k
    left join docsfra.lanes l using (tenant_id, lane, origin)
    order by k.tenant_id desc, k.lane desc`);
}

/** Each lane that has had an attempt, has pending deliveries, or is in the query `also`. The newest tenant's come first. */
export function listLanes(
  query: Query,
  filter: { tenant?: Sql; failing?: boolean; cursor?: [string, string]; also: Sql },
  count: number,
): Promise<LaneRow[]> {
  const { tenant, failing, cursor, also } = filter;
  const wanted = allOf(
    tenant && sql`tenant_id = ${tenant}`,
    cursor && sql`(tenant_id, lane) < (${cursor[0]}::uuid, ${cursor[1]})`,
  );
  const first = (rows: Sql, limit = count) =>
    sql`(select tenant_id, lane from (${rows}) rows where ${wanted} order by tenant_id desc, lane desc limit ${limit})`;
  const inPhase = (phase: Sql) => sql`select * from docsfra.deliveries where ${phase} and lane is not null`;
  // Steps from lane to lane in the index, so that a lane's backlog is not read.
  const stepping = (phase: Sql) => sql`(
    with recursive found as (
      ${first(inPhase(phase), 1)}
      union all
      select next.* from found f, lateral ${first(sql`${inPhase(phase)} and (tenant_id, lane) < (f.tenant_id, f.lane)`, 1)} next
    )
    select * from found limit ${count})`;
  const busy = [
    stepping(sql`phase = 'waiting'`),
    stepping(sql`phase = 'scheduled'`),
    first(sql`select distinct tenant_id, lane from docsfra.deliveries where phase = 'leased'`),
  ];
  const known = first(sql`select * from docsfra.lanes l where ${failing ? IS_FAILING : sql`true`}`);
  return readLanes(query, first(join([known, first(also), ...(failing ? [] : busy)], " union ")));
}

/** What stands between a pending delivery and its next attempt. */
export type Wait = Pick<LaneRow, "perSecond" | "heldUntil" | "throttle"> & {
  endpointThrottle: Throttle | null;
  /** The number of deliveries before this one in its lane. */
  ahead: number;
  /** Under a tenant's rate limit, how many its other lanes will send first, since the lanes take turns. */
  beside: number;
};

export const waitOf = (query: Query, { id, tenantKey, endpointKey, lane }: DeliveryRow) =>
  only(
    query<Wait>(sql`
      with own as materialized (
        select ${throttleOf(sql`${tenantKey}`)} as throttle, count(*)::int as ahead from (
          select from docsfra.deliveries
          where phase = 'waiting' and tenant_id = ${tenantKey} and lane = ${lane}
            and run_at < (select run_at from docsfra.deliveries where id = ${id})
          limit ${10 * MAX_COUNT}) line
      )
      select ${PACE}, throttle, ${throttleOf(sql`${endpointKey}`)} as "endpointThrottle", ahead,
        (select coalesce(sum(least(count, ahead)), 0)::int from (
          select count(*) from (
            select lane from docsfra.deliveries
            where phase = 'waiting' and tenant_id = ${tenantKey} and lane <> ${lane} and throttle ->> 'maxPerSecond' is not null
            limit ${10 * MAX_COUNT}) others group by lane) lanes) as beside
      from own left join docsfra.lanes l on l.tenant_id = ${tenantKey} and l.lane = ${lane}`),
  );
