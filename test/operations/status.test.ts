import { expect, onTestFinished, test } from "vitest";
import { reservePort } from "../../scripts/harness/ports.js";
import { asEnvironment, startNode } from "../../scripts/harness/processes.js";
import { startApp, UNKNOWN_ID, until } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";

const reset = (_request, response) => void response.socket.destroy();

/** `send` makes one attempt for each [tenant, subdomain] that it is given, all to one receiver. */
async function startTenants() {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const tenants = [];
  for (let n = 0; n < 6; n++) tenants.push((await app.docsfra.createTenant({ name: `tenant ${n}` })).id);
  await app.docsfra.startWorker();
  async function send(pairs) {
    const ids = [];
    for (const [n, name] of pairs)
      ids.push(await app.complete(`http://${name}.localhost:${receiver.port}/`, { tenantId: tenants[n] }));
    for (const id of ids) await app.attempted(id);
    return ids;
  }
  return { docsfra: app.docsfra, receiver, send };
}

test("one tenant's many origins, and one origin of many tenants, do not point to our network", async () => {
  const { docsfra, receiver, send } = await startTenants();
  const pairs = [0, 1, 2, 3, 4, 5].flatMap((n) => [
    [0, `shop${n}`],
    [n, "a-platform"],
  ]);
  await send(pairs);
  receiver.answer = reset;
  const [id] = await send(pairs);
  expect((await docsfra.status()).problems).toEqual([]);
  expect((await docsfra.explain(id)).nextStep).toContain("Have the tenant");
});

test("when many tenants' healthy origins stop answering at once, attempts count, and status and explain point to our network", async () => {
  const { docsfra, receiver, send } = await startTenants();
  const sendTo = (count, prefix = "healthy") =>
    send(Array.from({ length: count }, (_, n) => [n, prefix + n]));
  await sendTo(6);
  for (const [answer, count, prefix] of [
    [reset, 6, "never"],
    [() => 500, 6],
    [reset, 4],
  ]) {
    receiver.answer = answer;
    await sendTo(count, prefix);
    expect((await docsfra.status()).problems).toEqual([]);
  }

  const [id] = await sendTo(6);
  expect(await docsfra.status()).toMatchObject({
    stalled: true,
    problems: [expect.stringMatching(/6 tenants.*our own network/)],
  });
  expect(await docsfra.explain(id)).toMatchObject({
    verdict: "retrying",
    nextStep: expect.stringContaining("our own network"),
  });

  receiver.answer = () => 200;
  await sendTo(1, "other");
  expect((await docsfra.status()).stalled).toBe(false);
  expect((await docsfra.explain(id)).nextStep).toContain("Have the tenant");
});

test("a proxy that is down is our fault: no attempt is spent, and the log, explain and status say so", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const id = await app.complete(receiver.url);
  const proxied = await app.instance({
    webhookProxyUrl: `http://user:hunter2@127.0.0.1:${await reservePort()}`,
  });
  await expect(proxied.runDueWork()).rejects.toThrow("postponed");
  const said = [
    app.logs.at(-1).cause,
    (await proxied.explain(id)).summary,
    ...(await proxied.status()).problems,
  ];
  expect(said).toEqual(Array(3).fill(expect.stringMatching(/proxy/i)));
  expect(said.join()).not.toContain("hunter2");
  await expect(proxied.sendTest(app.tenant.id, { url: receiver.url })).rejects.toMatchObject({
    code: "unavailable",
  });

  await app.makeRetriesDue();
  await app.docsfra.runDueWork();
  expect([(await app.delivery(id)).attemptCount, (await proxied.status()).stalled]).toEqual([1, false]);
});

test("a host whose loop is blocked, with short gaps, delivers each webhook once, and its log names the blocks", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const host = `import { createDocsfra } from "docsfra";
    await (await createDocsfra()).startWorker();
    const block = () => setTimeout(block, 50, Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1200));
    block();`;
  await app.completeMany(20, { callbackUrl: receiver.url });
  const { child, kill } = startNode(["--input-type=module", "--eval", host], asEnvironment(app.settings), {
    stdio: "pipe",
  });
  onTestFinished(kill);
  let log = "";
  child.stdout.on("data", (text) => {
    log += text;
  });
  await until("the webhooks", async () => (await app.prisma.attempt.count()) === 20, 80_000);
  expect([receiver.requests.length, await app.prisma.attempt.count({ where: { error: null } })]).toEqual([
    20, 20,
  ]);
  await expect.poll(() => log).toContain("the event loop was blocked");
  await expect
    .poll(async () => (await app.docsfra.status()).notices)
    .toEqual([expect.stringContaining("event loop was blocked")]);
});

test("status fails, naming the loop, when workers that are blocked finish nothing", async () => {
  const app = await startApp();
  await app.complete("https://h.example/");
  await app.sql("update docsfra.deliveries set run_at = now() - interval '20 s'");
  await app.sql(
    `insert into docsfra.heartbeats (id, role, version, seen_at, worked_at, blocked_at, blocked_ms)
     values ($1, 'webhooks', 3, now() - interval '12 s', now() - interval '20 s', now() - interval '12 s', 10300)`,
    [UNKNOWN_ID],
  );
  expect((await app.docsfra.status()).problems).toEqual([
    expect.stringMatching(/event loop is blocked, for up to 10300 ms/),
  ]);

  // A tenant with the lowest rate and a slow endpoint leaves such a gap too, and one short block explains none.
  await app.sql("update docsfra.heartbeats set seen_at = now(), blocked_ms = 950");
  expect((await app.docsfra.status()).problems).toEqual([]);
});

