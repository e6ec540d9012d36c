import dns from "node:dns";
import { createServer } from "node:http";
import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { reservePort } from "../../scripts/harness/ports.js";
import { asEnvironment, startNode } from "../../scripts/harness/processes.js";
import { drain } from "../../src/testing/index.js";
import { verifySignature } from "../../src/verify.js";
import { startApp, until } from "../support/app.js";
import { listen, startReceiver } from "../support/receiver.js";
import { startDns } from "../transport/peers.js";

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
  // The dead worker had taken the alert for 22 s.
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

test("120 exhaustions make one alert, and the next comes an hour later with the count since", async () => {
  const alerts = [];
  const app = await startApp({ webhookRetryDelaysS: "0.02", onAlert: (alert) => alerts.push(alert) });
  await app.completeMany(120, { callbackUrl: (await startReceiver(() => 500)).url });
  await app.docsfra.startWorker();
  await app.drained();
  await expect.poll(() => app.prisma.alert.count()).toBe(0);
  expect(alerts).toHaveLength(1);

  await app.sql("update docsfra.lanes set exhausted_alert_at = exhausted_alert_at - interval '1 hour'");
  const [first, second] = await until("the second alert", () => alerts[1] && alerts);
  expect([first.count + second.count, second.job_ids.length]).toEqual([120, 10]);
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

/** Exhausts one webhook to each of these subdomains of the receiver, and hands over the alerts. */
async function sendTo(app, receiver, names, fields = {}) {
  for (const name of names) await app.complete(`http://${name}.localhost:${receiver.port}/`, fields);
  await drain(app.docsfra, { skipDelays: true });
}

test("a tenant with 40 origins that fail gets few alerts, which count every origin and every webhook", async () => {
  const alerts = [];
  const app = await startApp({ webhookRetryDelaysS: "1,1", onAlert: (alert) => alerts.push(alert) });
  const receiver = await startReceiver(() => 500);
  const shops = Array.from({ length: 40 }, (_, n) => `shop${n}`);
  const ofType = (wanted) => alerts.filter(({ type }) => type === wanted);
  await sendTo(app, receiver, shops.slice(0, 30));
  await sendTo(app, receiver, shops.slice(30));
  expect([ofType("endpoint.failing").length, ofType("deliveries.exhausted").length]).toEqual([5, 3]);
  expect(ofType("endpoint.failing")[0]).toMatchObject({
    other_origins: 29,
    text: expect.stringContaining("29 other origins"),
  });

  await app.sql("update docsfra.lanes set exhausted_alert_at = exhausted_alert_at - interval '1 hour'");
  await app.sql("update docsfra.alert_windows set ends_at = ends_at - interval '1 hour'");
  await drain(app.docsfra);
  const exhausted = ofType("deliveries.exhausted");
  expect(exhausted).toHaveLength(6);
  expect(exhausted.reduce((sum, { count }) => sum + count, 0)).toBe(40);
  expect(exhausted.reduce((sum, { other_origins = 0 }) => sum + 1 + other_origins, 0)).toBe(40);

  receiver.answer = () => 200;
  await sendTo(app, receiver, shops);
  const origins = (type) =>
    ofType(type)
      .map(({ origin }) => origin)
      .sort();
  expect(origins("endpoint.recovered")).toEqual(origins("endpoint.failing"));

  alerts.length = 0;
  receiver.answer = () => 500;
  await sendTo(app, receiver, ["shop0"], {
    tenantId: (await app.docsfra.createTenant({ name: "other" })).id,
  });
  expect(alerts.map(({ type }) => type)).toEqual(["endpoint.failing", "deliveries.exhausted"]);
});

test("an origin that fails and recovers again and again makes five pairs of alerts in six hours", async () => {
  const types = [];
  const app = await startApp({ webhookRetryDelaysS: "1,1,1", onAlert: ({ type }) => types.push(type) });
  const receiver = await startReceiver(() => (receiver.requests.length % 4 === 0 ? 200 : 500));
  for (let n = 0; n < 7; n++) await sendTo(app, receiver, ["flaky"]);
  expect(types).toEqual(Array(5).fill(["endpoint.failing", "endpoint.recovered"]).flat());

  await app.sql("update docsfra.alert_windows set ends_at = ends_at - interval '6 hours'");
  await sendTo(app, receiver, ["flaky"]);
  expect(types).toHaveLength(12);
});

/** An app whose one webhook has made `endpoint.failing` and `deliveries.exhausted`, which nobody has taken yet. */
async function startAlerted() {
  const app = await startApp({ ...QUICK, onAlert: () => Promise.reject(new Error("not yet")) });
  await sendTo(app, await startReceiver(() => 500), ["down"]);
  async function handOver(options) {
    await app.sql("update docsfra.alerts set run_at = now()");
    await drain(await app.instance({ onAlert: undefined, ...options }));
  }
  return { app, handOver };
}

test("an alert reaches a short name that only the system's resolver knows, also beside a proxy", async () => {
  const [{ handOver }, chat] = [await startAlerted(), await startReceiver()];
  // The tenants' resolver finds nothing, and asks nobody outside.
  await startDns(() => []);
  const { lookup } = dns;
  const spy = vi
    .spyOn(dns, "lookup")
    .mockImplementation((name, ...rest) => lookup(name === "chat" ? "127.0.0.1" : name, ...rest));
  onTestFinished(() => spy.mockRestore());
  const proxy = await listen(createServer());
  await handOver({ alertUrl: `http://chat:${chat.port}/`, webhookProxyUrl: proxy.url });
  expect([chat.requests.length, proxy.sockets.size]).toEqual([2, 0]);
});

test("an alert arrives where the proxy is the only way out", async () => {
  const [{ handOver }, chat] = [await startAlerted(), await startReceiver()];
  const proxy = await listen(
    createServer().on("connect", (_request, client) => {
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      client.pipe(connect(chat.port, "127.0.0.1").on("error", () => {})).pipe(client);
    }),
  );
  await handOver({ alertUrl: `http://127.0.0.1:${await reservePort()}/`, webhookProxyUrl: proxy.url });
  expect(chat.requests.map(({ payload }) => payload.type)).toEqual([
    "endpoint.failing",
    "deliveries.exhausted",
  ]);
});

test("the body suits Discord and Slack, and a tenant's name can neither reverse it nor make it too long", async () => {
  const [{ app, handOver }, chat] = [await startAlerted(), await startReceiver()];
  await app.docsfra.updateTenant(app.tenant.id, { name: `acme${"\u202E".repeat(251)}` });
  await app.sql("update docsfra.alerts set origin = 'https://' || repeat('a', 1900)");
  await handOver({ alertUrl: chat.url });
  const { text, content, allowed_mentions } = chat.requests[0].payload;
  expect(text).toContain("acme\\u202e");
  expect(text).not.toContain("\u202E");
  expect(text.length).toBeLessThanOrEqual(2000);
  expect([content, allowed_mentions]).toEqual([text, { parse: [] }]);
});

test("a channel that fails shows in status with its answer and no token, and the other gets each alert once", async () => {
  const { app, handOver } = await startAlerted();
  const chat = await startReceiver(
    ({ path }, response) => void response.writeHead(404).end(`Cannot POST\n${path}`),
  );
  const types = [];
  const options = { alertUrl: `${chat.url}opensesame?key=hunter2`, onAlert: ({ type }) => types.push(type) };
  const said = "2 alerts wait, since DOCSFRA_ALERT_URL failed: it answered 404 Cannot POST /***?key=***";
  await app.sql("update docsfra.alerts set tries = 0");
  await handOver(options);
  expect(await app.docsfra.status()).toMatchObject({
    stalled: false,
    notices: expect.arrayContaining([said]),
  });
  for (let n = 0; n < 3; n++) await handOver(options);
  expect(await app.docsfra.status()).toMatchObject({ stalled: true, problems: [said] });
  expect(types).toEqual(["endpoint.failing", "deliveries.exhausted"]);
  expect(JSON.stringify(app.logs)).not.toMatch(/opensesame|hunter2/);

  chat.answer = () => 204;
  await handOver(options);
  expect(chat.requests.slice(-2).map(({ payload }) => payload.type)).toEqual(types);
  expect([types.length, (await app.docsfra.status()).stalled]).toEqual([2, false]);
});

test("an onAlert that throws shows in status, without the path of a URL in its error", async () => {
  const { app, handOver } = await startAlerted();
  await handOver({ onAlert: () => Promise.reject(new Error("403 from https://chat.example/T0/opensesame")) });
  const { problems, notices } = await app.docsfra.status();
  expect([...problems, ...notices]).toContain(
    "2 alerts wait, since onAlert failed: 403 from https://chat.example/***",
  );
});
