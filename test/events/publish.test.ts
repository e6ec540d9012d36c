import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { z } from "zod";
import { createDocsfra } from "../../src/index.js";
import { verifyWebhook } from "../../src/verify.js";
import { COMPLETION, FAILURE, unsigned, until } from "../support/app.js";
import { dumpOf } from "../support/dump.js";
import { signatureOf } from "../support/receiver.js";
import { startEvents } from "./support.js";

test("one transaction publishes an event and ends a job: each endpoint gets its own, under its own secret, and a rollback sends nothing", async () => {
  const app = await startEvents();
  const { docsfra, tenantId, receiver } = app;
  await docsfra.updateTenant(tenantId, { defaultCallbackUrl: `${receiver.url}default` });
  await app.save("all");
  await app.save("invoices", { events: ["invoice.*"] });
  await app.save("documents", { events: ["document.completed"] });
  const stranger = (await docsfra.createTenant({ name: "other" })).id;
  await app.save("strangers", { tenantId: stranger });
  const job = await app.newJob();
  const both = async (tx) => {
    await docsfra.publish(tx, {
      tenantId,
      type: "invoice.paid",
      id: "inv.7",
      data: { number: "7", hidden: true },
    });
    await docsfra.completeJob(tx, job, COMPLETION);
  };
  await expect(app.transact((tx) => both(tx).then(() => Promise.reject(new Error("undo"))))).rejects.toThrow(
    "undo",
  );
  await app.send();
  expect([receiver.requests, (await docsfra.listEvents()).items]).toEqual([[], []]);

  await app.transact(both);
  await app.send();
  expect(receiver.requests.map(({ path, payload }) => `${path} ${payload.event}`).sort()).toEqual([
    "/all document.completed",
    "/all invoice.paid",
    "/default document.completed",
    "/documents document.completed",
    "/invoices invoice.paid",
  ]);
  const secrets = { "/default": app.tenant.webhookSecret };
  for (const id of ["all", "invoices", "documents"]) secrets[`/${id}`] = await docsfra.getEndpointSecret(id);
  expect(new Set(Object.values(secrets)).size).toBe(4);
  const [ending, invoice] = (await docsfra.listEvents()).items;
  const poll = unsigned(await docsfra.getJob(tenantId, job));
  for (const { path, body, headers, payload } of receiver.requests) {
    expect(headers["x-signature"]).toBe(signatureOf(body, secrets[path]));
    expect(new Webhook(secrets[path]).verify(body, headers)).toEqual(
      verifyWebhook(body, headers["x-signature"], secrets[path]),
    );
    const isInvoice = payload.event === "invoice.paid";
    expect(headers["webhook-id"]).toBe((isInvoice ? invoice : ending).webhookId);
    expect(unsigned(payload)).toBe(
      isInvoice
        ? `{"event":"invoice.paid","id":"inv.7","timestamp":"${invoice.createdAt}","data":{"number":"7","cents":0}}`
        : poll,
    );
  }
  expect(invoice.webhookId).not.toContain(".");
  // Only a body with links is stored for its delivery.
  expect(await app.prisma.deliveryBody.count()).toBe(3);
});

test("an endpoint that hangs or fails neither delays the others nor is resolved by them", async () => {
  const app = await startEvents({ webhookMaxPerOrigin: 2, webhookRetryDelaysS: "0.01" });
  const { docsfra, receiver, tenantId } = app;
  const hanging = [];
  receiver.answer = ({ path }, response) => (path === "/bad" ? void hanging.push(response) : 200);
  await app.save("bad");
  await app.save("good");
  await docsfra.startWorker();
  const events = Array(10).fill({ tenantId, type: "batch.completed", data: 1 });
  const [{ id }] = await app.transact((tx) => docsfra.publishAll(tx, events));
  await until("the good one", () => app.at("good").length === 10);
  expect(hanging.length).toBeLessThanOrEqual(2);

  receiver.answer = () => 500;
  for (const response of hanging) response.writeHead(500).end();
  await app.drained();
  const { items } = await docsfra.listDeliveries({ unresolved: true });
  expect(items).toMatchObject(
    Array(10).fill({ endpointId: "bad", state: "exhausted", resolved: false, jobId: null }),
  );
  expect(await docsfra.explain(id)).toMatchObject({
    verdict: "exhausted",
    job: null,
    summary: expect.stringContaining("At endpoint bad"),
  });
  expect(await app.verdicts(id)).toEqual({ bad: "exhausted", good: "delivered" });
  expect((await docsfra.listEndpoints({ failing: true })).items).toMatchObject([{ id: "bad" }]);
});

