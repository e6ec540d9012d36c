import { expect, test } from "vitest";
import { until } from "../support/app.js";
import { signatureOf, startReceiver } from "../support/receiver.js";
import { startEvents } from "./support.js";

test("upsertEndpoint keeps what it is not given, refuses what cannot work, and shows no secret", async () => {
  const app = await startEvents();
  const { docsfra, tenantId, save, change } = app;
  const fields = {
    url: " https://u:hunter1@h.example/in ",
    events: [" invoice.* ", "invoice.*"],
    headers: { "X-Key": "hunter2" },
  };
  expect(await save("a", { ...fields, description: "Live", maxPerSecond: 2 })).toEqual({
    id: "a",
    created: true,
  });
  const [first, secret] = [await docsfra.getEndpoint("a"), await docsfra.getEndpointSecret("a")];
  expect(first).toMatchObject({
    url: "https://u:***@h.example/in",
    events: ["invoice.*"],
    headerNames: ["X-Key"],
    health: "new",
  });
  expect(await change("a", { paused: true })).toEqual({ id: "a", created: false });
  expect([(await docsfra.listEndpoints()).items, await docsfra.getEndpointSecret("a")]).toEqual([
    [{ ...first, paused: true, pausedBy: "operator", version: expect.any(String) }],
    secret,
  ]);

  const stranger = (await docsfra.createTenant({ name: "other" })).id;
  for (const [given, code, message, options] of [
    [{ events: ["invoice.payed"] }, "invalid_field", "matches invoice.payed"],
    [{ events: ["inv.*"] }, "invalid_field", "matches inv.*"],
    [{ events: ["webhook.test"] }, "invalid_field", "matches webhook.test"],
    [{ events: ["inv*"] }, "invalid_field", "events.0:"],
    [{ events: [] }, "invalid_field", "at least one"],
    [{ events: "*" }, "invalid_field", "must be a list"],
    [{ url: "" }, "invalid_field", "url:"],
    [{ url: "https://10.0.0.1/" }, "invalid_field", "url: must be a public address"],
    [{ headers: { "X-Webhook-Test": "no" } }, "invalid_field", "is set by the sender"],
    [{ id: "new", url: undefined }, "invalid_field", "url: is required"],
    [{ tenantId: stranger }, "id_taken", "another tenant"],
    [{ tenantId: "nobody" }, "tenant_not_found", "no tenant"],
    [{ paused: false }, "paused_by_operator", "operator", { asTenant: true }],
    [{}, "changed_meanwhile", "changed", { ifVersion: first.version }],
  ]) {
    await expect(save("a", given, options)).rejects.toMatchObject({
      code,
      message: expect.stringContaining(message),
    });
  }
  const theirs = { tenantId: stranger };
  expect(await docsfra.getEndpoint("a", theirs)).toBeNull();
  for (const call of [
    () => docsfra.getEndpointSecret("a", theirs),
    () => docsfra.rotateEndpointSecret("a", {}, theirs),
    () => docsfra.replayMissed("a", { since: "2020-01-01" }, theirs),
    () =>
      docsfra.startTask({
        type: "replayMissed",
        endpointId: "a",
        period: { since: "2020-01-01" },
        ...theirs,
      }),
    () => docsfra.sendTest(stranger, { endpointId: "a" }),
    () => app.transact((tx) => docsfra.deleteEndpoint(tx, "a", theirs)),
  ]) {
    await expect(call()).rejects.toMatchObject({ code: "endpoint_not_found" });
  }

  // A shell with no declarations knows the types that have been published.
  await app.publish();
  const shell = await app.instance({ events: {} });
  await shell.transaction((tx) =>
    shell.upsertEndpoint(tx, { id: "a", tenantId, events: ["invoice.*", "batch.completed"] }),
  );

  const racing = await Promise.allSettled(
    Array.from({ length: 23 }, () => save(undefined, { url: "https://h.example/" })),
  );
  expect(racing.flatMap(({ reason }) => reason?.code ?? [])).toEqual(Array(4).fill("too_many_endpoints"));
  expect(await save("a")).toEqual({ id: "a", created: false });
  const page = await docsfra.listEndpoints({ limit: 15 });
  const rest = await docsfra.listEndpoints({ cursor: page.next });
  expect(new Set([...page.items, ...rest.items].map(({ id }) => id)).size).toBe(20);
});

