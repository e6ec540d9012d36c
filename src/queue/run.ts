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
  /** How often it looks for jobs by itself. */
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
 * Given an error, version 0.17 may release a connection twice, which ends the process, print to the console,
 * or retry on timers that outlive its stop. So we take the error, and it gets no rows. That loses nothing,
 * because a job only wakes a worker. Its channels are shared with the host's own graphile-worker, whose every
 * job would wake us, and whose migration would stop us and set the process's exit code.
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
    // It asks for its listening connection with a callback, and for every other with a promise.
    async connect(callback?: (error: undefined, client: unknown, release: () => void) => void) {
      callback?.(undefined, deaf, () => {});
      return client;
    },
  } as unknown as pg.Pool;
}
