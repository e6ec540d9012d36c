import { afterWaiting } from "./stalls.js";

/** A failed control is believed for this long. */
const KEEP_FAILURE_MS = 1000;

/**
 * A control tells whether something of ours, the DNS resolver or the proxy, works at all. It works if `probe`
 * resolves within `limitMs`. Requests that fail together share one probe. An outage may begin at any time, so a
 * control that passed is believed only for `keepPassMs`, which is for a probe that others would notice.
 */
export function createControl(
  { limitMs, keepPassMs = 0 }: { limitMs: number; keepPassMs?: number },
  probe: (signal: AbortSignal) => Promise<unknown>,
) {
  let underWay: Promise<boolean> | undefined;
  let finish: ((works: boolean) => void) | undefined;
  let kept: { works: boolean; until: number } | undefined;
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
    kept = { works, until: performance.now() + (works ? keepPassMs : KEEP_FAILURE_MS) };
    underWay = undefined;
    return works;
  }

  return {
    async passes(): Promise<boolean> {
      if (closed) return false;
      if (kept && performance.now() < kept.until) return kept.works;
      underWay ??= run();
      return underWay;
    },
    /** Call when the thing has been seen to work, so that an earlier failure is no longer believed. */
    forgetFailure() {
      if (!kept?.works) kept = undefined;
    },
    close() {
      closed = true;
      finish?.(false);
    },
  };
}
