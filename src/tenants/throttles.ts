// What a tenant has asked of the scheduler: a pause, and a highest rate.
import { type Query, type Sql, sql } from "../db/sql.js";

export type PausedBy = "operator" | "tenant";
export type Throttle = { pausedBy: PausedBy | null; maxPerSecond: number | null };

export const isPaused = (tenant: Sql) =>
  sql`exists (select from docsfra.throttles where tenant_id = ${tenant} and paused_by is not null)`;

/** A `Throttle` as JSON, or null if the tenant never had one. */
export const throttleOf = (tenant: Sql) => sql`(
  select json_build_object('pausedBy', paused_by, 'maxPerSecond', max_per_second)
  from docsfra.throttles where tenant_id = ${tenant})`;

/** The caller holds the tenant's lock, so that two changes do not undo each other. */
export async function setThrottle(
  query: Query,
  tenant: string,
  { pausedBy, maxPerSecond }: Throttle,
): Promise<void> {
  await query(sql`
    insert into docsfra.throttles (tenant_id, paused_by, max_per_second, changed_xact)
    values (${tenant}::uuid, ${pausedBy}::text::docsfra.paused_by, ${maxPerSecond?.toString() ?? null}::text::float8, docsfra.this_xact())
    on conflict (tenant_id) do update
    set paused_by = excluded.paused_by, max_per_second = excluded.max_per_second,
      changed_xact = excluded.changed_xact, changed_at = now()`);
}

/** Pauses the tenants whose keys `tenants` selects, as an operator. Their rates stay. Returns how many. */
export async function pauseEach(query: Query, tenants: Sql): Promise<number> {
  const paused = await query(sql`
    insert into docsfra.throttles (tenant_id, paused_by, changed_xact)
    select id, 'operator', docsfra.this_xact() from (${tenants}) tenants (id)
    on conflict (tenant_id) do update set paused_by = 'operator', changed_xact = excluded.changed_xact, changed_at = now()
    returning 1`);
  return paused.length;
}
