// Spaces requests evenly at a rate, or not at all if that is null. `nextAt` is when the next one is due.

/** A fast lane may catch up on 50 ms, since the scheduler does not run for each request. After a rest it may not. */
const startOf = (nextAt: number, perS: number, now: number) =>
  now - nextAt > 150 ? now : Math.max(nextAt, now - (1000 * Math.floor(perS / 20)) / perS);

export const gapMs = (perS: number | null) => (perS === null ? 0 : 1000 / perS);

export function dueBy(now: number, nextAt: number, perS: number | null): number {
  if (perS === null) return Number.POSITIVE_INFINITY;
  return now < nextAt ? 0 : 1 + Math.floor(((now - startOf(nextAt, perS, now)) * perS) / 1000 + 1e-6);
}

export const nextAfter = (sent: number, now: number, nextAt: number, perS: number | null): number =>
  perS === null ? now : startOf(nextAt, perS, now) + (1000 * sent) / perS;
