// Each mechanism that makes a webhook prompt, with the safety nets that would hide its loss switched off.
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { attemptMaker } from "../../src/deliveries/attempt.js";
import { COMPLETION, startApp } from "../support/app.js";
import { hang, startReceiver } from "../support/receiver.js";
import { bareOutbox } from "./support.js";

async function startQuiet(options = {}, answer = undefined, intervals = {}) {
  const [app, receiver] = [await startApp(options), await startReceiver(answer)];
  const outbox = await bareOutbox(app);
  // Only the sweep at the start can find this one, so that is over once it has come.
  await app.complete(`${receiver.url}first`);
  await outbox.startWithoutNets(intervals);
  await receiver.request();
  return { app, receiver };
}

async function connect(app) {
  const client = new pg.Client(app.url);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

test("a commit wakes the scheduler, and its job wakes a worker", async () => {
  const { app, receiver } = await startQuiet({}, undefined, { pollMs: 3_600_000 });
  // Each comes just after one of the looks that follow a wake, so that none of those can find them all.
  for (let n = 0; n < 8; n++)
    expect((await app.settled(await app.complete(receiver.url))).state).toBe("delivered");
});

test("the retry job releases a retry", async () => {
  const { app, receiver } = await startQuiet({ webhookRetryDelaysS: "0.5,0.5" }, ({ path }) =>
    path === "/" ? 500 : 200,
  );
  expect(await app.settled(await app.complete(receiver.url))).toMatchObject({
    state: "exhausted",
    attemptCount: 3,
  });
});

test("a transaction that commits long after later ones is found, behind the lane's cursor", async () => {
  const { app, receiver } = await startQuiet();
  const late = await app.newJob({ callbackUrl: receiver.url });
  await app.transact(async (tx) => {
    await app.docsfra.completeJob(tx, late, COMPLETION);
    for (const id of await app.completeMany(3, { callbackUrl: receiver.url })) await app.settled(id);
  });
  expect((await app.settled(late)).state).toBe("delivered");
});

test("a commit beside another that notifies stays silent, and is found by the look that follows the wake", async () => {
  const { app, receiver } = await startQuiet();
  const [other, listener] = [await connect(app), await connect(app)];
  const heard = [];
  await listener.on("notification", ({ payload }) => heard.push(payload)).query("listen docsfra_webhooks");

  await other.query("select pg_advisory_lock(hashtext('docsfra wake'), hashtext('docsfra_webhooks'))");
  await other.query("notify docsfra_webhooks, 'the other'");
  await sleep(100);
  expect((await app.settled(await app.complete(receiver.url))).state).toBe("delivered");
  expect(heard).toEqual(["the other"]);
});

test("a run of commits notifies at most once in 8 ms, and every one of them is found", async () => {
  const { app, receiver } = await startQuiet();
  const ids = await Promise.all(Array.from({ length: 100 }, () => app.newJob({ callbackUrl: receiver.url })));
  const client = await connect(app);
  let heard = 0;
  await client.on("notification", () => heard++).query("listen docsfra_webhooks");

  const start = performance.now();
  await client.query(`do $$ declare job uuid; begin
    for job in select id from docsfra.jobs where finished_at is null loop
      perform docsfra.finish_job(jsonb_build_object('id', job, 'deliveryId', gen_random_uuid(), 'status', 'failed',
        'code', 'x', 'message', '', 'partial', false, 'resultStored', false), null, null);
      commit;
    end loop; end $$`);
  expect(heard).toBeLessThanOrEqual((performance.now() - start) / 8 + 2);
  for (const id of ids) expect((await app.settled(id)).state).toBe("delivered");
});

test("a role that was granted only the tables can end a job", async () => {
  const app = await startApp();
  const id = await app.newJob({ callbackUrl: "https://h.example/" });
  const role = `host_${new URL(app.url).pathname.slice(1)}`;
  await app.sql(`create role ${role}; grant usage on schema docsfra to ${role};
    grant all on all tables in schema docsfra to ${role}`);
  await app.transact(async (tx) => {
    await tx.$executeRawUnsafe(`set local role ${role}`);
    await app.docsfra.completeJob(tx, id, COMPLETION);
  });
  await app.sql(`drop owned by ${role}; drop role ${role}`);
  expect((await app.delivery(id)).state).toBe("pending");
});

test("a lease that could end before its request does is renewed first, and one that is lost sends nothing", async () => {
  const [app, receiver] = [await startApp(), await startReceiver(hang)];
  const outbox = await bareOutbox(app);
  const [kept, lost] = await app.completeMany(2, { callbackUrl: receiver.url });
  const { held } = await outbox.leaseAll({ ms: 1000 });
  await app.docsfra.cancelDelivery((await app.delivery(lost)).id);
  const attempt = attemptMaker({ ...outbox, stopping: new AbortController().signal });
  const attempts = Promise.all(held.map((one) => attempt({ ...one, body: "{}" })));

  const { response } = await receiver.request();
  expect((await app.delivery(kept)).leaseUntil - Date.now()).toBeGreaterThan(10_000);
  response.end();
  await attempts;
  expect([receiver.requests.length, (await app.delivery(kept)).state]).toEqual([1, "delivered"]);
});
