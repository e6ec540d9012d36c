import { randomUUID } from "node:crypto";
import type pg from "pg";
import { QUEUE_SCHEMA } from "../queue/schema.js";
import type { Settings } from "../settings.js";

/** One pass makes one graphile job of at most this many deliveries. */
const MAX_PASS = 256;

/** Beyond the request's timeout: time to be picked up, to make links, to read the answer and to record it. */
const LEASE_SLACK_MS = 10_000;

export const leaseMs = (settings: Pick<Settings, "webhookTimeoutMs">) =>
  settings.webhookTimeoutMs + LEASE_SLACK_MS;

export type Admitted = { lease: string; ids: string[] };

/**
 * A tenant with many waiting origins serves a window of them for a while, then the next. Moving on after
 * every request would open a connection for each.
 */
const WINDOW_SIZE = "(select least(share, 16) from load)";
const WINDOW_TIME = "interval '2 seconds'";

/**
 * The value of `column` that follows `last` among waiting deliveries, wrapping round. It goes downwards, so
 * that its one index probe lands on the newest rows and not on the dead entries of those already sent.
 */
const next = (column: string, last: string, scope = "true") => {
  const first = (condition: string) => `(select ${column} from docsfra.deliveries
    where phase = 'waiting' and ${scope} and ${condition} order by ${column} desc limit 1)`;
  return `coalesce(${first(`${column} < ${last}`)}, ${first("true")})`;
};
const ofTenant = "tenant_id = tenants.id";

// Tenants and origins are walked as rings. Both are lazy, and UNION ends each when it comes round. So the
// cost of a pass does not grow with the number of deliveries, tenants or origins that wait.
const ADMIT = `
with recursive
relay as materialized (select pass, tenant_id from docsfra.relay where id),
busy as (
  select tenant_id, origin, count(*)::int as n from docsfra.deliveries
  where phase = 'leased' and lease_until > now() group by 1, 2
),
load as materialized (
  select jsonb_object_agg(tenant_id, n) as by_tenant,
    jsonb_object_agg(tenant_id, origins) as by_origin,
    greatest(0, $3 - coalesce(sum(n), 0))::int as free,
    -- A tenant's share shrinks with the free slots, so that many slow tenants cannot take them all.
    least($2, greatest(1, ($3 - coalesce(sum(n), 0))::int / (16 + count(*))))::int as share
  from (select tenant_id, sum(n) as n, jsonb_object_agg(origin, n) as origins from busy group by 1) t
),
tenants (id) as (
  select ${next("tenant_id", "(select tenant_id from relay)")}
  union
  select ${next("tenant_id", "tenants.id")} from tenants
),
picked as materialized (
  select row_number() over () as place, tenants.id as tenant_id, pick.*
  from tenants,
  lateral (
    select (select share from load) - coalesce(((select by_tenant from load) ->> tenants.id::text)::int, 0) as room,
      (select by_origin from load) -> tenants.id::text as busy,
      (select origin from docsfra.origin_turns where ${ofTenant}) as window_after
    offset 0
  ) tenant,
  lateral (
    with recursive origins (name) as (
      select ${next("origin", "tenant.window_after", ofTenant)}
      union
      select ${next("origin", "origins.name", ofTenant)} from origins
    ),
    open as (
      select *, row_number() over () as turn
      from (select name, coalesce((tenant.busy ->> name)::int, 0) as busy from origins) o
      where busy < $1 limit ${WINDOW_SIZE}
    ),
    chosen as (select * from open order by busy, turn limit tenant.room)
    -- Each slot goes to the origin with the fewest requests in flight.
    select d.id,
      (select name from open where turn = ${WINDOW_SIZE}) as window_end
    from chosen, lateral (
      select id, row_number() over (order by run_at rows unbounded preceding) as nth from docsfra.deliveries
      where phase = 'waiting' and ${ofTenant} and origin = chosen.name
      order by run_at limit least($1 - chosen.busy, tenant.room + 1 - (select count(*) from chosen))
    ) d
    where tenant.room > 0
    order by chosen.busy + d.nth, chosen.turn limit greatest(0, tenant.room)
  ) pick
  limit (select least(free, ${MAX_PASS}) from load)
),
-- Matches nothing if another relay has admitted since our snapshot, which would make our counts too low.
won as (
  update docsfra.relay set pass = pass + 1, tenant_id = (select tenant_id from picked order by place desc limit 1)
  where id and pass = (select pass from relay) and exists (select from picked)
  returning pass
),
turns as (
  insert into docsfra.origin_turns as t (tenant_id, origin, moved_at)
  select distinct tenant_id, window_end, now() from picked
  where window_end is not null and exists (select from won)
  on conflict (tenant_id) do update set origin = excluded.origin, moved_at = now()
  where t.moved_at < now() - ${WINDOW_TIME}
),
leased as (
  update docsfra.deliveries
  set phase = 'leased', lease = $4::uuid, lease_until = now() + $5 * interval '1 millisecond'
  where id = any (array(select id from picked)) and exists (select from won)
  returning id
)
select (select count(*)::int from picked) as picked, (select count(*)::int from leased) as admitted,
  exists (select from picked where window_end is not null) as windowed,
  (select count(*) from ${QUEUE_SCHEMA}.add_jobs(array[row(
     'deliver', json_build_object('lease', $4::uuid, 'ids', array(select id from leased)),
     null, null, 1, null, null, null)::${QUEUE_SCHEMA}.job_spec])
   where exists (select from leased))`;

/**
 * One pass of the relay: leases waiting deliveries to the queue, tenant by tenant and origin by origin, as
 * far as the limits on requests in flight allow. `more` asks for another pass at once.
 */
export async function admit(pool: pg.Pool, settings: Settings): Promise<{ admitted: number; more: boolean }> {
  const { webhookMaxPerOrigin, webhookMaxPerTenant, webhookMaxInFlight } = settings;
  const { rows } = await pool.query({
    name: "admit",
    text: ADMIT,
    values: [webhookMaxPerOrigin, webhookMaxPerTenant, webhookMaxInFlight, randomUUID(), leaseMs(settings)],
  });
  const { picked, admitted, windowed } = rows[0];
  return { admitted, more: admitted < picked || picked === MAX_PASS || windowed };
}
