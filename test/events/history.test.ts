// What replays, retries and changes of URL leave in the history, and what a search finds there.
import { expect, test } from "vitest";
import { COMPLETION, FAILURE, until } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";
import { startEvents } from "./support.js";

/** Runs `work` under a snapshot that was taken before `meanwhile`. */
const withOldSnapshot = ({ prisma }, meanwhile, work) =>
  prisma.$transaction(
    async (tx) => {
      await tx.$executeRaw`select 1`;
      await meanwhile();
      return work(tx);
    },
    { isolationLevel: "RepeatableRead", timeout: 60_000 },
  );

test("a replay that a retry of its job could not see still shows its own event", async () => {
  const app = await startEvents();
  const { docsfra, transact, receiver } = app;
  const job = await app.newJob({ callbackUrl: receiver.url });
  await transact((tx) => docsfra.failJob(tx, job, FAILURE));
  await app.send();
  await withOldSnapshot(
    app,
    () => docsfra.replay(job),
    (tx) => docsfra.retryJob(tx, job),
  );
  await transact((tx) => docsfra.completeJob(tx, job, COMPLETION));
  await app.send();
  const [first, ...later] = receiver.requests;
  const underFirstId = ({ headers }) => headers["webhook-id"] === first.headers["webhook-id"];
  expect(later.filter(underFirstId).map(({ body }) => body)).toEqual([first.body]);
  expect(later.filter((request) => !underFirstId(request))).toMatchObject([
    { payload: { status: "completed" } },
  ]);
});

test("at Repeatable Read, a URL is changed or removed while its backlog drains, and the transaction commits", async () => {
  const [app, moved] = await Promise.all([
    startEvents({ webhookRetryDelaysS: "600,600,600,600" }),
    startReceiver(() => 500),
  ]);
  const { docsfra, tenantId, receiver } = app;
  receiver.answer = () => 500;
  await docsfra.updateTenant(tenantId, { defaultCallbackUrl: receiver.url });
  await app.save("a");
  await app.completeMany(3);
  const attemptAll = () => app.makeRetriesDue().then(() => app.send());
  await withOldSnapshot(app, attemptAll, async (tx) => {
    await docsfra.upsertTenant(tx, { id: tenantId, name: "acme", defaultCallbackUrl: moved.url });
    await docsfra.upsertEndpoint(tx, { id: "a", tenantId, url: moved.url });
  });
  await withOldSnapshot(app, attemptAll, async (tx) => {
    await docsfra.upsertTenant(tx, { id: tenantId, name: "acme", defaultCallbackUrl: null });
    await docsfra.deleteEndpoint(tx, "a");
  });
  await attemptAll();
  expect([receiver.requests.length, moved.requests.length]).toEqual([6, 6]);
  expect(await app.sql("select distinct state from docsfra.deliveries")).toEqual([{ state: "cancelled" }]);
});

test("a webhook whose replay fails has still arrived, and one that never has is listed once for each destination", async () => {
  const app = await startEvents();
  const { docsfra, receiver } = app;
  const arrived = await app.complete(`${receiver.url}own`);
  await app.send();
  Object.assign(app.statuses, { own: 409, a: 500 });
  await docsfra.replay(arrived);
  await app.save("a");
  const lost = await app.complete(`${receiver.url}own`);
  await app.send({ skipDelays: true });
  expect(await docsfra.replayAll()).toMatchObject({ replayed: 2 });
  await app.send({ skipDelays: true });

  expect(await docsfra.explain(arrived)).toMatchObject({
    verdict: "delivered",
    summary: expect.stringMatching(/answered 200 .* Its replay failed .*409/),
    deliveries: [{ state: "exhausted", resolved: true }, { state: "delivered" }],
  });
  const { items } = await docsfra.listDeliveries({ unresolved: true });
  expect(items.map(({ jobId, endpointId }) => [jobId, endpointId]).sort()).toEqual([
    [lost, null],
    [lost, "a"],
  ]);
});

test("a list of jobs does not call one delivered while a saved endpoint still lacks it", async () => {
  const app = await startEvents();
  app.statuses.a = 500;
  await app.save("a");
  await app.complete(app.receiver.url);
  const state = async () => (await app.docsfra.listJobs()).items[0].deliveryState;
  await app.send({ skipDelays: true });
  expect(await state()).toBe("exhausted");
  app.statuses.a = 200;
  await app.docsfra.replayAll();
  await app.send();
  expect(await state()).toBe("delivered");
});

