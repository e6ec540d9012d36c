import type pg from "pg";
import type { Prisma } from "../generated/client.js";

/** Renewed every second while a document is read, so this is how long a dead worker keeps one. */
const LEASE = "interval '15 seconds'";
const FREE = "(lease_until is null or lease_until < now())";

export type Claimed = { id: string; tenantId: string; filename: string; tries: number };

export async function storeUpload(
  tx: Prisma.TransactionClient,
  upload: { jobId: string; tenantId: string; filename: string },
  chunks: AsyncIterable<Uint8Array>,
): Promise<void> {
  await tx.upload.createMany({ data: upload });
  let position = 0;
  for await (const bytes of chunks) {
    await tx.$executeRaw`insert into docsfra.upload_chunks (job_id, position, bytes)
      values (${upload.jobId}::uuid, ${position++}, ${bytes})`;
  }
  await tx.$executeRaw`notify docsfra_processor`;
}

/** Null if the job has finished meanwhile. */
export async function readUpload(pool: pg.Pool, id: string): Promise<Buffer | null> {
  const { rows } = await pool.query(
    "select bytes from docsfra.upload_chunks where job_id = $1 order by position",
    [id],
  );
  return rows.length > 0 ? Buffer.concat(rows.map((row) => row.bytes)) : null;
}

export async function anyWaiting(pool: pg.Pool): Promise<boolean> {
  return (await pool.query(`select from docsfra.uploads where ${FREE} limit 1`)).rowCount === 1;
}

/**
 * Takes the oldest upload of the tenant that follows `lastTenant`, wrapping round. The try is counted now,
 * so that a document that kills the process runs out of tries too.
 */
export async function claim(pool: pg.Pool, lastTenant: string | null, held: Claimed[], lastSlot: boolean) {
  const first = (condition: string) => `(select job_id from docsfra.uploads
    where ${condition} and ${FREE} and job_id <> all($2::uuid[]) and tenant_id <> all($3::uuid[])
      and (tries = 0 or $4)
    order by tenant_id, job_id limit 1 for no key update skip locked)`;
  const { rows } = await pool.query<Claimed>(
    `update docsfra.uploads set tries = tries + 1, lease_until = now() + ${LEASE}
     where job_id = (select coalesce(${first("tenant_id > $1")}, ${first("true")}))
     returning job_id as id, tenant_id as "tenantId", filename, tries`,
    [
      lastTenant,
      held.map(({ id }) => id),
      // The last slot is for a tenant that has none, or slow documents would stand in everyone's way.
      lastSlot ? held.map(({ tenantId }) => tenantId) : [],
      // Later tries go one at a time, so that a document that kills the process takes no other down twice.
      held.every(({ tries }) => tries === 1),
    ],
  );
  return rows[0];
}

export async function renew(pool: pg.Pool, ids: string[]): Promise<void> {
  await pool.query(
    `update docsfra.uploads set lease_until = now() + ${LEASE}
     where job_id = any (array(
       select job_id from docsfra.uploads where job_id = any($1::uuid[]) and lease_until is not null
       for no key update skip locked))`,
    [ids],
  );
}

/** Hands an upload back. `tries` fences the write: a later claim has changed it. */
export async function release(pool: pg.Pool, { id, tries }: Claimed, refund: boolean): Promise<void> {
  await pool.query(
    "update docsfra.uploads set lease_until = null, tries = tries - $3 where job_id = $1 and tries = $2",
    [id, tries, refund ? 1 : 0],
  );
}
