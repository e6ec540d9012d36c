// The real board and policy on a made-up clock, against made-up receivers. Hours pass in milliseconds.
import { createBoard } from "../../../src/outbox/scheduling/board.js";
import { plan } from "../../../src/outbox/scheduling/plan.js";

export const LIMITS = { perOrigin: 50, perTenant: 100, inFlight: 2000 };
const DELAYS_MS = [60, 300, 1800, 7200].map((seconds) => 1000 * seconds);

/** A receiver is a function of the time that gives the request's ending, and how long it takes. */
export const answers = (ms) => () => ({ signal: "succeeded", ms });
export const hangs = () => ({ signal: "silent", ms: 10_000 });

/** `lagMs` gives how long a busy machine takes, from a plan to the receiver, for one request. */
export function createWorld({
  limits = LIMITS,
  delaysMs = DELAYS_MS,
  lagMs = () => 0,
  onPlan = (_takes, _world) => {},
} = {}) {
  const board = createBoard(delaysMs.reduce((sum, ms) => sum + ms));
  const lanes = new Map();
  // In order of time, the latest first.
  const events = [];
  let ids = 0;

  function at(time, run) {
    let [low, high] = [0, events.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (events[middle].time > time) low = middle + 1;
      else high = middle;
    }
    events.splice(low, 0, { time, run });
  }

  function enqueue(lane, delivery) {
    lane.queue.push(delivery);
    const { tenant, origin, succeeded } = lane;
    const found = { tenant, origin, count: 1, oldestAt: 0, succeeded, timedOut: false };
    board.noteWaiting({ ...found, failingForMs: null, perSecond: null, heldForMs: null }, "new", world.now);
  }

  function send(lane, delivery, id) {
    const { signal, ms, retryAfterS = null } = lane.receiver(world.now);
    lane.sentAt.push(world.now);
    if (delivery.attempts++ === 0) lane.waitedMs.push(world.now - delivery.dueAt);
    if (delivery.refused && signal === "refused") lane.refusedTwice++;
    delivery.refused = signal === "refused";
    if (delivery.refused) lane.refused++;
    at(world.now + ms, () => {
      board.noteEnded(id, "lease", { signal, retryAfterS }, world.now);
      const delayMs = delaysMs[delivery.attempts - 1];
      if (signal !== "succeeded" && delayMs) return at(world.now + delayMs, () => enqueue(lane, delivery));
      lane[signal === "succeeded" ? "delivered" : "exhausted"]++;
      lane.endedAt = world.now;
    });
  }

  /** Plans until nothing more can go, and returns when something can. */
  function schedule() {
    for (;;) {
      const { takes, wakeAt } = plan(board.tenants(), limits, world.now, 256);
      onPlan(takes, world);
      if (takes.size === 0) return wakeAt;
      for (const [known, count] of takes) {
        const lane = lanes.get(`${known.tenant} ${known.origin}`);
        const taken = lane.queue.splice(0, count).map((delivery) => [delivery, String(ids++)]);
        const next = lane.queue[0] ? { runAt: 0, refusedBefore: lane.queue[0].refused } : null;
        board.noteLeased(known, { ids: taken.map(([, id]) => id), next }, "lease", world.now);
        for (const [delivery, id] of taken) {
          const lag = lagMs();
          if (lag > 0) at(world.now + lag, () => send(lane, delivery, id));
          else send(lane, delivery, id);
        }
      }
    }
  }

  const world = {
    now: 0,
    board,
    lane(tenant, origin, receiver, { succeeded = false } = {}) {
      const counts = { delivered: 0, exhausted: 0, refused: 0, refusedTwice: 0 };
      const times = { endedAt: 0, sentAt: [], waitedMs: [] };
      const lane = { tenant, origin, receiver, succeeded, queue: [], ...counts, ...times };
      lanes.set(`${tenant} ${origin}`, lane);
      return lane;
    },
    add(lane, count, time = world.now) {
      at(time, () => {
        for (let n = 0; n < count; n++) enqueue(lane, { attempts: 0, refused: false, dueAt: time });
      });
      return lane;
    },
    run({ untilMs = Number.POSITIVE_INFINITY, done = () => false } = {}) {
      for (;;) {
        // While requests are in flight, the scheduler also plans twice a second.
        const tick = board.flights.size > 0 ? world.now + 500 : Number.POSITIVE_INFINITY;
        const next = Math.min(schedule(), events.at(-1)?.time ?? Number.POSITIVE_INFINITY, tick);
        if (done()) return;
        if (next >= untilMs) {
          if (Number.isFinite(untilMs)) world.now = Math.max(world.now, untilMs);
          return;
        }
        // A scheduler's timer is never exact.
        world.now = Math.max(next, world.now + 2);
        while (events.at(-1)?.time <= world.now) events.pop().run();
      }
    },
  };
  return world;
}
