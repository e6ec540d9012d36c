import { afterWaiting } from "./stalls.js";

/** A failed control is believed for this long. One that passed is never kept, as an outage may begin at any time. */
const KEEP_FAILURE_MS = 1000;

/**
 * A control tells whether something of ours, the DNS resolver or the proxy, works at all. If it does not, a request
 * that failed through it was our fault. It works if `probe` resolves within `limitMs`. Requests that fail together
 * share one probe.
 */
export function createControl(limitMs: number, probe: (signal: AbortSignal) => Promise<unknown>) {
  let underWay: Promise<boolean> | undefined;
  let finish: ((works: boolean) => void) | undefined;
  let failedAt = Number.NEGATIVE_INFINITY;
  let closed = false;

  async function run(): Promise<boolean> {
    const abort = new AbortController();
    const cancel = afterWaiting(limitMs, () => finish?.(false));
    const works = await new Promise<boolean>((resolve) => {
      finish = resolve;
      probe(abort.signal).then(
        () => resolve(true),
        () => resolve(false),
      );
    }).catch(() => false);
    cancel();
    abort.abort();
    if (!works) failedAt = performance.now();
    underWay = undefined;
    return works;
  }

  return {
    async passes(): Promise<boolean> {
      if (closed || performance.now() - failedAt < KEEP_FAILURE_MS) return false;
      underWay ??= run();
      return underWay;
    },
    close() {
      closed = true;
      finish?.(false);
    },
  };
}
