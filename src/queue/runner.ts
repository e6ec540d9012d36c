// A worker's connection pool, and the supervisor that restarts graphile-worker.
import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { createSessionPool } from "../db/pool.js";
import { required, type Settings } from "../values/settings.js";
import { startLoop } from "./loop.js";
import { type Run, type RunOptions, startRun } from "./run.js";
import { allowBackups } from "./schema.js";

/**
 * Planner settings that force index scans. A queue's statistics are always out of date, and a plan made while the queue
 * was empty must still be fast when it holds a million rows.
 */
const PLANNER = [
  "enable_seqscan = off",
  "enable_bitmapscan = off",
  "enable_hashjoin = off",
  "enable_mergejoin = off",
  "plan_cache_mode = force_generic_plan",
];

const SUPERVISE_MS = 500;

/**
 * A worker has its own pool, so that a busy API cannot starve it. The pool refuses to work through a transaction
 * pooler.
 */
export function createWorkerPool(settings: Settings, size: number): pg.Pool {
  const url = settings.databaseDirectUrl ?? required(settings, "databaseUrl");
  return createSessionPool({ url, size, timeoutMs: settings.databaseTimeoutMs }, PLANNER);
}

export type RunnerOptions = RunOptions & {
  /** While this is false, no job is taken. */
  isWanted(): boolean;
};

/** Keeps graphile-worker running. It does not recover from every outage by itself, so it is replaced at any fault. */
export function startRunner(options: RunnerOptions) {
  const { pool, log, isWanted } = options;
  const retiring = new Set<Promise<unknown>>();
  let run: Run | undefined;
  let backupsAllowed = false;

  function retire() {
    if (!run) return;
    const stopped: Promise<unknown> = run.stop().finally(() => retiring.delete(stopped));
    retiring.add(stopped);
    run = undefined;
  }

  const supervisor = startLoop("graphile-worker", SUPERVISE_MS, log, async () => {
    try {
      run?.check();
    } catch (error) {
      retire();
      throw error;
    }
    if (!isWanted()) return retire();
    if (!run) {
      run = startRun(options);
      log.info({ role: "webhooks" }, "worker running");
    }
    if (!backupsAllowed) backupsAllowed = await allowBackups(pool);
  });

  return {
    started: supervisor.firstRun,
    isRunning: () => run !== undefined,
    /** Looks for jobs now. */
    look: () => run?.look(),
    /** Waits for the tasks that run, but no longer than `patienceMs`. */
    async stop(patienceMs: number) {
      await supervisor.stop();
      retire();
      await Promise.race([Promise.all(retiring), sleep(patienceMs, null, { ref: false })]);
    },
  };
}
