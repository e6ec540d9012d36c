// A lane's "pace" is its adaptive rate limit, concurrency limit (`window`) and backoff. Like TCP, a lane cuts its
// limits by a factor when the receiver refuses a request (a 429, or a 503 with `Retry-After`), and raises them a little
// with each request that gets through. Times are milliseconds on any monotonic clock.

/** A lane's first concurrency limit. Each success adds one while the lane has no adaptive rate limit. */
const FIRST_WINDOW = 8;

/** A refusal multiplies the rate and the window by `CUT`. A request that gets through adds `RAISE` of each. */
const CUT = 0.8;
const RAISE = 0.025;

/** The rate limit never falls below `least`, and is removed once it climbs past `most`. */
const PER_SECOND = { least: 0.5, most: 10_000 };

/** After a refusal the lane sends nothing for `first` seconds, doubled with each refusal in a row, up to `most`. */
const BACKOFF_S = { first: 0.25, most: 30 };

/** After this many refusals in a row, a lane obeys `Retry-After`, and a single path may be treated as broken. */
const PERSISTENT = 3;

/** `Retry-After` is followed for at most this many seconds, since one wrong header would hold up the whole lane. */
const MAX_RETRY_AFTER_S = 60;

/** A refused path that has succeeded within this time is treated as rate limited, not as broken. */
const LIMITED_WITHIN_MS = 2 * 60_000;

/** Bounds the memory of a lane whose every webhook has a path of its own. */
const MAX_PATHS = 100;

/**
 * The history of one URL path. `refusals` counts its refusals in a row, and `alone` is whether another path has
 * succeeded since the first of them.
 */
type Path = { succeededAt: number; refusals: number; alone: boolean };

export type Pace = {
  /** Requests a second, or null while the receiver has shown no limit. */
  perSecond: number | null;
  /** The requests that may be in flight at once. */
  window: number;
  /** The refusals in a row. While there are any, the lane sends one request at a time, as a probe. */
  refusals: number;
  /** When the last backoff began, and when it ends. */
  cutAt: number;
  heldUntil: number;
  /** Keyed by the hash of the path, least recently used first. */
  paths: Map<number, Path>;
};

/** A request that has ended. `path` is a hash of its URL's path. */
type Request = { sentAt: number; path: number };

/** What the lane was doing when a refusal came. `inFlight` counts the refused request too. */
type Load = { inFlight: number; lastSecond: number };

export const newPace = (): Pace => ({
  perSecond: null,
  window: FIRST_WINDOW,
  refusals: 0,
  cutAt: Number.NEGATIVE_INFINITY,
  heldUntil: Number.NEGATIVE_INFINITY,
  paths: new Map(),
});

export function noteRefusal(
  pace: Pace,
  request: Request,
  retryAfterS: number | null,
  load: Load,
  now: number,
) {
  const path = pathOf(pace, request);
  path.refusals++;
  // A path that does nothing but refuse, while others succeed, says nothing about the receiver's limit.
  if (path.refusals >= PERSISTENT && path.alone && now - path.succeededAt > LIMITED_WITHIN_MS)
    return raise(pace, request);
  // A request that left before the last cut was sent at the old rate, so its refusal must not cut the rate again.
  if (request.sentAt < pace.cutAt) return;

  pace.perSecond = Math.max(PER_SECOND.least, CUT * (pace.perSecond ?? 2 * load.lastSecond));
  pace.window = Math.max(1, CUT * load.inFlight);
  pace.refusals++;
  const ownS = Math.min(BACKOFF_S.most, BACKOFF_S.first * 2 ** (pace.refusals - 1));
  const askedS = pace.refusals >= PERSISTENT ? Math.min(MAX_RETRY_AFTER_S, retryAfterS ?? 0) : 0;
  pace.cutAt = now;
  pace.heldUntil = now + 1000 * Math.max(ownS, askedS);
}

export function noteSuccess(pace: Pace, request: Request, now: number): void {
  Object.assign(pathOf(pace, request), { succeededAt: now, refusals: 0 });
  for (const path of pace.paths.values()) path.alone = path.refusals > 0;
  if (pace.perSecond === null) pace.window++;
  raise(pace, request);
}

/**
 * Raises the limits after a request that was not refused. A 500 or a timeout counts, since neither asks us to slow
 * down.
 */
export function raise(pace: Pace, { sentAt }: Request): void {
  if (pace.perSecond === null || sentAt < pace.cutAt) return;
  pace.refusals = 0;
  // The longer the last backoff took, the more slowly we go back toward the rate that caused it.
  const backoffS = (pace.heldUntil - pace.cutAt) / 1000;
  const factor = 1 + RAISE / Math.min(10, Math.max(1, backoffS));
  pace.window *= factor;
  pace.perSecond = pace.perSecond * factor > PER_SECOND.most ? null : pace.perSecond * factor;
}

function pathOf({ paths }: Pace, { path: hash }: Request): Path {
  const path = paths.get(hash) ?? { succeededAt: Number.NEGATIVE_INFINITY, refusals: 0, alone: false };
  paths.delete(hash);
  if (paths.size >= MAX_PATHS) paths.delete(paths.keys().next().value as number);
  paths.set(hash, path);
  return path;
}
