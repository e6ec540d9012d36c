import { deferred } from "../async/deferred.js";
import { errorFields, type Logger } from "../telemetry/log.js";

export type Loop = {
  /** Settles after the first run, whether or not that succeeded. */
  firstRun: Promise<void>;
  wake(): void;
  stop(): Promise<void>;
};

/**
 * Runs `step` now, then whenever it is woken, has returned true, or `intervalMs` has passed. Runs never
 * overlap: wakes that come during one make one more. A failure is logged once, until a run succeeds.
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
        // A turn later, so that `step` may use what the caller defines after this call.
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
