import { setTimeout as sleep } from "node:timers/promises";
import { isOutage } from "../db/outage.js";
import { errorFields, type Logger } from "../telemetry/log.js";

const PAUSE_MS = 250;

/** Long enough to outlast a restart or a failover. By then the lease has expired, and the work will be done again. */
const GIVE_UP_MS = 60_000;

/** A process that is stopping does not wait for the database much longer than this. */
const GIVE_UP_STOPPING_MS = 3000;

/**
 * Retries a statement through a database outage. The statement must be safe to run twice, because a lost answer looks
 * like a failure.
 */
export async function persist<T>(
  statement: () => Promise<T>,
  stopping: AbortSignal,
  log?: Logger,
): Promise<T> {
  const start = performance.now();
  for (let tries = 1; ; tries++) {
    try {
      const result = await statement();
      if (tries > 1) log?.info({ tries }, "a statement succeeded after an outage of the database");
      return result;
    } catch (error) {
      if (!isOutage(error)) throw error;
      if (performance.now() - start > (stopping.aborted ? GIVE_UP_STOPPING_MS : GIVE_UP_MS)) throw error;
      if (tries === 1)
        log?.warn(errorFields(error), "the database is unavailable; a statement will be tried again");
      await sleep(PAUSE_MS);
    }
  }
}
