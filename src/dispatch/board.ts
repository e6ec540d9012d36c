// The board is the scheduler's memory: every lane that has work, and every request in flight (a "flight") over all
// workers. It touches no database, and each new leader builds its own from the outbox.
import { REMEMBER_MS } from "../deliveries/lanes.js";
import type { Take, Taken } from "../deliveries/lease.js";
import { type Lane, newLane, newTenant, noteEnding, type Signal, type Tenant } from "./lane.js";
import { type Clock, createPlanner, type Limits } from "./plan.js";
import { gapMs } from "./spacing.js";

/** Deliveries found waiting in a lane, with what the database remembers of that lane. */
export type Found = {
  tenant: string;
  lane: string;
  count: number;
  oldestAt: number;
  byHand: boolean;
  /** How its last request ended, if it has had one. */
  last: "answered" | "hung" | null;
  failingForMs: number | null;
  perSecond: number | null;
  heldForMs: number;
};

export type Throttle = { paused: boolean; maxPerSecond: number | null };

/** Every pause and rate, by the key of its owner: a tenant, or a saved endpoint of that `tenant`. */
export type InForce = Record<string, Throttle & { tenant: string }>;

/** A request in flight. `path` is a hash of its URL's path. */
export type Flight = { lane: Lane; lease: string; sentAt: number; doubtful: boolean; path: number };

export type Board = ReturnType<typeof createBoard>;

const UNTHROTTLED: Throttle = { paused: false, maxPerSecond: null };

