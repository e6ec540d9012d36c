// An Idempotency-Key remembers the jobs that its request made, in the order of the files, while any of them exists.
import { createHash } from "node:crypto";
import { NIL } from "uuid";
import { type Query, sql } from "../db/sql.js";
import { uuidArray } from "../db/transaction.js";
import { ofTenant, tenantKey } from "../tenants/lookup.js";
import type { CheckedSubmission } from "./submission.js";

export type KeyUse = { fingerprint: string; jobIds: string[] };

const isKey = (tenantId: string, key: string) => sql`tenant_id = ${tenantKey(tenantId)} and key = ${key}`;
const hasJobs = sql`exists (select from docsfra.jobs j where j.id = any(job_ids))`;

/** Stored, so its form must never change. It leaves out file names, which may differ between retries. */
export function fingerprintOf({ callbackUrl, batch, files }: CheckedSubmission): string {
  const request = [
    callbackUrl,
    batch && [batch.externalBatchRef],
    files.map((file) => [file.sha256, file.externalItemRef]),
  ];
  return createHash("sha256").update(JSON.stringify(request)).digest("hex");
}

/** Gives the key's last use, with no jobs if it is new. Requests with the same key wait for this transaction. */
export function lockKey(query: Query, tenantId: string, key: string): Promise<KeyUse> {
  const locked = query<KeyUse>(sql`
    insert into docsfra.idempotency_keys (tenant_id, key, fingerprint, job_ids)
    select id, ${key}, '', '{}' from (select ${tenantKey(tenantId)} as id) tenant where id is not null
    on conflict (tenant_id, key) do update set fingerprint = idempotency_keys.fingerprint
    returning fingerprint, to_json(coalesce(job_ids, '{}')) as "jobIds"`);
  return ofTenant(locked);
}

export async function saveKey(query: Query, tenantId: string, key: string, use: KeyUse): Promise<void> {
  await query(sql`
    update docsfra.idempotency_keys set fingerprint = ${use.fingerprint}, job_ids = ${use.jobIds}::uuid[]
    where ${isKey(tenantId, key)}`);
}

export async function isKeyInUse(query: Query, tenantId: string, key: string): Promise<boolean> {
  const rows = await query<{ key: string }>(sql`
    select key from docsfra.idempotency_keys where ${isKey(tenantId, key)} and ${hasJobs}`);
  return rows.length > 0;
}

/**
 * For jobs that this transaction erases, before or after it deletes them. A batch's key goes with its last
 * job, because until then a retry must not make the others a second time.
 */
export async function forgetKeysOf(query: Query, jobKeys: string[]): Promise<void> {
  const erased = uuidArray(jobKeys);
  // An erased job's place is kept, so that the other ids still line up with their files. The update also locks
  // the key: of two transactions that erase its last two jobs, the later then sees that none is left.
  const keys = await query<{ tenant: string; key: string }>(sql`
    update docsfra.idempotency_keys
    set job_ids = array(
      select case when id = any(${erased}) then ${NIL}::uuid else id end
      from unnest(job_ids) with ordinality as listed (id, place) order by place)
    where job_ids && ${erased}
    returning tenant_id::text as tenant, key`);
  if (keys.length === 0) return;
  await query(sql`
    delete from docsfra.idempotency_keys
    where (tenant_id, key) in (
      select * from json_to_recordset(${JSON.stringify(keys)}::json) as touched (tenant uuid, key text))
      and not ${hasJobs}`);
}

/** Deletes up to `limit` of a tenant's keys, and returns how many. */
export async function forgetTenantKeys(query: Query, tenantKey: string, limit: number): Promise<number> {
  const deleted = await query(sql`
    delete from docsfra.idempotency_keys
    where tenant_id = ${tenantKey}::uuid and key = any(array(
      select key from docsfra.idempotency_keys where tenant_id = ${tenantKey}::uuid limit ${limit}::int))
    returning 1`);
  return deleted.length;
}
