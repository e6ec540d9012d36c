// The sweep is the scheduler's safety net: a scan of all waiting deliveries and overdue retries, every few seconds.
// NOTIFYs and queue jobs make a webhook prompt, but can be lost. The sweep finds the work again from its rows.
import type { Connection } from "../db/connection.js";
import { preparedOn } from "../db/sql.js";
import { releaseDue, releaseForgotten } from "../deliveries/release.js";
import { startLoop } from "../queue/loop.js";
import { createWorkerPool } from "../queue/runner.js";
import { deleteOrphans } from "../queue/schema.js";
import type { Logger } from "../telemetry/log.js";
import type { Settings } from "../values/settings.js";
import type { Found } from "./board.js";
import { survey } from "./find.js";

/** A sweep reads the whole backlog, so it has a connection of its own, and may take this long. */
const TIMEOUT_MS = 120_000;

/** After a sweep, rest this many `times` as long as it took, so that a large backlog does not slow the database. */
const REST = { times: 20, mostMs: 20_000 };

export type SweepNeeds = { settings: Settings; log: Logger; sweepMs: number };

export function startSweeps(
  term: string,
  { settings, log, sweepMs }: SweepNeeds,
  onFound: (all: Found[]) => void,
) {
  const pool = createWorkerPool(settings, 1);
  const query = preparedOn(pool);
  let connection: Connection | undefined;
  pool.on("connect", (client) => {
    connection = client as unknown as Connection;
    connection.allowSilence(TIMEOUT_MS);
  });
  let restUntil = 0;
  let stopped = false;

  async function sweep(): Promise<void> {
    const start = performance.now();
    if (start < restUntil) return;
    onFound(await survey(query, term));
    for (const step of [releaseDue, releaseForgotten, deleteOrphans]) if (!stopped) await step(query);
    const end = performance.now();
    restUntil = end + Math.min(REST.mostMs, REST.times * (end - start));
  }
  const loop = startLoop("the sweep", sweepMs, log, () =>
    sweep().catch((error) => (stopped ? undefined : Promise.reject(error))),
  );

  return {
    async stop() {
      stopped = true;
      // Drop the connection, so that shutdown does not wait for a long sweep.
      connection?.cutOff();
      await loop.stop();
      await pool.end();
    },
  };
}
