// The pace in simulation. Each limit here is one and a half times what the rule was designed to reach.
import { describe, expect, test } from "vitest";
import { atOnce, LIMITERS, withPenalty } from "../../scripts/harness/limiters.js";
import { createWorld, seeded } from "./world.js";

const HOUR_MS = 3600_000;
const REFUSED_PATH = 1;

/** Runs `run` for three seeds, with no Retry-After and with a constant one of 60 s. */
const everyWay = (run, seeds = [1, 2, 3]) =>
  [null, 60].flatMap((retryAfterS) =>
    seeds.map((seed) => {
      const random = seeded(seed);
      const world = createWorld({ lagMs: () => 2 + 8 * random() });
      return run({ world, random, refusal: { signal: "refused", ms: 20, retryAfterS } });
    }),
  );

describe("2,000 due for a receiver with a real limit", () => {
  const { "a token bucket": bucket, "a fixed window of a minute": minute } = LIMITERS;
  const usual = { refused: 0.24, time: 1.95 };
  test.each([
    ...[1, 5].flatMap((perSecond) =>
      Object.entries(LIMITERS).map(([name, make]) => [
        `${name}, ${perSecond} a second`,
        () => make(perSecond),
        perSecond,
        usual,
      ]),
    ),
    ["a fixed window of a minute, 0.5 a second", () => minute(0.5), 0.5, usual],
    ["room for two at once", () => atOnce(2), 5, usual, [100, 700]],
    ["a token bucket, 50 a second", () => bucket(50), 50, { refused: 0.195, time: 3.45 }],
    [
      "a ban of 10 s for passing 5 a second",
      () => withPenalty(bucket(5), 10),
      5,
      { refused: 0.105, time: 6.45 },
    ],
  ])("%s: none is exhausted, few are refused, and 99%% arrive in good time", (...row) => {
    const [, makeLimiter, perSecond, most, [leastMs, mostMs] = [50, 150]] = row;
    everyWay(({ world, random, refusal }) => {
      const limiter = makeLimiter();
      const lane = world.lane("t", "o", (now) => {
        const ms = leastMs + (mostMs - leastMs) * random();
        return limiter(now, ms) > 0 ? refusal : { signal: "succeeded", ms };
      });
      world.add(lane, 2000);
      world.run();
      expect(lane.exhausted).toBe(0);
      expect(lane.refused / lane.sentAt.length).toBeLessThan(most.refused);
      expect(lane.arrivedAt[1979] / 1000).toBeLessThan((most.time * 2000) / perSecond);
    });
  });
});

describe("an hour of a receiver with no real limit", () => {
  test.each([
    ["one per 5 s, behind 100 to a path that refuses", 100, { everyMs: 5000, inFront: 100 }],
    ["one a second, a tenth of them to such a path", 0.3, { everyMs: 1000, share: 0.1 }],
    ["one a second, half of them to such a path", 180, { everyMs: 1000, share: 0.5 }],
    ["one a second, with stray refusals of 2%", 0.3, { everyMs: 1000, strays: 0.02 }],
    ["one a second, with stray refusals of 10%", 480, { everyMs: 1000, strays: 0.1 }],
    ["one per 5 s, behind 2,000 to a path that refuses", 480, { everyMs: 5000, inFront: 2000 }],
    ["20 a second, half of them to such a path", 480, { everyMs: 50, share: 0.5, seeds: [1] }],
  ])(
    "%s: a healthy webhook waits under %d s",
    (_, mostS, { everyMs, inFront = 0, share = 0, strays = 0, seeds }) => {
      const waitsMs = everyWay(({ world, random, refusal }) => {
        const lane = world.lane("t", "o", (_now, path) =>
          path === REFUSED_PATH || random() < strays
            ? refusal
            : { signal: "succeeded", ms: 50 + 100 * random() },
        );
        world.add(lane, inFront, 0, REFUSED_PATH);
        for (let at = HOUR_MS; at > 0; at -= everyMs)
          world.add(lane, 1, at, random() < share ? REFUSED_PATH : 0);
        world.run({ untilMs: HOUR_MS });
        return world.longestWaitMs(lane);
      }, seeds);
      expect(Math.max(...waitsMs) / 1000).toBeLessThan(mostS);
    },
  );
});

test.each([5000, 30_000])(
  "a path with a real limit exhausts nothing, although another path succeeds every %i ms",
  (everyMs) => {
    everyWay(({ world, refusal }) => {
      const limiter = LIMITERS["a fixed window of a minute"](1);
      const lane = world.lane("t", "o", (now, path) =>
        path === 1 && limiter(now, 0) > 0 ? refusal : { signal: "succeeded", ms: 100 },
      );
      world.add(lane, 2000, 0, 1);
      for (let at = HOUR_MS; at > 0; at -= everyMs) world.add(lane, 1, at);
      world.run();
      expect(lane.exhausted).toBe(0);
    });
  },
);

test("a path that worked and then only refuses stops slowing the others within minutes", () => {
  everyWay(({ world, random, refusal }) => {
    const lane = world.lane("t", "o", (now, path) =>
      path === 1 && now > 60_000 ? refusal : { signal: "succeeded", ms: 100 },
    );
    for (let at = HOUR_MS; at > 0; at -= 1000) world.add(lane, 1, at, random() < 0.1 ? 1 : 0);
    world.run({ untilMs: HOUR_MS });
    expect(world.longestWaitMs(lane)).toBeLessThan(180_000);
  });
});

test("Retry-After counts from the third refusal in a row, and a longer one is cut to a minute", () => {
  const world = createWorld();
  const lane = world.lane("t", "o", () => ({ signal: "refused", ms: 10, retryAfterS: 31_536_000 }));
  world.add(lane, 100);
  world.run({ untilMs: 130_000 });
  // The first eight left together, so they count as one refusal.
  expect(lane.sentAt.slice(7)).toEqual([0, 260, 770, 60_780, 120_790]);
});

test("the pace ends when the limit is lifted", () => {
  const [world, limiter] = [createWorld(), LIMITERS["a token bucket"](5)];
  const lane = world.lane("t", "o", (now) => ({
    signal: now < 60_000 && limiter(now, 0) > 0 ? "refused" : "succeeded",
    ms: 100,
  }));
  world.add(lane, 5000);
  world.run({ untilMs: 100_000 });
  expect(lane.queue).toEqual([]);
  expect([...world.board.repaced].map(({ pace }) => pace.perSecond)).toEqual([null]);
});

test("a receiver that refuses everything is spared for one retry schedule, and then its backlog ends", () => {
  const world = createWorld();
  const lane = world.lane("t", "o", () => ({ signal: "refused", ms: 20 }));
  world.add(lane, 2000);
  world.run({ untilMs: 2.5 * HOUR_MS });
  expect(lane.sentAt.length).toBeLessThan(400);
  world.run({ untilMs: 2.7 * HOUR_MS });
  expect(lane.sentAt.length).toBeGreaterThan(2000);
  world.run();
  expect(lane.exhausted).toBe(2000);
});

test("a receiver that was failing before a long pause is still paced after it", () => {
  const world = createWorld();
  const lane = world.lane("t", "o", () => ({ signal: "refused", ms: 20 }));
  world.add(lane, 2000);
  world.run({ untilMs: 60_000 });
  world.board.noteThrottles({ t: { tenant: "t", paused: true, maxPerSecond: null } });
  world.run({ untilMs: 24 * HOUR_MS });
  world.board.noteThrottles({});
  world.run({ untilMs: 24.1 * HOUR_MS });
  expect(lane.sentAt.length).toBeLessThan(50);
});