test("a refusal names its cause, publishes nothing and leaves the transaction usable; a used id changes nothing", async () => {
  const app = await startEvents();
  const { docsfra, tenantId } = app;
  await app.save("all");
  const stranger = (await docsfra.createTenant({ name: "other" })).id;
  const good = { tenantId, type: "batch.completed", data: null };
  const generated = await app.publish();
  await app.publish({ id: "theirs", tenantId: stranger });
  await app.transact(async (tx) => {
    for (const [fields, code, message] of [
      [{ type: "invoice.payed" }, "invalid_field", "invoice.payed is not declared"],
      [{ type: "document.completed" }, "invalid_field", "is not declared"],
      [{ type: "constructor" }, "invalid_field", "is not declared"],
      [{ type: "invoice.paid", data: { number: 7 } }, "invalid_field", "data.number:"],
      [{ data: undefined }, "invalid_field", "data:"],
      [{ data: { total: 1n } }, "invalid_field", "data:"],
      [{ data: { lines: new Map([[1, 2]]) } }, "invalid_field", "holds a Map"],
      [{ data: "ç".repeat(128 * 1024) }, "too_large", "256 KiB"],
      [{ id: "has space" }, "invalid_field", "id:"],
      [{ ref: "\0" }, "invalid_field", "ref:"],
      [{ payload: {} }, "invalid_field", "payload"],
      [{ tenantId: "no\0body" }, "tenant_not_found", "no tenant"],
      [{ id: "theirs" }, "id_taken", "another tenant"],
    ]) {
      const refusal = { code, message: expect.stringContaining(message) };
      await expect(docsfra.publish(tx, { ...good, ...fields })).rejects.toMatchObject(refusal);
      await expect(docsfra.publishAll(tx, [good, { ...good, ...fields }])).rejects.toMatchObject({
        code,
        message: expect.stringContaining("event 1: "),
      });
    }
    const misshapen = { ...good, type: "invoice.paid", data: { number: 7 } };
    for (const call of [() => docsfra.publish(tx, misshapen), () => docsfra.publishAll(tx, [misshapen])])
      await expect(call()).rejects.toMatchObject({ faults: [{ field: "data.number", code: "invalid" }] });
    await expect(docsfra.publishAll(tx, Array(1001).fill(good))).rejects.toMatchObject({ code: "too_large" });
    expect(await docsfra.publishAll(tx, [])).toEqual([]);
    const text = "\0 \ud800 ☃ ".padEnd(256 * 1024 - 20, "x");
    expect(
      await docsfra.publishAll(tx, [
        { ...good, id: "a", data: text },
        { ...good, id: "a" },
        { ...good, id: generated },
      ]),
    ).toEqual([
      { id: "a", created: true },
      { id: "a", created: false },
      { id: generated, created: false },
    ]);
  });
  await expect(docsfra.publish(app.prisma, good)).rejects.toMatchObject({ code: "not_a_transaction" });
  const racing = await Promise.all(
    [1, 2, 3].map(() => app.transact((tx) => docsfra.publish(tx, { ...good, id: "raced" }))),
  );
  expect(racing.filter(({ created }) => created)).toHaveLength(1);
  await app.send();
  expect(
    app
      .at("all")
      .map(({ payload }) => payload.id)
      .sort(),
  ).toEqual([generated, "a", "raced"]);
  expect((await docsfra.getEvent("a")).data).toMatch(/^\0 \ud800 ☃ x+$/);
});

test("a declaration that cannot work is refused at the start, and a schema may be asynchronous", async () => {
  const app = await startEvents({
    events: { checked: { schema: z.string().refine(async (text) => text === "yes") } },
  });
  for (const events of [
    { "invoice paid": {} },
    { "a..b": {} },
    { "document.failed": {} },
    { "webhook.test": {} },
    { a: z.string() },
    { a: { schema: {} } },
  ]) {
    await expect(createDocsfra({ ...app.settings, events })).rejects.toMatchObject({
      code: "invalid_setting",
      message: expect.stringMatching(/^events\./),
    });
  }
  await expect(app.publish({ type: "checked", data: "no" })).rejects.toMatchObject({ code: "invalid_field" });
  expect(await app.docsfra.getEvent(await app.publish({ type: "checked", data: "yes" }))).toMatchObject({
    data: "yes",
  });
});

test("events are listed by each filter and page, also those that went nowhere, and only within their scope", async () => {
  const app = await startEvents();
  const { docsfra, tenantId } = app;
  const stranger = (await docsfra.createTenant({ name: "other" })).id;
  await app.publish({ id: "a", ref: "shared" });
  await app.publish({ id: "b", type: "invoice.line.added", tenantId: stranger, ref: "shared" });
  const job = await app.complete(undefined, { externalItemRef: "shared" });
  await app.publish({ id: "d", type: "invoice.line.added", data: { camelCase: 1 } });
  const all = (await docsfra.listEvents()).items;
  const ids = async (filter) =>
    (await docsfra.listEvents(filter)).items.map(({ id, jobId }) => (jobId ? "c" : id)).join("");
  expect(await ids({})).toBe("dcba");
  expect(await ids({ tenantId })).toBe("dca");
  expect(await ids({ tenantId: null })).toBe("");
  expect(await ids({ type: "invoice.line.added" })).toBe("db");
  expect(await ids({ ref: "shared", tenantId })).toBe("ca");
  expect(await ids({ since: all[2].createdAt, until: all[0].createdAt })).toBe("cb");
  expect(await ids({ limit: 2, cursor: (await docsfra.listEvents({ limit: 1 })).next })).toBe("cb");

  expect(await docsfra.getEvent("d")).toEqual({
    ...all[0],
    data: { camelCase: 1 },
    payload: { event: "invoice.line.added", id: "d", timestamp: all[0].createdAt, data: { camelCase: 1 } },
  });
  expect(await docsfra.getEvent(all[1].id)).toMatchObject({
    jobId: job,
    data: null,
    payload: { id: job, status: "completed" },
  });
  expect(await docsfra.getEvent("b", { tenantId })).toBeNull();
  await expect(app.transact((tx) => docsfra.deleteEvent(tx, "b", { tenantId }))).rejects.toMatchObject({
    code: "event_not_found",
  });
  expect(await docsfra.explain("a")).toMatchObject({
    verdict: "no_destination",
    endpoints: [],
    deliveries: [],
  });
});

