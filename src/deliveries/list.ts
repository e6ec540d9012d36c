// Reading deliveries. Rows have keys and stored URLs; the caller turns them into what users see.

import { AGE_POSITION, allOf, leadingColumn, olderThan } from "../db/page.js";
import { empty, join, type Query, raw, type Sql, sql } from "../db/sql.js";
import { lanesAt, urlOfLane } from "../tenants/destination.js";
import { publicEndpointId } from "../tenants/endpoints.js";
import type { AttemptError } from "../transport/blame.js";
import { soughtId } from "../values/ids.js";

export const DELIVERY_STATES = ["pending", "delivered", "exhausted", "skipped", "cancelled"] as const;
export type DeliveryState = (typeof DELIVERY_STATES)[number];

export type DeliveryRow = {
  id: string;
  eventKey: string;
  jobKey: string | null;
  tenantKey: string;
  endpointKey: string | null;
  endpointId: string | null;
  lane: string | null;
  state: DeliveryState;
  /** Where its next request goes or, once it has ended, where its last one went. */
  url: string | null;
  attemptCount: number;
  statusCode: number | null;
  error: AttemptError | null;
  /** Its event has arrived at its destination, by this delivery or another. */
  arrived: boolean;
  /** The delivery did not arrive, but its event or a later event of its job has arrived at the same destination. */
  resolved: boolean;
  /** Whether it follows another delivery of its event to its destination, and whether it is the last of them. */
  isReplay: boolean;
  isLast: boolean;
  pruned: boolean;
  fault: string | null;
  runAt: Date | null;
  leaseUntil: Date | null;
  createdAt: Date;
  finishedAt: Date | null;
  position: string;
};

export type AttemptRow = {
  number: number;
  startedAt: string;
  durationMs: number;
  statusCode: number | null;
  error: AttemptError | null;
  responseExcerpt: string | null;
};

const URL_NOW = sql`coalesce(case when d.state = 'pending' then ${urlOfLane(sql`d.tenant_id`, sql`d.lane`)} end, d.url)`;

/** Whether any delivery to the same destination as `d` meets the condition. */
const beside = (condition: Sql) => sql`exists (
  select from docsfra.deliveries where endpoint_id is not distinct from d.endpoint_id and ${condition} offset 0)`;

const ARRIVED = beside(sql`event_id = d.event_id and state = 'delivered'`);

const COLUMNS = sql`id, event_id as "eventKey", subject_id as "jobKey", tenant_id as "tenantKey", lane, state,
  endpoint_id as "endpointKey", ${publicEndpointId(sql`d.endpoint_id`)} as "endpointId", ${URL_NOW} as url,
  attempt_count as "attemptCount", status_code as "statusCode", error, ${ARRIVED} as arrived,
  state not in ('pending', 'delivered') and (${ARRIVED}
    or ${beside(sql`subject_id = d.subject_id and state = 'delivered' and created_at > d.created_at`)}) as resolved,
  ${beside(sql`event_id = d.event_id and number < d.number`)} as "isReplay",
  not ${beside(sql`event_id = d.event_id and number > d.number`)} as "isLast",
  pruned, fault, run_at as "runAt", lease_until as "leaseUntil", created_at as "createdAt", finished_at as "finishedAt",
  ${AGE_POSITION}`;

export type RowFilter = {
  /** Expressions that give a key. */
  tenant?: Sql;
  endpoint?: Sql;
  /** A query for the keys of events. */
  events?: Sql;
  state?: DeliveryState;
  /** Any of these. */
  origins?: string[];
  since?: Date;
  until?: Date;
  unresolved?: boolean;
  cursor?: [string, string];
};

