import { expect } from "vitest";
import { COMPLETION, FAILURE } from "../support/app.js";

/** Calls every member that takes `tx`, inside one `transaction(work)`, and checks what was committed. */
export async function useEveryMember(docsfra, transaction) {
  const [tenantId, deadline] = ["acct", new Date("2999-01-01")];
  await transaction(async (tx) => {
    const tenant = (n) => ({
      ...{ id: tenantId, name: `Acme ${n}`, defaultCallbackUrl: `https://example.com/${n}?token` },
      ...{
        headers: { "x-token": `${n}` },
        webhookSecret: `${n}`.repeat(32),
        maxPerSecond: n / 2,
        paused: n === 1,
      },
    });
    await docsfra.upsertTenant(tx, tenant(1));
    for (const created of [true, false])
      expect(await docsfra.createBatch(tx, { id: "batch", tenantId, externalBatchRef: "ref" })).toMatchObject(
        {
          created,
        },
      );
    await docsfra.createJobs(tx, [
      { id: "done", tenantId },
      { id: "retried", tenantId },
    ]);
    await docsfra.createJob(tx, { id: "erased", tenantId, batchId: "batch", deadline });
    for (const outcome of ["started", "already_started"])
      expect(await docsfra.startJob(tx, "done", { tenantId })).toEqual({ outcome });
    await docsfra.completeJob(tx, "done", COMPLETION, { tenantId });
    for (const id of ["retried", "erased"]) await docsfra.failJob(tx, id, FAILURE);
    await docsfra.retryJob(tx, "retried", { tenantId, deadline });
    await docsfra.upsertTenant(tx, tenant(2));
    await docsfra.deleteJob(tx, "erased", { tenantId });
  });

  const { items } = await docsfra.listDeliveries({ tenantId });
  expect(items.map(({ jobId, state }) => `${jobId} ${state}`).sort()).toEqual([
    "done pending",
    "retried cancelled",
  ]);
}
