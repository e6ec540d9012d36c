import { once } from "node:events";
import { createServer } from "node:http";
import express from "express";
import Fastify from "fastify";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { createHandler } from "../../src/http/handler.js";
import { docsfraRoutes } from "../../src/http/plugin.js";
import { MOUNTS, outcome, startApi } from "../http/mounts.js";
import { COMPLETION, FAILURE, startApp, until } from "../support/app.js";
import { dataOf, EVENTS, numbers, publish } from "./feed-support.js";

/** Watches the statement that asks about all who wait. `waiting(n)` resolves once it has asked about that many. */
function watchTimer() {
  const spy = vi.spyOn(pg.Pool.prototype, "query");
  const statements = () => spy.mock.calls.map(([text, values]) => ({ text, values }));
  const sizeOf = ({ text, values }) => (text.includes("as watched") ? values.flat().length / 3 : 0);
  return {
    spy,
    statements,
    sizeOf,
    waiting(count) {
      spy.mockClear();
      return until(`${count} to wait`, () => statements().map(sizeOf).includes(count));
    },
  };
}

test.each(MOUNTS)(
  "in %s a request waits for its event or its job, and ends when its client leaves",
  async (mount) => {
    const app = await startApi(mount, { events: EVENTS });
    const timer = watchTimer();
    const job = await app.newJob();
    const leaving = new AbortController();
    const paths = ["/v1/events?after=now&wait=60&event=document.*", `/v1/jobs/${job}?wait=60&cache=1`];
    const answers = Promise.all(paths.map((path) => app.api(path)));
    const left = Promise.allSettled(paths.map((path) => app.api(path, { signal: leaving.signal })));
    await timer.waiting(4);
    leaving.abort();
    await left;
    await timer.waiting(2);

    await publish(app, ["filtered out"]);
    await app.transact((tx) => app.docsfra.startJob(tx, job));
    await timer.waiting(2);
    await app.transact((tx) => app.docsfra.completeJob(tx, job, COMPLETION));
    const [feed, poll] = await answers;
    expect(poll.body).toMatchObject({ id: job, status: "completed" });
    expect(feed.body.events).toMatchObject([{ event: "document.completed", payload: { id: job } }]);
    expect(app.errors()).toEqual([]);
  },
);

test("when the time is up the answer is what there is, and a bad parameter is named", async () => {
  const app = await startApi("node:http", { events: EVENTS });
  const job = await app.newJob();
  await publish(app, [1, 2]);
  await publish(app, [3], { type: "user.created" });
  const { body } = await app.api("/v1/events?after=&wait=60&event=&limit=");
  expect(dataOf(body)).toEqual([1, 2, 3]);
  expect(dataOf((await app.api("/v1/events?event=user.created,+invoice.voided,")).body)).toEqual([3]);
  expect(dataOf((await app.api("/v1/events?limit=1")).body)).toEqual([1]);
  for (const after of [body.next, "NOW"])
    expect((await app.api(`/v1/events?after=${after}&wait=0.1`)).body).toEqual({
      events: [],
      next: body.next,
    });
  for (const wait of ["0.1", "0", ""])
    expect((await app.api(`/v1/jobs/${job}?wait=${wait}`)).body).toMatchObject({ status: "queued" });
  expect(outcome(await app.api("/v1/jobs/unknown?wait=60"))).toBe("404 not_found");

  const waits = ["61", "-1", "30s", "NaN", "1&wait=2"].map((wait) => `wait=${wait}`);
  const afters = [body.next.slice(0, -1), "undefined", "5", "%00", `${"9".repeat(20)}${body.next}`];
  const others = ["event=invoice.payed", "event=a%20b", "limit=0", "cursor=1"];
  for (const path of [
    ...[...waits, ...afters.map((after) => `after=${after}`), ...others].map(
      (query) => `/v1/events?${query}`,
    ),
    ...waits.map((query) => `/v1/jobs/${job}?${query}`),
  ]) {
    const answer = await app.api(path);
    expect(outcome(answer), path).toBe("422 invalid_field");
    expect(answer.body.error.message.split(":")[0], path).toBe(/\?(\w+)/.exec(path)[1]);
  }
  const { apiKey: key } = await app.docsfra.createTenant({ name: "other" });
  expect(outcome(await app.api(`/v1/events?after=${body.next}`, { key }))).toBe("410 cursor_unknown");
  expect(outcome(await app.api("/v1/events", { key: "wrong" }))).toBe("401 unauthorized");
  await expect(app.docsfra.readEvents(app.tenant.id, { wait: 1 })).rejects.toThrow("wait");
});

