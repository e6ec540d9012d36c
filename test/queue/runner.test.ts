import { Logger, runMigrations } from "graphile-worker";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { query } from "../../scripts/harness/database.js";
import { createWorkerPool, startRunner } from "../../src/queue/runner.js";
import { installQueue } from "../../src/queue/schema.js";
import { newDatabase } from "../support/app.js";

const logger = new Logger(() => () => {});

/** A runner that never polls, so a job runs only if it is announced. */
async function start(url, task = () => {}) {
  const pool = createWorkerPool({ databaseUrl: url, databaseTimeoutMs: 30_000 }, 4);
  const logs = [];
  const keep = (fields, message) => logs.push({ message, ...fields });
  const log = { debug: keep, info: keep, warn: keep, error: keep };
  const ran = vi.fn(task);
  await installQueue(pool);
  const runner = startRunner({
    pool,
    log,
    tasks: { ran },
    concurrency: 2,
    pollMs: 3_600_000,
    isWanted: () => true,
  });
  const listener = new pg.Client(url);
  await listener.connect();
  await listener.on("notification", runner.look).query("listen docsfra_queue");
  onTestFinished(async () => {
    await runner.stop(5000);
    await Promise.all([pool.end(), listener.end()]);
    process.exitCode = undefined;
  });
  await runner.started;
  async function runJob() {
    const count = ran.mock.calls.length;
    await query(url, "select docsfra_queue.add_job('ran', max_attempts => 1)");
    await expect.poll(() => ran.mock.calls.length).toBe(count + 1);
  }
  const starts = () => logs.filter(({ message }) => message === "worker running").length;
  return { pool, runner, logs, runJob, starts };
}

test("the host's graphile-worker and ours neither stop nor wake each other", async () => {
  const { url } = await newDatabase();
  const host = new pg.Client(url);
  await host.connect();
  onTestFinished(() => host.end());
  const heard = vi.fn();
  await host.on("notification", heard).query(`listen "worker:migrate"`);

  const { pool, runJob, starts } = await start(url);
  await host.query(`listen "jobs:insert"`);
  await runJob();
  await host.query("select");
  expect(heard).not.toHaveBeenCalled();

  const statements = vi.spyOn(pool, "connect");
  await runMigrations({ connectionString: url, logger });
  for (let n = 0; n < 100; n++) await host.query("select graphile_worker.add_job('theirs')");
  await runJob();
  expect(statements.mock.calls.length).toBeLessThan(30);
  expect([starts(), process.exitCode]).toEqual([1, undefined]);
});

test("a queue that a later version has changed is refused, with no exit code", async () => {
  const { url } = await newDatabase();
  await runMigrations({ connectionString: url, schema: "docsfra_queue", logger });
  await query(url, "insert into docsfra_queue.migrations (id, breaking) values (9999, true)");
  const pool = createWorkerPool({ databaseUrl: url, databaseTimeoutMs: 30_000 }, 1);
  onTestFinished(() => pool.end());
  await expect(installQueue(pool)).rejects.toThrow("a later version");
  expect(process.exitCode).toBeUndefined();
});

test("a queue as graphile-worker makes it is opened to backups, without waiting for one that runs", async () => {
  const { url } = await newDatabase();
  await runMigrations({ connectionString: url, schema: "docsfra_queue", logger });
  const backup = new pg.Client(url);
  await backup.connect();
  onTestFinished(() => backup.end());
  await backup.query("begin; lock docsfra_queue._private_jobs in access share mode");
  const { runJob } = await start(url);
  await runJob();
  await backup.query("commit");
  await expect.poll(() => query(url, "select relname from pg_class where relrowsecurity")).toEqual([]);
});

test("statements of graphile-worker that fail print nothing, and it is replaced", async () => {
  const printed = ["error", "warn", "log", "trace"].map((method) => vi.spyOn(console, method));
  const { url } = await newDatabase();
  const { runner, logs, runJob, starts } = await start(url);
  // graphile-worker would retry this code by itself for minutes, whether or not it is stopped.
  await query(
    url,
    `create function refuse() returns trigger language plpgsql as $$ begin raise 'refused' using errcode = '57P03'; end $$;
     create trigger refuse before update or delete on docsfra_queue._private_jobs for each statement execute function refuse();
     notify docsfra_queue`,
  );
  await expect
    .poll(() => logs)
    .toContainEqual({ message: expect.stringContaining("graphile-worker"), cause: "refused" });
  await query(url, "drop function refuse cascade");
  await expect.poll(() => starts() > 1 && runner.isRunning()).toBe(true);
  await runJob();
  for (const method of printed) expect(method).not.toHaveBeenCalled();
});

test("a task that throws is logged with its stack, and the worker goes on", async () => {
  const { logs, runJob, starts } = await start((await newDatabase()).url, () => undefined.field);
  await runJob();
  await runJob();
  expect(logs).toContainEqual(expect.objectContaining({ stack: expect.stringContaining("runner.test.ts") }));
  expect(starts()).toBe(1);
});
