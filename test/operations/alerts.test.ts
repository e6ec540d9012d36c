import { expect, test } from "vitest";
import { asEnvironment, startNode } from "../../scripts/harness/processes.js";
import { verifySignature } from "../../src/verify.js";
import { startApp, until } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";

const QUICK = { webhookRetryDelaysS: "0.02,0.02,0.02,0.02" };

test("an endpoint fails, one alert comes though the worker dies at that moment, it recovers, and a replay delivers the rest", async () => {
  const [app, receiver] = [
    await startApp({ webhookRetryDelaysS: "0.02,0.02,600" }),
    await startReceiver(() => 502),
  ];
  const ids = await app.completeMany(30, { callbackUrl: `${receiver.url}?token=opensesame` });
  const dying = `import { createDocsfra } from "docsfra";
    await (await createDocsfra({ onAlert: () => process.kill(process.pid, "SIGKILL") })).startWorker();`;
  await startNode(["--input-type=module", "--eval", dying], asEnvironment(app.settings)).exited;
  // The dead worker had taken the alert for 12 s.
  await app.sql("update docsfra.alerts set run_at = now()");

  const alerts = [];
  await (await app.instance({ onAlert: (alert) => alerts.push(alert) })).startWorker();
  for (const id of ids) await app.attempted(id, 3);
  await app.makeRetriesDue();
  await app.drained();
  await until("two alerts", () => alerts[1]);

  receiver.answer = () => 200;
  await app.docsfra.replay(ids[0]);
  await until("the recovery", () => alerts[2]);
  expect(
    (await app.docsfra.replayAll({ tenantId: alerts[2].tenant_id, origin: alerts[2].origin })).replayed,
  ).toBe(29);
  await app.drained();
  await expect.poll(() => app.prisma.alert.count()).toBe(0);

  expect(await app.prisma.delivery.count({ where: { state: "delivered" } })).toBe(30);
  expect(alerts.map(({ type }) => type)).toEqual([
    "endpoint.failing",
    "deliveries.exhausted",
    "endpoint.recovered",
  ]);
  expect(alerts[0]).toEqual({
    id: expect.any(String),
    type: "endpoint.failing",
    tenant_id: app.tenant.id,
    tenant_name: "acme",
    origin: receiver.url.slice(0, -1),
    since: alerts[2].since,
    cause: "the receiver answered 502",
    count: expect.any(Number),
    job_ids: expect.arrayContaining([expect.toBeOneOf(ids)]),
    text: expect.stringMatching(
      /^Webhooks to http:\S+ of acme have been failing since .* UTC: the receiver answered 502\.$/,
    ),
  });
  expect(JSON.stringify(alerts)).not.toContain("opensesame");
});

test("500 exhaustions make one alert, and the next comes an hour later with the count since", async () => {
  const alerts = [];
  const app = await startApp({ webhookRetryDelaysS: "0.02", onAlert: (alert) => alerts.push(alert) });
  await app.completeMany(500, { callbackUrl: (await startReceiver(() => 500)).url });
  await app.docsfra.startWorker();
  await app.drained();
  await expect.poll(() => app.prisma.alert.count()).toBe(0);
  expect(alerts).toHaveLength(1);

  await app.sql("update docsfra.lanes set exhausted_alert_at = exhausted_alert_at - interval '1 hour'");
  const [first, second] = await until("the second alert", () => alerts[1] && alerts);
  expect([first.count + second.count, second.job_ids.length]).toEqual([500, 10]);
});

test("one delivery that fails three times beside others that succeed is no failing endpoint", async () => {
  const [app, receiver] = [
    await startApp(),
    await startReceiver(({ path }) => (path === "/bad" ? 500 : 200)),
  ];
  await app.docsfra.startWorker();
  const bad = await app.complete(`${receiver.url}bad`);
  const alerted = async () => (await app.prisma.lane.findFirst()).alerted;
  for (const attempt of [1, 2, 3, 4]) {
    await app.attempted(bad, attempt);
    expect(await alerted()).toBe(attempt === 4);
    if (attempt === 1) await app.settled(await app.complete(receiver.url));
    if (attempt < 4) await app.makeRetriesDue();
  }
});

test("a handler that throws is tried again in order, and delays no webhook; a worker with no handler leaves it to do so", async () => {
  const [app, receiver] = [await startApp(QUICK), await startReceiver(() => 500)];
  const [calls, handled] = [[], []];
  let broken = true;
  await app.docsfra.startWorker();
  await (
    await app.instance({
      onAlert: (alert) =>
        calls.push(alert) && broken ? Promise.reject(new Error("chat is down")) : handled.push(alert),
    })
  ).startWorker();
  await app.settled(await app.complete(receiver.url));
  await until("a second try", () => calls[1]);
  receiver.answer = () => 200;
  expect((await app.settled(await app.complete(receiver.url))).state).toBe("delivered");
  expect(new Set(calls.map(({ id }) => id)).size).toBe(1);

  broken = false;
  await app.sql("update docsfra.alerts set run_at = now()");
  await expect
    .poll(() => handled.map(({ type }) => type))
    .toEqual(["endpoint.failing", "deliveries.exhausted", "endpoint.recovered"]);
});

test("alerts are signed POSTs to a private URL, whose own failures make no alert and show no token", async () => {
  const chat = await startReceiver(() => (chat.requests.length < 2 ? 500 : 200));
  const app = await startApp({ ...QUICK, webhookAllowNetworks: "127.0.0.0/8" });
  await app.docsfra.updateTenant(app.tenant.id, { name: "<!channel> @everyone" });
  await app.complete((await startReceiver()).url);
  // This worker may call no loopback address for a tenant.
  await (
    await app.instance({
      webhookAllowNetworks: "",
      alertUrl: `${chat.url}T0/opensesame`,
      alertSecret: "ours",
    })
  ).startWorker();
  await chat.request(3);
  await expect.poll(() => app.prisma.alert.count()).toBe(0);

  expect(chat.requests.map(({ payload }) => payload.type)).toEqual([
    "endpoint.failing",
    "endpoint.failing",
    "deliveries.exhausted",
  ]);
  for (const { body, headers, payload } of chat.requests) {
    expect(verifySignature(body, headers["x-signature"], "ours")).toBe(true);
    expect(payload.text).not.toMatch(/<!|@everyone/);
  }
  expect(JSON.stringify(app.logs)).not.toContain("opensesame");
});

test("with no handler, alerts are logged and do not pile up", async () => {
  const app = await startApp(QUICK);
  await app.docsfra.startWorker();
  await app.settled(await app.complete((await startReceiver(() => 500)).url));
  await expect
    .poll(() => app.logs.flatMap(({ alert }) => alert?.type ?? []))
    .toEqual(["endpoint.failing", "deliveries.exhausted"]);
  await expect.poll(() => app.prisma.alert.count()).toBe(0);
});
