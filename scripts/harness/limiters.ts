// The ways in which receivers limit their rate, for the tests and the benchmark.

/** Takes a request that comes at `now` and lasts `ms`. Gives 0 if it is let in, else how long the sender should wait. */
export type Limiter = (now: number, ms: number) => number;

const bucket =
  (burstS: number) =>
  (perSecond: number): Limiter => {
    const size = burstS * perSecond;
    let [tokens, at] = [size, Number.NEGATIVE_INFINITY];
    return (now) => {
      [tokens, at] = [Math.min(size, tokens + ((now - at) * perSecond) / 1000), now];
      if (tokens < 1) return ((1 - tokens) * 1000) / perSecond;
      tokens--;
      return 0;
    };
  };

const fixedWindow =
  (windowS: number) =>
  (perSecond: number): Limiter => {
    let [count, endsAt] = [0, Number.NEGATIVE_INFINITY];
    return (now) => {
      if (now >= endsAt) [count, endsAt] = [0, now + 1000 * windowS];
      return ++count <= perSecond * windowS ? 0 : endsAt - now;
    };
  };

/** `untilOf` gives the time until which a request takes up one of `places`. */
function occupied(
  places: number,
  untilOf: (now: number, ms: number) => number,
  countsRefused = false,
): Limiter {
  let untils: number[] = [];
  return (now, ms) => {
    untils = untils.filter((until) => until > now);
    const waitMs = untils.length < places ? 0 : Number(untils[0]) - now;
    if (waitMs === 0 || countsRefused) untils.push(untilOf(now, ms));
    return waitMs;
  };
}

export const LIMITERS = {
  "a token bucket": bucket(1),
  "a token bucket with a large burst": bucket(20),
  "a fixed window of a second": fixedWindow(1),
  "a fixed window of a minute": fixedWindow(60),
  "a sliding window": (perSecond) => occupied(perSecond, (now) => now + 1000),
  "a sliding window that counts refusals": (perSecond) => occupied(perSecond, (now) => now + 1000, true),
} satisfies Record<string, (perSecond: number) => Limiter>;

/** Works on this many requests at once, however long each takes. */
export const atOnce = (places: number): Limiter => occupied(places, (now, ms) => now + ms);

/** After one request too many, refuses all for `seconds`. */
export function withPenalty(limiter: Limiter, seconds: number): Limiter {
  let endsAt = Number.NEGATIVE_INFINITY;
  return (now, ms) => {
    if (now >= endsAt && limiter(now, ms) > 0) endsAt = now + 1000 * seconds;
    return Math.max(0, endsAt - now);
  };
}
