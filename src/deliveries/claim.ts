// A worker's side of a lease. Every request begins with a claim.
import { only, type Query, sql } from "../db/sql.js";
import { isForeign } from "../queue/environment.js";
import { SENDER_VERSION } from "../queue/version.js";
import { type Credentials, credentialsOf } from "../tenants/secrets.js";
import type { EventSource, Sources } from "./sources.js";

/** The payload of a `deliver` job. */
export type Queued = { lease: string; ids: string[] };

/** Where a delivery goes now. `url` is as it is stored, and `owner` is the saved endpoint or else the tenant. */
export type Destination = { url: string; owner: Credentials };

/** A delivery that this worker holds, with all that an attempt needs. */
export type Held = {
  id: string;
  lease: string;
  /** On the clock of `performance.now()`. */
  leaseEndsAt: number;
  tenantKey: string;
  attempt: number;
  trace: string | null;
  /** The stored body, normally encrypted. Null if none has been stored. */
  body: string | null;
  event: EventSource;
  /** Null if its destination has been removed. */
  to: Destination | null;
};

/** Deliveries of one lease share events and owners, so the query returns each event and owner only once. */
type Loaded = {
  deliveries:
    | (Omit<Held, "event" | "to"> & { eventKey: string; ownerKey: string; jobUrl: string | null })[]
    | null;
  events: Record<string, EventSource>;
  owners: Record<string, Credentials | null>;
};

/**
 * Takes a lease and loads its deliveries. It gives nothing if the scheduler has withdrawn the lease, or if the
 * database belongs to another environment. It is safe to repeat.
 */
export async function claim(
  query: Query,
  sources: Sources,
  worker: { id: string; environment: string },
  { lease, ids }: Queued,
): Promise<Held[]> {
  const { deliveries, events, owners } = await only(
    query<Loaded>(sql`
      with claim as (
        insert into docsfra.claims as c (lease, worker_id, version)
        select ${lease}, ${worker.id}, ${SENDER_VERSION} where not ${isForeign(sql`${worker.environment}`)}
        on conflict (lease) do update set worker_id = c.worker_id where c.worker_id = excluded.worker_id
        returning lease
      ),
      ours as materialized (
        select *, coalesce(endpoint_id, tenant_id) as owner from docsfra.deliveries
        where id = any (${ids}::uuid[]) and lease = (select lease from claim)
        order by run_at
      )
      select
        (select json_agg(held) from (
          select d.id, d.event_id as "eventKey", d.owner as "ownerKey", d.lease,
            ${performance.now()}::float8 + 1000 * date_part('epoch', d.lease_until - now()) as "leaseEndsAt",
            d.tenant_id as "tenantKey", case when d.lane = d.origin then d.url end as "jobUrl",
            d.attempt_count + 1 as attempt, d.trace,
            (select text from docsfra.delivery_bodies where delivery_id = d.id) as body
          from ours d) held) as deliveries,
        (select json_object_agg(event_id, ${sources.eventOf(sql`d.event_id`)})
         from (select distinct event_id from ours) d) as events,
        (select json_object_agg(owner, ${credentialsOf(sql`d.owner`)}) from (select distinct owner from ours) d) as owners,
        set_config('synchronous_commit', 'off', true)`),
  );
  return (deliveries ?? []).map((delivery) => {
    const owner = owners[delivery.ownerKey];
    const url = delivery.jobUrl ?? owner?.url;
    const to = owner && url ? { url, owner } : null;
    return Object.assign(delivery, { event: events[delivery.eventKey] as EventSource, to });
  });
}

/** Makes these leases last `ms` from now. Returns the deliveries that are still ours. */
export async function renew(query: Query, deliveries: { id: string; lease: string }[], ms: number) {
  const rows = await query<{ id: string }>(sql`
    update docsfra.deliveries set lease_until = now() + ${ms} * interval '1 millisecond'
    where id = any (array(
      select given.id from json_to_recordset(${JSON.stringify(deliveries)}) as given (id uuid, lease uuid),
      lateral (select from docsfra.deliveries where id = given.id and lease = given.lease for no key update skip locked) ours))
    returning id`);
  return new Set(rows.map(({ id }) => id));
}