test("retries stay in the backlog of a default URL that is corrected", async () => {
  const app = await startEvents();
  const { docsfra, tenantId, receiver } = app;
  receiver.answer = () => 404;
  await docsfra.updateTenant(tenantId, { defaultCallbackUrl: receiver.url });
  await app.completeMany(3);
  await app.send();
  await docsfra.updateTenant(tenantId, { defaultCallbackUrl: "https://right.example/in" });
  expect((await docsfra.listEndpoints({ tenantId })).items).toMatchObject([
    { id: null, isDefault: true, origin: "https://right.example", backlog: 3, health: "new" },
  ]);
  expect((await docsfra.listEndpoints({ failing: true })).items).toEqual([]);
});

test("a text that is one tenant's id and another's ref offers both; within a tenant the id wins, and names the rest", async () => {
  const app = await startEvents();
  const { docsfra, tenantId } = app;
  const stranger = (await docsfra.createTenant({ name: "other" })).id;
  await app.newJob({ id: "1001" });
  const theirs = await app.newJob({ tenantId: stranger, externalItemRef: "1001" });
  await app.publish({ id: "paid", ref: "1001" });
  expect(await docsfra.explain(" 1001 ")).toMatchObject({
    matches: [{ id: "1001" }, { id: theirs }],
    events: [{ id: "paid" }],
  });
  expect(await docsfra.explain("1001", { tenantId })).toMatchObject({
    job: { id: "1001" },
    others: { jobs: [], events: [{ id: "paid" }] },
  });
  expect(await docsfra.explain("1001", { as: "job" })).toMatchObject({ job: { id: "1001" } });
  const { webhookId } = await docsfra.getEvent("paid");
  expect(await docsfra.explain(webhookId)).toMatchObject({ job: null, event: { id: "paid" } });
  await expect(docsfra.explain(webhookId, { tenantId: stranger })).rejects.toMatchObject({
    code: "job_not_found",
  });
});

test("a tenant lists, reads, replays and tests an endpoint's deliveries by the API, which describes the declared types", async () => {
  const app = await startEvents();
  await app.serve();
  await app.save("a");
  await app.save("b");
  await app.publish({ id: "one" });
  await app.publish({ type: "invoice.line.added" });
  await app.send();
  const post = (path, body = {}, init = {}) =>
    app.api(path, { method: "POST", body: JSON.stringify(body), ...init });
  const { deliveries } = (await app.api("/v1/deliveries?endpoint_id=a&event=batch.completed")).body;
  expect(deliveries).toMatchObject([
    { event: "batch.completed", event_id: "one", endpoint_id: "a", job_id: null },
  ]);
  const path = `/v1/deliveries/${deliveries[0].id}`;
  expect((await app.api(path)).body).toMatchObject({ attempts: [{ status_code: 200 }] });
  const key = (await app.docsfra.createTenant({ name: "other" })).apiKey;
  const theirs = [
    await app.api(path, { key }),
    await post(`${path}/replay`, {}, { key }),
    await post("/v1/webhook-tests", { endpoint_id: "a" }, { key }),
  ];
  expect(theirs.map(({ status }) => status)).toEqual([404, 404, 404]);
  expect((await app.api("/v1/deliveries?endpoint_id=a", { key })).body.deliveries).toEqual([]);
  expect([(await post(`${path}/replay`)).status, (await post(`${path}/replay`)).status]).toEqual([202, 409]);
  expect((await post("/v1/webhook-tests", { endpoint_id: "b", type: "invoice.paid" })).body.status_code).toBe(
    200,
  );

  const { webhooks } = (await app.api("/openapi.json")).body;
  expect(
    webhooks["invoice.paid"].post.requestBody.content["application/json"].schema.properties.data,
  ).toMatchObject({
    required: ["number", "cents"],
    examples: [{ number: "A-1" }],
  });
});

test("the database shuts out a worker that is older than it allows, and status does not count it", async () => {
  const app = await startEvents();
  await app.sql("insert into docsfra.oldest_sender values (1000)");
  await app.complete(app.receiver.url);
  await app.docsfra.startWorker();
  await until("the refusal", () => JSON.stringify(app.logs).includes("this worker sends nothing more"));
  await expect(app.send()).rejects.toThrow("this worker sends nothing more");
  expect([app.receiver.requests, (await app.docsfra.status()).webhookWorkers]).toEqual([[], 0]);
});
