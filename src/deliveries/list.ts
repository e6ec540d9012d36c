// Reading deliveries. Rows have keys and stored URLs; the caller turns them into what users see.
import { AGE_POSITION, allOf, leadingColumn, olderThan } from "../db/page.js";
import { empty, join, type Query, type Sql, sql } from "../db/sql.js";
import type { AttemptError } from "../transport/blame.js";

export const DELIVERY_STATES = ["pending", "delivered", "exhausted", "skipped", "cancelled"] as const;
export type DeliveryState = (typeof DELIVERY_STATES)[number];

export type DeliveryRow = {
  id: string;
  webhookId: string;
  subject: string;
  tenantKey: string;
  state: DeliveryState;
  url: string | null;
  origin: string | null;
  attemptCount: number;
  statusCode: number | null;
  error: AttemptError | null;
  madeGood: boolean;
  isReplay: boolean;
  /** No later delivery of its subject exists. */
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

const COLUMNS = sql`id, coalesce(event_id, id) as "webhookId", subject_id as subject, tenant_id as "tenantKey", state,
  url, origin, attempt_count as "attemptCount", status_code as "statusCode", error, made_good as "madeGood",
  event_id is not null as "isReplay", pruned, fault, run_at as "runAt", lease_until as "leaseUntil",
  not exists (select from docsfra.deliveries where subject_id = d.subject_id and number > d.number offset 0) as "isLast",
  created_at as "createdAt", finished_at as "finishedAt", ${AGE_POSITION}`;

export type RowFilter = {
  /** An expression that gives the tenant's key. */
  tenant?: Sql;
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
  const { tenant, origins = [undefined], since, until, unresolved } = filter;
  const states = (filter.state ? [filter.state] : DELIVERY_STATES).filter(
    (state) => !unresolved || state !== "delivered",
  );
  if (states.length === 0) return [];
  const time = sql`coalesce(finished_at, created_at)`;

  function part(state: DeliveryState, madeGood: boolean, origin: string | undefined): Sql {
    const byOrigin = origin !== undefined && state !== "pending";
    const lead = byOrigin
      ? leadingColumn("origin", sql`${origin}::text`)
      : tenant && leadingColumn("tenant_id", tenant);
    const where = allOf(
      lead?.where,
      byOrigin ? sql`finished_at is not null` : origin !== undefined && sql`origin = ${origin}`,
      byOrigin && tenant && sql`tenant_id = ${tenant}`,
      sql`state = ${state}::docsfra.delivery_state and made_good = ${madeGood}`,
      olderThan(filter.cursor),
      until && sql`created_at < ${until} and ${time} < ${until}`,
      since && sql`created_at >= (select earliest from made) and ${time} >= ${since}`,
    );
    return sql`(select * from docsfra.deliveries where ${where} order by ${lead?.order ?? empty} created_at desc, id desc limit ${count})`;
  }
  const canBeMadeGood = (state: DeliveryState) => !unresolved && state !== "pending" && state !== "delivered";
  const parts = origins.flatMap((origin) =>
    states.flatMap((state) =>
      canBeMadeGood(state)
        ? [part(state, false, origin), part(state, true, origin)]
        : part(state, false, origin),
    ),
  );

  // `since` goes by the finish, but the indexes by the creation. This finds how far back that reaches: nearly
  // all deliveries finish within a minute, and the others have an index of their own.
  const made = sql`with made as (
    select least(${since}::timestamptz - interval '1 minute', min(created_at)) as earliest from (
      select created_at from docsfra.deliveries
      where finished_at - created_at > interval '1 minute' and finished_at >= ${since} offset 0) late)`;
  return query<DeliveryRow>(sql`
    ${since ? made : empty}
    select ${COLUMNS} from (select * from (${join(parts, " union all ")}) parts order by created_at desc, id desc limit ${count}) d
    order by created_at desc, id desc`);
}

/** A subject's deliveries with their attempts, newest first. */
export const historyOf = (query: Query, subject: string) =>
  query<DeliveryRow & { attempts: AttemptRow[] }>(sql`
    select ${COLUMNS}, (
      select coalesce(json_agg(json_build_object(
        'number', a.number, 'startedAt', started_at, 'durationMs', duration_ms, 'statusCode', a.status_code,
        'error', a.error, 'responseExcerpt', response_excerpt) order by a.number), '[]')
      from docsfra.attempts a where delivery_id = d.id) as attempts
    from docsfra.deliveries d where subject_id = ${subject} order by number desc`);

/** The last delivery of each of these subjects that has one. */
export const lastOf = (query: Query, subjects: string[]) =>
  query<DeliveryRow>(sql`
    select ${COLUMNS} from unnest(${subjects}::uuid[]) subject,
    lateral (select * from docsfra.deliveries where subject_id = subject order by number desc limit 1) d`);

/** Expressions for the queries of other parts. A `webhook-id` is a delivery's id too. */
export const lastStateOf = (subject: Sql) =>
  sql`(select state from docsfra.deliveries where subject_id = ${subject} order by number desc limit 1)`;
export const subjectOfDelivery = (id: string) =>
  sql`(select subject_id from docsfra.deliveries where id = docsfra.as_uuid(${id}))`;
