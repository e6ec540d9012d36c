// An upload is a job's file, from the request that brought it until the job ends.
import { only, type Query, type Sql, sql } from "../db/sql.js";
import { tenantKey } from "../tenants/lookup.js";
import { DocsfraError } from "../values/errors.js";

/** `uploadBacklog` stops counting here. */
const COUNT_CAP = 10_000;

export type NewUpload = { filename: string; size: number; chunks(): AsyncIterable<Uint8Array> };

/** A trigger on the table wakes the processors at the commit. */
export async function storeUpload(query: Query, tenantId: string, jobId: string, file: NewUpload) {
  await query(sql`
    insert into docsfra.uploads (job_id, tenant_id, filename, size)
    values (${jobId}::uuid, ${tenantKey(tenantId)}, ${file.filename}, ${file.size}::int)`);
  let position = 0;
  let size = 0;
  for await (const bytes of file.chunks()) {
    size += bytes.length;
    if (size > file.size) break;
    await query(sql`
      insert into docsfra.upload_chunks (job_id, position, bytes)
      values (${jobId}::uuid, ${position++}::int, ${bytes})`);
  }
  // The stated size must be exact: the tenant's quota is counted from it, and a truncated file would be misread.
  if (size !== file.size) {
    throw new DocsfraError(
      "invalid_field",
      `file: does not have the ${file.size} bytes that its size states`,
    );
  }
}

/** Null if the job has ended or been erased meanwhile. */
export async function readUpload(query: Query, jobId: string): Promise<Buffer | null> {
  const rows = await query<{ bytes: Buffer | null }>(sql`
    select c.bytes from docsfra.uploads u left join docsfra.upload_chunks c using (job_id)
    where u.job_id = ${jobId}::uuid order by c.position`);
  return rows.length > 0 ? Buffer.concat(rows.flatMap(({ bytes }) => (bytes ? [bytes] : []))) : null;
}

export async function deleteUpload(query: Query, jobId: string): Promise<void> {
  await query(sql`delete from docsfra.uploads where job_id = ${jobId}::uuid`);
}

/**
 * A recursive CTE `tenants (key)` that lists in order the tenants with uploads, starting after `after`. Each tenant
 * costs one index probe, however many uploads it has. The last row is null.
 */
export function tenantsWithUploads(after: string | null): Sql {
  const first = (condition: Sql) =>
    sql`select (select tenant_id from docsfra.uploads where ${condition} order by tenant_id limit 1)`;
  return sql`tenants (key) as (
    ${first(after === null ? sql`true` : sql`tenant_id > ${after}::uuid`)}
    union all
    ${first(sql`tenant_id > tenants.key`)} from tenants where key is not null)`;
}

export type Backlog = {
  /** Counted up to 10,000. */
  uploads: number;
  oldestUploadS: number;
  /** How long the oldest due upload has been due. An upload that is waiting for a retry is not due. */
  oldestDueUploadS: number;
  /** The uploads that are waiting for a retry, counted up to 10,000. */
  retrying: number;
};

export function uploadBacklog(query: Query): Promise<Backlog> {
  const secondsSince = (time: Sql) => sql`greatest(0, date_part('epoch', now() - (${time})))`;
  const countOf = (rows: Sql) => sql`(select count(*)::int from (${rows} limit ${COUNT_CAP}::int) counted)`;
  // Job ids are ordered by time, so the first is the oldest.
  const oldest = sql`(select created_at, try_count from docsfra.uploads order by job_id limit 1) oldest`;
  // A fault on our side also postpones `run_at`, so an upload with no tries yet is aged from its creation.
  const untriedSince = sql`select created_at from ${oldest} where try_count = 0`;
  const dueFirst = sql`
    select min((select run_at from docsfra.uploads where tenant_id = key order by run_at limit 1)) from tenants`;
  // The inner order and limit make PostgreSQL walk the index, and not the table once for each tenant.
  const notDue = sql`
    select from tenants, lateral (
      select from docsfra.uploads where tenant_id = key and run_at > now() order by run_at limit ${COUNT_CAP}::int
    ) later`;
  return only(
    query<Backlog>(sql`
      with recursive ${tenantsWithUploads(null)}
      select ${countOf(sql`select from docsfra.uploads`)} as uploads,
        ${secondsSince(sql`select created_at from ${oldest}`)} as "oldestUploadS",
        greatest(${secondsSince(dueFirst)}, ${secondsSince(untriedSince)}) as "oldestDueUploadS",
        ${countOf(notDue)} as retrying`),
  );
}
