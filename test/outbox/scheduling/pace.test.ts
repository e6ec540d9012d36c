import { describe, expect, test } from "vitest";
import { seeded } from "../../../scripts/chaos/random.js";
import { atOnce, LIMITERS, RETRY_AFTERS, withPenalty } from "../../../scripts/harness/limiters.js";
import { newLane, noteEnding } from "../../../src/outbox/scheduling/lane.js";
import { knownPerSecond, newPace, perSecondOf } from "../../../src/outbox/scheduling/pace.js";
import { createWorld } from "./world.js";

const random = seeded("1");
const HOUR_MS = 3600_000;

const limited =
  (limiter, retryAfter, ms = 100) =>
  (now) => {
    const waitMs = limiter(now, ms);
    if (waitMs === 0) return { signal: "succeeded", ms };
    return { signal: "refused", ms: ms / 2, retryAfterS: retryAfter(waitMs) };
  };

/** Works on `places` requests at once. Its answers take a tenth to twice as long as is usual, which makes 5 a second. */
function crowded(places, retryAfter, luck = random) {
  const limiter = atOnce(places);
  let nth = 0;
  return (now) => {
    const ms = 200 * places * (0.1 + 1.8 * luck(places, nth++));
    const waitMs = limiter(now, ms);
    return waitMs === 0
      ? { signal: "succeeded", ms }
      : { signal: "refused", ms: 20, retryAfterS: retryAfter(waitMs) };
  };
}

/** Sends 2,000, and gives their time as a multiple of that at 5 a second. */
function drain(receiver) {
  const world = createWorld({ lagMs: () => 3 });
  const lane = world.add(world.lane("t", "o", receiver), 2000);
  world.run();
  expect([lane.delivered, lane.exhausted]).toEqual([2000, 0]);
  expect(lane.refused / lane.sentAt.length).toBeLessThan(0.1);
  return lane.endedAt / 400_000;
}

/** Refuses one request in `every` at any rate. */
function atRandom(every, luck, retryAfterS = null) {
  let nth = 0;
  return () => ({ signal: luck(nth++) < 1 / every ? "refused" : "succeeded", ms: 100, retryAfterS });
}

describe.each(Object.keys(LIMITERS))("a receiver behind %s", (kind) => {
  test.each(Object.keys(RETRY_AFTERS))("with Retry-After %s gets all 2,000, near its own pace", (header) => {
    for (const perSecond of [5, 50]) {
      const world = createWorld();
      const receiver = limited(
        LIMITERS[kind](perSecond),
        RETRY_AFTERS[header],
        kind.includes("concurrency") ? 200 : 100,
      );
      const lane = world.add(world.lane("t", "o", receiver), 2000);
      world.run();
      // A refused delivery waits 60 s by the schedule, whatever the pace.
      const firstRoundS = lane.waitedMs.at(-1) / 1000;
      const seen = `${perSecond}/s: ${lane.refused} refused, all tried in ${firstRoundS} s, done in ${lane.endedAt / 1000} s`;
      expect([lane.delivered, lane.exhausted], seen).toEqual([2000, 0]);
      expect(lane.refused / lane.sentAt.length, seen).toBeLessThan(0.1);
      expect(perSecond === 5 ? lane.endedAt / 1000 : firstRoundS, seen).toBeLessThan(
        (1.5 * 2000) / perSecond,
      );
    }
  });

  // Those that were refused go last. The size of the backlog decides at which point of a climb they begin.
  test("is not refused one webhook twice, whatever the size of the backlog and if requests leave up to 30 ms late", () => {
    for (let run = 0; run < 16; run++) {
      let nth = 0;
      const world = createWorld({ lagMs: () => (run % 2) * 30 * random("lag", run, nth++) ** 8 });
      const header = Object.values(RETRY_AFTERS)[(run >> 1) % 4];
      const ms = kind.includes("concurrency") ? 200 : run < 8 ? 2 : 100;
      const count = 2000 - 7 * run;
      const lane = world.add(world.lane("t", "o", limited(LIMITERS[kind](5), header, ms)), count);
      world.run();
      expect([lane.delivered, lane.refusedTwice], `run ${run}`).toEqual([count, 0]);
      expect(lane.endedAt / 1000, `run ${run}`).toBeLessThan((1.5 * count) / 5);
    }
  });
});