/** Newest first. Each state is read apart, in the order of its index, so a rare one costs no more than a common one. */
export async function listRows(query: Query, filter: RowFilter, count: number): Promise<DeliveryRow[]> {
  const { tenant, endpoint, events, origins = [undefined], since, until, unresolved } = filter;
  const states = (filter.state ? [filter.state] : DELIVERY_STATES).filter(
    (state) => !unresolved || state !== "delivered",
  );
  if (states.length === 0) return [];
  const time = sql`coalesce(finished_at, created_at)`;

  function part(state: DeliveryState, madeGood: boolean, origin: string | undefined): Sql {
    const byOrigin = origin !== undefined && state !== "pending";
    // Each of these columns has an index. The first filter that is given picks the index, and the others check its
    // rows.
    const [first, ...others] = [
      endpoint && { column: "endpoint_id", value: endpoint },
      byOrigin && { column: "origin", value: sql`${origin}::text` },
      tenant && { column: "tenant_id", value: tenant },
    ].filter((equal) => typeof equal === "object");
    const lead = first && leadingColumn(first.column, first.value);
    const where = allOf(
      lead?.where,
      ...others.map(({ column, value }) => sql`${raw(column)} = ${value}`),
      byOrigin
        ? sql`finished_at is not null`
        : origin !== undefined && sql`(lane = ${origin} or (tenant_id, lane) in (${lanesAt(origin)}))`,
      events && sql`event_id in (${events})`,
      sql`state = ${state}::docsfra.delivery_state and made_good = ${madeGood}`,
      olderThan(filter.cursor),
      until && sql`created_at < ${until} and ${time} < ${until}`,
      since && sql`created_at >= (select earliest from made) and ${time} >= ${since}`,
    );
    return sql`(select * from docsfra.deliveries d where ${where} order by ${lead?.order ?? empty} created_at desc, id desc limit ${count})`;
  }
  const parts = origins.flatMap((origin) =>
    states.flatMap((state) =>
      (unresolved ? [false] : [false, true]).map((madeGood) => part(state, madeGood, origin)),
    ),
  );

  // `since` filters on the finish time, but the indexes are ordered by creation time. So find the earliest creation
  // time that can match: nearly all deliveries finish within a minute, and the others have an index of their own.
  const made = sql`with made as (
    select least(${since}::timestamptz - interval '1 minute', min(created_at)) as earliest from (
      select created_at from docsfra.deliveries
      where finished_at - created_at > interval '1 minute' and finished_at >= ${since} offset 0) late)`;
  return query<DeliveryRow>(sql`
    ${since ? made : empty}
    select ${COLUMNS} from (select * from (${join(parts, " union all ")}) parts order by created_at desc, id desc limit ${count}) d
    order by created_at desc, id desc`);
}

export const ofJob = (key: string) => sql`subject_id = ${key}`;
export const ofEvent = (key: string) => sql`event_id = ${key}`;
export const withId = (id: string) => sql`id = docsfra.as_uuid(${soughtId(id)})`;

/** The deliveries that meet one of the three conditions above, with their attempts, newest first. */
export const historyOf = (query: Query, which: Sql) =>
  query<DeliveryRow & { attempts: AttemptRow[] }>(sql`
    select ${COLUMNS}, (
      select coalesce(json_agg(json_build_object(
        'number', a.number, 'startedAt', started_at, 'durationMs', duration_ms, 'statusCode', a.status_code,
        'error', a.error, 'responseExcerpt', response_excerpt) order by a.number), '[]')
      from docsfra.attempts a where delivery_id = d.id) as attempts
    from docsfra.deliveries d where ${which} order by created_at desc, number desc`);

/** The last delivery of each of these events to one saved endpoint or, with null, to its job's own destination. */
export const lastAt = (query: Query, events: string[], endpoint: string | null) =>
  query<DeliveryRow>(sql`
    select ${COLUMNS} from unnest(${events}::uuid[]) event, lateral (
      select * from docsfra.deliveries where event_id = event and endpoint_id is not distinct from ${endpoint}::uuid
      order by number desc limit 1) d`);

// The rest are expressions for the queries of other parts.

/** The state of a job's last delivery to its own destination, unless one to a saved endpoint has yet to arrive. */
export const lastStateOf = (job: Sql) => sql`(
  select state from docsfra.deliveries where subject_id = ${job}
  order by case when endpoint_id is null then 2 when made_good or state = 'delivered' then 3 else 1 end,
    created_at desc, number desc
  limit 1)`;

const isPending = (which: Sql) =>
  sql`exists (select from docsfra.deliveries where ${which} and finished_at is null offset 0)`;
export const isJobPending = (job: Sql) => isPending(sql`subject_id = ${job}`);
export const isEventPending = (event: Sql) => isPending(sql`event_id = ${event}`);

export const eventOfDelivery = (id: string) =>
  sql`(select event_id from docsfra.deliveries where ${withId(id)})`;

export const hasDeliveries = (endpoint: Sql) =>
  sql`exists (select from docsfra.deliveries where endpoint_id = ${endpoint} offset 0)`;
