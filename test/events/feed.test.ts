import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { seeded } from "../../scripts/chaos/random.js";
import { startPgBouncer } from "../../scripts/harness/pgbouncer.js";
import { pruneEvents } from "../../src/events/erase.js";
import { COMPLETION, FAILURE, newDatabase, startApp, unsigned, until } from "../support/app.js";
import { dumpOf } from "../support/dump.js";
import { startReceiver } from "../support/receiver.js";
import { connect, dataOf, EVENTS, numbers, publish, readAll } from "./feed-support.js";

const start = (options = {}) => startApp({ events: EVENTS, ...options });
const codeOf = (call) => call.then(dataOf, ({ code }) => code);

test("the feed has each ending and published event with its webhook's id and body, and only the tenant's own", async () => {
  const formatEvent = ({ type, data }) => ({ kind: type, data });
  const [app, receiver] = [await start({ formatEvent }), await startReceiver()];
  const { docsfra, tenant } = app;
  const other = await docsfra.createTenant({ name: "other" });
  await app.transact((tx) =>
    docsfra.upsertEndpoint(tx, { tenantId: tenant.id, url: receiver.url, events: ["*"] }),
  );
  await app.complete(undefined, { externalItemRef: "çağrı 📄" });
  await publish(app, ["theirs"], { tenantId: other.id });
  await app.transact((tx) =>
    docsfra.publish(tx, { tenantId: tenant.id, type: "invoice.paid", id: "own", data: 1 }),
  );
  const failed = await app.newJob();
  await app.transact((tx) => docsfra.failJob(tx, failed, FAILURE));
  await docsfra.runDueWork();
  await app.transact((tx) => docsfra.retryJob(tx, failed));

  const { events, next } = await docsfra.readEvents(tenant.id);
  expect(events.map(({ event }) => event)).toEqual(["document.completed", "invoice.paid", "document.failed"]);
  expect(
    Object.fromEntries(events.map(({ webhook_id, payload }) => [webhook_id, unsigned(payload)])),
  ).toEqual(
    Object.fromEntries(
      receiver.requests.map(({ headers, payload }) => [headers["webhook-id"], unsigned(payload)]),
    ),
  );
  expect(events[1].timestamp).toBe((await docsfra.getEvent("own")).createdAt);
  expect(events.map(({ id }) => id)).toContain("own");
  expect(await docsfra.readEvents(tenant.id, { after: ` ${next}\n` })).toEqual({ events: [], next });
  expect(await codeOf(docsfra.readEvents(other.id))).toEqual(["theirs"]);
  expect(await codeOf(docsfra.readEvents("nobody"))).toBe("tenant_not_found");
});

test("an open transaction holds up no reader and no caller, and its event follows those that were read", async () => {
  const app = await start();
  const { docsfra, tenant } = app;
  const [erased] = await publish(app, ["erased"]);
  const late = await connect(app);
  await late.query("begin isolation level repeatable read");
  await docsfra.publish(late, { tenantId: tenant.id, type: "invoice.paid", data: "late" });
  await publish(app, ["early"]);
  const first = await docsfra.readEvents(tenant.id);
  const now = await docsfra.readEvents(tenant.id, { after: "now" });
  expect([dataOf(first), dataOf(now)]).toEqual([["erased", "early"], []]);
  await docsfra.deleteEvent(late, erased);

  // A placing that has not committed keeps the tenant's lock.
  await publish(app, ["placed"]);
  const placer = await connect(app);
  await placer.query(`begin; select docsfra.place_events('${tenant.id}', 10)`);
  await late.query("commit");
  await publish(app, ["last"]);
  await placer.query("commit");

  for (const { next: after } of [first, now])
    expect(dataOf(await docsfra.readEvents(tenant.id, { after }))).toEqual(["placed", "late", "last"]);
  expect(dataOf(await docsfra.readEvents(tenant.id))).toEqual(["early", "placed", "late", "last"]);
});

