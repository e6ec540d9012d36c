import { deferred } from "../async/deferred.js";
import { errorFields, type Logger } from "../telemetry/log.js";

export type Loop = {
  /** Settles after the first run, whether or not that succeeded. */
  firstRun: Promise<void>;
  wake(): void;
  stop(): Promise<void>;
};

/**
 * Runs `step` now, and again whenever the loop is woken, `step` has returned true, or `intervalMs` has passed. Runs
 * never overlap: any wakes during a run cause one more run. A repeated failure is logged only once.
 */
export function startLoop(name: string, intervalMs: number, log: Logger, step: () => Promise<unknown>): Loop {
  let stopped = false;
  let woken = false;
  let endRest = () => {};
  const firstRun = deferred();

  const done = (async () => {
    let failure: string | undefined;
    while (!stopped) {
      woken = false;
      try {
        // Deferred to a microtask, so that `step` may use what the caller defines after this call.
        if ((await Promise.resolve().then(step)) === true) woken = true;
        failure = undefined;
      } catch (error) {
        const fields = errorFields(error);
        if (fields.cause !== failure) log.error(fields, `${name} failed and will be tried again`);
        failure = fields.cause;
        woken = false;
      }
      firstRun.resolve();
      if (woken || stopped) continue;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, intervalMs);
        endRest = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
  })();

  return {
    firstRun: firstRun.promise,
    wake() {
      woken = true;
      endRest();
    },
    stop() {
      stopped = true;
      endRest();
      return done;
    },
  };
}
