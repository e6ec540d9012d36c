// Each job's name in 0.2.0.json tells its story, and is also its ref.
import { expect, onTestFinished, test, vi } from "vitest";
import { COMPLETION, FAILURE } from "../support/app.js";
import { signatureOf, startReceiver } from "../support/receiver.js";
import { recordOf, upgradedFrom, withoutLinks } from "./restore.js";

const old = recordOf("0.2.0");
const { tenants, jobs, signIns } = old;
const { acme, plain } = tenants;

const resultLinks = ({ id }) => ({
  markdownUrl: `https://files.example/${id}.md`,
  jsonUrl: `https://files.example/${id}.json`,
});
const upgraded = (options = {}) => upgradedFrom("0.2.0", { resultLinks, ...options });

const namesOf = (wanted) => Object.keys(jobs).filter((name) => wanted(jobs[name]));
const refsOf = ({ items }) => items.map((item) => item.externalItemRef).sort();
const isFinished = ({ poll }) => JSON.parse(poll).event !== null;
const isPending = ({ deliveries }) => deliveries.at(-1)?.state === "pending";

test("polls, deliveries, events, verdicts and lists say of each job what happened to it under 0.2.0", async () => {
  const { docsfra } = (await upgraded()).app;
  const { items: events } = await docsfra.listEvents();
  const verdicts = {};
  for (const [name, { id, tenant, poll, deliveries }] of Object.entries(jobs)) {
    const payload = await docsfra.getJob(tenants[tenant].id, id);
    expect(withoutLinks(JSON.stringify(payload)), name).toBe(withoutLinks(poll));
    expect((await docsfra.getDeliveries(id)).reverse(), name).toMatchObject(deliveries);

    // Only a failure can be retried, so every ending but the one that stands is a failure.
    const webhookIds = [...new Set(deliveries.map(({ webhookId }) => webhookId))];
    const types = webhookIds.map(
      (_, n) => (n === webhookIds.length - 1 && payload.event) || "document.failed",
    );
    expect(events.filter(({ jobId }) => jobId === id).reverse(), name).toMatchObject(
      webhookIds.map((webhookId, n) => ({ webhookId, type: types[n], ref: name })),
    );
    for (const text of webhookIds) expect((await docsfra.explain(text)).job.id, name).toBe(id);
    verdicts[name] = (await docsfra.explain(id)).verdict;
  }

  // What is due has been so since the dump was taken. A webhook that arrived stays so, whatever its replay does.
  const due = namesOf((job) => isPending(job) && job.verdict !== "paused");
  expect(verdicts).toEqual({
    ...Object.fromEntries(Object.entries(jobs).map(([name, { verdict }]) => [name, verdict])),
    ...Object.fromEntries(due.map((name) => [name, "overdue"])),
    postponed: "postponed",
    deliveredThenReplayFailed: "delivered",
  });

  const all = Object.values(jobs).flatMap(({ deliveries }) => deliveries);
  for (const state of ["pending", "delivered", "exhausted", "skipped", "cancelled"]) {
    const { items } = await docsfra.listDeliveries({ state });
    const listed = items.filter(({ tenantId }) => tenantId !== tenants.erasing.id).map(({ id }) => id);
    expect(listed.sort(), state).toEqual(all.flatMap((one) => (one.state === state ? one.id : [])).sort());
  }
  const unresolved = async (state) => refsOf(await docsfra.listDeliveries({ state, unresolved: true }));
  expect(await unresolved("exhausted")).toEqual([
    ...["atFailingLane", "atFailingLaneToo", "exhausted", "exhaustedInBatch", "exhaustedThenRetried"],
    ...["failedThenExhausted", "prunedExhausted", "prunedFailureThenQueued", "replayFailed"],
  ]);
  expect(await unresolved("skipped")).toEqual(["skipped", "skippedBeforeDefault"]);
  expect(await unresolved("cancelled")).toEqual(["cancelled", "cancelledByRetry"]);
  expect(refsOf(await docsfra.listJobs({ batchId: old.batches.hosts }))).toEqual([
    "inBatch",
    "queuedInBatch",
  ]);
});