test("pending webhooks follow a new URL and secret without its old origin's headers, and are cancelled when it is deleted", async () => {
  const [app, moved] = await Promise.all([
    startEvents({ webhookRetryDelaysS: "600,600" }),
    startReceiver(() => 500),
  ]);
  const { docsfra } = app;
  app.statuses.a = 500;
  await app.save("a", { headers: { "X-Key": "hunter" } });
  await app.publish();
  await app.send();
  await app.change("a", { url: moved.url });
  const { webhookSecret } = await docsfra.rotateEndpointSecret("a", { graceS: 0 });
  expect(await docsfra.getEndpoint("a")).toMatchObject({ health: "new", backlog: 1, headerNames: [] });
  const [pending] = (await docsfra.listDeliveries({ origin: moved.url })).items;
  await docsfra.sendNow(pending.id);
  await app.send();
  const [[before], [after]] = [app.at("a"), moved.requests];
  expect([before.headers["x-key"], after.headers["x-key"], after.body]).toEqual([
    "hunter",
    undefined,
    before.body,
  ]);
  expect(after.headers["x-signature"]).toBe(signatureOf(after.body, webhookSecret));

  await app.transact((tx) => docsfra.deleteEndpoint(tx, "a"));
  expect((await docsfra.listDeliveries({ endpointId: "a" })).items).toMatchObject([
    { state: "cancelled", endpointId: "a" },
  ]);
  expect([await docsfra.getEndpoint("a"), (await docsfra.listEndpoints()).items]).toEqual([null, []]);
  expect((await docsfra.explain(pending.id)).endpoints).toMatchObject([
    { verdict: "cancelled", url: null, actions: [] },
  ]);
  await expect(docsfra.replayDelivery(pending.id)).rejects.toMatchObject({ code: "no_destination" });
  expect(await app.save("a")).toEqual({ id: "a", created: true });
  expect(await docsfra.getEndpointSecret("a")).not.toBe(webhookSecret);
});

test("deleting an endpoint cancels only as much as a caller's transaction has time for, and a worker cancels the rest", async () => {
  const app = await startEvents();
  await app.save("a", { paused: true });
  await app.publish();
  await app.sql(`insert into docsfra.deliveries (id, event_id, endpoint_id, tenant_id, number, url, origin, lane, state, phase, run_at)
    select gen_random_uuid(), event_id, endpoint_id, tenant_id, n, url, origin, lane, state, phase, run_at
    from docsfra.deliveries, generate_series(2, 5060) n`);
  await app.transact((tx) => app.docsfra.deleteEndpoint(tx, "a"));
  const pending = () => app.prisma.delivery.count({ where: { state: "pending" } });
  expect(await pending()).toBe(60);
  await app.send();
  expect([await pending(), app.receiver.requests]).toEqual([0, []]);
});

test("an endpoint's pause and rate hold only its own webhooks, and are no stall", async () => {
  const app = await startEvents();
  const { docsfra, tenantId } = app;
  await app.save("paused", { paused: true });
  await app.save("slow", { maxPerSecond: 0.1 });
  await app.save("free");
  await docsfra.startWorker();
  const events = await app.transact((tx) =>
    docsfra.publishAll(tx, Array(5).fill({ tenantId, type: "batch.completed", data: 1 })),
  );
  await expect
    .poll(() => app.verdicts(events[4].id))
    .toEqual({ paused: "paused", slow: "paced", free: "delivered" });
  await until("the first of the slow one", () => app.at("slow").length > 0);
  await app.sql(`update docsfra.deliveries set run_at = run_at - interval '1 hour' where phase = 'waiting'
    and endpoint_id = (select id from docsfra.endpoints where host_id = 'paused');
    update docsfra.endpoint_throttles set changed_at = changed_at - interval '1 hour'`);
  expect(await docsfra.status()).toMatchObject({ stalled: false, paused: 5 });
  expect([app.at("paused").length, app.at("slow").length]).toEqual([0, 1]);

  await app.change("paused", { paused: false });
  await app.change("slow", { maxPerSecond: null });
  await app.drained();
  expect([app.at("paused").length, app.at("slow").length]).toEqual([5, 5]);
});