describe.each(Object.keys(RETRY_AFTERS))("with Retry-After %s", (header) => {
  const retryAfter = RETRY_AFTERS[header];

  test.each([1, 2, 5, 20])(
    "a receiver that works on %i at once, for varying times, is kept busy",
    (places) => {
      expect(drain(crowded(places, retryAfter))).toBeLessThan(1.5);
    },
  );

  test.each([260, 300, 550])(
    "a limit on the rate is not taken for one on requests at once, with answers of %i ms",
    (ms) => {
      expect(drain(limited(LIMITERS["a token bucket"](5), retryAfter, ms))).toBeLessThan(1.3);
    },
  );

  // No sender can find a limit without passing it, so each penalty is lost time.
  test.each([
    [10, 1.5],
    [60, 2.2],
  ])("a receiver that shuts for %i s after one too many takes at most %f times as long", (seconds, most) => {
    expect(drain(limited(withPenalty(LIMITERS["a token bucket"](5), seconds), retryAfter))).toBeLessThan(
      most,
    );
  });
});

test.each([
  [10, 1.5],
  [60, 2.2],
])("a receiver whose Retry-After is always %i takes at most %f times as long", (seconds, most) => {
  expect(drain(limited(LIMITERS["a token bucket"](5), () => seconds))).toBeLessThan(most);
});

test("a lane with a cap shows the rate that it keeps up, and is free soon after the limit is lifted", () => {
  const world = createWorld();
  const strict = crowded(2, RETRY_AFTERS["always 1"]);
  const receiver = (now) => (now < 100_000 ? strict(now) : { signal: "succeeded", ms: 100 });
  const lane = world.add(world.lane("t", "o", receiver), 30_000);
  world.run({ untilMs: 60_000 });
  const [{ pace }] = [...world.board.tenants()][0].lanes;
  expect(pace.cap.most).toBe(2);
  expect(Math.abs(knownPerSecond(pace) - 5)).toBeLessThan(1.5);
  world.run({ untilMs: 130_000 });
  expect(knownPerSecond(pace)).toBeNull();
  expect(lane.sentAt.filter((at) => at >= 120_000).length / 10).toBeGreaterThan(450);
});

test("a lane with a cap and little to send does not take its traffic for the receiver's limit", () => {
  const world = createWorld();
  const lane = world.add(world.lane("t", "o", crowded(2, RETRY_AFTERS["always 1"])), 120);
  for (let at = 120_000; at < 240_000; at += 16_000) world.add(lane, 2, at);
  world.run({ untilMs: 5000 });
  const [{ pace }] = [...world.board.tenants()][0].lanes;
  world.run();
  expect(pace.cap.most).toBe(2);
  // Its traffic is an eighth of one a second.
  expect(knownPerSecond(pace)).toBeGreaterThanOrEqual(1);
});

/** A healthy receiver that refuses one request at 10 s, and one `gapMs` after each hold, `count` in all. */
function withStrays({ count, retryAfterS, gapMs, ms }) {
  let [left, at] = [count, 10_000];
  return (now) => {
    if (left === 0 || now < at) return { signal: "succeeded", ms };
    [left, at] = [left - 1, now + 1000 * (retryAfterS ?? 0.5) + gapMs];
    return { signal: "refused", ms: 20, retryAfterS };
  };
}

test.each([2, 3])(
  "%i stray refusals that each ask for a minute are made up for within a quarter of an hour",
  (count) => {
    const world = createWorld();
    const lane = world.lane("t", "o", withStrays({ count, retryAfterS: 60, gapMs: 6000, ms: 200 }));
    for (let at = 0; at < 900_000; at += 200) world.add(lane, 1, at);
    world.run({ untilMs: 900_000 });
    expect(lane.queue.length).toBeLessThan(5);
  },
);

test("after a hold, the first two requests are as far apart as the new pace asks", () => {
  const lane = newLane("t", "o", 0);
  lane.pace = newPace(0, 10);
  noteEnding(lane, { signal: "refused", sentAt: 0, company: 0, retryAfterS: 1 }, 50, 1e9);
  noteEnding(lane, { signal: "succeeded", sentAt: 1050, company: 0, retryAfterS: null }, 1060, 1e9);
  expect(perSecondOf(lane.pace)).toBeLessThan(10);
  expect(lane.nextAt).toBeCloseTo(1050 + 1000 / perSecondOf(lane.pace));
});

