import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { DocsfraError } from "../errors.js";

const PAUSE_MS = 250;

/** Outlasts a restart or a failover. After that the lease is long gone, and the work is done again. */
const GIVE_UP_MS = 60_000;

/** A process that is stopping does not wait for the database much longer than this. */
const GIVE_UP_STOPPING_MS = 3000;

/** Bad data and broken constraints, SQLSTATE classes 22 and 23, would only be refused again. */
const isRefusal = (error: unknown) =>
  error instanceof DocsfraError || (error instanceof pg.DatabaseError && /^2[23]/.test(error.code ?? ""));

/** Repeats a statement through an outage. It must be safe to run twice: a lost answer looks like a failure. */
export async function persist<T>(statement: () => Promise<T>, stopping: AbortSignal): Promise<T> {
  const start = performance.now();
  for (;;) {
    try {
      return await statement();
    } catch (error) {
      if (isRefusal(error)) throw error;
      if (performance.now() - start > (stopping.aborted ? GIVE_UP_STOPPING_MS : GIVE_UP_MS)) throw error;
      await sleep(PAUSE_MS);
    }
  }
}
