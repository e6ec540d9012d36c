import { setTimeout as sleep } from "node:timers/promises";
import { describeError } from "../../src/telemetry/log.js";

/** After an outage, a pool may still hand out a connection that is dead or read-only. */
const AFTERMATH_MS = 5000;

const GIVE_UP_MS = 60_000;

export type Calls = ReturnType<typeof createCalls>;

/** Makes calls to the library. One may fail only while the run itself has taken the database away. */
export function createCalls() {
  const failures: string[] = [];
  let excusedUntil = 0;

  return {
    failures,

    async duringOutage(outage: () => Promise<void>): Promise<void> {
      excusedUntil = Number.POSITIVE_INFINITY;
      await outage();
      excusedUntil = Date.now() + AFTERMATH_MS;
    },

    /** Tries until it has an answer. A commit that a crash cut off may have happened, so `work` must be safe to repeat. */
    async make<T>(what: string, work: (isRepeat: boolean) => Promise<T>): Promise<T> {
      for (let tries = 0, giveUpAt = Date.now() + GIVE_UP_MS; ; tries++) {
        const start = Date.now();
        try {
          return await work(tries > 0);
        } catch (error) {
          const failure = `${what}: ${describeError(error)}`;
          if (Date.now() > giveUpAt) throw new Error(failure);
          if (start > excusedUntil) failures.push(failure);
          await sleep(100);
        }
      }
    },
  };
}
