import fc from "fast-check";
import { expect, test } from "vitest";
import { standingOf } from "../../../src/outbox/scheduling/lane.js";
import { answers, createWorld, hangs, LIMITS } from "./world.js";

const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);

const RECEIVERS = {
  quick: answers(20),
  slow: answers(2500),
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
  lanes: fc.array(
    fc.record({
      tenant: fc.constantFrom("a", "a", "b", "c", "d", "e"),
      kind: fc.constantFrom(...Object.keys(RECEIVERS)),
      succeeded: fc.boolean(),
      count: fc.integer({ min: 1, max: 40 }),
      atMs: fc.nat(5000),
    }),
    { minLength: 1, maxLength: 30, size: "max" },
  ),
});

function build({ limits, lanes }, onPlan = undefined) {
  const world = createWorld({ limits, delaysMs: [3000, 9000], onPlan });
  const made = lanes.map(({ tenant, kind, succeeded, count, atMs }, n) =>
    world.add(world.lane(tenant, `origin ${n}`, RECEIVERS[kind], { succeeded }), count, atMs),
  );
  return { world, made };
}

const holds = (property) => fc.assert(fc.property(worlds, property), { seed: 1, numRuns: 100 });

test("no limit is passed, and a lane takes no more than waits in it", () => {
  holds((given) => {
    const { perOrigin, perTenant, inFlight } = given.limits;
    const broken = [];
    build(given, (takes, { board }) => {
      const after = (lane) => lane.inFlight + (takes.get(lane) ?? 0);
      const tenants = [...board.tenants()].map(({ lanes }) => [...lanes]);
      if (tenants.flat().some((lane) => after(lane) > perOrigin)) broken.push("origin");
      if (tenants.some((lanes) => sum(lanes, after) > perTenant)) broken.push("tenant");
      if (sum(tenants.flat(), after) > inFlight) broken.push("all");
      if ([...takes].some(([lane, count]) => count > lane.waiting)) broken.push("waiting");
    }).world.run();
    expect(broken).toEqual([]);
  });
});

test("no slot stays free while a lane that is answering could use it", () => {
  holds((given) => {
    const { perOrigin, perTenant, inFlight } = given.limits;
    const idle = [];
    build(given, (takes, { board, now }) => {
      const tenants = [...board.tenants()].map(({ lanes }) => [...lanes]);
      const flying = (lanes) => sum(lanes, (lane) => lane.inFlight);
      if (takes.size > 0 || flying(tenants.flat()) >= inFlight) return;
      const couldSend = (lane) =>
        standingOf(lane, now) === "flowing" &&
        lane.pace.refusal === null &&
        lane.pace.fromPerS === null &&
        lane.nextAt <= now &&
        lane.waiting > 0 &&
        lane.inFlight < Math.min(perOrigin, lane.window);
      idle.push(
        ...tenants
          .filter((lanes) => flying(lanes) < perTenant)
          .flat()
          .filter(couldSend),
      );
    }).world.run();
    expect(idle).toEqual([]);
  });
});

test("no lane starves, even beside lanes whose work never ends", () => {
  holds((given) => {
    const { world, made } = build(given);
    const greedy = ["a", "greedy"].map((tenant) => world.lane(tenant, "endless", answers(2000)));
    const unfinished = () => made.filter((lane, n) => lane.delivered + lane.exhausted < given.lanes[n].count);
    function done() {
      for (const lane of greedy) if (lane.queue.length < 100) world.add(lane, 100);
      return unfinished().length === 0;
    }
    done();
    world.run({ untilMs: 24 * 3600_000, done });
    expect(unfinished().map(({ origin }) => origin)).toEqual([]);
  });
});

test("a paused tenant gets nothing", () => {
  const world = createWorld();
  world.board.noteThrottle({ tenant: "paused", paused: true, maxPerSecond: null });
  const lanes = ["paused", "other"].map((tenant) => world.add(world.lane(tenant, "o", answers(20)), 10));
  world.run();
  expect(lanes.map(({ delivered }) => delivered)).toEqual([0, 10]);
});

test.each([
  [150, false, 0],
  [1500, false, 0],
  [1500, false, 50],
  [1500, true, 0],
  [1500, true, 50],
])(
  "beside %i tenants that hang (answered before: %s; in waves %i ms apart), a healthy one takes under twice its time",
  (count, succeeded, apartMs) => {
    function timeBeside(hanging, startMs, known) {
      const world = createWorld();
      for (let n = 0; n < hanging; n++)
        world.add(world.lane(`t${n}`, "o", hangs, { succeeded }), 20, Math.floor(n / 25) * apartMs);
      let nth = 0;
      const varied = () => ({ signal: "succeeded", ms: 200 + ((nth++ * 733 + 900) % 1800) });
      const healthy = world.add(world.lane("healthy", "o", varied, { succeeded: known }), 100, startMs);
      world.run({ done: () => healthy.delivered === 100 });
      return healthy.endedAt - startMs;
    }
    for (const known of [true, false]) {
      for (const startMs of [3500, 15_000]) {
        expect(
          timeBeside(count, startMs, known) / timeBeside(0, startMs, known),
          `${known} ${startMs}`,
        ).toBeLessThan(2);
      }
    }
  },
);

test("a tenant's live origin never waits behind its 200 dead ones", () => {
  const world = createWorld();
  for (let n = 0; n < 200; n++) world.add(world.lane("t", `dead ${n}`, hangs), 10);
  const live = world.lane("t", "live", answers(200), { succeeded: true });
  for (let at = 100; at < 30_000; at += 50) world.add(live, 1, at);
  world.run({ untilMs: 31_000 });
  expect([live.delivered, Math.max(...live.waitedMs) <= 2]).toEqual([598, true]);
});

test("when 200 origins that were healthy hang together, the live one waits once, for at most a second", () => {
  const world = createWorld();
  for (let n = 0; n < 200; n++) world.add(world.lane("t", `dead ${n}`, hangs, { succeeded: true }), 10);
  const live = world.lane("t", "live", answers(200), { succeeded: true });
  for (let at = 100; at < 60_000; at += 50) world.add(live, 1, at);
  world.run({ untilMs: 61_000 });
  expect([
    live.delivered,
    Math.max(...live.waitedMs) < 1000,
    Math.max(...live.waitedMs.slice(20)) <= 2,
  ]).toEqual([1198, true, true]);
});

test("raised limits mean what they say for a healthy receiver", () => {
  let most = 0;
  const onPlan = (_takes, { board }) => {
    most = Math.max(most, board.flights.size);
  };
  const world = createWorld({ limits: { ...LIMITS, perOrigin: 1000, perTenant: 1000 }, onPlan });
  world.add(world.lane("t", "o", answers(500)), 5000);
  world.run();
  expect(most).toBe(1000);
});

test("a tenant with 1,000 origins finishes those that it has begun, so that their connections are reused", () => {
  let most = 0;
  const lanes = [];
  const onPlan = () => {
    most = Math.max(most, lanes.filter(({ sentAt, queue }) => sentAt.length > 0 && queue.length > 0).length);
  };
  const world = createWorld({ onPlan });
  let requests = 0;
  const uneven = () => ({ signal: "succeeded", ms: 100 + ((requests++ * 61) % 200) });
  for (let n = 0; n < 1000; n++) lanes.push(world.add(world.lane("t", `o ${n}`, uneven), 20));
  world.run({ untilMs: 10_000 });
  expect(requests).toBeGreaterThan(4000);
  expect(most).toBeLessThan(150);
});
