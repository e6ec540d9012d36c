import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { createSessionPool } from "../db/pool.js";
import { required, type Settings } from "../values/settings.js";
import { startLoop } from "./loop.js";
import { type Run, type RunOptions, startRun } from "./run.js";
import { allowBackups } from "./schema.js";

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
];

const SUPERVISE_MS = 500;

/** A worker's own connections, so that a busy API cannot starve it. They refuse a transaction pooler. */
export function createWorkerPool(settings: Settings, size: number): pg.Pool {
  const url = settings.databaseDirectUrl ?? required(settings, "databaseUrl");
  return createSessionPool({ url, size, timeoutMs: settings.databaseTimeoutMs }, PLANNER);
}

export type RunnerOptions = RunOptions & {
  /** While this is false, no job is taken. */
  isWanted(): boolean;
};

/** Keeps graphile-worker running. It does not get over every outage by itself, so at any fault it is replaced. */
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
