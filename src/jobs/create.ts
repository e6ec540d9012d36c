import { z } from "zod";
import { type Time, timeSchema } from "../db/page.js";
import { only, sql } from "../db/sql.js";
import { queryIn, type Transaction } from "../db/transaction.js";
import type { Keyring } from "../encryption/keyring.js";
import { sealUrl } from "../encryption/sealed-url.js";
import { assertKeyFits } from "../tenants/key-check.js";
import { noTenant, tenantKey } from "../tenants/lookup.js";
import type { DestinationPolicy } from "../transport/address-guard.js";
import { callbackUrlSchema } from "../transport/callback-url.js";
import { check, DocsfraError } from "../values/errors.js";
import { type Created, createdOrRefused, hostIdSchema, idTaken, newId, soughtId } from "../values/ids.js";
import { refSchema } from "../values/ref.js";
import { batchKey } from "./lookup.js";

const MAX_JOBS = 1000;

export type NewBatch = {
  /** Your own id for it. Without one it gets a UUID. */
  id?: string;
  tenantId: string;
  callbackUrl?: string | null;
  externalBatchRef?: string | null;
};

export type NewJob = {
  /** Your own id for it, which tenants then see. Without one it gets a UUID. */
  id?: string;
  tenantId: string;
  /** Defaults to the batch's. */
  callbackUrl?: string | null;
  externalItemRef?: string | null;
  batchId?: string | null;
  /** If the job is still unfinished at this time, it fails with `deadline_exceeded`. */
  deadline?: Time | null;
};

/** Whether a stored URL has an encrypted part, which `sealUrl` puts after a "#". */
const isSealed = (url?: string | null) => url?.includes("#");

export function jobCreation(policy: DestinationPolicy, keyring: Keyring) {
  const shared = {
    id: hostIdSchema.optional(),
    tenantId: z.string().transform(soughtId),
    callbackUrl: callbackUrlSchema(policy).transform((url) => url && sealUrl(keyring, url)),
  };
  const batchSchema = z.strictObject({ ...shared, externalBatchRef: refSchema });
  const jobSchema = z.strictObject({
    ...shared,
    externalItemRef: refSchema,
    batchId: z.string().transform(soughtId).nullish(),
    deadline: timeSchema.nullish(),
  });
  const jobsSchema = z.array(jobSchema);

  async function insertJobs(tx: Transaction, checked: z.output<typeof jobSchema>[]): Promise<Created[]> {
    const jobs = checked.map((job) => Object.assign(job, { key: newId() }));
    const query = queryIn(tx);
    if (jobs.some(({ callbackUrl }) => isSealed(callbackUrl))) await assertKeyFits(query, keyring);
    const { outcomes } = await only(
      query<{ outcomes: string[] }>(
        sql`select docsfra.create_jobs(${JSON.stringify(jobs)}::json) as outcomes`,
      ),
    );
    return createdOrRefused("job", jobs, outcomes);
  }

  return {
    createJob: async (tx: Transaction, job: NewJob): Promise<Created> =>
      only(insertJobs(tx, [check(jobSchema, job)])),

    /** Creates up to 1,000 jobs in one round trip. If one is refused, none is created. */
    async createJobs(tx: Transaction, jobs: NewJob[]): Promise<Created[]> {
      if (jobs?.length > MAX_JOBS) throw new DocsfraError("too_large", "jobs: at most 1,000 in one call");
      return insertJobs(tx, check(jobsSchema, jobs));
    },

    async createBatch(tx: Transaction, batch: NewBatch): Promise<Created> {
      const query = queryIn(tx);
      const { id, tenantId, callbackUrl, externalBatchRef } = check(batchSchema, batch);
      if (isSealed(callbackUrl)) await assertKeyFits(query, keyring);
      const key = newId();
      const tenant = sql`select id from docsfra.tenants where id = ${tenantKey(tenantId)} and not erasing`;
      // The insert selects from the tenant's row, because a foreign key error would abort the caller's transaction. It
      // does not look for the id first, because at Serializable that read would conflict with other callers' inserts.
      const insert = sql`
        insert into docsfra.batches (id, host_id, tenant_id, callback_url, external_batch_ref)
        select ${key}::uuid, ${id ?? null}::text, id, ${callbackUrl}::text, ${externalBatchRef}::text
        from (${tenant}) tenant
        where not exists (select from docsfra.batches where id = docsfra.as_uuid(${id ?? null}::text) and host_id is null)
        on conflict (host_id) where host_id is not null do nothing returning 1`;
      const dropErased = sql`delete from docsfra.batches where id = ${batchKey(id ?? "")} and docsfra.is_erased_batch(id) returning 1`;
      do if ((await query(insert)).length > 0) return { id: id ?? key, created: true };
      while ((await query(dropErased)).length > 0);

      const [found] = await query<{ own: boolean }>(sql`
        select exists (select from docsfra.batches where id = ${batchKey(id ?? "")} and tenant_id = tenant.id) as own
        from (${tenant}) tenant`);
      if (!found) throw noTenant();
      if (!found.own) throw idTaken();
      return { id: id ?? key, created: false };
    },
  };
}
