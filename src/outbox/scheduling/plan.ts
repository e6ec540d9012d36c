// The scheduling policy: from the lanes and the free slots to "take this many from that lane". It changes nothing.
//
// A request that hangs keeps its slot until the timeout, so slots go to lanes by how sure we are of an answer.
// A lane that is answering may use every free slot. The others have shares, which leave room for it.
import { type Lane, type Standing, standingOf } from "./lane.js";
import { mostInFlight, perSecondOf } from "./pace.js";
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
  /** When a lane that only waits for a time can go on. */
  wakeAt: number;
};

/** The part of all slots that the lanes of each standing may hold together. */
const SHARES: Record<Standing, number> = { flowing: 1, proven: 1 / 5, new: 1 / 8, silent: 1 / 2 };

/** New and silent lanes are doubtful. They hold at most half of their tenant's slots, and never the last of all. */
const DOUBTFUL_SHARE = 1 / 2;
const RESERVE = 1 / 20;

/**
 * Many proven lanes of one tenant can begin to hang together. So lanes that are not flowing hold at most this part
 * of its slots. The rest is for those that have answered meanwhile and, at this interval, for the latest to get work.
 */
const UNANSWERED_SHARE = 3 / 4;
const LATEST_EVERY_MS = 500;

/**
 * A tenant works at about this many lanes at once, so that each reuses its connections. So that none starves, one
 * more joins them at this interval. If one joined at every plan, they would soon be thousands.
 */
const LANES_AT_ONCE = 16;
const JOIN_EVERY_MS = 100;

const isDoubtful = (standing: Standing) => standing === "new" || standing === "silent";

/** A lane that could send `room` more. */
type Open = { lane: Lane; standing: Standing; room: number; taken: number };

/** A tenant's part in one plan. `unanswered` counts the requests of its lanes that are not flowing. */
type Turn = {
  open: Open[];
  room: number;
  inFlight: number;
  doubtful: number;
  unanswered: number;
  /** When the first and the last of those lanes were served. */
  unansweredSince: number;
  unansweredAt: number;
  latest: Open | undefined;
};

/** `tenants` come in the order of their turns. A plan takes at most `most` deliveries. */
export function plan(tenants: Iterable<Tenant>, limits: Limits, now: number, most: number): Plan {
  const held: Record<Standing, number> = { flowing: 0, proven: 0, new: 0, silent: 0 };
  const result: Plan = { takes: new Map(), wakeAt: Number.POSITIVE_INFINITY };
  const turns: Turn[] = [];
  for (const tenant of tenants) {
    const turn = turnOf(tenant, limits, now, held, result);
    if (turn.room > 0 && turn.open.length > 0) turns.push(turn);
  }
  let free = limits.inFlight - held.flowing - held.proven - held.new - held.silent;

  function mayTake(open: Open, turn: Turn): boolean {
    const { lane, standing, room, taken } = open;
    if (taken >= room) return false;
    if (standing === "flowing") return true;
    const isFirst = lane.inFlight + taken === 0;
    if (turn.unanswered >= limits.perTenant * UNANSWERED_SHARE) {
      const isLatest = open === turn.latest && isFirst && now - turn.unansweredAt >= LATEST_EVERY_MS;
      if (standing !== "proven" || !(lane.answeredAt > turn.unansweredSince || isLatest)) return false;
    }
    if (isDoubtful(standing)) {
      if (turn.doubtful >= limits.perTenant * DOUBTFUL_SHARE) return false;
      if (free <= Math.floor(limits.inFlight * RESERVE)) return false;
    }
    // A lane needs one request to show that it answers, so its first may pass the share. A silent one has had that chance.
    return (isFirst && standing !== "silent") || held[standing] < limits.inFlight * SHARES[standing];
  }

  // One slot for each tenant, round after round. When few are free, they go to the tenants that hold the fewest.
  let inLine = turns
    .sort((a, b) => a.inFlight - b.inFlight)
    .map((turn) => ({ turn, lanes: share(turn, now, mayTake) }));
  for (let left = Math.min(free, most); left > 0 && inLine.length > 0; ) {
    inLine = inLine.filter(({ turn, lanes }) => {
      const open = left > 0 && turn.room > 0 ? lanes.next().value : undefined;
      if (!open) return false;
      result.takes.set(open.lane, ++open.taken);
      count(turn, held, open.standing, 1);
      turn.room--;
      free--;
      left--;
      return true;
    });
  }
  return result;
}

function count(turn: Turn, held: Record<Standing, number>, standing: Standing, requests: number): void {
  held[standing] += requests;
  turn.inFlight += requests;
  if (standing !== "flowing") turn.unanswered += requests;
  if (isDoubtful(standing)) turn.doubtful += requests;
}

/** Reads one tenant's lanes, and adds what it finds to `held` and to `result.wakeAt`. */
function turnOf(
  tenant: Tenant,
  limits: Limits,
  now: number,
  held: Record<Standing, number>,
  result: Plan,
): Turn {
  const turn: Turn = {
    open: [],
    room: 0,
    inFlight: 0,
    doubtful: 0,
    unanswered: 0,
    unansweredSince: now,
    unansweredAt: 0,
    latest: undefined,
  };
  for (const lane of tenant.lanes) {
    const standing = standingOf(lane, now);
    count(turn, held, standing, lane.inFlight);
    if (standing !== "flowing" && lane.inFlight > 0) {
      turn.unansweredSince = Math.min(turn.unansweredSince, lane.servedAt);
      turn.unansweredAt = Math.max(turn.unansweredAt, lane.servedAt);
    }
    if (tenant.paused || lane.waiting === 0) continue;
    const opensAt = Math.max(tenant.nextAt, lane.nextAt, lane.pace.heldUntil);
    if (opensAt > now) result.wakeAt = Math.min(result.wakeAt, opensAt);
    const open = { lane, standing, room: opensAt > now ? 0 : roomIn(lane, limits, now), taken: 0 };
    if (open.room <= 0) continue;
    turn.open.push(open);
    if (standing === "proven" && lane.inFlight === 0 && lane.wokeAt >= (turn.latest?.lane.wokeAt ?? 0))
      turn.latest = open;
  }
  turn.room = Math.min(limits.perTenant - turn.inFlight, dueBy(now, tenant.nextAt, tenant.maxPerSecond));
  return turn;
}

function roomIn(lane: Lane, limits: Limits, now: number): number {
  const window = Math.min(
    limits.perOrigin,
    mostInFlight(lane.pace),
    lane.hopeless ? limits.perOrigin : lane.window,
  );
  return Math.min(lane.waiting, window - lane.inFlight, dueBy(now, lane.nextAt, perSecondOf(lane.pace)));
}

/**
 * Yields the lane that gets each of a tenant's slots. First come the flowing lanes, together with the few others
 * that have waited longest. The rest get what is left.
 */
function* share(
  turn: Turn,
  now: number,
  mayTake: (open: Open, turn: Turn) => boolean,
): Generator<Open, undefined> {
  const flowing = turn.open.filter(({ standing }) => standing === "flowing");
  const others = turn.open.filter((open) => open.standing !== "flowing" && mayTake(open, turn));
  const joining = now - turn.unansweredAt >= JOIN_EVERY_MS ? 1 : 0;
  const first = [...others.splice(0, Math.max(joining, LANES_AT_ONCE - flowing.length)), ...flowing];

  for (let lanes of [first.sort((a, b) => a.lane.inFlight - b.lane.inFlight), others]) {
    while (lanes.length > 0) {
      for (const open of lanes) if (mayTake(open, turn)) yield open;
      lanes = lanes.filter((open) => mayTake(open, turn));
    }
  }
}