test("racing callers, late commits, rollbacks and erasures leave two readers no gap and no repeat", async () => {
  const app = await start();
  const { docsfra, tenant } = app;
  const pooler = await startPgBouncer(app.url, ["pool_mode = transaction", "default_pool_size = 2"]);
  onTestFinished(pooler.stop);
  const readers = [await app.instance(), await app.instance({ databaseUrl: pooler.url })];
  const random = seeded(process.env.SEED ?? "feed");

  // Each event has the ticks of a shared clock at which its writing began and its commit was known.
  const committed = new Map();
  const erased = new Set();
  let clock = 0;
  async function call(caller) {
    const tx = await connect(app);
    for (const turn of numbers(40)) {
      const chance = (what) => random(caller, turn, what);
      await tx.query("begin");
      const written = [];
      for (const part of numbers(1 + Math.floor(3 * chance("count")))) {
        const [name, writtenAt, isJob] = [`${caller}-${turn}-${part}`, clock++, chance(part) < 0.3];
        if (isJob) {
          await docsfra.createJob(tx, { id: name, tenantId: tenant.id });
          await docsfra.completeJob(tx, name, COMPLETION);
        } else await docsfra.publish(tx, { id: name, tenantId: tenant.id, type: "invoice.paid", data: null });
        written.push({ name, writtenAt, isJob });
      }
      if (chance("late") < 0.25) await sleep(120 * chance("delay"));
      const rollsBack = chance("rollback") < 0.15;
      await tx.query(rollsBack ? "rollback" : "commit");
      if (rollsBack) continue;
      for (const event of written) committed.set(event.name, { ...event, committedAt: clock++ });
      if (chance("erase") > 0.15) continue;
      const [{ name, isJob }] = written;
      erased.add(name);
      await app.transact((tx) => (isJob ? docsfra.deleteJob(tx, name) : docsfra.deleteEvent(tx, name)));
    }
  }

  const done = new AbortController();
  async function read(reader, number) {
    const names = [];
    for (let after = null, turn = 0; ; turn++) {
      const isLast = done.signal.aborted;
      const limit = 1 + Math.floor(30 * random("limit", number, turn));
      const page = await reader.readEvents(tenant.id, { after, limit, waitS: number, signal: done.signal });
      if (isLast && page.events.length === 0) return names;
      names.push(...page.events.map(({ payload }) => payload.id));
      after = page.next;
    }
  }
  const reading = Promise.all(readers.map(read));
  await Promise.all(numbers(6).map(call)).finally(() => done.abort());

  const kept = (names) => names.filter((name) => !erased.has(name));
  const final = (await readAll(docsfra, tenant.id)).events.map(({ payload }) => payload.id);
  expect(final.toSorted()).toEqual(kept([...committed.keys()]).sort());
  for (const names of await reading) {
    expect(kept(names)).toEqual(final);
    expect(new Set(names).size).toBe(names.length);
    const events = names.map((name) => committed.get(name));
    const overtaken = events.filter((one, at) =>
      events.slice(0, at).some((ahead) => one.committedAt < ahead.writtenAt),
    );
    expect(overtaken).toEqual([]);
  }
  // The run did have erasures, and commits in another order than their writes.
  expect(erased.size).toBeGreaterThan(10);
  expect(final).not.toEqual(
    final.toSorted((a, b) => committed.get(a).writtenAt - committed.get(b).writtenAt),
  );
});

test("a page is bounded in events and bytes, and is empty only at the end, however much is filtered out", async () => {
  const app = await start();
  const read = (options) => app.docsfra.readEvents(app.tenant.id, options);
  for (const from of [0, 1000, 2000]) await publish(app, numbers(1000, from));
  await publish(app, ["rare"], { type: "user.created" });
  await publish(app, ["after"], { type: "invoice.voided" });

  const rare = await read({ types: ["user.*"] });
  expect(dataOf(rare)).toEqual(["rare"]);
  expect(await read({ after: rare.next })).toEqual({ events: [], next: rare.next });
  expect(dataOf(await read({}))).toEqual(numbers(100));
  const all = await readAll(app.docsfra, app.tenant.id, {
    limit: 1000,
    types: ["invoice.paid", "user.created"],
  });
  expect(dataOf(all)).toEqual([...numbers(3000), "rare"]);

  const large = numbers(7).map((number) => String(number).repeat(250_000));
  await publish(app, large);
  const first = await read({ after: rare.next });
  const second = await read({ after: first.next });
  expect([first.events.length, second.events.length]).toEqual([4, 3]);
  expect([...dataOf(first), ...dataOf(second)].join() === large.join()).toBe(true);

  for (const from of [0, 1000]) await publish(app, numbers(1000, from));
  const { next } = await read({ after: "now" });
  await publish(app, ["new"]);
  expect(dataOf(await read({ after: next }))).toEqual(["new"]);
});

