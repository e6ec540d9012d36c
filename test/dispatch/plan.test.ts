import fc from "fast-check";
import { expect, test } from "vitest";
import { createBoard } from "../../src/dispatch/board.js";
import { answers, createWorld, hangs, LIMITS } from "./world.js";

const inFlight = (lanes) => lanes.reduce((total, lane) => total + lane.inFlight, 0);

const RECEIVERS = {
  quick: answers(20),
  slow: answers(3500),
  hangs,
  fails: () => ({ signal: "failed", ms: 20 }),
  refuses: (now) => ({ signal: now % 3 < 1 ? "refused" : "succeeded", ms: 20 }),
};

const worlds = fc.record({
  limits: fc.record({
    perOrigin: fc.integer({ min: 1, max: 20 }),
    perTenant: fc.integer({ min: 1, max: 30 }),
    inFlight: fc.integer({ min: 1, max: 60 }),
  }),
  maxPerSecond: fc.constantFrom(null, 0.5, 40),
  lanes: fc.array(
    fc.record({
      tenant: fc.constantFrom("a", "a", "b", "c", "d", "e"),
      kind: fc.constantFrom(...Object.keys(RECEIVERS)),
      last: fc.constantFrom(null, "answered", "hung"),
      count: fc.integer({ min: 1, max: 40 }),
      atMs: fc.nat(5000),
    }),
    { minLength: 1, maxLength: 30, size: "max" },
  ),
});

function build({ limits, lanes, maxPerSecond }, onPlan = undefined) {
  const world = createWorld({ limits, delaysMs: [3000, 9000], onPlan });
  world.board.noteThrottles({ a: { tenant: "a", paused: false, maxPerSecond } });
  const made = lanes.map(({ tenant, kind, last, count, atMs }, n) =>
    world.add(world.lane(tenant, `origin ${n}`, RECEIVERS[kind], last), count, atMs),
  );
  const unfinished = () => made.filter((lane, n) => lane.arrivedAt.length + lane.exhausted < lanes[n].count);
  return { world, unfinished };
}

const holds = (property) => fc.assert(fc.property(worlds, property), { seed: 1, numRuns: 100 });

test("no limit is passed, and every webhook comes to an end with no sweep to help", () => {
  holds((given) => {
    const { perOrigin, perTenant, inFlight: most } = given.limits;
    const broken = new Set();
    const { world, unfinished } = build(given, () => {
      const lanes = [...world.lanes.values()];
      if (lanes.some((lane) => lane.inFlight > perOrigin)) broken.add("origin");
      if ([..."abcde"].some((id) => inFlight(lanes.filter(({ tenant }) => tenant === id)) > perTenant))
        broken.add("tenant");
      if (inFlight(lanes) > most) broken.add("all");
    });
    world.run();
    expect([[...broken], unfinished()]).toEqual([[], []]);
  });
});

test("no lane starves, even beside lanes whose work never ends", () => {
  holds((given) => {
    const { world, unfinished } = build(given);
    const greedy = ["a", "greedy"].map((tenant) => world.lane(tenant, "endless", answers(2000)));
    function done() {
      for (const lane of greedy) if (lane.queue.length < 100) world.add(lane, 100);
      return unfinished().length === 0;
    }
    done();
    world.run({ untilMs: 24 * 3600_000, done });
    expect(unfinished().map(({ origin }) => origin)).toEqual([]);
  });
});

test("a paused tenant gets nothing until it is resumed", () => {
  const world = createWorld();
  world.board.noteThrottles({ paused: { tenant: "paused", paused: true, maxPerSecond: null } });
  const lanes = ["paused", "other"].map((tenant) => world.add(world.lane(tenant, "o", answers(20)), 10));
  const arrived = () => lanes.map(({ arrivedAt }) => arrivedAt.length);
  world.run();
  expect(arrived()).toEqual([0, 10]);
  world.board.noteThrottles({});
  world.run();
  expect(arrived()).toEqual([10, 10]);
});

test("a tenant's rate holds over all its origins, and its dead one does not use it all up", () => {
  const world = createWorld();
  world.board.noteThrottles({ t: { tenant: "t", paused: false, maxPerSecond: 2 } });
  const lanes = [hangs, answers(20)].map((receiver, n) =>
    world.add(world.lane("t", `o ${n}`, receiver), 500),
  );
  world.run({ untilMs: 60_000 });
  const [dead, live] = lanes.map(({ sentAt }) => sentAt.length);
  expect([dead + live, live >= 60]).toEqual([120, true]);
});

