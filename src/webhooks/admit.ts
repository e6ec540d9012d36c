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

/** The value of `column` that follows `last` among waiting deliveries, wrapping round. One index probe. */
const next = (column: string, last: string, scope = "true") => {
  const first = (condition: string) => `(select ${column} from docsfra.deliveries
    where phase = 'waiting' and ${scope} and ${condition} order by ${column} limit 1)`;
  return `coalesce(${first(`${column} > ${last}`)}, ${first("true")})`;
};
const ofTenant = "tenant_id = tenants.id";

// Both rings are lazy, and UNION ends each when it comes round. So a pass costs what it admits, however
// many deliveries, tenants or origins wait.
const ADMIT = `
with recursive
relay as materialized (select pass, tenant_id from docsfra.relay where id),
busy as (
  select tenant_id, origin, count(*)::int as n from docsfra.deliveries
  where phase = 'leased' and lease_until > now() group by 1, 2
),
load as materialized (
  select jsonb_object_agg(tenant_id, n) as by_tenant,
    (select jsonb_object_agg(tenant_id || origin, n) from busy) as by_origin,
    greatest(0, $3 - coalesce(sum(n), 0))::int as free,
    -- A tenant's share shrinks with the free slots, so that many slow tenants cannot take them all.
    least($2, greatest(1, ($3 - coalesce(sum(n), 0))::int / (16 + count(*))))::int as share
  from (select tenant_id, sum(n) as n from busy group by 1) t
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
    select greatest(0, (select share from load) - coalesce(((select by_tenant from load) ->> tenants.id::text)::int, 0)) as room,
      (select origin from docsfra.origin_turns where tenant_id = tenants.id) as last_origin
    offset 0
  ) tenant,
  lateral (
    with recursive origins (name) as (
      select ${next("origin", "tenant.last_origin", ofTenant)}
      union
      select ${next("origin", "origins.name", ofTenant)} from origins
    ),
    open as (
      select name, room, row_number() over () as turn
      from (select name, $1 - coalesce(((select by_origin from load) ->> (tenants.id || name))::int, 0) as room from origins) o
      where room > 0 limit tenant.room
    )
    -- One from each open origin, then a second from each, and so on.
    select d.id, open.name as origin, open.turn, tenant.last_origin
    from open, lateral (
      select id, row_number() over (order by run_at rows unbounded preceding) as round from docsfra.deliveries
      where phase = 'waiting' and ${ofTenant} and origin = open.name
      order by run_at limit least(open.room, tenant.room + 1 - (select count(*) from open))
    ) d
    order by d.round, open.turn limit tenant.room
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
  insert into docsfra.origin_turns (tenant_id, origin)
  select tenant_id, origin
  from (select distinct on (tenant_id) * from picked order by tenant_id, turn desc) last
  where origin is distinct from last_origin and exists (select from won)
  on conflict (tenant_id) do update set origin = excluded.origin
),
leased as (
  update docsfra.deliveries
  set phase = 'leased', lease = $4::uuid, lease_until = now() + $5 * interval '1 millisecond'
  where id = any (array(select id from picked)) and exists (select from won)
  returning id
)
select (select count(*)::int from picked) as picked, (select count(*)::int from leased) as admitted,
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
  const { picked, admitted } = rows[0];
  return { admitted, more: admitted < picked || picked === MAX_PASS };
}