test("an endpoint that has only failed for five days is disabled, with one alert, and gets what it missed once it is back", async () => {
  const alerts = [];
  const app = await startEvents({ onAlert: (alert) => alerts.push(alert) });
  const { docsfra, receiver } = app;
  Object.assign(app.statuses, { dead: 500, default: 500 });
  await docsfra.updateTenant(app.tenantId, { defaultCallbackUrl: `${receiver.url}default` });
  await app.save("dead");
  const failFor = async (time) => {
    await app.sql(`update docsfra.lanes set failing_since = failing_since - interval '${time}';
      update docsfra.endpoints set enabled_at = enabled_at - interval '${time}'`);
    await app.complete(undefined);
    await app.send({ skipDelays: true });
    return (await docsfra.listEndpoints({ failing: true })).items.map(({ health }) => health).sort();
  };
  await failFor("0 s");
  expect(await failFor("4 days 23 hours")).toEqual(["failing", "failing"]);
  // One bad answer after those days is not enough, since its retry may still arrive.
  await app.sql(
    "update docsfra.endpoints set enabled_at = enabled_at - interval '1 hour'; update docsfra.lanes set failing_since = failing_since - interval '1 hour'",
  );
  await app.complete(undefined);
  await app.send();
  expect((await docsfra.getEndpoint("dead")).health).toBe("failing");
  await app.send({ skipDelays: true });
  expect((await docsfra.listEndpoints({ failing: true })).items.map(({ health }) => health).sort()).toEqual([
    "disabled",
    "failing",
  ]);
  expect(alerts.filter(({ type }) => type === "endpoint.disabled")).toMatchObject([
    { endpoint_id: "dead", text: expect.stringMatching(/endpoint dead at .* is disabled/) },
  ]);

  const missed = await app.publish();
  expect(await app.verdicts(missed)).toEqual({ dead: "disabled" });
  await expect(docsfra.replayMissed("dead", { since: "2020-01-01" })).rejects.toMatchObject({
    code: "endpoint_disabled",
  });
  expect(await docsfra.replayAll({ endpointId: "dead" })).toMatchObject({ replayed: 0, noDestination: 3 });
  await app.change("dead", { paused: false }, { asTenant: true });
  expect(await app.verdicts(missed)).toEqual({ dead: "missed" });
  expect(await failFor("1 hour")).toEqual(["failing", "failing"]);

  app.statuses.dead = 200;
  receiver.requests.length = 0;
  await docsfra.replayMissed("dead", { since: "2020-01-01" });
  await app.send();
  expect([app.at("dead").length, (await docsfra.getEndpoint("dead")).health]).toEqual([5, "healthy"]);
});

