// The scheduling policy: from the lanes and the free slots to "take this many from that lane". It changes nothing.
//
// A request that hangs keeps its slot until the timeout, so slots go to lanes by how sure we are of an answer.
// A lane that is answering may use every free slot. The others have shares, which leave room for it.
import { type Lane, type Standing, standingOf } from "./lane.js";
import { perSecondOf } from "./pace.js";
import { dueBy } from "./spacing.js";

export type Limits = { perOrigin: number; perTenant: number; inFlight: number };

export type Tenant = {
  /** Those with deliveries waiting or in flight, the one that was served longest ago first. */
  lanes: Set<Lane>;
  paused: boolean;
  maxPerSecond: number | null;
  nextAt: number;
};

export type Plan = {
  takes: Map<Lane, number>;
  /** When a lane that only waits for its pace can go on. */
  wakeAt: number;
};

/** The part of all slots that the lanes of each standing may hold together. */
const SHARES: Record<Standing, number> = { flowing: 1, proven: 1 / 5, new: 1 / 8, silent: 1 / 2 };

/** New and silent lanes hold at most this part of their tenant's slots, and leave this part of all slots free. */
const DOUBTFUL_SHARE = 1 / 2;
const RESERVE = 1 / 20;

/** A tenant works at about this many lanes at once, so that each reuses its connections. */
const LANES_AT_ONCE = 16;

const isDoubtful = (standing: Standing) => standing === "new" || standing === "silent";

/** A lane that could send, and how many. */
type Open = { lane: Lane; standing: Standing; room: number; taken: number };
type Turn = { inFlight: number; doubtful: number; room: number; open: Open[] };

/** `tenants` come in the order of their turns. A plan takes at most `most` deliveries. */
export function plan(tenants: Iterable<Tenant>, limits: Limits, now: number, most: number): Plan {
  const held: Record<Standing, number> = { flowing: 0, proven: 0, new: 0, silent: 0 };
  const result: Plan = { takes: new Map(), wakeAt: Number.POSITIVE_INFINITY };
  const turns: Turn[] = [];

  for (const tenant of tenants) {
    const turn: Turn = { inFlight: 0, doubtful: 0, room: 0, open: [] };
    for (const lane of tenant.lanes) {
      const standing = standingOf(lane, now);
      held[standing] += lane.inFlight;
      turn.inFlight += lane.inFlight;
      if (isDoubtful(standing)) turn.doubtful += lane.inFlight;
      if (tenant.paused || lane.waiting === 0) continue;
      const opensAt = Math.max(tenant.nextAt, lane.nextAt, lane.pace.heldUntil);
      const room = opensAt > now ? 0 : roomIn(lane, limits, now);
      if (opensAt > now) result.wakeAt = Math.min(result.wakeAt, opensAt);
      if (room > 0) turn.open.push({ lane, standing, room, taken: 0 });
    }
    turn.room = Math.min(limits.perTenant - turn.inFlight, dueBy(now, tenant.nextAt, tenant.maxPerSecond));
    if (turn.room > 0 && turn.open.length > 0) turns.push(turn);
  }

  let free = limits.inFlight - held.flowing - held.proven - held.new - held.silent;

  function mayTake({ lane, standing, room, taken }: Open, turn: Turn): boolean {
    if (taken >= room) return false;
    if (isDoubtful(standing)) {
      if (turn.doubtful >= limits.perTenant * DOUBTFUL_SHARE) return false;
      if (free <= Math.floor(limits.inFlight * RESERVE)) return false;
    }
    // A lane's one request to show that it answers needs no share, unless it has just shown that it does not.
    if (lane.inFlight + taken === 0 && standing !== "silent") return true;
    return held[standing] < limits.inFlight * SHARES[standing];
  }

  // One slot for each tenant, round after round. When few are free, they go to the tenants that hold the fewest.
  let inLine = turns
    .sort((a, b) => a.inFlight - b.inFlight)
    .map((turn) => ({ turn, lanes: share(turn, mayTake) }));
  for (let left = Math.min(free, most); left > 0 && inLine.length > 0; ) {
    inLine = inLine.filter(({ turn, lanes }) => {
      const open = left > 0 && turn.room > 0 ? lanes.next().value : undefined;
      if (!open) return false;
      result.takes.set(open.lane, ++open.taken);
      held[open.standing]++;
      if (isDoubtful(open.standing)) turn.doubtful++;
      turn.room--;
      free--;
      left--;
      return true;
    });
  }
  return result;
}

function roomIn(lane: Lane, limits: Limits, now: number): number {
  const window = lane.pace.refusal
    ? 1
    : lane.hopeless
      ? limits.perOrigin
      : Math.min(lane.window, limits.perOrigin);
  return Math.min(lane.waiting, window - lane.inFlight, dueBy(now, lane.nextAt, perSecondOf(lane.pace)));
}

/**
 * Yields the lane that gets each of a tenant's slots. The flowing lanes share them with the few that have waited
 * longest, and always with one, so that none starves. What those cannot use goes to the others.
 */
function* share(turn: Turn, mayTake: (open: Open, turn: Turn) => boolean): Generator<Open, undefined> {
  const flowing = turn.open.filter(({ standing }) => standing === "flowing");
  const others = turn.open.filter((open) => open.standing !== "flowing" && mayTake(open, turn));
  const first = [...others.splice(0, Math.max(1, LANES_AT_ONCE - flowing.length)), ...flowing];

  for (let lanes of [first.sort((a, b) => a.lane.inFlight - b.lane.inFlight), others]) {
    while (lanes.length > 0) {
      for (const open of lanes) if (mayTake(open, turn)) yield open;
      lanes = lanes.filter((open) => mayTake(open, turn));
    }
  }
}
