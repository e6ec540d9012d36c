import { once } from "node:events";
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { Logger, run } from "graphile-worker";
import { expect, onTestFinished, test } from "vitest";
import { claim } from "../../src/deliveries/claim.js";
import { record } from "../../src/deliveries/record.js";
import { putBack, releaseDue } from "../../src/deliveries/release.js";
import { decide } from "../../src/deliveries/retry-policy.js";
import { storeBodies } from "../../src/deliveries/store-bodies.js";
import { startApp, UNKNOWN_ID, until } from "../support/app.js";
import { startServe } from "../support/cli.js";
import { freeze } from "../support/freeze.js";
import { hang, startReceiver } from "../support/receiver.js";
import { bareOutbox } from "./support.js";

test("what a killed worker held is sent again without waiting for its lease, with the same body and no attempt spent", async () => {
  const [app, receiver] = [await startApp({ webhookTimeoutMs: 300_000 }), await startReceiver(hang)];
  const doomed = await startServe(app.settings);
  const id = await app.complete(receiver.url);
  const first = await receiver.request();
  await app.docsfra.startWorker();
  receiver.answer = () => 200;
  await doomed.kill();

  const second = await receiver.request(2);
  expect([second.body, second.headers["x-webhook-attempt"]]).toEqual([first.body, "1"]);
  expect(await app.settled(id)).toMatchObject({ state: "delivered", attemptCount: 1 });
});

test("a frozen scheduler is replaced, and keeps the requests that it holds, which count toward the limit", async () => {
  const app = await startApp({ webhookTimeoutMs: 300_000, webhookMaxPerOrigin: 2 });
  const [slow, healthy] = [await startReceiver(hang), await startReceiver()];
  const frozen = await startServe(app.settings);
  await app.completeMany(5, { callbackUrl: slow.url });
  await slow.request(2);
  freeze(frozen.child);
  await app.docsfra.startWorker();
  await app.settled(await app.complete(healthy.url));
  // Longer than it takes to give up on a worker that is gone.
  await sleep(3000);
  expect(slow.requests).toHaveLength(2);

  slow.answer = () => 200;
  for (const { response } of slow.requests) response.end();
  frozen.child.kill("SIGCONT");
  await app.drained();
  expect(slow.requests).toHaveLength(5);
});

test("a frozen worker that wakes cannot overwrite a newer result", async () => {
  const [app, receiver] = [await startApp({ webhookTimeoutMs: 60_000 }), await startReceiver(hang)];
  const frozen = await startServe(app.settings);
  const id = await app.complete(receiver.url);
  const stale = await receiver.request();
  freeze(frozen.child);
  receiver.answer = () => 200;
  await app.expireLeases();
  await app.docsfra.startWorker();
  const newer = await app.settled(id);

  stale.response.writeHead(500).end();
  frozen.child.kill("SIGCONT");
  await frozen.printed(/"next":"superseded"/);
  expect(await app.delivery(id)).toEqual(newer);
});

test("a worker frozen past a request's deadline reads the answer that waits for it", async () => {
  const [app, receiver] = [await startApp({ webhookTimeoutMs: 5000 }), await startReceiver(hang)];
  const frozen = await startServe(app.settings);
  const id = await app.complete(receiver.url);
  const { response } = await receiver.request();
  freeze(frozen.child);
  response.end();
  await sleep(6500);
  frozen.child.kill("SIGCONT");
  expect(await app.settled(id)).toMatchObject({ state: "delivered", attemptCount: 1, fault: null });
  expect(receiver.requests).toHaveLength(1);
});

test("deleting every graphile job loses neither a leased delivery nor a retry", async () => {
  const [app, receiver] = [await startApp({ webhookRetryDelaysS: "600" }), await startReceiver(() => 500)];
  const outbox = await bareOutbox(app);
  const id = await app.complete(receiver.url);
  const deleteJobs = () => app.sql("delete from docsfra_queue._private_jobs returning id");
  const queued = await outbox.leaseAll({ inQueue: true });
  expect(await deleteJobs()).toHaveLength(1);
  await app.docsfra.startWorker();
  await app.attempted(id);
  // A worker that had fetched the job before, and comes to it only now.
  expect(
    await claim(outbox.query, outbox.sources, { id: UNKNOWN_ID, environment: "localhost" }, queued),
  ).toEqual([]);

  expect((await deleteJobs()).length).toBeGreaterThan(0);
  receiver.answer = () => 200;
  await app.sql("update docsfra.deliveries set run_at = now()");
  expect(await app.settled(id)).toMatchObject({ state: "delivered", attemptCount: 2 });
});

