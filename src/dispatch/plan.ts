// Decides who sends next, by round robin over the tenants with work and then over each tenant's lanes. A tenant or lane
// that cannot send at its turn leaves the queue, and rejoins when that changes. So the cost of a plan depends on how
// much it sends, not on the size of the backlog.
//
// A slot is room for one request under the concurrency limits, and a request that hangs keeps its slot until the
// timeout. So requests to lanes that have not answered lately are called "doubtful" and share a budget, which leaves
// the other slots to lanes that do answer.
import { isSavedLane } from "../tenants/destination.js";
import { type Lane, noteSent, rateOf, type Slots, type Tenant } from "./lane.js";
import { Line } from "./line.js";
import { dueBy, nextAfter } from "./spacing.js";

export type Limits = { perOrigin: number; perTenant: number; inFlight: number };

export type Clock = { now(): number; after(ms: number, callback: () => void): void };

/** A lane whose last answer is older than this may have begun to hang. */
const LATELY_MS = 3000;

/** Doubtful requests may hold these parts of their tenant's slots, and of all slots. */
export const BUDGET = { ofTenant: 1 / 2, ofAll: 1 / 5 };

const hasAnsweredLately = ({ answeredAt }: Lane, now: number) =>
  answeredAt !== null && now - answeredAt < LATELY_MS;

/**
 * How many requests a lane may send even if the budget is used up. An idle lane whose last request was answered may
 * always send one.
 */
function sureRoom(lane: Lane, now: number): number {
  if (hasAnsweredLately(lane, now)) return Number.POSITIVE_INFINITY;
  return lane.answeredAt !== null && lane.inFlight === 0 ? 1 : 0;
}

const lineOf = (lane: Lane, now: number) => (sureRoom(lane, now) > 0 ? "sure" : "doubtful");