/** `patienceMs` is how long a lane may fail before we stop slowing down for it. */
export function createBoard(limits: Limits, patienceMs: number, clock: Clock) {
  const planner = createPlanner(limits, clock);
  const tenants = new Map<string, Tenant>();
  const flights = new Map<string, Flight>();
  /** Lanes whose pace (adaptive rate limit and backoff: see pace.ts) has changed since it was last saved. */
  const repaced = new Set<Lane>();
  let throttles: InForce = {};

  /** Applies the pause and rate limit that are in force to a tenant or a lane. */
  function throttled<Sender extends Tenant | Lane>(sender: Sender, owner: string): Sender {
    const { paused, maxPerSecond } = throttles[owner] ?? UNTHROTTLED;
    return Object.assign(sender, { paused, maxPerSecond });
  }

  function laneOf(tenantId: string, key: string): Lane {
    const tenant = tenants.get(tenantId) ?? throttled(newTenant(tenantId, clock.now()), tenantId);
    tenants.set(tenantId, tenant);
    const lane = tenant.lanes.get(key) ?? throttled(newLane(tenant, key, clock.now()), key);
    tenant.lanes.set(key, lane);
    return lane;
  }

  function recall(lane: Lane, { last, failingForMs, perSecond, heldForMs }: Found): void {
    const now = clock.now();
    if (last === "answered") lane.answeredAt = Number.NEGATIVE_INFINITY;
    if (last === "hung") lane.tenant.hung = true;
    if (failingForMs !== null) lane.failingSince = now - failingForMs;
    if (perSecond === null) return;
    Object.assign(lane.pace, {
      perSecond,
      cutAt: now,
      heldUntil: now + heldForMs,
      refusals: heldForMs > 0 ? 1 : 0,
    });
  }

  function land(id: string, { lane, doubtful }: Flight): void {
    flights.delete(id);
    planner.occupy(lane, -1, doubtful ? -1 : 0);
    planner.enlist(lane);
  }

  function takeOff(id: string, flight: Flight): void {
    // If the delivery is leased again, the report of its previous request was lost, so that slot is freed first.
    const earlier = flights.get(id);
    if (earlier) land(id, earlier);
    flights.set(id, flight);
    planner.occupy(flight.lane, 1, flight.doubtful ? 1 : 0);
  }

  return {
    flights,
    repaced,

    /** `counted` says whether `found` has all that wait in the lane, or only those that are new. */
    noteWaiting(found: Found, counted: "all" | "new"): void {
      const isKnown = tenants.get(found.tenant)?.lanes.has(found.lane);
      const lane = laneOf(found.tenant, found.lane);
      if (!isKnown) recall(lane, found);
      lane.waiting = counted === "new" ? lane.waiting + found.count : Math.max(lane.waiting, found.count);
      lane.cursor = Math.min(lane.cursor, found.oldestAt);
      if (found.byHand && !lane.byHand) {
        lane.byHand = true;
        // A manual send overrides the receiver's backoff, but not a rate limit that the tenant has set.
        if (lane.maxPerSecond === null) lane.nextAt = clock.now();
        lane.pace.heldUntil = Math.min(lane.pace.heldUntil, clock.now());
      }
      planner.enlist(lane);
    },

    noteThrottles(inForce: InForce): void {
      const named = { ...throttles, ...inForce };
      throttles = inForce;
      for (const [owner, { tenant: id }] of Object.entries(named)) {
        const tenant = tenants.get(id);
        const lane = tenant?.lanes.get(owner);
        const sender = owner === id ? tenant : lane;
        if (!tenant || !sender) continue;
        // Move the next request's time, so that a new rate limit applies at once.
        const oldGapMs = gapMs(sender.maxPerSecond);
        sender.nextAt += gapMs(throttled(sender, owner).maxPerSecond) - oldGapMs;
        if (lane) planner.enlist(lane);
        else planner.enlistTenant(tenant);
      }
    },

    /**
     * Counts a request that an earlier leader leased. The request may be hanging, so it is marked `doubtful` (see
     * plan.ts).
     */
    adopt({ id, lease, tenant, lane }: Record<"id" | "lease" | "tenant" | "lane", string>): void {
      takeOff(id, { lane: laneOf(tenant, lane), lease, sentAt: clock.now(), doubtful: true, path: 0 });
    },

    /**
     * Plans a lease of at most `most` deliveries, as one "take" (a number of deliveries) for each lane. The caller must
     * then pass `settle` what each take got.
     */
    plan(most: number) {
      const planned = [...planner.plan(most)];
      const takes = planned.map(([lane, { inFlight }]): Take => {
        const probe = lane.pace.refusals > 0 && !lane.byHand;
        return { tenant: lane.tenant.id, lane: lane.key, cursor: lane.cursor, count: inFlight, probe };
      });

      function settle(lease: string, results: Taken[]): void {
        for (const [at, [lane, slots]] of planned.entries()) {
          const { deliveries, nextRunAt } = results[at] as Taken;
          // The plan reserved slots from an estimate of the backlog. Free them, and take one for each leased delivery.
          planner.occupy(lane, -slots.inFlight, -slots.doubtful);
          for (const [nth, { id, path }] of deliveries.entries()) {
            const doubtful = nth >= slots.inFlight - slots.doubtful;
            takeOff(id, { lane, lease, sentAt: clock.now(), doubtful, path });
          }
          lane.tenant.nextAt -= (slots.inFlight - deliveries.length) * gapMs(lane.tenant.maxPerSecond);
          lane.waiting = nextRunAt === null ? 0 : Math.max(1, lane.waiting);
          lane.cursor = nextRunAt ?? Number.POSITIVE_INFINITY;
          lane.byHand = false;
          planner.enlist(lane);
        }
      }
      return { takes, settle };
    },

    /** Frees a request's slot. A report that comes twice, or from an earlier lease, changes nothing. */
    noteEnded(id: string, lease: string, signal: Signal, retryAfterS: number | null): void {
      const flight = flights.get(id);
      if (flight?.lease !== lease) return;
      const { lane, sentAt, path, doubtful } = flight;
      const wasPaced = lane.pace.perSecond !== null;
      noteEnding(lane, { signal, retryAfterS, sentAt, path }, clock.now(), patienceMs);
      if (wasPaced || lane.pace.perSecond !== null) repaced.add(lane);
      if (doubtful && signal !== "unsent") lane.tenant.hung = signal === "silent";
      land(id, flight);
    },

    forgetIdle(): void {
      const longAgo = clock.now() - REMEMBER_MS;
      for (const { id, lanes } of tenants.values()) {
        for (const { key, waiting, inFlight, sentAt } of lanes.values())
          if (waiting + inFlight === 0 && sentAt < longAgo) lanes.delete(key);
        if (lanes.size === 0) tenants.delete(id);
      }
    },
  };
}
