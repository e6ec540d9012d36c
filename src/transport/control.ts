// A control is a request that we make only to learn whether our DNS resolver or proxy works.
import { afterWaiting } from "./stalls.js";

/** A failed control's result is cached for this long. */
const KEEP_FAILURE_MS = 1000;

/** The failure code of a control or lookup that timed out. */
export const NO_ANSWER = "no answer";

export type Timing = { limitMs: number; keepPassMs?: number };

/**
 * Makes a control, which passes if `probe` resolves within `limitMs`. Webhooks that fail together share one probe. An
 * outage may begin at any time, so by default a pass is not cached. Set `keepPassMs` to cache it when the probe reaches
 * someone else's server.
 */
export function createControl(
  { limitMs, keepPassMs = 0 }: Timing,
  probe: (signal: AbortSignal) => Promise<unknown>,
) {
  let underWay: Promise<string | null> | undefined;
  let giveUp: (() => void) | undefined;
  let kept: { failure: string | null; until: number } | undefined;
  let closed = false;

  async function run(): Promise<string | null> {
    const abort = new AbortController();
    const cancel = afterWaiting(limitMs, () => giveUp?.());
    const failure = await new Promise<string | null>((resolve, reject) => {
      giveUp = () => resolve(NO_ANSWER);
      probe(abort.signal).then(() => resolve(null), reject);
    }).catch(({ code }: NodeJS.ErrnoException) => code ?? "failed");
    cancel();
    abort.abort();
    kept = { failure, until: performance.now() + (failure ? KEEP_FAILURE_MS : keepPassMs) };
    underWay = undefined;
    return failure;
  }

  /** The code with which the control fails, or null if it passes. */
  async function failure(): Promise<string | null> {
    if (closed) return NO_ANSWER;
    if (kept && performance.now() < kept.until) return kept.failure;
    underWay ??= run();
    return underWay;
  }

  return {
    failure,
    passes: async () => (await failure()) === null,
    /** Call when the resolver or proxy has been seen to work, to drop a cached failure. */
    forgetFailure() {
      if (kept?.failure) kept = undefined;
    },
    close() {
      closed = true;
      giveUp?.();
    },
  };
}