test("a cursor expires only if retention has passed an event that follows it, and a worker places what nobody reads", async () => {
  const app = await start();
  const { docsfra, tenant } = app;
  const idle = await docsfra.createTenant({ name: "idle" });
  const unread = await docsfra.createTenant({ name: "unread" });
  const silent = await docsfra.createTenant({ name: "silent" });
  const cursor = async ({ id }) => (await docsfra.readEvents(id, { after: "now" })).next;
  const read = ({ id }, after) => codeOf(docsfra.readEvents(id, { after }));

  const [atStart, ofUnread, ofSilent] = [await cursor(tenant), await cursor(unread), await cursor(silent)];
  await publish(app, ["old"]);
  const behind = await cursor(tenant);
  const job = await app.complete();
  const caughtUp = await cursor(tenant);
  await publish(app, numbers(3), { tenantId: idle.id });
  const ofIdle = await cursor(idle);
  await publish(app, numbers(2), { tenantId: unread.id });
  for (const table of ["events", "feed", "feed_queue"])
    await app.sql(`update docsfra.${table} set created_at = created_at - interval '31 days'`);
  await publish(app, ["new"]);

  // While the feed still gives an event, pruning leaves it.
  await pruneEvents(docsfra.transaction, 30);
  expect(await read(tenant, atStart)).toEqual(["old", undefined, "new"]);

  await publish(app, ["unread"], { tenantId: unread.id });
  await docsfra.startWorker();
  await until("pruning", async () => (await app.prisma.event.count()) === 3);
  expect(await app.prisma.queuedEvent.count()).toBe(0);
  expect(await app.prisma.feedEntry.count()).toBe(5);

  expect([await read(tenant, atStart), await read(tenant, behind), await read(unread, ofUnread)]).toEqual(
    Array(3).fill("cursor_expired"),
  );
  expect([await read(tenant, caughtUp), await read(tenant, null)]).toEqual([["new"], ["new"]]);
  expect([await read(idle, ofIdle), await read(idle, null), await read(silent, ofSilent)]).toEqual([
    [],
    [],
    [],
  ]);
  expect((await docsfra.readEvents(idle.id)).next).toBe(ofIdle);
  expect(await read(idle, behind)).toBe("cursor_unknown");
  await publish(app, ["again"], { tenantId: idle.id });
  expect(await read(idle, ofIdle)).toEqual(["again"]);
  expect(await docsfra.getJob(tenant.id, job)).not.toBeNull();
});

test("a cursor outlives a dump and restore, and one from after the dump is unknown", async () => {
  const app = await start();
  const read = (docsfra, after) => docsfra.readEvents(app.tenant.id, { after });
  await publish(app, ["placed"]);
  const before = await read(app.docsfra);
  for (const from of [0, 1000]) await publish(app, numbers(1000, from));
  const dump = execFileSync("pg_dump", [app.url], { maxBuffer: 2 ** 28 });
  const ofQueued = await read(app.docsfra, "now");
  await publish(app, ["lost"]);
  const ofLost = await read(app.docsfra, ofQueued.next);

  const { url } = await newDatabase("template0");
  execFileSync("psql", ["--set=ON_ERROR_STOP=1", "--no-psqlrc", url], { input: dump });
  const docsfra = await app.instance({ databaseUrl: url });
  expect(await codeOf(read(docsfra, ofQueued.next))).toEqual([]);
  expect(await codeOf(read(docsfra, ofLost.next))).toBe("cursor_unknown");
  await publish({ ...app, docsfra, transact: docsfra.transaction }, ["in its place", "more"]);
  expect(await codeOf(read(docsfra, ofLost.next))).toBe("cursor_unknown");
  expect(await codeOf(read(docsfra, ofQueued.next))).toEqual(["in its place", "more"]);
  expect(await codeOf(read(docsfra, before.next))).toEqual(numbers(100));
});

test("a tenant's erasure takes its feed, and its cursors do not open the feed of its id's next owner", async () => {
  const app = await start();
  const { docsfra } = app;
  const create = () => app.transact((tx) => docsfra.upsertTenant(tx, { id: "acct", name: "Acct" }));
  await create();
  const { id: key } = await app.prisma.tenant.findFirst({ where: { hostId: "acct" } });
  const cursors = [(await docsfra.readEvents("acct")).next];
  await publish(app, ["placed"], { tenantId: "acct" });
  cursors.push((await docsfra.readEvents("acct")).next);
  await publish(app, ["queued"], { tenantId: "acct" });

  await docsfra.deleteTenant("acct");
  expect(dumpOf(app)).not.toContain(key);
  await create();
  await publish(app, ["new", "owner"], { tenantId: "acct" });
  for (const after of cursors)
    expect(await codeOf(docsfra.readEvents("acct", { after }))).toBe("cursor_unknown");
});

test("a cursor expires too when a shorter retention of jobs has passed an ending that follows it", async () => {
  const app = await startApp({ jobRetentionDays: 7 });
  const { next: after } = await app.docsfra.readEvents(app.tenant.id, { after: "now" });
  const job = await app.complete();
  await app.sql(`update docsfra.jobs set created_at = now() - interval '8 days', finished_at = now() - interval '8 days';
    update docsfra.feed_queue set created_at = now() - interval '8 days'`);
  await app.docsfra.startWorker();
  await expect.poll(() => app.docsfra.getJob(app.tenant.id, job)).toBeNull();
  await expect(app.docsfra.readEvents(app.tenant.id, { after })).rejects.toMatchObject({
    code: "cursor_expired",
  });
});

test("a page of the feed or of jobs calls the host's function only a few at a time", async () => {
  let [running, most] = [0, 0];
  async function resultLinks() {
    most = Math.max(most, ++running);
    await new Promise((resolve) => setImmediate(resolve));
    running--;
    return { markdownUrl: "https://files.example/md", jsonUrl: "https://files.example/json" };
  }
  const app = await startApp({ resultLinks, publicUrl: "" });
  await app.completeMany(30);
  expect((await app.docsfra.readEvents(app.tenant.id)).events).toHaveLength(30);
  expect((await app.docsfra.listPayloads()).items).toHaveLength(30);
  expect(most).toBe(8);
});
