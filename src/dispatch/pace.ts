// How fast one lane may send. Like TCP, it cuts its rate by a factor when the receiver refuses a request, and raises
// it a little with each one that gets through. Times are milliseconds on any steady clock.

/** A lane starts with this many requests in flight. Until it is refused, each success adds one. */
const FIRST_WINDOW = 8;

/** A refusal multiplies the rate and the window by `CUT`. A request that gets through adds `RAISE` of each. */
const CUT = 0.8;
const RAISE = 0.025;

/** The rate never falls below `least`. A lane whose rate climbs past `most` is no longer paced. */
const PER_SECOND = { least: 0.5, most: 10_000 };

/** After a refusal the lane sends nothing for `first` seconds, doubled with each refusal in a row, up to `most`. */
const BACKOFF_S = { first: 0.25, most: 30 };

/** This many refusals in a row are no accident. */
const PERSISTENT = 3;

/** `Retry-After` is followed for at most this many seconds, since one wrong header would hold up the whole lane. */
const MAX_RETRY_AFTER_S = 60;

/** A path that has succeeded this lately and is refused now has a limit, and is not simply broken. */
const LIMITED_WITHIN_MS = 2 * 60_000;

/** Bounds the memory of a lane whose every webhook has a path of its own. */
const MAX_PATHS = 100;

/** `refusals` counts a path's latest in a row. `alone` is whether another path has succeeded since the first of them. */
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
  /** By the hash of the path, the one that was used longest ago first. */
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
  // The last cut has already answered for the requests that left before it.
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

/** For any request that does not slow the lane. A 500 or a timeout is retried like a refusal, but does not ask for that. */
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
