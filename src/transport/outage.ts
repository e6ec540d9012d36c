// A name that does not resolve, or a tunnel that the proxy refuses, looks the same whether the tenant's URL is wrong
// or our resolver or proxy is. This file tells the two apart by what happens to other tenants' destinations.
import { createControl } from "./control.js";

/** What happened longer ago than this is no sign of an outage now. */
const RECENT_MS = 3600_000;

/** So many tenants' destinations are remembered, of those that worked and of those that failed. */
const KEPT = 3;

/** A tenant's use of a name or an address. Requests that name no tenant count as one tenant's. */
type Use = { tenant: string | undefined; destination: string };

/** Tries a destination that has worked before, and resolves if it still does. */
type Probe = (signal: AbortSignal) => Promise<unknown>;

type Seen = Use & { at: number };

const isRecent = ({ at }: { at: number }) => performance.now() - at < RECENT_MS;

/** Tenants that share a destination are one witness, and so are one tenant's many destinations. */
const isUnrelated = (one: Use, other: Use) =>
  one.tenant !== other.tenant && one.destination !== other.destination;

const withLatest = <Entry extends Seen>(list: Entry[], latest: Entry): Entry[] =>
  [latest, ...list.filter((seen) => isUnrelated(seen, latest))].slice(0, KEPT);

export function createOutageCheck(timing: Parameters<typeof createControl>[0]) {
  let worked: (Seen & { probe: Probe })[] = [];
  let failed: Seen[] = [];
  let outageAt = Number.NEGATIVE_INFINITY;
  const control = createControl(timing, (signal) => Promise.any(worked.map(({ probe }) => probe(signal))));

  /** Whether a destination that worked before still does, or another works while we find that out. */
  async function anyWorks(): Promise<boolean> {
    const [latest] = worked;
    return latest !== undefined && ((await control.passes()) || worked[0] !== latest);
  }

  return {
    anyWorks,

    noteSuccess(use: Use, probe: Probe): void {
      worked = withLatest(worked, { ...use, probe, at: performance.now() });
      failed = [];
      control.forgetFailure();
    },

    /**
     * Notes a failure, and tells whether it is ours: another tenant's destination fails too, and none works.
     * `seemsSound` is asked only where nothing has worked lately, as in a new process, and can clear us.
     */
    async isOutage(use: Use, startedAt: number, seemsSound = async () => false): Promise<boolean> {
      failed = withLatest(failed, { ...use, at: performance.now() });
      // The request met an outage, even if that has ended by now.
      if (outageAt > startedAt) return true;
      if (![...worked, ...failed].some((seen) => isRecent(seen) && isUnrelated(seen, use))) return false;
      if (await anyWorks()) return false;
      if (!worked.some(isRecent) && (await seemsSound())) return false;
      outageAt = performance.now();
      return true;
    },

    close: control.close,
  };
}
