// Which workers the scheduler wakes for a lease in the queue. Work that is spread over all of them costs more:
// each opens its own connections to every receiver, and writes in smaller groups. So it wakes as few as will do,
// and none that could only take a core from another. The scheduler and those that it wakes are the crew.
import { performance } from "node:perf_hooks";
import type { Query } from "../../db/sql.js";
import { workersBeside } from "../../queue/presence.js";

/** The crew grows while the scheduler's event loop is busier than this, with our work or the host's. Else it shrinks. */
const BUSY = 0.8;

const MEASURE_MS = 100;
const LIST_EVERY_MS = 1000;

/** Where a worker hears that it is wanted. */
export const channelOf = (worker: string) => `docsfra ${worker}`;

/**
 * The crew's size, which counts the scheduler. Whichever of them is free takes a lease, so all are about as `busy`
 * as it is. The size keeps its fraction, so that small differences add up.
 */
export const nextSize = (size: number, busy: number, workers: number) =>
  Math.max(1, Math.min(workers, (size * busy) / BUSY));

/** Returns a function that gives the channels of those who should help `self` now: always the oldest workers. */
export function createCrew(query: Query, self: string) {
  let size = 1;
  let measured = performance.eventLoopUtilization();
  let others: string[] = [];
  let listedAt = Number.NEGATIVE_INFINITY;

  return async function helpers(): Promise<string[]> {
    const { active, idle, utilization } = performance.eventLoopUtilization(measured);
    if ((size > 1 || utilization > BUSY) && performance.now() - listedAt >= LIST_EVERY_MS) {
      others = await workersBeside(query, "webhooks", self);
      listedAt = performance.now();
    }
    if (active + idle >= MEASURE_MS) {
      size = nextSize(size, utilization, others.length + 1);
      measured = performance.eventLoopUtilization();
    }
    return others.slice(0, Math.ceil(size) - 1).map(channelOf);
  };
}
