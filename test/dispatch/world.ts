// The real board and planner on a made-up clock, against made-up receivers. Hours pass in milliseconds.
import { createBoard } from "../../src/dispatch/board.js";

export const LIMITS = { perOrigin: 50, perTenant: 100, inFlight: 2000 };
const DELAYS_MS = [60, 300, 1800, 7200].map((seconds) => 1000 * seconds);

/** A receiver is a function of the time and the path that gives the request's ending, and how long it takes. */
export const answers = (ms) => () => ({ signal: "succeeded", ms });
export const hangs = () => ({ signal: "silent", ms: 10_000 });

/** Numbers from 0 to 1 that are the same for the same seed. */
export function seeded(seed) {
  let state = seed * 7919;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** `lagMs` gives the time from a lease to the receiver, for one request. */
export function createWorld({
  limits = LIMITS,
  delaysMs = DELAYS_MS,
  lagMs = () => 0,
  onPlan = (_world) => {},
} = {}) {
  const lanes = new Map();
  // By the minute, and within one the latest first. A single sorted list would be slow to insert into.
  const minutes = [];
  let ids = 0;

  function at(time, run) {
    const minute = Math.floor(time / 60_000);
    minutes[minute] ??= [];
    const events = minutes[minute];
    let [low, high] = [0, events.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (events[middle].time > time) low = middle + 1;
      else high = middle;
    }
    events.splice(low, 0, { time, run });
  }

  /** The list that ends in the next event. */
  function soonest() {
    let minute = Math.floor(world.now / 60_000);
    while (minute < minutes.length && !minutes[minute]?.length) minute++;
    return minutes[minute] ?? [];
  }
  const clock = { now: () => world.now, after: (ms, run) => at(world.now + ms, run) };
  const board = createBoard(
    limits,
    delaysMs.reduce((sum, ms) => sum + ms),
    clock,
  );

  function enqueue(lane, delivery) {
    lane.queue.push(delivery);
    const { tenant, origin, last } = lane;
    const found = { tenant, lane: origin, count: 1, oldestAt: 0, byHand: false, last };
    board.noteWaiting({ ...found, failingForMs: null, perSecond: null, heldForMs: 0 }, "new");
  }

  function send(lane, delivery) {
    const { signal, ms, retryAfterS = null } = lane.receiver(world.now, delivery.path);
    lane.sentAt.push(world.now);
    if (delivery.attempts++ === 0) delivery.waitedMs = world.now - delivery.dueAt;
    if (signal === "refused") lane.refused++;
    at(world.now + ms, () => {
      lane.inFlight--;
      board.noteEnded(delivery.id, "lease", signal, retryAfterS);
      const delayMs = delaysMs[delivery.attempts - 1];
      if (signal !== "succeeded" && delayMs) return at(world.now + delayMs, () => enqueue(lane, delivery));
      if (signal === "succeeded") lane.arrivedAt.push(world.now);
      else lane.exhausted++;
    });
  }

  /** As src/deliveries/lease.ts does: the oldest, or for a probe the newest of those with the fewest attempts. */
  function lease({ tenant, lane: origin, count, probe }) {
    const lane = lanes.get(`${tenant} ${origin}`);
    const { queue } = lane;
    let from = probe ? queue.length - 1 : 0;
    for (let at = from; probe && at >= Math.max(0, queue.length - 500); at--)
      if (queue[at].attempts < queue[from].attempts) from = at;
    const deliveries = queue.splice(from, count);
    lane.inFlight += deliveries.length;
    for (const delivery of deliveries) at(world.now + lagMs(), () => send(lane, delivery));
    return { deliveries, nextRunAt: queue.length > 0 ? 0 : null };
  }

  function schedule() {
    for (let plan = board.plan(256); plan.takes.length > 0; plan = board.plan(256))
      plan.settle("lease", plan.takes.map(lease));
    onPlan(world);
  }

  const world = {
    now: 0,
    board,
    lanes,
    /** `last` is what the database remembers of the lane. */
    lane(tenant, origin, receiver, last = null) {
      const counts = { inFlight: 0, exhausted: 0, refused: 0 };
      const lane = {
        tenant,
        origin,
        receiver,
        last,
        ...counts,
        queue: [],
        all: [],
        sentAt: [],
        arrivedAt: [],
      };
      lanes.set(`${tenant} ${origin}`, lane);
      return lane;
    },
    add(lane, count, time = world.now, path = 0) {
      at(time, () => {
        for (let n = 0; n < count; n++) {
          lane.all.push({ id: String(ids++), attempts: 0, dueAt: time, path });
          enqueue(lane, lane.all.at(-1));
        }
      });
      return lane;
    },
    /** How long the webhooks to one path waited for their first attempt, counting those that still wait. */
    longestWaitMs: (lane, path = 0) =>
      lane.all.reduce(
        (most, one) => (one.path === path ? Math.max(most, one.waitedMs ?? world.now - one.dueAt) : most),
        0,
      ),
    run({ untilMs = Number.POSITIVE_INFINITY, done = () => false } = {}) {
      for (schedule(); !done() && soonest().at(-1)?.time < untilMs; schedule()) {
        world.now = Math.max(world.now, soonest().at(-1).time);
        while (soonest().at(-1)?.time <= world.now) soonest().pop().run();
      }
      if (!done() && Number.isFinite(untilMs)) world.now = untilMs;
    },
  };
  return world;
}