test("a hundred requests of a tenant wait with one statement and no connection, and one more gets 429", async () => {
  const app = await startApi("node:http", { events: EVENTS, databasePoolSize: 1 });
  const { docsfra, tenant } = app;
  const other = await docsfra.createTenant({ name: "other" });
  const [job, erased, ended] = [await app.newJob(), await app.newJob(), await app.newJob()];
  await app.transact((tx) => docsfra.failJob(tx, ended, FAILURE));
  const timer = watchTimer();
  const stop = new AbortController();
  const feeds = Promise.all(
    numbers(98).map(() => docsfra.readEvents(tenant.id, { after: "now", waitS: 60 })),
  );
  const stopped = docsfra.getJob(tenant.id, job, { waitS: 60, signal: stop.signal });
  const gone = docsfra.getJob(tenant.id, erased, { waitS: 60 });
  const others = docsfra.readEvents(other.id, { waitS: 60 });
  await timer.waiting(101);
  await timer.waiting(101);
  expect(new Set(timer.statements().map(timer.sizeOf))).toEqual(new Set([101]));

  for (const path of ["/v1/events?after=now&wait=1", `/v1/jobs/${job}?wait=1`]) {
    const refused = await app.api(path);
    expect([outcome(refused), refused.headers.get("retry-after")]).toEqual(["429 too_many_waiting", "1"]);
  }
  for (const path of ["/v1/events?wait=60", `/v1/jobs/${job}`, `/v1/jobs/${ended}?wait=60`])
    expect((await app.api(path)).status).toBe(200);

  // The waits outlast the loss of the connection.
  timer.spy.mockRejectedValueOnce(new Error("Connection terminated unexpectedly"));
  await timer.waiting(101);
  stop.abort();
  expect(await stopped).toMatchObject({ status: "queued" });
  expect(outcome(await app.api(`/v1/jobs/${job}?wait=0.01`))).toBe("200");
  await app.transact((tx) => docsfra.deleteJob(tx, erased));
  expect(await gone).toBeNull();
  await publish(app, ["for all"]);
  expect((await feeds).map(dataOf)).toEqual(Array(98).fill(["for all"]));

  await timer.waiting(1);
  await docsfra.close();
  expect(dataOf(await others)).toEqual([]);
});

test("a request that was waiting when its key was replaced gets nothing that happened afterwards", async () => {
  const app = await startApi("node:http");
  const timer = watchTimer();
  const job = await app.newJob();
  const answers = Promise.all(["/v1/events", `/v1/jobs/${job}`].map((path) => app.api(`${path}?wait=60`)));
  await timer.waiting(2);
  await app.docsfra.rotateApiKey(app.tenant.id);
  await app.transact((tx) => app.docsfra.completeJob(tx, job, COMPLETION));
  expect((await answers).map(outcome)).toEqual(Array(2).fill("401 unauthorized"));
});

/** Each listens on the app's port, and returns the function that closes it as its framework's manual says. */
const SERVERS = {
  "docsfra serve": async (app) => (await app.serve()).close,
  async Express({ docsfra, port }) {
    const server = createServer(express().use(createHandler(docsfra).node));
    await once(server.listen(port, "127.0.0.1"), "listening");
    return () => new Promise((resolve) => server.close(resolve));
  },
  async Fastify({ docsfra, port }) {
    const fastify = Fastify().register(docsfraRoutes, { docsfra });
    await fastify.listen({ port, host: "127.0.0.1" });
    return () => fastify.close();
  },
};

test.each(Object.keys(SERVERS))("%s answers its waiting requests when it is closed", async (name) => {
  const app = await startApp();
  const close = await SERVERS[name](app);
  onTestFinished(async () => void (await close()));
  const timer = watchTimer();
  const job = await app.newJob();
  const signal = AbortSignal.timeout(30_000);
  const paths = ["/v1/events?wait=60", `/v1/jobs/${job}?wait=60`];
  const answers = Promise.all(paths.map((path) => app.api(path, { signal })));
  await timer.waiting(2);
  await close();
  const [feed, poll] = await answers;
  expect([feed.body.events, poll.body.status]).toEqual([[], "queued"]);
  expect([feed, poll].map(({ headers }) => headers.get("connection"))).toEqual(["close", "close"]);
});
