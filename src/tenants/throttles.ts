// A throttle is a pause and a rate limit, set for all of a tenant's webhooks or for one saved endpoint. The scheduler
// obeys them.
import { type Query, type Sql, sql } from "../db/sql.js";

export type PausedBy = "operator" | "tenant";
/** `alsoByTenant` means that the tenant has paused too, so its pause remains when the operator's is lifted. */
export type Throttle = { pausedBy: PausedBy | null; alsoByTenant: boolean; maxPerSecond: number | null };

export const NO_THROTTLE: Throttle = { pausedBy: null, alsoByTenant: false, maxPerSecond: null };

const COLUMNS = sql`tenant_id, paused_by, also_by_tenant, max_per_second, changed_xact`;

/** Tenants' and endpoints' throttles as one table. `owner` is the key of the tenant or of the endpoint. */
export const THROTTLES = sql`(
  select tenant_id as owner, ${COLUMNS}, changed_at from docsfra.throttles
  union all
  select endpoint_id, ${COLUMNS}, changed_at from docsfra.endpoint_throttles)`;

/** A query for the throttles that apply to a lane: its tenant's, and its own if it is a saved endpoint. */
export const throttlesOn = (tenant: Sql, lane: Sql) =>
  sql`select * from ${THROTTLES} throttle where owner in (${tenant}, docsfra.as_uuid(${lane}))`;

export const isPaused = (tenant: Sql, lane: Sql) =>
  sql`exists (${throttlesOn(tenant, lane)} and paused_by is not null)`;

/** A `Throttle` as JSON, or null if this tenant or endpoint never had one. */
export const throttleOf = (owner: Sql) => sql`(
  select json_build_object('pausedBy', paused_by, 'alsoByTenant', also_by_tenant, 'maxPerSecond', max_per_second)
  from ${THROTTLES} throttle where owner = ${owner})`;

/** The caller must hold the lock on the tenant or the endpoint, so that two changes do not undo each other. */
export async function setThrottle(
  query: Query,
  { tenant, endpoint }: { tenant: string; endpoint?: string },
  { pausedBy, alsoByTenant, maxPerSecond }: Throttle,
): Promise<void> {
  const values = sql`${tenant}::uuid, ${pausedBy}::text::docsfra.paused_by, ${alsoByTenant}::boolean,
    ${maxPerSecond?.toString() ?? null}::text::float8, docsfra.this_xact()`;
  const insert = endpoint
    ? sql`docsfra.endpoint_throttles (endpoint_id, ${COLUMNS}) values (${endpoint}::uuid, ${values}) on conflict (endpoint_id)`
    : sql`docsfra.throttles (${COLUMNS}) values (${values}) on conflict (tenant_id)`;
  await query(sql`
    insert into ${insert} do update
    set paused_by = excluded.paused_by, also_by_tenant = excluded.also_by_tenant, max_per_second = excluded.max_per_second,
      changed_xact = excluded.changed_xact, changed_at = now()`);
}

/** Pauses every tenant as an operator, and keeps their rate limits. Returns the number of tenants. */
export async function pauseEveryTenant(query: Query): Promise<number> {
  const paused = await query(sql`
    insert into docsfra.throttles as t (tenant_id, paused_by, changed_xact)
    select id, 'operator', docsfra.this_xact() from docsfra.tenants
    on conflict (tenant_id) do update
    set paused_by = 'operator', also_by_tenant = t.also_by_tenant or t.paused_by is not distinct from 'tenant',
      changed_xact = excluded.changed_xact, changed_at = now()
    returning 1`);
  return paused.length;
}
