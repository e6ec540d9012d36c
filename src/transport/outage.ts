// A name that does not resolve, or a tunnel that the proxy refuses, looks the same whether the tenant's URL is wrong
// or our resolver or proxy is. This file tells the two apart by trying witnesses: destinations that have worked before.
// A URL that never worked is no witness, so no number of mistyped URLs adds up to an outage.
import { OurFault } from "./blame.js";
import { createControl, type Timing } from "./control.js";

const MAX_WITNESSES = 5;

/** At most this many witnesses come from this process's own successes. The rest come from `recall`. */
const MAX_OWN = 3;

/**
 * A success drops the witnesses that are this much older than it. Time alone drops none, so witnesses outlast any
 * outage.
 */
const OWN_SPAN_MS = 3600_000;

/** Recalling costs a database query, so its answer is used for this long. */
const KEEP_RECALLED_MS = 60_000;

/** A name or an address that has worked for a tenant. Requests that name no tenant count as one tenant's. */
export type Witness = { tenant: string | undefined; destination: string };

/** Gives the origins that have had webhooks from any process, the latest first. */
export type WorkingOrigins = () => Promise<{ tenant: string; origin: string }[]>;

/**
 * Keeps the first witness of each tenant and of each destination, because witnesses that share either can fail
 * together.
 */
function independent<Entry extends Witness>(witnesses: Entry[], max: number): Entry[] {
  const kept: Entry[] = [];
  for (const next of witnesses) {
    if (kept.every((one) => one.tenant !== next.tenant && one.destination !== next.destination))
      kept.push(next);
  }
  return kept.slice(0, max);
}

type Needs = {
  timing: Timing;
  /** Resolves if the destination still works. */
  probe(destination: string, signal: AbortSignal): Promise<unknown>;
  /** Loads the witnesses that other or earlier processes have seen. It is first called when a request fails. */
  recall(): Promise<Witness[]>;
};

export function createOutageCheck({ timing, probe, recall }: Needs) {
  let own: (Witness & { at: number })[] = [];
  let recalled: Witness[] = [];
  let recalling: { done: Promise<void>; at: number } | undefined;
  let outageAt = Number.NEGATIVE_INFINITY;

  const witnesses = () => independent([...own, ...recalled], MAX_WITNESSES);
  const control = createControl(timing, (signal) =>
    Promise.any(witnesses().map(({ destination }) => probe(destination, signal))),
  );

  async function recallNow(): Promise<void> {
    try {
      recalled = await recall();
    } catch {
      recalling = undefined;
      throw new OurFault("the database could not be read, to tell whose fault a failed connection was");
    }
  }

  return {
    noteSuccess(witness: Witness): void {
      const at = performance.now();
      own = independent([{ ...witness, at }, ...own.filter((one) => at - one.at < OWN_SPAN_MS)], MAX_OWN);
      control.forgetFailure();
    },

    /**
     * Whether a request that began at `startedAt` failed because of our outage. It did if there are at least two
     * witnesses, and none works now. A single witness may have broken by itself, so with fewer, `failsByItself` must
     * also be true. That is the caller's own check of the resolver or proxy, which no tenant can influence.
     */
    async isOutage(startedAt: number, failsByItself: () => Promise<boolean>): Promise<boolean> {
      // An outage was confirmed after the request began, so it counts even if it has ended by now.
      if (outageAt > startedAt) return true;
      if (!recalling || performance.now() - recalling.at > KEEP_RECALLED_MS) {
        recalling = { done: recallNow(), at: performance.now() };
      }
      await recalling.done;

      const [latest] = own;
      // The two checks run side by side, since each may wait out its time limit.
      const isProof = witnesses().length >= 2 || failsByItself();
      if ((await control.passes()) || !(await isProof)) return false;
      // Another request has succeeded during the checks, so this is no outage.
      if (own[0] !== latest) return false;
      outageAt = performance.now();
      return true;
    },

    close: control.close,
  };
}