test.each([
  [150, null, 0],
  [1500, null, 0],
  [1500, null, 50],
  [1500, "answered", 0],
  [1500, "answered", 50],
  [5000, "hung", 0],
])(
  "beside %i tenants that hang (last time: %s; in waves %i ms apart), a healthy one takes under twice its time",
  (count, last, apartMs) => {
    function timeBeside(hanging, startMs, known) {
      const world = createWorld();
      for (let n = 0; n < hanging; n++)
        world.add(world.lane(`t${n}`, "o", hangs, last), 20, Math.floor(n / 25) * apartMs);
      let nth = 0;
      const varied = () => ({ signal: "succeeded", ms: 200 + ((nth++ * 733 + 900) % 1800) });
      const healthy = world.add(world.lane("healthy", "o", varied, known), 100, startMs);
      world.run({ done: () => healthy.arrivedAt.length === 100 });
      return healthy.arrivedAt.at(-1) - startMs;
    }
    for (const known of ["answered", null]) {
      for (const startMs of [3500, 15_000])
        expect(
          timeBeside(count, startMs, known) / timeBeside(0, startMs, known),
          `${known} ${startMs}`,
        ).toBeLessThan(2);
    }
  },
);

function besideDeadOrigins(last) {
  const world = createWorld();
  for (let n = 0; n < 200; n++) world.add(world.lane("t", `dead ${n}`, hangs, last), 10);
  const live = world.lane("t", "live", answers(20), "answered");
  for (let at = 100; at < 60_000; at += 50) world.add(live, 1, at);
  world.run({ untilMs: 61_000 });
  return live.all;
}

test("a tenant's live origin never waits behind its 200 dead ones", () => {
  expect(besideDeadOrigins(null).filter(({ waitedMs }) => waitedMs !== 0)).toEqual([]);
});

test("when 200 of a tenant's origins that were healthy hang together, its live one waits only until each has timed out once", () => {
  const late = besideDeadOrigins("answered").filter(({ waitedMs }) => waitedMs !== 0);
  expect(Math.max(...late.map(({ dueAt, waitedMs }) => dueAt + waitedMs))).toBeLessThan(35_000);
});

test.each([1, 2, 6])(
  "when %i busy endpoints of a tenant go silent, neither its default nor a new endpoint waits",
  (count) => {
    const world = createWorld();
    const key = (n) => `00000000-0000-7000-8000-${String(n).padStart(12, "0")}`;
    for (let n = 1; n <= count; n++)
      world.add(
        world.lane("t", key(n), (now) => (now < 2000 ? answers(20) : hangs)(now), "answered"),
        6000,
      );
    const healthy = [
      world.lane("t", "default", answers(20), "answered"),
      world.lane("t", key(0), answers(20)),
    ];
    for (const [nth, lane] of healthy.entries())
      for (let at = 3000 + 10_000 * nth; at < 30_000; at += 500) world.add(lane, 1, at);
    world.run({ untilMs: 31_000 });
    expect(healthy.flatMap(({ all }) => all).filter(({ waitedMs }) => waitedMs !== 0)).toEqual([]);
  },
);

test("raised limits mean what they say for a healthy receiver", () => {
  let most = 0;
  const onPlan = ({ board }) => {
    most = Math.max(most, board.flights.size);
  };
  const world = createWorld({ limits: { ...LIMITS, perOrigin: 1000, perTenant: 1000 }, onPlan });
  world.add(world.lane("t", "o", answers(500)), 5000);
  world.run();
  expect(most).toBe(1000);
});

test("the planner's work for one webhook does not grow with the origins that wait", () => {
  // Each step of the planner reads the clock, so the readings count its work.
  function readingsPerWebhook(origins) {
    let readings = 0;
    const board = createBoard(LIMITS, 1000, { now: () => readings++ * 1e-6, after() {} });
    for (let n = 0; n < origins; n++)
      board.noteWaiting(
        {
          tenant: "t",
          lane: `${n}`,
          count: 1,
          oldestAt: 0,
          last: null,
          failingForMs: null,
          perSecond: null,
        },
        "new",
      );
    readings = 0;
    for (let sent = 0; sent < 500; sent++) {
      const { takes, settle } = board.plan(1);
      settle(
        "lease",
        takes.map(({ lane }) => ({ deliveries: [{ id: lane, path: 0 }], nextRunAt: null })),
      );
      board.noteEnded(takes[0].lane, "lease", "succeeded", null);
    }
    return readings / 500;
  }
  expect(readingsPerWebhook(50_000)).toBe(readingsPerWebhook(1000));
});
