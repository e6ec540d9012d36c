import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { createSessionPool } from "../db/pool.js";
import { checkDatabase } from "../db/readiness.js";
import { required, type Settings } from "../settings.js";
import { deferred } from "./deferred.js";
import { startLoop } from "./loop.js";
import { type Run, type RunOptions, startRun } from "./run.js";
import { allowBackups, deleteOrphans, installQueue } from "./schema.js";

/**
 * A queue's statistics are always out of date: a plan made while it was empty must still use the indexes
 * when it holds a million rows.
 */
const PLANNER = [
  "enable_seqscan = off",
  "enable_bitmapscan = off",
  "enable_hashjoin = off",
  "enable_mergejoin = off",
  "plan_cache_mode = force_generic_plan",
  "jit = off",
];

/** A worker's own connections, so that a busy API cannot starve it. They refuse a transaction pooler. */
export function createWorkerPool(settings: Settings, size: number): pg.Pool {
  const url = settings.databaseDirectUrl ?? required(settings, "databaseUrl");
  return createSessionPool({ url, size, timeoutMs: settings.databaseTimeoutMs }, PLANNER);
}

export type RunnerOptions = RunOptions & { role: "webhooks" | "processor" };

/** Keeps graphile-worker running. It does not get over every outage by itself, so at any fault it is replaced. */
export function startRunner(options: RunnerOptions) {
  const { role, pool, log } = options;
  const retiring = new Set<Promise<unknown>>();
  const firstTry = deferred<void>();
  let run: Run | undefined;
  let backupsAllowed = false;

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
        run = await startRun(options);
        log.info({ role }, "worker running");
      }
      await run.check();
      if (!backupsAllowed) backupsAllowed = await allowBackups(pool);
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
    /** Looks for jobs now. */
    look: () => run?.look(),
    /** Waits for the tasks that run, but no longer than `patienceMs`. */
    async stop(patienceMs: number) {
      await Promise.all([supervisor.stop(), cleaner.stop()]);
      retire();
      await Promise.race([Promise.all(retiring), sleep(patienceMs, null, { ref: false })]);
    },
  };
}