test("a job that a dead worker had fetched is sent by another, and its queue row is removed", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const id = await app.complete(receiver.url);
  await (await bareOutbox(app)).leaseAll({ inQueue: true });
  await app.sql(
    "update docsfra_queue._private_jobs set attempts = 1, locked_by = 'dead', locked_at = now() - interval '20 seconds'",
  );
  await app.expireLeases();
  await app.docsfra.startWorker();
  expect(await app.settled(id)).toMatchObject({ state: "delivered", attemptCount: 1 });
  await expect
    .poll(() => app.sql("select id from docsfra_queue.jobs where task_identifier = 'send'"))
    .toEqual([]);
});

test("a retry comes by itself, and never early", async () => {
  const [app, receiver] = [
    await startApp({ webhookRetryDelaysS: "0.3,0.6" }),
    await startReceiver(() => 503),
  ];
  await app.docsfra.startWorker();
  const { attempts, state } = await app.settled(await app.complete(receiver.url));
  expect([state, attempts.length]).toEqual(["exhausted", 3]);
  expect(attempts[1].startedAt - attempts[0].startedAt).toBeGreaterThanOrEqual(300);
  expect(attempts[2].startedAt - attempts[1].startedAt).toBeGreaterThanOrEqual(600);
  const lines = () => app.logs.filter(({ message }) => message === "webhook attempt");
  await expect
    .poll(() => lines().map((line) => [line.next, line.retry_in_s]))
    .toEqual([
      ["retry", 0.3],
      ["retry", 0.6],
      ["exhausted", undefined],
    ]);
  expect(lines()[0]).toMatchObject({
    tenant: app.tenant.id,
    origin: receiver.url.slice(0, -1),
    outcome: "http_status",
    job: expect.any(String),
  });
});

test("a secret that no key opens is reported, costs no attempt and stops no other delivery", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const lostKey = "a key that the worker does not have at first";
  const stranded = await (await app.instance({ secretKey: [lostKey, app.settings.secretKey] })).createTenant({
    name: "stranded",
  });
  const [bad, good] = [
    await app.complete(receiver.url, { tenantId: stranded.id }),
    await app.complete(receiver.url),
  ];
  const worker = await app.instance();
  await worker.startWorker();
  expect((await app.settled(good)).state).toBe("delivered");
  expect(await app.delivery(bad, ({ fault }) => fault)).toMatchObject({ state: "pending", attemptCount: 0 });
  expect(app.logs).toContainEqual(
    expect.objectContaining({
      level: "error",
      job: bad,
      cause: expect.stringContaining("DOCSFRA_SECRET_KEY"),
    }),
  );

  await worker.close();
  await (await app.instance({ secretKey: [app.settings.secretKey, lostKey] })).startWorker();
  await app.makeRetriesDue();
  expect(await app.settled(bad)).toMatchObject({ state: "delivered", attemptCount: 1, fault: null });
});

test.each(["SIGTERM", "close()"])(
  "%s finishes what is in flight, leaves the rest in line, and causes no duplicate",
  async (how) => {
    const [app, receiver] = [await startApp({ webhookMaxPerOrigin: 3 }), await startReceiver(hang)];
    await app.completeMany(10, { callbackUrl: receiver.url });
    const worker = how === "SIGTERM" ? await startServe(app.settings) : await app.instance();
    await worker.startWorker?.();
    await receiver.request(3);

    const stopped =
      how === "SIGTERM" ? worker.child.kill(how) && worker.exited : worker.close().then(() => 0);
    await until("the worker to sign off", async () => (await app.prisma.heartbeat.count()) === 0);
    receiver.answer = () => 200;
    for (const { response } of receiver.requests) response.end();
    expect(await stopped).toBe(0);
    expect(
      await app.sql("select phase, count(*)::int from docsfra.deliveries group by 1 order by 1"),
    ).toEqual([
      { phase: "waiting", count: 7 },
      { phase: null, count: 3 },
    ]);

    await app.docsfra.startWorker();
    await app.drained();
    expect(receiver.requests).toHaveLength(10);
  },
);

