// The row of an Idempotency-Key lists the jobs that its request created, in file order. It is kept while any of them
// exists.
import { createHash } from "node:crypto";
import { NIL } from "uuid";
import { type Query, sql } from "../db/sql.js";
import { uuidArray } from "../db/transaction.js";
import { ofTenant, tenantKey } from "../tenants/lookup.js";
import type { CheckedSubmission } from "./submission.js";

export type KeyUse = { fingerprint: string; jobIds: string[] };

const isKey = (tenantId: string, key: string) => sql`tenant_id = ${tenantKey(tenantId)} and key = ${key}`;
const hasJobs = sql`exists (select from docsfra.jobs j where j.id = any(job_ids))`;

/**
 * Fingerprints are stored, so this format must never change. File names are left out, as they may differ between
 * retries.
 */
export function fingerprintOf({ callbackUrl, batch, files }: CheckedSubmission): string {
  const request = [
    callbackUrl,
    batch && [batch.externalBatchRef],
    files.map((file) => [file.sha256, file.externalItemRef]),
  ];
  return createHash("sha256").update(JSON.stringify(request)).digest("hex");
}

/**
 * Locks the key and returns its last use, with no jobs if it is new. Other requests with this key wait for the
 * transaction.
 */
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
 * Removes deleted jobs from their idempotency keys. A batch's key is deleted only with its last job, because until
 * then a retry must not create the remaining jobs again. Returns the jobs that are still listed because another
 * transaction has locked their key.
 */
export async function forgetKeysOf(query: Query, jobKeys: string[]): Promise<string[]> {
  if (jobKeys.length === 0) return [];
  const erased = uuidArray(jobKeys);
  const listed = await query<{ job: string }>(sql`
    with seen as materialized (
      select tenant_id, key, job_ids, not ${hasJobs} as is_last from docsfra.idempotency_keys where job_ids && ${erased}
    ),
    -- Joining on job_ids also skips a key that has changed since "seen" read it.
    locked as materialized (
      select seen.* from seen join docsfra.idempotency_keys k using (tenant_id, key, job_ids) for update of k skip locked
    ),
    deleted as (
      delete from docsfra.idempotency_keys k using locked l where is_last and (k.tenant_id, k.key) = (l.tenant_id, l.key)
    ),
    -- An erased job's place is kept, so that the other ids still line up with their files.
    updated as (
      update docsfra.idempotency_keys k
      set job_ids = array(
        select case when id = any(${erased}) then ${NIL}::uuid else id end
        from unnest(k.job_ids) with ordinality as listed (id, place) order by place)
      from locked l where not is_last and (k.tenant_id, k.key) = (l.tenant_id, l.key)
    )
    select job::text from seen, unnest(job_ids) job
    where job = any(${erased}) and (tenant_id, key) not in (select tenant_id, key from locked)`);
  return listed.map(({ job }) => job);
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