test("an event's data is encrypted, stays out of the log, survives a change of key, and goes with its event, tenant or retention", async () => {
  const app = await startEvents();
  const { docsfra, tenantId, prisma } = app;
  await app.save("all", {
    url: `${app.receiver.url}all?token=hunter1`,
    headers: { "X-Key": "hunter2" },
    secret: "hunter3",
  });
  await docsfra.rotateEndpointSecret("all", { secret: "hunter4" });
  for (const id of ["erased", "old", "pending", "young"]) await app.publish({ id, data: "hunter5" });
  const job = await app.complete(undefined);
  await app.transact((tx) => docsfra.deleteEvent(tx, "erased"));

  const newKey = "n".repeat(32);
  expect(
    await (await app.instance({ secretKey: [newKey, app.settings.secretKey] })).reencrypt(),
  ).toMatchObject({ unreadable: 0 });
  const rekeyed = await app.instance({ secretKey: newKey });
  await rekeyed.runDueWork();
  const sent = app.at("all?token=hunter1");
  expect(sent.map(({ payload }) => payload.data ?? payload.id).sort()).toEqual([
    job,
    "hunter5",
    "hunter5",
    "hunter5",
  ]);
  expect(sent[0].headers).toMatchObject({
    "x-key": "hunter2",
    "x-signature": signatureOf(sent[0].body, "hunter3"),
  });
  expect(dumpOf(app) + JSON.stringify(app.logs)).not.toContain("hunter");

  await rekeyed.transaction((tx) => rekeyed.upsertEndpoint(tx, { id: "all", tenantId, paused: true }));
  await rekeyed.replayDelivery((await rekeyed.listDeliveries({ eventId: "pending" })).items[0].id);
  await app.sql(
    "update docsfra.events set created_at = created_at - interval '31 days' where host_id is distinct from 'young'",
  );
  await rekeyed.startWorker();
  await expect.poll(() => rekeyed.getEvent("old")).toBeNull();
  expect((await rekeyed.listEvents()).items.map(({ id, jobId }) => jobId ?? id)).toEqual([
    "young",
    job,
    "pending",
  ]);

  expect(await rekeyed.deleteTenant(tenantId, { dryRun: true })).toEqual({ jobs: 1, events: 2 });
  await rekeyed.deleteTenant(tenantId);
  const tables = [prisma.event, prisma.endpoint, prisma.endpointThrottle, prisma.delivery, prisma.lane];
  expect(await Promise.all(tables.map((table) => table.count()))).toEqual([0, 0, 0, 0, 0]);
});

test("a job whose webhook goes only to saved endpoints is enqueued, not skipped; a retry takes its failure back everywhere", async () => {
  const app = await startEvents();
  const { docsfra, transact } = app;
  await app.save("all");
  const job = await app.newJob();
  expect(await transact((tx) => docsfra.failJob(tx, job, FAILURE))).toEqual({ outcome: "enqueued" });
  await transact((tx) => docsfra.retryJob(tx, job));
  await transact((tx) => docsfra.completeJob(tx, job, COMPLETION));
  await app.send();
  expect(await docsfra.replayMissed("all", { since: "2020-01-01" })).toMatchObject({ replayed: 0 });
  expect(app.at("all").map(({ payload }) => payload.status)).toEqual(["completed"]);
  expect((await docsfra.getDeliveries(job)).map(({ event, state }) => `${event} ${state}`)).toEqual([
    "document.completed delivered",
    "document.failed cancelled",
  ]);
  expect([
    (await docsfra.explain(job)).verdict,
    (await docsfra.listDeliveries({ unresolved: true })).items,
  ]).toEqual(["delivered", []]);
  await expect(docsfra.replay(job)).rejects.toMatchObject({ code: "no_destination" });
  const [completion, failure] = await docsfra.getDeliveries(job);
  await expect(docsfra.replayDelivery(failure.id)).rejects.toMatchObject({ code: "event_withdrawn" });
  await transact((tx) => docsfra.deleteEvent(tx, completion.eventId));
  expect(await docsfra.explain(job)).toMatchObject({ verdict: "imported", event: null });
});
