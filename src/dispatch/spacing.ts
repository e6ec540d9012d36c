// Spaces requests evenly at a rate, or not at all if that is null. `nextAt` is when the next request may leave.

/** The scheduler does not wake for each request, so it may make up for this much lateness in one burst. */
const CATCH_UP_MS = 50;

export const gapMs = (perSecond: number | null) => (perSecond === null ? 0 : 1000 / perSecond);

/** The time from which the requests that leave now are counted. */
const startOf = (nextAt: number, now: number) =>
  now - nextAt > 3 * CATCH_UP_MS ? now : Math.max(nextAt, now - CATCH_UP_MS);

/** How many requests may leave now. */
export function dueBy(now: number, nextAt: number, perSecond: number | null): number {
  if (perSecond === null) return Number.POSITIVE_INFINITY;
  return now < nextAt ? 0 : 1 + Math.floor((now - startOf(nextAt, now)) / gapMs(perSecond));
}

/** The new `nextAt`, after `count` requests have left now. */
export const nextAfter = (count: number, now: number, nextAt: number, perSecond: number | null): number =>
  perSecond === null ? now : startOf(nextAt, now) + count * gapMs(perSecond);
