// A worker's side of a lease. Every request begins with a claim.
import { only, type Query, sql } from "../db/sql.js";
import { isForeign } from "../queue/environment.js";
import type { Recipient, Sources, Subject } from "./sources.js";

/** The payload of a `send` job. */
export type Queued = { lease: string; ids: string[] };

/** A delivery that this worker holds, with all that an attempt needs. `url` and `body` are as they are stored. */
export type Held = {
  id: string;
  webhookId: string;
  lease: string;
  /** On the clock of `performance.now()`. */
  leaseEndsAt: number;
  tenantKey: string;
  url: string;
  origin: string;
  followsDefault: boolean;
  attempt: number;
  trace: string | null;
  /** Null before the first attempt. */
  body: string | null;
  subject: Subject;
  recipient: Recipient;
};

/** Most deliveries of a lease share a few recipients, so each of those is read and sent once. */
type Loaded = { deliveries: Omit<Held, "recipient">[] | null; recipients: Record<string, Recipient> };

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
  const { deliveries, recipients } = await only(
    query<Loaded>(sql`
      with claim as (
        insert into docsfra.claims as c (lease, worker_id)
        select ${lease}, ${worker.id} where not ${isForeign(sql`${worker.environment}`)}
        on conflict (lease) do update set worker_id = c.worker_id where c.worker_id = excluded.worker_id
        returning lease
      ),
      ours as materialized (
        select * from docsfra.deliveries where id = any (${ids}::uuid[]) and lease = (select lease from claim)
        order by run_at
      )
      select
        (select json_agg(held) from (
          select d.id, coalesce(d.event_id, d.id) as "webhookId", d.lease,
            ${performance.now()}::float8 + 1000 * date_part('epoch', d.lease_until - now()) as "leaseEndsAt",
            d.tenant_id as "tenantKey", d.url, d.origin, d.follows_default as "followsDefault",
            d.attempt_count + 1 as attempt, d.trace,
            (select text from docsfra.delivery_bodies where delivery_id = d.id) as body,
            ${sources.subjectOf(sql`d.subject_id`)} as subject
          from ours d) held) as deliveries,
        (select json_object_agg(tenant_id, ${sources.recipientOf(sql`d.tenant_id`)})
         from (select distinct tenant_id from ours) d) as recipients,
        set_config('synchronous_commit', 'off', true)`),
  );
  return (deliveries ?? []).map((delivery) =>
    Object.assign(delivery, { recipient: recipients[delivery.tenantKey] as Recipient }),
  );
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