test("a receiver that takes one a second gets all near its own pace", () => {
  const world = createWorld();
  const receiver = limited(LIMITERS["a token bucket"](1), RETRY_AFTERS["in seconds"]);
  const lane = world.add(world.lane("t", "o", receiver), 400);
  world.run();
  expect(lane.endedAt / 1000).toBeLessThan(1.5 * 400);
});

test.each([50, 100])("a busy receiver that refuses one in %i at random is soon not paced", (every) => {
  const world = createWorld();
  const lane = world.add(world.lane("t", "o", atRandom(every, random)), 20_000);
  world.run({ untilMs: 600_000 });
  expect(lane.waitedMs.length).toBe(20_000);
});

test("the pace returns once the limit is lifted", () => {
  const world = createWorld();
  const strict = limited(LIMITERS["a token bucket"](5), RETRY_AFTERS["in seconds"]);
  const lane = world.add(
    world.lane("t", "o", (now) => (now < 60_000 ? strict(now) : { signal: "succeeded", ms: 100 })),
    20_000,
  );
  world.run({ untilMs: 100_000 });
  // 50 at a time, of 100 ms each, is all that the limit per origin allows.
  expect(lane.sentAt.filter((at) => at >= 90_000).length / 10).toBeGreaterThan(450);
});

test("a receiver that was closed for a while is sent to at full speed afterwards", () => {
  const world = createWorld();
  const closed = (now) =>
    now < 120_000 ? { signal: "refused", ms: 50, retryAfterS: 120 } : { signal: "succeeded", ms: 100 };
  const lane = world.add(world.lane("t", "o", closed), 2000);
  world.run();
  expect([lane.refused, lane.delivered]).toEqual([8, 2000]);
  expect(lane.endedAt).toBeLessThan(126_000);
});

test.each([null, 1, 300, 1e9])(
  "a receiver that refuses all for ever, with Retry-After %s, exhausts its backlog",
  (retryAfterS) => {
    const world = createWorld();
    const lane = world.add(
      world.lane("t", "o", () => ({ signal: "refused", ms: 50, retryAfterS })),
      2000,
    );
    world.run();
    expect([lane.exhausted, lane.sentAt.length]).toEqual([2000, 10_000]);
    // One schedule of patience, one of attempts, and a hold before each of the five.
    expect(lane.endedAt / HOUR_MS).toBeLessThan(2 * 2.7 + 5 / 12);
  },
);

test.each(["idle", "still retrying", "paused"])(
  "a receiver that comes back with a limit after failing for a whole schedule is paced, if its lane was %s",
  (state) => {
    const world = createWorld();
    const backAt = 5 * HOUR_MS;
    const limiter = LIMITERS["a token bucket"](5);
    const lane = world.lane("t", "o", (now) => {
      if (now < backAt) return { signal: state === "paused" ? "refused" : "failed", ms: 500 };
      // A refusal comes back sooner than the first success.
      return limiter(now, 0)
        ? { signal: "refused", ms: 5, retryAfterS: 1 }
        : { signal: "succeeded", ms: 200 };
    });
    world.add(lane, 10, 0);
    if (state === "still retrying") world.add(lane, 1, backAt - 400);
    const pause = (paused) => world.board.noteThrottle({ tenant: "t", paused, maxPerSecond: null });
    if (state === "paused") {
      world.add(lane, 2000, backAt - HOUR_MS);
      world.run({ done: () => lane.refused > 500 });
      pause(true);
      world.run({ untilMs: backAt });
      pause(false);
    } else world.add(lane, 2000, backAt);
    world.run({ untilMs: backAt + 30_000 });
    const sent = lane.sentAt.filter((at) => at >= backAt).length;
    expect([sent < 250, lane.delivered > 40], `${sent} sent, ${lane.delivered} delivered`).toEqual([
      true,
      true,
    ]);
  },
);

test("a receiver that refuses all for ever never has more than ten minutes of steady traffic waiting, in the end", () => {
  const world = createWorld();
  const lane = world.lane("t", "o", () => ({ signal: "refused", ms: 50, retryAfterS: 300 }));
  for (let at = 0; at < 9 * HOUR_MS; at += 10_000) world.add(lane, 1, at);
  world.run({ untilMs: 9 * HOUR_MS });
  expect(lane.exhausted).toBeGreaterThan(1500);
  expect(Math.max(...lane.waitedMs.slice(-1000))).toBeLessThan(600_000);
});