test("close() leaves no statement behind, not even a sweep that waits for a lock", async () => {
  const app = await startApp();
  const worker = await app.instance();
  await worker.startWorker();
  await until("the scheduler", () => app.logs.some(({ message }) => message === "scheduling"));
  const surveys = () =>
    app.sql(
      `select from pg_stat_activity
       where datname = current_database() and query like '%set (counted_waiting%' and wait_event_type = 'Lock'`,
    );
  await app.transact(async (tx) => {
    await tx.$executeRaw`lock docsfra.scheduler in share mode`;
    await expect.poll(surveys).toHaveLength(1);
    await worker.close();
    await expect.poll(surveys).toEqual([]);
  });
});

test("three workers that start together, and stop one by one under load, send each webhook once", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const workers = [await app.instance(), await app.instance(), await app.instance()];
  const signalHandlers = process.listenerCount("SIGTERM");
  await Promise.all(workers.map((worker) => worker.startWorker()));
  expect(process.listenerCount("SIGTERM")).toBe(signalHandlers);
  const ids = [];
  for (const leaving of [undefined, workers[0], workers[1]]) {
    ids.push(...(await app.completeMany(200, { callbackUrl: receiver.url })));
    await leaving?.close();
  }
  await app.drained();
  expect(receiver.requests.map(({ payload }) => payload.id).sort()).toEqual(ids.sort());
});

test("workers with different timeouts send each webhook once, and postpone none", async () => {
  const [app, receiver] = [await startApp({ webhookTimeoutMs: 10_000 }), await startReceiver()];
  await app.docsfra.startWorker();
  await until("the scheduler", () => app.logs.some(({ message }) => message === "scheduling"));
  const attempts = [];
  const logger = {
    debug() {},
    warn() {},
    error: (fields) => attempts.push(fields),
    info: (fields) => attempts.push(fields),
  };
  await (await app.instance({ webhookTimeoutMs: 60_000, logger })).startWorker();
  let sent = 0;
  await until("the second worker to send", async () => {
    sent += (await app.completeMany(20, { callbackUrl: receiver.url })).length;
    return attempts.some(({ delivery }) => delivery);
  });
  await app.drained();
  expect(attempts.filter(({ cause }) => cause)).toEqual([]);
  expect(receiver.requests).toHaveLength(sent);
});

test("no NOTIFY and no job in the queue ends the process, whatever it holds", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const serve = await startServe(app.settings, "webhooks,processor");
  await serve.printed(/"scheduling"/);
  const payloads = [
    "x",
    '{"v":2}',
    "null",
    "7",
    "[1]",
    '[["a","b","c",{}]]',
    "[null]",
    '{"lease":1,"ids":null}',
  ];
  const channels = ["send_now", "reports", "webhooks", "queue", "processor"].map((name) => `docsfra_${name}`);
  await app.sql(
    "select pg_notify(channel, payload) from unnest($1::text[]) channel, unnest($2::text[]) payload",
    [channels, payloads],
  );
  await app.sql(
    "select docsfra_queue.add_job(task, payload::json, max_attempts => 1) from unnest('{send,retry}'::text[]) task, unnest($1::text[]) payload",
    [payloads.slice(1)],
  );
  expect((await app.settled(await app.complete(receiver.url))).state).toBe("delivered");
  serve.child.kill("SIGTERM");
  expect(await serve.exited).toBe(0);
});

test("installing our queue leaves a host's own graphile-worker running", async () => {
  const app = await startApp();
  const done = [];
  const logger = new Logger(() => () => {});
  const host = await run({
    connectionString: app.url,
    noHandleSignals: true,
    logger,
    taskList: { own: () => void done.push(1) },
  });
  onTestFinished(() => host.stop());
  await new Promise((resolve) => host.events.once("pool:listen:success", resolve));
  await app.docsfra.startWorker();
  await host.addJob("own");
  await expect.poll(() => done).toEqual([1]);
  expect(process.exitCode).toBeUndefined();
});

