import { expect } from "vitest";
import { COMPLETION, FAILURE } from "../support/app.js";

export const events = { "invoice.paid": {} };

/** Calls every member that takes `tx`, inside one `transaction(work)`, and checks what was committed. The instance needs `events`. */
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

    const old = { tenantId, finishedAt: "2020-01-01" };
    await docsfra.importJobs(tx, [
      { ...old, id: "old", status: "completed", ...COMPLETION },
      { ...old, id: "old-failure", status: "failed", ...FAILURE },
    ]);
    for (const id of ["saved", "deleted"]) {
      for (const n of [1, 2]) {
        const { defaultCallbackUrl: url, webhookSecret: secret, headers, maxPerSecond, paused } = tenant(n);
        const events = n === 1 ? ["*"] : ["invoice.*"];
        const fields = { url, secret, headers, maxPerSecond, paused, events, description: `${n}` };
        expect(await docsfra.upsertEndpoint(tx, { id, tenantId, ...fields })).toEqual({
          id,
          created: n === 1,
        });
      }
    }
    const event = (id) => ({ id, tenantId, type: "invoice.paid", data: { total: 1 }, ref: "ref" });
    await docsfra.publish(tx, event("paid"));
    expect(await docsfra.publishAll(tx, [event("paid"), event("erased")])).toEqual([
      { id: "paid", created: false },
      { id: "erased", created: true },
    ]);
    await docsfra.deleteEvent(tx, "erased", { tenantId });
    await docsfra.deleteEndpoint(tx, "deleted", { tenantId });
  });

  const { items } = await docsfra.listDeliveries({ tenantId });
  expect(items.map(({ jobId, endpointId, state }) => `${jobId ?? endpointId} ${state}`).sort()).toEqual([
    "deleted cancelled",
    "done pending",
    "retried cancelled",
    "saved pending",
  ]);
  expect(await docsfra.getJob(tenantId, "old")).toMatchObject({ status: "completed" });
}
