// What the database remembers of each lane. `note_lanes` writes its health, and the scheduler its pace.

import { allOf } from "../db/page.js";
import { only, type Query, type Sql, sql } from "../db/sql.js";
import { type Throttle, throttleOf } from "../tenants/throttles.js";
import type { AttemptError } from "../transport/blame.js";
import type { DeliveryRow } from "./list.js";

/** A lane's backlog is counted up to this many. */
const MAX_COUNT = 10_000;

/** What the scheduler has learnt of a lane's receiver is out of date after this long with no request. */
export const REMEMBER_MS = 2 * 60_000;

/** SQL that is true of a time within that memory. */
export const isRecent = (time: Sql) => sql`${time} > now() - ${REMEMBER_MS}::int * interval '1 millisecond'`;

/** Whether the pace in the row `l` of `lanes` still holds. */
export const RECENTLY_PACED = isRecent(sql`greatest(l.paced_at, l.held_until)`);

export async function savePaces(
  query: Query,
  paces: { tenant: string; origin: string; perSecond: number | null; heldForMs: number }[],
): Promise<void> {
  await query(sql`
    update docsfra.lanes l
    set paced_at = now(), per_second = p."perSecond",
      held_until = case when "heldForMs" > 0 then now() + "heldForMs" * interval '1 millisecond' end
    from (
      select p.* from json_to_recordset(${JSON.stringify(paces)}) as p (tenant uuid, origin text, "perSecond" float8, "heldForMs" float8),
      lateral (select from docsfra.lanes where tenant_id = p.tenant and origin = p.origin for no key update skip locked) free
      where (select docsfra.lock_lanes())) p
    where l.tenant_id = p.tenant and l.origin = p.origin`);
}

export type LaneRow = {
  tenantKey: string;
  origin: string;
  succeededAt: Date | null;
  failingSince: Date | null;
  failedAt: Date | null;
  statusCode: number | null;
  error: AttemptError | null;
  perSecond: number | null;
  heldUntil: Date | null;
  throttle: Throttle | null;
  backlog: number;
  position: string;
};

const PACE = sql`case when ${RECENTLY_PACED} then l.per_second end as "perSecond",
  case when l.held_until > now() then l.held_until end as "heldUntil"`;

/** Each lane that has had an attempt or has deliveries waiting, the newest tenant's first. */
export function listLanes(
  query: Query,
  { tenant, failing, cursor }: { tenant?: Sql; failing?: boolean; cursor?: [string, string] },
  count: number,
): Promise<LaneRow[]> {
  const wanted = allOf(
    tenant && sql`tenant_id = ${tenant}`,
    cursor && sql`(tenant_id, origin) < (${cursor[0]}::uuid, ${cursor[1]})`,
  );
  const nextWaiting = (after: Sql) => sql`
    select tenant_id, origin from docsfra.deliveries where phase = 'waiting' and ${wanted} and ${after}
    order by tenant_id desc, origin desc limit 1`;
  const pending = (phase: Sql) =>
    sql`select from docsfra.deliveries where ${phase} and tenant_id = k.tenant_id and origin = k.origin`;

  return query<LaneRow>(sql`
    -- Steps from lane to lane in the index, so that a lane's backlog is not read.
    with recursive waiting as (
      (${nextWaiting(sql`${!failing}`)})
      union all
      select n.* from waiting w, lateral (${nextWaiting(sql`(tenant_id, origin) < (w.tenant_id, w.origin)`)}) n
    ),
    sending as materialized (select tenant_id, origin from docsfra.deliveries where phase = 'leased'),
    keys as (
      (select * from waiting limit ${count})
      union select * from sending where ${wanted} and ${!failing}
      union (
        select tenant_id, origin from docsfra.lanes where ${allOf(wanted, failing && sql`failing_since is not null and failed_at > now() - interval '1 day'`)}
        order by tenant_id desc, origin desc limit ${count})
      order by tenant_id desc, origin desc limit ${count}
    )
    select k.tenant_id as "tenantKey", k.origin, l.succeeded_at as "succeededAt", l.failing_since as "failingSince",
      l.failed_at as "failedAt", l.status_code as "statusCode", l.error, ${PACE},
      ${throttleOf(sql`k.tenant_id`)} as throttle, k.tenant_id || ' ' || k.origin as position,
      (select count(*)::int from (
        ${pending(sql`phase = 'waiting'`)} union all ${pending(sql`phase = 'scheduled'`)}
        union all select from sending where tenant_id = k.tenant_id and origin = k.origin
        limit ${MAX_COUNT}) backlog) as backlog
    from keys k left join docsfra.lanes l using (tenant_id, origin)
    order by k.tenant_id desc, k.origin desc`);
}

/** What stands between a pending delivery and its next attempt. */
export type Wait = Pick<LaneRow, "perSecond" | "heldUntil" | "throttle"> & {
  /** The number before it in its lane. */
  ahead: number;
  /** Under a tenant's limit, the number that its other lanes send meanwhile, since they take turns. */
  beside: number;
};

export const waitOf = (query: Query, { id, tenantKey, origin }: DeliveryRow) =>
  only(
    query<Wait>(sql`
      with own as materialized (
        select ${throttleOf(sql`${tenantKey}`)} as throttle, count(*)::int as ahead from (
          select from docsfra.deliveries
          where phase = 'waiting' and tenant_id = ${tenantKey} and origin = ${origin}
            and run_at < (select run_at from docsfra.deliveries where id = ${id})
          limit ${10 * MAX_COUNT}) line
      )
      select ${PACE}, throttle, ahead,
        (select coalesce(sum(least(count, ahead)), 0)::int from (
          select count(*) from (
            select origin from docsfra.deliveries
            where phase = 'waiting' and tenant_id = ${tenantKey} and origin <> ${origin} and throttle ->> 'maxPerSecond' is not null
            limit ${10 * MAX_COUNT}) others group by origin) lanes) as beside
      from own left join docsfra.lanes l on l.tenant_id = ${tenantKey} and l.origin = ${origin}`),
  );
