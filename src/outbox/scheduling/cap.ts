// Some receivers limit the requests that they work on at once, and not their rate. If their answers vary in length,
// only a very slow pace never meets that limit. So such a lane gets a cap on its requests in flight instead.
// A request's `company` is the number of its lane's other requests that were in flight when it left.

/** A higher cap is tried after this many times as long as the last refusal held the lane up, within these bounds. */
const QUIET = { times: 10, leastMs: 10_000, mostMs: 300_000 };

/** The cap then rises by 1, 2, 4 and so on, about every two rounds of answers. It ends when it has risen this far. */
const FREE_AT = 64;

export type Cap = {
  /** Null while the lane has no cap. */
  most: number | null;
  /** A higher one is tried from this time on. `answers` counts those since. */
  quietUntil: number;
  answers: number;
  /** The most company that an accepted request has had since the last refusal. */
  mostCompany: number;
  /** The refusals in a row that have pointed to a cap. Each cap that proves wrong doubles the number needed. */
  signs: number;
  signsNeeded: number;
};

export const newCap = (): Cap => ({
  most: null,
  quietUntil: 0,
  answers: 0,
  mostCompany: 0,
  signs: 0,
  signsNeeded: 1,
});

/** How many more than `most` are being tried. */
export const extraOf = ({ most, answers }: Cap) =>
  most === null || answers === 0 ? 0 : 2 ** Math.floor(answers / (2 * most + 4));

/** Counts an accepted request toward a higher cap. Returns true if the limit seems to be gone. */
export function raiseCap(cap: Cap, now: number): boolean {
  if (now >= cap.quietUntil) cap.answers++;
  if (extraOf(cap) < FREE_AT) return false;
  cap.most = null;
  return true;
}

/** For a cap that has proved wrong. */
export const dropCap = (cap: Cap) => Object.assign(cap, newCap(), { signsNeeded: 2 * cap.signsNeeded });

/** Begins, keeps or ends the cap, once a lane goes on after a refusal. */
export function reviseCap(cap: Cap, refusal: { company: number; firstAt: number }, now: number): void {
  const { company, firstAt } = refusal;
  // A new cap may come from a stray refusal, so it is tested soon.
  const earnedMs = cap.most === null ? 0 : QUIET.times * (now - firstAt);
  if (cap.most === null) {
    // A limit on the rate refuses a request whatever its company.
    cap.signs = company >= Math.max(1, cap.mostCompany) ? cap.signs + 1 : 0;
    if (cap.signs >= cap.signsNeeded) cap.most = company;
  } else if (company >= cap.most) {
    // It was one of the extra ones. The step before held, and that was half as high.
    cap.most += (company - cap.most) >> 1;
  } else dropCap(cap);

  const quietMs = Math.min(QUIET.mostMs, Math.max(QUIET.leastMs, earnedMs));
  Object.assign(cap, { quietUntil: now + quietMs, answers: 0, mostCompany: 0 });
}
