import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Logger as QueueLogger, runTaskList, type TaskList, type WorkerEvents } from "graphile-worker";
import type pg from "pg";
import { createPool } from "../db/pool.js";
import { checkDatabase } from "../db/readiness.js";
import { describeError, type Logger } from "../log.js";
import { required, type Settings } from "../settings.js";
import { deferred } from "./deferred.js";
import { startLoop } from "./loop.js";
import { deleteOrphans, installQueue, QUEUE_SCHEMA } from "./schema.js";

/**
 * A queue's statistics are always out of date: a plan made while it was empty must still use the indexes
 * when it holds a million rows.
 */
const PLANNER = `set enable_seqscan = off; set enable_bitmapscan = off; set enable_hashjoin = off;
  set enable_mergejoin = off; set plan_cache_mode = force_generic_plan; set jit = off`;

/** A worker's own connections, so that a busy API cannot starve it. */
export function createWorkerPool(settings: Settings, size: number): pg.Pool {
  const url = settings.databaseDirectUrl ?? required(settings, "databaseUrl");
  return createPool({ url, size, timeoutMs: settings.databaseTimeoutMs }, PLANNER);
}

export type RunnerOptions = {
  role: "webhooks" | "processor";
  pool: pg.Pool;
  log: Logger;
  tasks: TaskList;
  concurrency: number;
  /** How late a job with a future `run_at` may start. */
  pollMs: number;
};

/** Keeps graphile-worker running. It does not get over every outage by itself, so at any fault it is replaced. */
export function startRunner(options: RunnerOptions) {
  const { role, pool, log } = options;
  const retiring = new Set<Promise<unknown>>();
  const firstTry = deferred<void>();
  let run: Run | undefined;

  function retire() {
    if (!run) return;
    const stopped: Promise<unknown> = run.stop().finally(() => retiring.delete(stopped));
    retiring.add(stopped);
    run = undefined;
  }

  const supervisor = startLoop(`the ${role} worker`, 1000, log, async () => {
    try {
      if (!run) {
        await checkDatabase(pool);
        await installQueue(pool);
        run = startRun(options);
        log.info({ role }, "worker running");
      }
      const listener = await run.healthy();
      // A connection that only listens would never show that it has died.
      await listener.query("select");
    } catch (error) {
      retire();
      throw error;
    } finally {
      firstTry.resolve();
    }
  });
  const cleaner = startLoop("cleaning the queue", 5000, log, async () => run && deleteOrphans(pool));

  return {
    /** Settles after the first try to start, whether or not the database was there. */
    started: firstTry.promise,
    isRunning: () => run !== undefined,
    /** Waits for the tasks that run, but no longer than `patienceMs`. */
    async stop(patienceMs: number) {
      await Promise.all([supervisor.stop(), cleaner.stop()]);
      retire();
      await Promise.race([Promise.all(retiring), sleep(patienceMs, null, { ref: false })]);
    },
  };
}

type Run = ReturnType<typeof startRun>;

function startRun({ pool, log, tasks, concurrency, pollMs }: RunnerOptions) {
  const listening = deferred<pg.PoolClient | undefined>();
  let fault: unknown;
  const fail = (error: unknown) => {
    fault ??= error;
    listening.resolve(undefined);
  };

  const events = new EventEmitter() as WorkerEvents;
  events.on("pool:listen:success", ({ client }) => {
    // After graphile-worker's own LISTEN, which follows this event.
    setImmediate(() => listening.resolve(client));
  });

  const logger = new QueueLogger(() => (level, message) => {
    if (level === "error") fail(new Error(message.split("\n")[0]));
  });
  const workers = runTaskList(
    {
      schema: QUEUE_SCHEMA,
      concurrency,
      pollInterval: pollMs,
      noHandleSignals: true,
      events,
      logger,
      // Unbatched, an outage prints stack traces, and a job that ends during one ends the process.
      preset: {
        worker: { localQueue: { size: concurrency }, completeJobBatchDelay: 50, failJobBatchDelay: 50 },
      },
    },
    tasks,
    pool,
  );
  const ended = workers.promise.then(() => fail(new Error("graphile-worker stopped")), fail);

  return {
    async healthy(): Promise<pg.PoolClient> {
      const listener = await listening.promise;
      if (fault || !listener) throw fault;
      return listener;
    },
    async stop() {
      try {
        await workers.gracefulShutdown();
      } catch (error) {
        log.debug({ cause: describeError(error) }, "graphile-worker did not stop cleanly");
      }
      await ended;
    },
  };
}
