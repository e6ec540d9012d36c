import type pg from "pg";
import type { PayloadSource } from "../jobs/payload.js";
import type { Admitted } from "./admit.js";

/** A delivery that this worker holds, with all that an attempt needs. */
export type Leased = {
  id: string;
  lease: string;
  /** On the clock of `performance.now()`. */
  leaseEndsAt: number;
  url: string;
  origin: string;
  attempt: number;
  /** Null before the first attempt. */
  body: string | null;
  /** Encrypted: the secret in force, and one that a rotation has announced. */
  secret: string;
  announcedSecret: string | null;
  job: PayloadSource;
};

// `offset 0` keeps each join a lookup by key, whatever the statistics say.
const LOAD = `
select json_agg(json_build_object(
  'id', d.id, 'lease', d.lease, 'leaseEndsAt', $3::float8 + 1000 * date_part('epoch', d.lease_until - now()),
  'url', d.url, 'origin', d.origin, 'attempt', d.attempt_count + 1, 'body', b.text,
  'secret', case when t.next_secret_at <= now() then t.next_secret else t.webhook_secret end,
  'announcedSecret', case when t.next_secret_at > now() then t.next_secret end,
  'job', json_build_object(
    'id', j.id, 'tenantId', j.tenant_id, 'batchId', j.batch_id, 'externalItemRef', j.external_item_ref,
    'externalBatchRef', j.external_batch_ref, 'status', j.status, 'pageCount', j.page_count,
    'partial', j.partial, 'resultStored', j.result_stored, 'errorCode', j.error_code,
    'errorMessage', j.error_message)
)) as leased
from docsfra.deliveries d,
lateral (select * from docsfra.jobs where id = d.job_id offset 0) j,
lateral (select * from docsfra.tenants where id = d.tenant_id offset 0) t,
lateral (select (select text from docsfra.delivery_bodies where delivery_id = d.id)) b
where d.id = any($1::uuid[]) and d.lease = $2`;

/** Leaves out the deliveries whose lease has passed to another worker. */
export async function load(pool: pg.Pool, { ids, lease }: Admitted): Promise<Leased[]> {
  const { rows } = await pool.query({ name: "load", text: LOAD, values: [ids, lease, performance.now()] });
  return rows[0].leased ?? [];
}
