// No worker ever runs on these databases, and no test waits after `drain` has returned.
import { expect, onTestFinished, test } from "vitest";
import { createDocsfra } from "../../src/index.js";
import { drain, startReceiver } from "../../src/testing/index.js";
import { verifyWebhook } from "../../src/verify.js";
import { newDatabase, startApp } from "../support/app.js";

async function start(answer = undefined, options = {}) {
  const [app, receiver] = [await startApp(options), await startReceiver({ answer })];
  onTestFinished(receiver.close);
  const { docsfra } = app;
  const deliveries = async () => (await docsfra.listDeliveries()).items;
  const states = async () => (await deliveries()).map(({ state }) => state);
  return { app, docsfra, ...receiver, deliveries, states };
}

test("it delivers and records every due webhook once, however often it is called", async () => {
  const { app, docsfra, url, received } = await start();
  await drain(docsfra);
  const ids = await app.completeMany(120, { callbackUrl: url });
  await drain(docsfra);
  expect(await app.prisma.delivery.count({ where: { state: "delivered" } })).toBe(120);
  await drain(docsfra, { skipDelays: true });
  const verified = received.map(({ body, headers }) =>
    verifyWebhook(body, headers["x-signature"], app.tenant.webhookSecret),
  );
  expect(verified.map(({ id }) => id).sort()).toEqual(ids.sort());
});

test("a retry waits for its time, sendNow makes one, and skipDelays makes the rest", async () => {
  const { app, docsfra, url, received, deliveries, states } = await start(() =>
    received.length < 4 ? 429 : 204,
  );
  await app.complete(url);
  await drain(docsfra);
  await drain(docsfra);
  expect([received.length, await states()]).toEqual([1, ["pending"]]);
  await docsfra.sendNow((await deliveries())[0].id);
  await drain(docsfra);
  expect([received.length, await states()]).toEqual([2, ["pending"]]);
  await drain(docsfra, { skipDelays: true });
  expect(received.map(({ headers }) => headers["x-webhook-attempt"])).toEqual(["1", "2", "3", "4"]);
  expect(await states()).toEqual(["delivered"]);
});

test("skipDelays exhausts a webhook, and each alert has been handed over", async () => {
  const alerts = [];
  const onAlert = ({ type, job_ids }) => alerts.push([type, ...job_ids]);
  const { app, docsfra, url, received, states } = await start(() => (received.length > 5 ? 200 : 500), {
    onAlert,
  });
  const id = await app.complete(url);
  await drain(docsfra, { skipDelays: true });
  expect([received.length, await states()]).toEqual([5, ["exhausted"]]);
  await docsfra.replay(id);
  await drain(docsfra);
  expect(alerts).toEqual(
    ["endpoint.failing", "deliveries.exhausted", "endpoint.recovered"].map((type) => [type, id]),
  );
});

test("a job past its deadline fails, and skipDelays leaves a later deadline alone", async () => {
  const { app, docsfra, url, received } = await start();
  const late = await app.newJob({ callbackUrl: url, deadline: new Date(Date.now() - 1000) });
  await app.newJob({ callbackUrl: url, deadline: new Date(Date.now() + 3_600_000) });
  await drain(docsfra, { skipDelays: true });
  expect(received).toMatchObject([{ payload: { id: late, error: { code: "deadline_exceeded" } } }]);
});

test("a paused tenant's webhook waits", async () => {
  const { app, docsfra, url, received, states } = await start();
  await docsfra.updateTenant(app.tenant.id, { paused: true });
  await app.complete(url);
  await drain(docsfra, { skipDelays: true });
  expect(received).toEqual([]);
  await docsfra.updateTenant(app.tenant.id, { paused: false });
  await drain(docsfra);
  expect(await states()).toEqual(["delivered"]);
});

test("a postponed webhook makes it throw after the others are sent, and goes at the next call", async () => {
  let link = "no URL";
  const resultLinks = () => ({ markdownUrl: link, jsonUrl: link });
  const { app, docsfra, url, received, states } = await start(200, { resultLinks });
  const id = await app.newJob({ callbackUrl: url });
  await app.transact((tx) => docsfra.completeJob(tx, id, { pageCount: 1 }));
  await app.complete(url);
  await expect(drain(docsfra, { skipDelays: true })).rejects.toThrow(
    /1 webhook was postponed.*resultLinks failed/,
  );
  expect(received).toHaveLength(1);
  link = "https://files.example/1";
  await drain(docsfra);
  expect(await states()).toEqual(["delivered", "delivered"]);
});

test("a call does not return while another is still sending its webhook", async () => {
  let second: Promise<string[]> | undefined;
  const { app, docsfra, url, states } = await start(async () => {
    second = drain(docsfra).then(states);
    // Time for the second call to return, if it is going to.
    await Promise.race([second, new Promise((resolve) => setTimeout(resolve, 1000))]);
  });
  await app.complete(url);
  await drain(docsfra);
  expect(await second).toEqual(["delivered"]);
});

test("it names a database that is not migrated", async () => {
  const { app } = await start();
  const docsfra = await app.instance({ databaseUrl: (await newDatabase("template0")).url });
  await expect(drain(docsfra)).rejects.toMatchObject({ code: "not_migrated" });
});

test("nothing is left that would keep a test's process alive", async () => {
  const { app, url, received, close } = await start(500);
  await app.complete(url);
  await app.docsfra.close();
  const alive = () => process.getActiveResourcesInfo().filter((name) => /TCP|Timeout/.test(name)).length;
  const before = alive();
  const docsfra = await createDocsfra({ ...app.settings, logLevel: "silent" });
  await drain(docsfra, { skipDelays: true });
  await Promise.all([docsfra.close(), close()]);
  expect(received).toHaveLength(5);
  // A closed socket is let go a little later. A connection that was left in a pool would stay for 10 s.
  for (let turns = 0; turns < 500 && alive() > before; turns++)
    await new Promise((done) => setTimeout(done, 10));
  expect(alive()).toBeLessThanOrEqual(before);
});
