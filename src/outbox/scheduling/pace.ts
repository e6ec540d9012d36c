// Finds the rate that a receiver takes, from its refusals alone. After a refusal the lane is held, and then sends
// one request at a time until one gets through. It goes on at a little under the rate that was accepted, and
// climbs: slowly at first, while it is near the limit, and ever faster once the limit seems to be gone.
// Times are milliseconds on any steady clock.

/** The part of the accepted rate at which a lane goes on. */
const CUT = 0.8;

/** A lane's rate doubles in its first 10 s of climbing, and at 20 s, 16 times higher, it needs a pace no more. */
const DOUBLING_S = 10;
const FREE_AT = 16;

/** One answer counts for at most this much climbing, so that a slow lane is not refused more often than a fast. */
const MAX_STEP_S = 0.3;

const SLOWEST_PER_S = 0.1;

/**
 * A second refusal puts a delivery back by five minutes, and a fifth ends it. So the limit is tested with first
 * attempts, while those that were refused before go at this part of the rate, and hardly climb.
 */
const CAREFUL = { rate: 0.85, climb: 0.1 };

/** With no `Retry-After` the first hold is this long. Each refusal in a row doubles it. */
const FIRST_HOLD_S = 0.5;

/** No hold is longer. A `Retry-After` beyond it is taken for a mistake, and ignored. */
export const MAX_HOLD_S = 300;

export type Pace = {
  /** The rate at which the climb began, or null if the lane needs no pace. */
  fromPerS: number | null;
  /** How far the climb has come, in units of its first doubling. */
  climbed: number;
  doublingS: number;
  /** The answers accepted since `countedSince`. */
  accepted: number;
  countedSince: number;
  acceptedAt: number;
  /** From a refusal until a later request gets through. `repeats` counts the later ones that did not. */
  refusal: { firstAt: number; lastAt: number; repeats: number } | null;
  heldUntil: number;
  /** The next delivery in line has been refused before. */
  careful: boolean;
};

export const newPace = (now: number, fromPerS: number | null = null, heldUntil = now): Pace => ({
  fromPerS,
  climbed: 0,
  doublingS: DOUBLING_S,
  accepted: 0,
  countedSince: now,
  acceptedAt: now,
  refusal: heldUntil > now ? { firstAt: now, lastAt: now, repeats: 0 } : null,
  heldUntil,
  careful: false,
});

const climbFactor = ({ climbed }: Pace) => 2 ** (climbed ** 2);

export const perSecondOf = (pace: Pace): number | null =>
  pace.fromPerS && pace.fromPerS * climbFactor(pace) * (pace.careful ? CAREFUL.rate : 1);

export function noteNextInLine(pace: Pace, refusedBefore: boolean): void {
  if (refusedBefore && !pace.careful && pace.fromPerS !== null) {
    // The last third of the climb may already be past the limit.
    pace.fromPerS *= Math.max(1, climbFactor(pace) / 1.5);
    pace.climbed = 0;
  }
  pace.careful = refusedBefore;
}

export function noteRefusal(pace: Pace, sentAt: number, now: number, retryAfterS: number | null): void {
  if (!pace.refusal) {
    forgetOldAnswers(pace, now);
    pace.refusal = { firstAt: now, lastAt: now, repeats: 0 };
  } else if (sentAt > pace.refusal.lastAt) {
    pace.refusal.lastAt = now;
    pace.refusal.repeats++;
  }
  const askedS = retryAfterS !== null && retryAfterS <= MAX_HOLD_S ? retryAfterS : 0;
  const holdS = Math.min(MAX_HOLD_S, Math.max(askedS, FIRST_HOLD_S * 2 ** pace.refusal.repeats));
  pace.heldUntil = Math.max(pace.heldUntil, now + 1000 * holdS);
}

/** For a request that ended in any other way than a refusal. */
export function notePassage(pace: Pace, sentAt: number, now: number): void {
  if (pace.refusal && sentAt > pace.refusal.lastAt) resume(pace, pace.refusal.firstAt, sentAt);
  if (!pace.refusal) {
    forgetOldAnswers(pace, now);
    const stepS = Math.min(MAX_STEP_S, (now - pace.acceptedAt) / 1000);
    pace.climbed += (stepS * (pace.careful ? CAREFUL.climb : 1)) / pace.doublingS;
    if (climbFactor(pace) >= FREE_AT) Object.assign(pace, { fromPerS: null, climbed: 0 });
  }
  pace.accepted++;
  pace.acceptedAt = now;
}

function resume(pace: Pace, refusedAt: number, resumedAt: number): void {
  const heldS = (resumedAt - refusedAt) / 1000;
  const busyS = (refusedAt - pace.countedSince) / 1000;
  const before = perSecondOf(pace);
  const next = newPace(resumedAt);
  if (before === null) {
    // A receiver that accepted nothing was down, and has shown no rate. Otherwise the first guess is a high one:
    // a long `Retry-After` may be a constant that says nothing of the limit.
    if (pace.accepted >= 1) next.fromPerS = Math.max(1, (CUT * pace.accepted) / (busyS + Math.min(heldS, 2)));
    // It is only a guess, so the lane does not linger near it.
    next.doublingS = DOUBLING_S / 2;
  } else {
    // A refusal before the lane had even climbed shows a quota for a longer window, of which the hold was the rest.
    const taken = Math.max(1, pace.accepted);
    const acceptedPerS = climbFactor(pace) < 1.1 ? taken / (taken / before + heldS) : before;
    // After a short hold, though, it may have been chance, and costs at most half the rate.
    next.fromPerS = Math.max(SLOWEST_PER_S, CUT * acceptedPerS, heldS < 5 ? before / 2 : 0);
    // The longer a refusal holds the lane, the more seldom one is risked.
    next.doublingS = DOUBLING_S * Math.sqrt(Math.max(1, heldS));
  }
  Object.assign(pace, next, { careful: pace.careful });
}

/** Without a pace, only the rate of the last few seconds is of interest. */
function forgetOldAnswers(pace: Pace, now: number): void {
  const ageMs = now - pace.countedSince;
  if (pace.fromPerS !== null || ageMs < 4000) return;
  pace.accepted *= now - pace.acceptedAt < 4000 ? 2000 / ageMs : 0;
  pace.countedSince = now - 2000;
}