test("the queue goes on when its 32-bit sequence is used up", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  await app.docsfra.startWorker();
  await app.settled(await app.complete(receiver.url));
  await app.sql("select setval(pg_get_serial_sequence('docsfra_queue._private_tasks', 'id'), 2147483647)");
  receiver.answer = () => 500;
  expect((await app.attempted(await app.complete(receiver.url))).statusCode).toBe(500);
});

test("in any order of answers, crashes and stale writes, attempts count up, the body stays and an end is final", async () => {
  const app = await startApp({ webhookMaxPerOrigin: 100 });
  const { query, leaseAll } = await bareOutbox(app);
  const write = (held, ok) => {
    const outcome = { statusCode: ok ? 200 : 500, error: ok ? null : "http_status", excerpt: null };
    return record(query, [
      {
        ...held,
        url: held.to.url,
        origin: "https://h.example",
        ...outcome,
        startedAt: 0,
        durationMs: 1,
        ...decide(ok, held.attempt, [1e-6, 1e-6]),
      },
    ]);
  };
  const events = fc.array(fc.constantFrom("ok", "fail", "fail", "crash", "put back"), { maxLength: 7 });
  const property = fc.asyncProperty(events, async (plan) => {
    const jobId = await app.complete("https://h.example/");
    const { id } = await app.delivery(jobId);
    const model = { state: "pending", attemptCount: 0 };
    const stale = [];
    for (const [step, event] of plan.entries()) {
      await releaseDue(query);
      const held = (await leaseAll()).held.find((delivery) => delivery.id === id);
      for (const old of stale) await write(old, step % 2 === 0);
      expect(held !== undefined).toBe(model.state === "pending");
      if (!held) continue;
      const { lease } = held;
      expect((await storeBodies(query, [{ id, lease, text: `${step}` }])).get(id).earlier ?? `${step}`).toBe(
        "0",
      );
      if (event === "crash") await putBack(query, [{ id, lease }]);
      else if (event === "put back") await putBack(query, [{ id, lease, fault: "ours", delayS: 0 }]);
      else {
        await write(held, event === "ok");
        model.attemptCount++;
        model.state = event === "ok" ? "delivered" : model.attemptCount === 3 ? "exhausted" : "pending";
      }
      stale.push(held);
    }
    const delivery = await app.delivery(jobId);
    expect(delivery).toMatchObject(model);
    expect(delivery.attempts.map(({ number }) => number)).toEqual([1, 2, 3].slice(0, model.attemptCount));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("retries that fail together share a queue job, which comes after new deliveries", async () => {
  const [app, receiver] = [await startApp({ webhookMaxPerOrigin: 1 }), await startReceiver(() => 500)];
  await app.docsfra.startWorker();
  await app.attempted((await app.completeMany(20, { callbackUrl: receiver.url })).at(-1));
  const slices = await app.sql(
    "select distinct floor(10 * date_part('epoch', run_at)) from docsfra.deliveries",
  );
  const jobs = await app.sql("select priority from docsfra_queue.jobs where task_identifier = 'retry'");
  expect(jobs).toEqual(slices.map(() => ({ priority: 1 })));
});

test("at SIGTERM the workers stop although an upload still holds the API", async () => {
  const app = await startApp({ uploadIdleTimeoutMs: 600_000 });
  const serve = await startServe({ ...app.settings, port: app.port }, "api,webhooks");
  const headers = {
    authorization: `Bearer ${app.tenant.apiKey}`,
    "content-type": "multipart/form-data; boundary=b",
    expect: "100-continue",
  };
  const upload = request(`${app.base}/v1/documents`, { method: "POST", headers });
  await once(upload, "continue");
  serve.child.kill("SIGTERM");
  await expect.poll(() => app.prisma.heartbeat.count()).toBe(0);
  const [response] = await once(
    upload.end('--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nx\r\n--b--'),
    "response",
  );
  expect([response.resume().statusCode, await serve.exited]).toEqual([202, 0]);
});
