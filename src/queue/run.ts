// One run of graphile-worker, isolated from database errors and from the host's own graphile-worker.
import { EventEmitter } from "node:events";
import { Logger as QueueLogger, runTaskList, type TaskList } from "graphile-worker";
import type pg from "pg";
import { errorFields, type Logger } from "../telemetry/log.js";
import { QUEUE_SCHEMA } from "./schema.js";

export type RunOptions = {
  pool: pg.Pool;
  log: Logger;
  /** A task uses `pool` for its statements. The database helpers that graphile-worker hands it hide errors. */
  tasks: TaskList;
  concurrency: number;
  /** How often graphile-worker polls for jobs. */
  pollMs: number;
};

export type Run = ReturnType<typeof startRun>;

/** Starts graphile-worker once. After any fault `check` throws, and the caller stops this run and starts another. */
export function startRun({ pool, log, tasks, concurrency, pollMs }: RunOptions) {
  let fault: unknown;
  const fail = (error: unknown) => {
    fault ??= error;
  };

  const logger = new QueueLogger(() => (level, message, meta) => {
    if (level !== "error") return;
    if (meta?.failure) log.error(errorFields(meta.error), "a task of the queue failed");
    else fail(meta?.error ?? new Error(message.split("\n")[0]));
  });
  const workers = runTaskList(
    {
      schema: QUEUE_SCHEMA,
      concurrency,
      pollInterval: pollMs,
      noHandleSignals: true,
      logger,
      preset: {
        worker: { localQueue: { size: concurrency }, completeJobBatchDelay: 50, failJobBatchDelay: 50 },
      },
    },
    tasks,
    shielded(pool, fail),
  );
  const ended = workers.promise.then(() => fail(new Error("graphile-worker stopped")), fail);

  return {
    look: () => workers.nudge(1),
    check(): void {
      if (fault) throw fault;
    },
    async stop(): Promise<void> {
      try {
        await workers.gracefulShutdown();
      } catch (error) {
        log.warn(errorFields(error), "graphile-worker did not stop cleanly");
      }
      await ended;
    },
  };
}

/**
 * The pool as graphile-worker sees it: no statement fails, and its LISTEN goes nowhere.
 *
 * Given an error, version 0.17 may release a connection twice (which ends the process), print to the console, or retry
 * on timers that outlive its stop. So errors go to `fail`, and graphile-worker gets an empty result. That loses
 * nothing, because a job only wakes a worker.
 *
 * Its channels are shared with the host's own graphile-worker. If it listened, each of the host's jobs would wake us,
 * and the host's migration would stop us and set the process's exit code.
 */
function shielded(pool: pg.Pool, fail: (error: unknown) => void): pg.Pool {
  const client = {
    query: (statement: pg.QueryConfig) =>
      pool.query(statement).catch((error) => {
        fail(error);
        return { rows: [] };
      }),
    release() {},
  };
  const deaf = Object.assign(new EventEmitter(), { async query() {} });
  return {
    // graphile-worker asks for its listening connection with a callback, and for every other with a promise.
    async connect(callback?: (error: undefined, client: unknown, release: () => void) => void) {
      callback?.(undefined, deaf, () => {});
      return client;
    },
  } as unknown as pg.Pool;
}
