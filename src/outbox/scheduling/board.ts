// The scheduler's memory: every lane that has work, and every request in flight over all workers. It touches no
// database, and is rebuilt from the outbox at each election.
import { beginAnew, type Ending, type Lane, newLane, noteEnding } from "./lane.js";
import { noteNextInLine } from "./learn.js";
import { newPace, perSecondOf } from "./pace.js";
import type { Tenant } from "./plan.js";
import { gapMs, nextAfter } from "./spacing.js";

/** An idle lane's window and pace are kept for this long. */
const REMEMBER_MS = 2 * 60_000;

/** Deliveries found waiting in a lane, with what the database remembers of that lane. */
export type Found = {
  tenant: string;
  origin: string;
  count: number;
  oldestAt: number;
  succeeded: boolean;
  timedOut: boolean;
  failingForMs: number | null;
  perSecond: number | null;
  heldForMs: number | null;
};

export type Throttle = { tenant: string; paused: boolean; maxPerSecond: number | null };

/** What a lease took from a lane, and the delivery that is first in its line now, if any is left. */
export type Taken = { ids: string[]; next: { runAt: number; refusedBefore: boolean } | null };

/** `company` is the number of its lane's other requests that were in flight when it left. */
export type Flight = { lane: Lane; lease: string; sentAt: number; company: number };

export type Board = ReturnType<typeof createBoard>;

/** A Map and a Set keep the order of insertion, so this sends an entry to the end of its line. */
const toBack = <Key, Value>(map: Map<Key, Value>, key: Key, value: Value) =>
  map.delete(key) && map.set(key, value);

export function createBoard(patienceMs: number) {
  const lanes = new Map<string, Lane>();
  const tenants = new Map<string, Tenant>();
  /** The tenants that have a lane with work, in the order of their turns. */
  const busy = new Map<string, Tenant>();
  const flights = new Map<string, Flight>();
  /** Lanes whose pace has changed since it was last saved. */
  const repaced = new Set<Lane>();

  function tenantOf(id: string): Tenant {
    const tenant = tenants.get(id) ?? {
      lanes: new Set(),
      paused: false,
      maxPerSecond: null,
      nextAt: Number.NEGATIVE_INFINITY,
    };
    tenants.set(id, tenant);
    return tenant;
  }

  /** The lane, put among those that have work. */
  function wake(tenantId: string, origin: string, now: number): Lane {
    const key = `${tenantId} ${origin}`;
    const lane = lanes.get(key) ?? newLane(tenantId, origin, now);
    lanes.set(key, lane);
    const tenant = tenantOf(tenantId);
    if (!tenant.lanes.has(lane)) beginAnew(lane).wokeAt = now;
    tenant.lanes.add(lane);
    busy.set(tenantId, tenant);
    return lane;
  }

  function restIfIdle(lane: Lane): void {
    if (lane.waiting > 0 || lane.inFlight > 0) return;
    const tenant = tenantOf(lane.tenant);
    tenant.lanes.delete(lane);
    if (tenant.lanes.size === 0) busy.delete(lane.tenant);
  }

  function noteFlight(id: string, flight: Flight): void {
    flight.lane.inFlight++;
    // The delivery is out again, so the report of its last request was lost.
    const earlier = flights.get(id);
    flights.set(id, flight);
    if (!earlier) return;
    earlier.lane.inFlight--;
    restIfIdle(earlier.lane);
  }

  return {
    flights,
    repaced,
    tenants: () => busy.values(),

    /** `counted` says whether `found` has all that wait in the lane, or only those that are new. */
    noteWaiting(found: Found, counted: "all" | "new", now: number): void {
      const known = lanes.has(`${found.tenant} ${found.origin}`);
      const lane = wake(found.tenant, found.origin, now);
      lane.waiting = counted === "new" ? lane.waiting + found.count : Math.max(lane.waiting, found.count);
      lane.cursor = Math.min(lane.cursor, found.oldestAt);
      if (known) return;
      lane.history = found.timedOut ? "silent" : found.succeeded ? "proven" : "new";
      lane.failingSince = found.failingForMs === null ? null : now - found.failingForMs;
      lane.pace = newPace(now, found.perSecond, now + (found.heldForMs ?? 0));
    },

    noteThrottle({ tenant: id, paused, maxPerSecond }: Throttle): void {
      const tenant = tenantOf(id);
      if (tenant.paused && !paused) tenant.lanes.forEach(beginAnew);
      // The gap after the last request changes with the rate.
      const nextAt = tenant.nextAt - gapMs(tenant.maxPerSecond) + gapMs(maxPerSecond);
      Object.assign(tenant, { paused, maxPerSecond, nextAt });
    },

    /** For a request that an earlier scheduler let out. */
    adopt(request: { id: string; lease: string; tenant: string; origin: string }, now: number): void {
      noteFlight(request.id, {
        lane: wake(request.tenant, request.origin, now),
        lease: request.lease,
        sentAt: now,
        company: 0,
      });
    },

    noteLeased(lane: Lane, { ids, next }: Taken, lease: string, now: number): void {
      const tenant = tenantOf(lane.tenant);
      const company = lane.inFlight + ids.length - 1;
      for (const id of ids) noteFlight(id, { lane, lease, sentAt: now, company });
      lane.waiting = next ? Math.max(1, lane.waiting - ids.length) : 0;
      const restMs = noteNextInLine(lane.pace, next, now);
      lane.cursor = next?.runAt ?? Number.POSITIVE_INFINITY;
      lane.servedAt = now;
      lane.nextAt = restMs + nextAfter(ids.length, now, lane.nextAt, perSecondOf(lane.pace));
      tenant.nextAt = nextAfter(ids.length, now, tenant.nextAt, tenant.maxPerSecond);
      if (tenant.lanes.delete(lane)) tenant.lanes.add(lane);
      toBack(busy, lane.tenant, tenant);
      restIfIdle(lane);
    },

    /** Frees a request's slot. A report that comes twice, or from an earlier lease, changes nothing. */
    noteEnded(id: string, lease: string, ending: Omit<Ending, "sentAt" | "company">, now: number): void {
      const flight = flights.get(id);
      if (flight?.lease !== lease) return;
      const { lane, sentAt, company } = flight;
      const wasPaced = lane.pace.fromPerS !== null || lane.pace.refusal !== null;
      noteEnding(
        lane,
        { signal: ending.signal, retryAfterS: ending.retryAfterS, sentAt, company },
        now,
        patienceMs,
      );
      if (wasPaced || lane.pace.refusal) repaced.add(lane);
      flights.delete(id);
      lane.inFlight--;
      restIfIdle(lane);
    },

    /** Lets a held lane try one request now. */
    endHold(tenant: string, origin: string, now: number): void {
      const lane = lanes.get(`${tenant} ${origin}`);
      if (!lane) return;
      lane.pace.heldUntil = lane.nextAt = now;
      // A refusal of a request that was sent by hand must not double the next hold.
      if (lane.pace.refusal) lane.pace.refusal.repeats = 0;
      repaced.add(lane);
    },

    forgetIdle(now: number): void {
      for (const [key, lane] of lanes) {
        if (
          lane.waiting + lane.inFlight === 0 &&
          now - Math.max(lane.servedAt, lane.pace.heldUntil) > REMEMBER_MS
        )
          lanes.delete(key);
      }
      for (const [id, tenant] of tenants) {
        if (!busy.has(id) && !tenant.paused && tenant.maxPerSecond === null) tenants.delete(id);
      }
    },
  };
}