test("a receiver that has refused all for an hour is tried again within 30 s, and soon has its old pace", () => {
  const world = createWorld();
  const strict = limited(LIMITERS["a token bucket"](5), RETRY_AFTERS["always 1"]);
  const [from, until] = [60_000, 60_000 + HOUR_MS];
  const receiver = (now) =>
    now >= from && now < until ? { signal: "refused", ms: 50, retryAfterS: 1 } : strict(now);
  const lane = world.add(world.lane("t", "o", receiver), 4000);
  world.run({ untilMs: until + 180_000 });
  const after = lane.sentAt.filter((at) => at >= until).map((at) => (at - until) / 1000);
  expect(after[0]).toBeLessThan(31);
  expect(after.filter((seconds) => seconds >= 120).length / 60).toBeGreaterThan(3);
});

test("requests that are sent by hand and refused do not lengthen the hold", () => {
  const world = createWorld();
  const lane = world.add(
    world.lane("t", "o", () => ({ signal: "refused", ms: 50, retryAfterS: 2 })),
    30,
  );
  for (let n = 1; n <= 10; n++) {
    world.run({ untilMs: 150 * n });
    world.board.endHold("t", "o", world.now);
  }
  world.run({ untilMs: 3700 });
  expect(lane.sentAt).toHaveLength(8 + 10 + 1);
});

test("changing a tenant's limit lets out no extra request, and raising it takes effect at once", () => {
  const world = createWorld();
  const limit = (maxPerSecond) => world.board.noteThrottle({ tenant: "t", paused: false, maxPerSecond });
  const lane = world.add(
    world.lane("t", "o", () => ({ signal: "succeeded", ms: 30 })),
    200,
  );
  for (let second = 1; second <= 8; second++) {
    limit(second % 2 ? 0.1 : 0.11);
    world.run({ untilMs: 1000 * second });
  }
  expect(lane.sentAt).toHaveLength(1);
  limit(100);
  world.run({ untilMs: world.now + 500 });
  expect(lane.sentAt.length).toBeGreaterThan(40);
});

test.each([
  [10, null],
  [20, null],
  [5, 1],
  [10, 30],
  [50, 60],
  [100, 60],
])(
  "a receiver that refuses one in %i at any rate, with Retry-After %s, is not slowed to a standstill",
  (every, retryAfterS) => {
    for (const luck of ["1", "2", "3"].map(seeded)) {
      const world = createWorld();
      const lane = world.lane("t", "o", atRandom(every, luck, retryAfterS));
      for (let at = 0; at < 3600_000; at += 1000) world.add(lane, 5, at);
      world.run({ untilMs: 3600_000 });
      expect(lane.delivered / 18_000).toBeGreaterThan(0.5);
    }
  },
);

test("two stray refusals on a quiet lane do not slow a later burst for long", () => {
  const world = createWorld();
  const lane = world.lane("t", "o", (now) => ({
    signal: [2000, 62_100].includes(Math.round(now / 100) * 100) ? "refused" : "succeeded",
    ms: 100,
  }));
  for (const at of [0, 1000, 2000, 5000, 100_000]) world.add(lane, 1, at);
  world.add(lane, 2000, 110_000);
  world.run({ untilMs: 200_000 });
  expect([lane.refused, lane.delivered >= 2004]).toEqual([2, true]);
});

test("a tenant's own limit holds in every second, over all its origins", () => {
  for (const maxPerSecond of [0.5, 5, 200]) {
    const world = createWorld();
    world.board.noteThrottle({ tenant: "t", paused: false, maxPerSecond });
    const lanes = ["a", "b", "c"].map((origin) =>
      world.add(
        world.lane("t", origin, () => ({ signal: "succeeded", ms: 30 })),
        200,
      ),
    );
    world.run();
    const times = lanes.flatMap(({ sentAt }) => sentAt).sort((a, b) => a - b);
    const busiest = Math.max(
      ...times.map((start) => times.filter((at) => at >= start && at < start + 1000).length),
    );
    expect(busiest).toBeLessThanOrEqual(Math.ceil(maxPerSecond < 20 ? maxPerSecond : 1.05 * maxPerSecond));
    expect(times.at(-1) / 1000).toBeLessThan((1.05 * 600) / maxPerSecond);
  }
});
