import { cpus } from "node:os";
import { performance } from "node:perf_hooks";
import fc from "fast-check";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { channelOf, nextSize } from "../../../src/outbox/scheduling/crew.js";
import { startApp, until } from "../../support/app.js";
import { startServe } from "../../support/cli.js";
import { startReceiver } from "../../support/receiver.js";

test("from any size, a crew settles within one of the fewest workers that are at most 80% busy", () => {
  const twentieths = fc.integer({ min: 0, max: 400 }).map((n) => n / 20 + 0.025);
  const property = fc.property(
    twentieths,
    fc.integer({ min: 1, max: 16 }),
    fc.nat(15),
    (load, workers, from) => {
      let size = Math.min(workers, 1 + from);
      const crews = Array.from({ length: 200 }, () => {
        size = nextSize(size, Math.min(1, load / Math.ceil(size)), workers);
        return Math.ceil(size);
      }).slice(100);
      // It tries one fewer now and then, and so finds out when the load has fallen.
      const needed = Math.min(workers, Math.ceil(load / 0.8));
      expect(Math.max(...crews)).toBeLessThanOrEqual(needed + 1);
      expect(crews.reduce((sum, crew) => sum + crew) / crews.length).toBeGreaterThan(needed - 1);
      expect(crews).toContain(needed);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

/** This process schedules, and its event loop counts as `loop.utilization` busy. */
async function startScheduling() {
  const loop = { active: 1000, idle: 0, utilization: 0.1 };
  const spy = vi.spyOn(performance, "eventLoopUtilization").mockReturnValue(loop);
  onTestFinished(() => spy.mockRestore());
  const [app, receiver] = [await startApp(), await startReceiver()];
  await app.docsfra.startWorker();
  await until("the scheduler", () => app.logs.some(({ message }) => message === "scheduling"));
  /** More than the scheduler sends without the queue. */
  const burst = () => app.completeMany(300, { callbackUrl: receiver.url }).then(app.drained);
  return { app, loop, burst };
}

const workerId = (n) => `00000000-0000-7000-8000-00000000000${n}`;

/** Plays workers that only listen. Returns a function that gives the channels woken since its last call. */
async function standIn(app, workers) {
  const client = new pg.Client(app.url);
  await client.connect();
  onTestFinished(() => client.end());
  for (const { id, seen = "1 hour", machine, cores } of workers) {
    await client.query("select pg_advisory_lock(hashtext('docsfra worker'), hashtext($1))", [id]);
    await client.query(
      `insert into docsfra.heartbeats (id, role, seen_at, worked_at, machine, cores)
       values ($1, 'webhooks', now() + $2::interval, now(), $3, $4)`,
      [id, seen, machine, cores],
    );
    await client.query(`listen "${channelOf(id)}"`);
  }
  const heard = [];
  client.on("notification", ({ channel }) => heard.push(channel));
  return async () => {
    await client.query("select");
    return [...new Set(heard.splice(0))];
  };
}

test("other workers are woken only while the scheduler is busy, the oldest first, and never a frozen one", async () => {
  const { app, loop, burst } = await startScheduling();
  const [frozen, older, younger] = [1, 2, 3].map(workerId);
  const heard = await standIn(app, [{ id: younger }, { id: older }, { id: frozen, seen: "-4 seconds" }]);
  const wokenByBurst = () => burst().then(heard);

  expect(await wokenByBurst()).toEqual([]);
  loop.utilization = 1;
  const woken = new Set();
  await until("both to be woken", async () => {
    for (const channel of await wokenByBurst()) woken.add(channel);
    return woken.size > 1;
  });
  expect([...woken]).toEqual([older, younger].map(channelOf));
  loop.utilization = 0.1;
  expect(await wokenByBurst()).toEqual([]);
});

test("no more workers of a machine are woken than it has cores, and those of another machine are", async () => {
  const { app, loop, burst } = await startScheduling();
  await app.sql("update docsfra.heartbeats set machine = 'a', cores = 2");
  const [a1, a2, b1, b2, unknown] = [1, 2, 3, 4, 5].map(workerId);
  const heard = await standIn(app, [
    { id: a1, machine: "a", cores: 2 },
    { id: a2, machine: "a", cores: 2 },
    { id: b1, machine: "b", cores: 1 },
    { id: b2, machine: "b", cores: 1 },
    { id: unknown },
  ]);
  loop.utilization = 1;
  const woken = new Set();
  await until("the youngest to be woken", async () => {
    for (const channel of await burst().then(heard)) woken.add(channel);
    return woken.has(channelOf(unknown));
  });
  expect([...woken]).toEqual([a1, b1, unknown].map(channelOf));
});

test.runIf(process.platform === "linux")("the processes of one machine know that they share it", async () => {
  const { app } = await startScheduling();
  await startServe(app.settings);
  const workers = "select machine, cores from docsfra.heartbeats where role = 'webhooks'";
  await until("two heartbeats", async () => (await app.sql(workers)).length === 2);
  const [first, second] = await app.sql(workers);
  expect(first).toEqual({ machine: expect.stringMatching(/\w/), cores: cpus().length });
  expect(second).toEqual(first);
});

test("a worker that is woken takes leases from the queue", async () => {
  const { app, loop, burst } = await startScheduling();
  // Else a machine with one core would run no helper.
  await app.sql("update docsfra.heartbeats set machine = 'another'");
  const helper = await startServe(app.settings);
  loop.utilization = 1;
  // Its own poll, once a minute, could not find this many.
  const claims = `select from docsfra.claims where worker_id <> (select worker_id from docsfra.scheduler)`;
  await until("ten leases", async () => (await burst()) && (await app.sql(claims)).length >= 10);
  expect(helper.output.stdout).toContain("webhook attempt");
});