test("replayMissed sends each matching event once, also from before the endpoint was made, however often it runs", async () => {
  const app = await startEvents();
  const { docsfra, tenantId } = app;
  const invoice = { tenantId, type: "invoice.line.added", data: 1 };
  await app.publish({ ...invoice, id: "too-old" });
  const since = (await docsfra.getEvent(await app.publish({ id: "other-type" }))).createdAt;
  const [early] = await app.transact((tx) => docsfra.publishAll(tx, Array(1000).fill(invoice)));
  await app.save("a", { events: ["invoice.*"] });
  expect([await app.verdicts(early.id), await app.verdicts("other-type")]).toEqual([
    { a: "made_later" },
    { a: "filtered" },
  ]);
  await app.publish({ ...invoice, id: "arrived" });
  await app.send();
  await app.publish({ ...invoice, id: "cancelled" });
  await docsfra.cancelDelivery((await docsfra.listDeliveries({ eventId: "cancelled" })).items[0].id);
  await app.publish({ ...invoice, id: "pending" });

  expect(await docsfra.replayMissed("a", { since, dryRun: true })).toEqual({
    dryRun: true,
    replayed: 1001,
    noDestination: 0,
  });
  await expect(docsfra.replayMissed("a", { since, dryrun: true })).rejects.toMatchObject({
    code: "invalid_field",
  });
  await expect(docsfra.replayMissed("a", {})).rejects.toMatchObject({ code: "invalid_field" });
  const task = await docsfra.startTask({
    type: "replayMissed",
    endpointId: "a",
    period: { since },
    dryRun: true,
  });
  const runs = await Promise.all([1, 2].map(() => docsfra.replayMissed("a", { since })));
  expect(runs[0].replayed + runs[1].replayed).toBe(1001);
  await app.send();
  expect(await docsfra.getTask(task.id)).toMatchObject({ state: "done", count: 0 });
  const ids = app.at("a").map(({ payload }) => payload.id);
  expect([ids.length, new Set(ids).size]).toEqual([1003, 1003]);
  expect(
    (await docsfra.listDeliveries({ event: "invoice.line.added", state: "cancelled" })).items,
  ).toMatchObject([{ eventId: "cancelled", resolved: true }]);
});

test("a test goes to an endpoint with its secret and headers, as any type's example, and is marked", async () => {
  const app = await startEvents();
  const { docsfra, tenantId } = app;
  await app.save("a", { headers: { "X-Key": "k" }, secret: "own" });
  for (const type of [undefined, "invoice.paid", "document.failed"])
    expect(await docsfra.sendTest(tenantId, { endpointId: "a", type })).toMatchObject({ statusCode: 200 });
  expect(app.at("a").map(({ payload }) => payload)).toMatchObject([
    { event: "webhook.test" },
    { event: "invoice.paid", data: { number: "A-1", cents: 100 } },
    { event: "document.failed", status: "failed" },
  ]);
  for (const { headers, body } of app.at("a"))
    expect(headers).toMatchObject({
      "x-webhook-test": "true",
      "x-key": "k",
      "x-signature": signatureOf(body, "own"),
    });
  for (const type of ["batch.completed", "unknown"])
    await expect(docsfra.sendTest(tenantId, { endpointId: "a", type })).rejects.toMatchObject({
      code: "invalid_field",
    });
  expect((await docsfra.listEvents()).items).toEqual([]);
});

test("an operator's resume leaves the tenant's own pause, and a URL that is given back as it was shown keeps its password", async () => {
  const app = await startEvents();
  const { docsfra, tenantId, receiver } = app;
  const url = receiver.url.replace("//", "//user:hunter2@");
  await app.save("a");
  for (const [change, read, field] of [
    [
      (fields, options) => docsfra.updateTenant(tenantId, fields, options),
      () => docsfra.getTenant(tenantId),
      "defaultCallbackUrl",
    ],
    [(fields, options) => app.change("a", fields, options), () => docsfra.getEndpoint("a"), "url"],
  ]) {
    const pausers = [];
    for (const [paused, asTenant] of [
      [true, true],
      [true, false],
      [false, false],
      [false, false],
    ])
      pausers.push(await change({ paused }, { asTenant }).then(async () => (await read()).pausedBy));
    expect(pausers).toEqual(["tenant", "operator", "tenant", null]);

    await change({ [field]: url });
    const shown = (await read())[field];
    await change({ [field]: shown });
    await expect(change({ [field]: `${shown}other` })).rejects.toMatchObject({
      faults: [{ field, code: "url_masked_password" }],
    });
  }
  await app.complete(undefined);
  await app.send();
  expect(receiver.requests.map(({ headers }) => headers.authorization)).toEqual(
    Array(2).fill(`Basic ${btoa("user:hunter2")}`),
  );
});