export function createPlanner(limits: Limits, clock: Clock) {
  const all: Slots = { inFlight: 0, doubtful: 0 };
  const ready = new Line<Tenant>();
  /** Tenants whose doubtful lanes wait for room in the overall budget. They go first when it has room. */
  const overBudget = new Line<Tenant>();
  const alarms = new Map<Lane | Tenant, number>();

  const budgetLeft = () => Math.ceil(BUDGET.ofAll * limits.inFlight) - all.doubtful;

  /** Call this after any change that may let the lane or its tenant send. */
  function enlist(lane: Lane): void {
    if (lane.waiting > 0) lane.tenant.lines[lineOf(lane, clock.now())].join(lane);
    if (lane.waiting > 0 && lane.inFlight === 0 && isSavedLane(lane.key)) lane.tenant.idle.join(lane);
    ready.join(lane.tenant);
  }

  /** Takes slots, or gives them back if the numbers are negative. */
  function occupy(lane: Lane, inFlight: number, doubtful: number): void {
    lane.inFlight += inFlight;
    for (const slots of [lane.tenant, all]) {
      slots.inFlight += inFlight;
      slots.doubtful += doubtful;
    }
  }

  /** True if `time` is still to come. `rejoin` is then called at that time. */
  function waitsUntil(time: number, who: Lane | Tenant, rejoin: () => void): boolean {
    if (time <= clock.now()) return false;
    if (alarms.get(who) === time) return true;
    alarms.set(who, time);
    clock.after(time - clock.now(), () => {
      if (alarms.get(who) === time && alarms.delete(who)) rejoin();
    });
    return true;
  }

  /** How many requests the tenant's pause and rate allow now. */
  function tenantDue(tenant: Tenant): number {
    if (tenant.paused || waitsUntil(tenant.nextAt, tenant, () => ready.join(tenant))) return 0;
    return dueBy(clock.now(), tenant.nextAt, tenant.maxPerSecond);
  }

  function doubtfulRoom(tenant: Tenant): number {
    if (tenant.lines.doubtful.size === 0) return 0;
    if (budgetLeft() <= 0) overBudget.join(tenant);
    // A tenant with no sign of hanging may exceed the overall budget by one request, so that others cannot block it.
    const ofAll = Math.max(budgetLeft(), tenant.doubtful === 0 && !tenant.hung ? 1 : 0);
    return Math.min(ofAll, Math.ceil(BUDGET.ofTenant * limits.perTenant) - tenant.doubtful);
  }

  function laneRoom(lane: Lane): number {
    const { pace, nextAt } = lane;
    if (lane.waiting === 0 || lane.paused) return 0;
    if (waitsUntil(Math.max(nextAt, pace.heldUntil), lane, () => enlist(lane))) return 0;
    const window = pace.refusals > 0 ? 1 : Math.min(limits.perOrigin, Math.floor(pace.window));
    return Math.min(lane.waiting, window - lane.inFlight, dueBy(clock.now(), nextAt, rateOf(lane)));
  }

  /** Gives the lane `count` slots, and adds them to `takes`, the plan's total for each lane. */
  function grant(lane: Lane, count: number, takes: Map<Lane, Slots>): void {
    const [now, { tenant }] = [clock.now(), lane];
    const doubtful = hasAnsweredLately(lane, now) ? 0 : count;
    const earlier = takes.get(lane) ?? { inFlight: 0, doubtful: 0 };
    takes.set(lane, { inFlight: earlier.inFlight + count, doubtful: earlier.doubtful + doubtful });
    occupy(lane, count, doubtful);
    noteSent(lane, count, now);
    lane.waiting -= count;
    tenant.nextAt = nextAfter(count, now, tenant.nextAt, tenant.maxPerSecond);
  }

  /**
   * Lets an idle saved endpoint or default URL send one request past its tenant's limits. Otherwise two endpoints that
   * hang could hold all of the tenant's slots, and block its healthy ones.
   */
  function idleTurn(tenant: Tenant, takes: Map<Lane, Slots>): number {
    const lane = tenant.idle.next();
    if (!lane) return 0;
    ready.join(tenant);
    if (lane.inFlight > 0 || laneRoom(lane) <= 0) return 0;
    if (lineOf(lane, clock.now()) === "doubtful" && budgetLeft() <= 0) return 0;
    grant(lane, 1, takes);
    return 1;
  }

  /** Gives the tenant's next lane up to `most` slots, and returns how many. */
  function turn(tenant: Tenant, most: number, takes: Map<Lane, Slots>): number {
    const due = Math.min(most, tenantDue(tenant));
    if (due <= 0) return 0;
    const room = Math.min(due, limits.perTenant - tenant.inFlight);
    if (room <= 0) return idleTurn(tenant, takes);
    const spare = doubtfulRoom(tenant);
    const line =
      spare > 0 && (tenant.lastLine === "sure" || tenant.lines.sure.size === 0) ? "doubtful" : "sure";
    const lane = tenant.lines[line].next();
    if (!lane) return idleTurn(tenant, takes);
    ready.join(tenant);

    const now = clock.now();
    const roomInLane = laneRoom(lane);
    if (roomInLane <= 0) return 0;
    // A lane may have become doubtful, or stopped being so, while it was queued. It then only moves to the other queue.
    const allowed = line !== lineOf(lane, now) ? 0 : line === "sure" ? sureRoom(lane, now) : spare;
    const count = Math.min(room, roomInLane, allowed);
    if (count > 0) {
      grant(lane, count, takes);
      tenant.lastLine = line;
    }
    enlist(lane);
    return count;
  }

  return {
    enlist,
    enlistTenant: (tenant: Tenant) => ready.join(tenant),
    occupy,

    /** Takes up to `most` slots, and returns how many each lane got. */
    plan(most: number): Map<Lane, Slots> {
      const takes = new Map<Lane, Slots>();
      for (let left = Math.min(most, limits.inFlight - all.inFlight); left > 0; ) {
        const tenant = (budgetLeft() > 0 && overBudget.next()) || ready.next();
        if (!tenant) break;
        left -= turn(tenant, left, takes);
      }
      return takes;
    },
  };
}