test("a paused tenant's backlog hides no stall, and resuming it makes none", async () => {
  const app = await startApp();
  await app.docsfra.updateTenant(app.tenant.id, { paused: true });
  await app.complete("https://h.example/");
  await app.sql(`insert into docsfra.deliveries (id, event_id, subject_id, tenant_id, number, url, origin, lane, state, phase, run_at, queued_xact)
    select gen_random_uuid(), event_id, subject_id, tenant_id, n, url, origin, lane, state, phase, run_at, 1 from docsfra.deliveries, generate_series(2, 10100) n`);
  const other = await app.complete("https://h.example/", {
    tenantId: (await app.docsfra.createTenant({ name: "other" })).id,
  });
  await app.sql("update docsfra.deliveries set run_at = now() - interval '1 hour'");
  expect((await app.docsfra.status()).problems).toEqual([expect.stringContaining("no webhooks worker runs")]);

  await app.docsfra.cancelDelivery((await app.delivery(other)).id);
  await app.sql(
    "insert into docsfra.heartbeats (id, role, version, seen_at, worked_at) values ($1, 'webhooks', 3, now() + interval '1 hour', now() - interval '1 hour')",
    [UNKNOWN_ID],
  );
  await app.docsfra.updateTenant(app.tenant.id, { paused: false });
  expect((await app.docsfra.status()).problems).toEqual([]);
});

test("past 10,000 waiting, status reads no further and gives the scheduler's count", async () => {
  const app = await startApp();
  await app.docsfra.updateTenant(app.tenant.id, { maxPerSecond: 0.1 });
  await app.complete((await startReceiver()).url);
  await app.sql(`insert into docsfra.deliveries (id, event_id, subject_id, tenant_id, number, url, origin, lane, state, phase, run_at)
    select gen_random_uuid(), event_id, subject_id, tenant_id, n, url, origin, lane, state, phase, run_at from docsfra.deliveries, generate_series(2, 12000) n`);
  expect(await app.docsfra.status()).toMatchObject({ approximate: true, waiting: 10_001 });
  await app.docsfra.startWorker();
  await expect.poll(async () => (await app.docsfra.status()).waiting).toBeGreaterThan(11_990);
});

test("a tenant's text in a fault's message cannot reverse the sentences of status and explain", async () => {
  const app = await startApp();
  const id = await app.complete("https://h.example/");
  await app.sql("update docsfra.deliveries set fault = $1", ["no link for \u202Efdp.exe"]);
  const said = [(await app.docsfra.explain(id)).summary, ...(await app.docsfra.status()).problems];
  expect(said).toEqual(Array(2).fill(expect.stringContaining("no link for \\u202efdp.exe")));
});

test.each([
  [302, true],
  [303, true],
  [301, false],
  [307, false],
])(
  "a %i fails the delivery, and explain says that the handler may have run: %s",
  async (status, mayHaveRun) => {
    const app = await startApp({ webhookRetryDelaysS: "600" });
    const id = await app.complete((await startReceiver(() => status)).url);
    await app.docsfra.startWorker();
    for (const [verdict, step] of [
      ["retrying", "docsfra deliveries cancel"],
      ["exhausted", "Only if the handler has not run"],
    ]) {
      if (verdict === "exhausted") await app.makeRetriesDue();
      await app.attempted(id, verdict === "retrying" ? 1 : 2);
      const explanation = await app.docsfra.explain(id);
      expect(explanation.verdict).toBe(verdict);
      for (const words of ["may have run", step])
        expect(explanation.nextStep.includes(words)).toBe(mayHaveRun);
    }
  },
);

test("a due webhook that nothing explains fails status while others flow, and explain says so", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  // This endpoint's webhook comes first among its tenant's, and must not hide the other.
  const paused = { tenantId: app.tenant.id, url: receiver.url, events: ["*"], paused: true };
  await app.transact((tx) => app.docsfra.upsertEndpoint(tx, paused));
  const stuck = await app.complete((await startReceiver()).url);
  const arrival = (job) =>
    expect.poll(async () => (await app.docsfra.explain(job)).verdict).toBe("delivered");
  await app.sql("update docsfra.deliveries set run_at = now() - interval '3 minutes'");
  await app.transact(async (tx) => {
    await tx.$queryRaw`select 1 from docsfra.deliveries for update`;
    await app.docsfra.startWorker();
    await arrival(await app.complete(receiver.url));
    const { id } = await app.prisma.delivery.findFirst({ where: { jobId: stuck, endpointId: null } });
    expect((await app.docsfra.status()).problems).toEqual([
      expect.stringMatching(`no pause, backoff or limit.*explain ${id}`),
    ]);
    expect(await app.docsfra.explain(id)).toMatchObject({
      verdict: "overdue",
      nextStep: expect.stringContaining("locked"),
    });
  });
  await arrival(stuck);
  expect((await app.docsfra.status()).stalled).toBe(false);
});

test.each([
  ["its rate", { maxPerSecond: 0.1 }, () => 200],
  ["a receiver that refuses", {}, () => 429],
  ["a receiver that hangs", {}, () => {}],
])("a tenant's old backlog that waits for %s does not fail status", async (_, changes, answer) => {
  const [app, receiver] = [await startApp({ webhookMaxPerTenant: 4 }), await startReceiver(answer)];
  await app.docsfra.updateTenant(app.tenant.id, changes);
  for (const name of ["b", "a", "c"])
    await app.completeMany(20, { callbackUrl: `http://${name}.localhost:${receiver.port}/` });
  await app.sql(`update docsfra.deliveries set run_at = run_at - interval '1 hour';
    update docsfra.throttles set changed_at = now() - interval '1 hour'`);
  await app.docsfra.startWorker();
  await receiver.request();
  for (let n = 0; n < 5; n++) expect((await app.docsfra.status()).problems).toEqual([]);
  receiver.answer = () => 200;
  for (const { response } of receiver.requests) response.end();
});