test("tenants, keys, links, sign-ins and lanes of 0.2.0 work, and a tenant's erasure can be finished", async () => {
  const { app } = await upgraded();
  const { docsfra } = app;
  for (const name of ["acme", "plain", "rotated"]) {
    const { id, apiKey, webhookSecret, announced = null } = tenants[name];
    expect(await docsfra.authenticate(apiKey)).toBe(id);
    expect(await docsfra.getWebhookSecrets(id)).toMatchObject({ inForce: webhookSecret, announced });
  }
  expect(await docsfra.getTenant(plain.id)).toMatchObject({ maxPerSecond: 500 });
  expect(await docsfra.getTenant(acme.id)).toMatchObject({ headerNames: ["X-Api-Key"] });
  const resume = ({ id }) => docsfra.updateTenant(id, { paused: false }, { asTenant: true });
  await expect(resume(tenants.paused)).rejects.toMatchObject({ code: "paused_by_operator" });
  expect(await resume(tenants.selfPaused)).toMatchObject({ paused: false });
  expect((await docsfra.listEndpoints({ tenantId: tenants.down.id })).items).toMatchObject([
    { id: null, health: "failing", backlog: 0 },
  ]);

  await app.sql("update docsfra.sign_ins set expires_at = now() + interval '1 hour'");
  expect(await docsfra.getSignIn(signIns.console, "console")).toMatchObject({ name: "on call" });
  expect(await docsfra.getSignIn(signIns.portal, "portal")).toMatchObject({
    tenantId: acme.id,
    readOnly: true,
  });
  expect(await docsfra.openSignIn(signIns.unopenedLink, "portal")).toHaveProperty("token");
  expect((await docsfra.listAuditEntries()).items.map(({ action }) => action)).toEqual([
    "tenant.erase",
    "secret.reveal",
    "job.replay",
  ]);

  const parts = [
    ["file", Buffer.from(old.uploadBase64, "base64")],
    ["external_item_ref", "upload"],
  ];
  const repeated = await app.upload(parts, { key: acme.apiKey, headers: { "idempotency-key": "order-1" } });
  expect([repeated.status, repeated.body.id]).toEqual([202, jobs.upload.id]);

  await expect(app.newJob({ tenantId: tenants.erasing.id })).rejects.toMatchObject({
    code: "tenant_not_found",
  });
  expect(await docsfra.deleteTenant(tenants.erasing.id)).toEqual({ jobs: 2 });
  await app.transact((tx) => docsfra.deleteJob(tx, jobs.failedThenCompleted.id));
  for (const { webhookId } of jobs.failedThenCompleted.deliveries)
    expect(await docsfra.getEvent(webhookId)).toBeNull();

  vi.useFakeTimers({ toFake: ["Date"], now: new Date(old.writtenAt), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  for (const name of ["delivered", "deliveredToOwnUrl"]) {
    const link = JSON.parse(jobs[name].sent[0].body).result.markdown_url;
    expect(await (await fetch(link.replace(/^https:\/\/[^/]+/, app.base))).text()).toBe(`# ${name} çağrı\n`);
  }
});

test("what 0.2.0 left unfinished is finished, and each of its jobs replays under its old webhook-id", async () => {
  const alerts = [];
  const { app, receiver, requestFor } = await upgraded({
    onAlert: (alert) => void alerts.push(alert),
    processDocument: () => COMPLETION,
  });
  const { docsfra } = app;

  /** The one request that this job has had since the list was last emptied. */
  function onlyRequestOf(name) {
    const { id, tenant, deliveries, poll } = jobs[name];
    const [request, ...others] = receiver.requests.filter(({ payload }) => payload.id === id);
    expect([others.length, withoutLinks(request?.body), request?.headers], name).toMatchObject([
      0,
      withoutLinks(poll),
      {
        "webhook-id": deliveries.at(-1).webhookId,
        "x-signature": signatureOf(request?.body ?? "", tenants[tenant].webhookSecret),
      },
    ]);
    return request;
  }

  await app.sql("update docsfra.uploads set run_at = now(); update docsfra.alerts set run_at = now()");
  await app.makeRetriesDue();
  await docsfra.startWorker();
  const uploads = ["upload", "uploadRetrying", "uploadLeased", "uploadInBatch", "uploadInBatchToo"];
  for (const name of uploads) expect((await requestFor(jobs[name].id)).payload.status).toBe("completed");
  expect((await requestFor(jobs.overdue.id)).payload.error.code).toBe("deadline_exceeded");
  const pending = () => docsfra.listDeliveries({ state: "pending" }).then(refsOf);
  await expect.poll(pending).toEqual(["paused", "selfPaused"]);
  for (const name of ["paused", "selfPaused"])
    await docsfra.updateTenant(tenants[name].id, { paused: false });
  await app.drained();

  for (const name of namesOf(isPending)) {
    const { body, headers, path } = onlyRequestOf(name);
    const { deliveries, sent } = jobs[name];
    expect(headers["x-webhook-attempt"], name).toBe(String(deliveries.at(-1).attemptCount + 1));
    // This delivery has sent a request before, and so has a stored body.
    if (sent.length === deliveries.length)
      expect({ body: String(body), path }, name).toEqual({ body: sent.at(-1).body, path: sent.at(-1).path });
  }
  expect(receiver.requests).toHaveLength(namesOf(isPending).length + uploads.length + 1);
  expect(onlyRequestOf("retrying").headers).toMatchObject({
    authorization: `Basic ${btoa("user:old-password")}`,
    "x-api-key": "old-header",
  });
  expect(onlyRequestOf("retryingAtOwnUrl").headers.authorization).toBe(
    `Basic ${btoa("own-user:own-password")}`,
  );
  await expect
    .poll(() => alerts.filter((alert) => alert.tenant_id === tenants.down.id))
    .toMatchObject([
      { type: "endpoint.failing", job_ids: [jobs.atFailingLane.id] },
      { type: "deliveries.exhausted", job_ids: [jobs.atFailingLane.id] },
      // 0.2.0 had held this one back for an hour.
      { type: "deliveries.exhausted", job_ids: [jobs.atFailingLaneToo.id] },
    ]);

  receiver.requests.length = 0;
  await docsfra.updateTenant(plain.id, { defaultCallbackUrl: receiver.url });
  for (const name of namesOf(isFinished)) await docsfra.replay(jobs[name].id);
  await app.drained();
  for (const name of namesOf(isFinished)) onlyRequestOf(name);
  await expect(docsfra.replay(jobs.retriedUnfinished.id)).rejects.toMatchObject({ code: "job_unfinished" });

  // 0.2.0 kept no copy of a failure that was retried. Its event never shows the later ending, and is not sent again.
  for (const name of [
    "failedTwice",
    "failedThenCompleted",
    "retriedUnfinished",
    "prunedFailureThenWaiting",
  ]) {
    const [{ id, webhookId }] = jobs[name].deliveries;
    expect((await docsfra.getEvent(webhookId)).payload, name).toMatchObject({
      event: "document.failed",
      status: "failed",
      result: null,
      error: { code: "retried" },
    });
    await expect(docsfra.replayDelivery(id), name).rejects.toMatchObject({ code: "event_withdrawn" });
  }

  const endpoint = await startReceiver();
  const saved = { tenantId: acme.id, url: endpoint.url, events: ["document.failed"] };
  const { id } = await app.transact((tx) => docsfra.upsertEndpoint(tx, saved));
  await app.transact((tx) => docsfra.failJob(tx, jobs.retriedUnfinished.id, FAILURE));
  const next = await endpoint.request();
  expect(next.payload.error).toEqual(FAILURE);
  expect(next.headers["webhook-id"]).not.toBe(jobs.retriedUnfinished.deliveries[0].webhookId);
  await docsfra.replayMissed(id, { since: new Date(0) });
  await app.drained();
  expect(endpoint.requests.find(({ payload }) => payload.id === jobs.failed.id)).toMatchObject({
    headers: { "webhook-id": jobs.failed.sent[0].webhookId },
    body: Buffer.from(jobs.failed.sent[0].body),
  });
});
