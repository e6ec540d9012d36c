import { z } from "zod";
import { assertTransaction, type Transaction } from "../db/transaction.js";
import { check, DocsfraError } from "../errors.js";
import { isId, newId } from "../ids.js";
import type { DestinationPolicy } from "../transport/address-guard.js";
import { callbackUrlSchema } from "../transport/callback-url.js";
import { refSchema } from "./ref.js";

export type NewBatch = { tenantId: string; callbackUrl?: string | null; externalBatchRef?: string | null };

export type NewJob = {
  tenantId: string;
  /** Defaults to the batch's. */
  callbackUrl?: string | null;
  externalItemRef?: string | null;
  batchId?: string | null;
};

// Both inserts select from their parent row, because a foreign key error would abort the caller's transaction.
export function jobCreation(policy: DestinationPolicy) {
  const shared = { tenantId: z.string(), callbackUrl: callbackUrlSchema(policy) };
  const batchSchema = z.strictObject({ ...shared, externalBatchRef: refSchema });
  const jobSchema = z.strictObject({ ...shared, externalItemRef: refSchema, batchId: z.string().nullish() });
  const noTenant = () => new DocsfraError("tenant_not_found", "no tenant has this id");
  const noBatch = () => new DocsfraError("batch_not_found", "the tenant has no batch with this id");

  return {
    async createBatch(tx: Transaction, batch: NewBatch): Promise<{ id: string }> {
      assertTransaction(tx);
      const { tenantId, callbackUrl, externalBatchRef } = check(batchSchema, batch);
      if (!isId(tenantId)) throw noTenant();
      const [created] = await tx.$queryRaw<{ id: string }[]>`
        insert into docsfra.batches (id, tenant_id, callback_url, external_batch_ref)
        select ${newId()}::uuid, id, ${callbackUrl}, ${externalBatchRef}
        from docsfra.tenants where id = ${tenantId}::uuid
        returning id`;
      if (!created) throw noTenant();
      return created;
    },

    async createJob(tx: Transaction, job: NewJob): Promise<{ id: string }> {
      assertTransaction(tx);
      const { tenantId, callbackUrl, externalItemRef, batchId = null } = check(jobSchema, job);
      if (!isId(tenantId)) throw noTenant();
      if (batchId !== null && !isId(batchId)) throw noBatch();
      const [created] = await tx.$queryRaw<{ id: string }[]>`
        insert into docsfra.jobs (id, tenant_id, batch_id, callback_url, external_item_ref, external_batch_ref)
        select ${newId()}::uuid, t.id, b.id, coalesce(${callbackUrl}, b.callback_url), ${externalItemRef},
          b.external_batch_ref
        from docsfra.tenants t
        left join docsfra.batches b on b.id = ${batchId}::uuid and b.tenant_id = t.id
        where t.id = ${tenantId}::uuid and (b.id is not null or ${batchId === null})
        returning id`;
      if (!created) throw batchId === null ? noTenant() : noBatch();
      return created;
    },
  };
}
