// A name that does not resolve, or a tunnel that the proxy refuses, looks the same whether the tenant's URL is wrong
// or our resolver or proxy is. This file tells the two apart by trying witnesses: destinations that have worked before.
// A URL that never worked is no witness, so no number of mistyped URLs adds up to an outage.
import { OurFault } from "./blame.js";
import { createControl, type Timing } from "./control.js";

const MAX_WITNESSES = 5;

/** So many of the witnesses come from this process's own successes. The rest are recalled. */
const MAX_OWN = 3;

/** A success makes us forget those that are this much older. Time alone does not, so witnesses outlast any outage. */
const OWN_SPAN_MS = 3600_000;

/** Recalling costs a database query, so its answer is used for this long. */
const KEEP_RECALLED_MS = 60_000;

/** A name or an address that has worked for a tenant. Requests that name no tenant count as one tenant's. */
export type Witness = { tenant: string | undefined; destination: string };

/** Gives the origins that have had webhooks from any process, the latest first. */
export type WorkingOrigins = () => Promise<{ tenant: string; origin: string }[]>;

/** Keeps the first witness of each tenant and of each destination, since one owner can break all of the others. */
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
  /** The witnesses that other processes have seen, or earlier ones. It is first called when a request fails. */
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
     * Whether the failure of a request that began at `startedAt` is ours. It is if no witness works now, and there are
     * at least two. One witness may have broken by itself, so with fewer we also need `failsByItself`: the caller's
     * check of the resolver or proxy, with a question in which no tenant has a say.
     */
    async isOutage(startedAt: number, failsByItself: () => Promise<boolean>): Promise<boolean> {
      // The request met an outage, even if that has ended by now.
      if (outageAt > startedAt) return true;
      if (!recalling || performance.now() - recalling.at > KEEP_RECALLED_MS) {
        recalling = { done: recallNow(), at: performance.now() };
      }
      await recalling.done;

      const [latest] = own;
      // The two checks run side by side, since each may wait out its time limit.
      const isProof = witnesses().length >= 2 || failsByItself();
      if ((await control.passes()) || !(await isProof)) return false;
      // Another request has succeeded meanwhile.
      if (own[0] !== latest) return false;
      outageAt = performance.now();
      return true;
    },

    close: control.close,
  };
}
