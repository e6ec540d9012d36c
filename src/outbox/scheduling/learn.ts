// Finds the rate that a receiver takes, from its refusals alone. After a refusal the lane is held, and then sends
// one request at a time until one gets through. It goes on at a little under the rate that was accepted, and
// climbs: slowly at first, while it is near the limit, and ever faster once the limit seems to be gone.
// Two other kinds of refusal are in cap.ts and trial.ts.
import { dropCap, raiseCap, reviseCap } from "./cap.js";
import { CAREFUL, climbFactor, DOUBLING_S, newPace, type Pace, perSecondOf, type Refusal } from "./pace.js";
import { beginTrial, isOnTrial, isTrialDue } from "./trial.js";

/** The part of the accepted rate at which a lane goes on. */
const CUT = 0.8;

/** The pace ends when the rate is this many times as high as when the climb began. */
const FREE_AT = 16;

/** A doubling takes at least this many answers, so that a slow lane is not refused more often than a fast one. */
const ANSWERS_PER_DOUBLING = 33;

/** A rate that has risen by less than this factor has hardly begun to climb. */
const HAS_CLIMBED = 1.1;

/** Just below the rate that was last refused, the climb lingers. */
const NEAR_LIMIT = { from: HAS_CLIMBED, to: 1 / CUT, lingering: 3 };

const SLOWEST_PER_S = 0.1;

/** A hold that follows fewer answers than this is not the end of a window that they have filled. */
const WINDOW_FILLED_BY = 40;

/** With no `Retry-After` the `first` hold is this long. Each refusal in a row doubles it, up to `last`. */
const OWN_HOLD_S = { first: 0.5, last: 30 };

/** A receiver that refuses for longer than this was down, which says no more about its limit. */
const TELLING_HOLD_S = 60;

/** No hold is longer. A `Retry-After` beyond it is taken for a mistake, and ignored. */
const MAX_HOLD_S = 300;

/** A request that has ended. For `company`, see cap.ts. */
type Request = { sentAt: number; company: number };

const isNearLimit = (pace: Pace) =>
  Number.isFinite(pace.keptUpPerS) &&
  climbFactor(pace) > NEAR_LIMIT.from &&
  climbFactor(pace) < NEAR_LIMIT.to;

/** Returns how long the lane should rest before that delivery. */
export function noteNextInLine(pace: Pace, next: { refusedBefore: boolean } | null, now: number): number {
  pace.ranDry ||= !next;
  if (!next) return 0;
  const wasCareful = pace.careful;
  pace.careful = next.refusedBefore;
  if (!pace.careful || wasCareful || pace.fromPerS === null) return 0;
  // The rate may already be past the limit, with a refusal about to come. Two thirds of it are safe.
  pace.fromPerS *= Math.max(1, climbFactor(pace) / 1.5);
  pace.climbed = 0;
  // What has gone out beyond the kept-up rate may have used up the receiver's allowance.
  const aheadS = pace.accepted / pace.keptUpPerS - (now - pace.countedSince) / 1000;
  return CAREFUL.restMs + 1000 * Math.max(0, Math.min(aheadS, pace.longestHeldS));
}

export function noteRefusal(
  pace: Pace,
  { sentAt, company }: Request,
  now: number,
  retryAfterS: number | null,
): void {
  if (isOnTrial(pace.trial, true, now)) return;
  if (!pace.refusal) {
    forgetOldAnswers(pace, now);
    pace.refusal = { firstAt: now, lastAt: now, repeats: 0, company };
  } else if (sentAt > pace.refusal.lastAt) {
    pace.refusal.lastAt = now;
    pace.refusal.repeats++;
  }
  const askedS = retryAfterS !== null && retryAfterS <= MAX_HOLD_S ? retryAfterS : 0;
  // A delivery that was refused before is not spent on finding out whether the hold is over.
  const surelyS = pace.careful ? pace.longestHeldS - (now - pace.refusal.firstAt) / 1000 : 0;
  const ownS = Math.min(OWN_HOLD_S.last, OWN_HOLD_S.first * 2 ** pace.refusal.repeats);
  pace.heldUntil = Math.max(pace.heldUntil, now + 1000 * Math.max(askedS, surelyS, ownS));
}

/** For a request that ended in any other way than a refusal. */
export function notePassage(pace: Pace, { sentAt, company }: Request, now: number): void {
  isOnTrial(pace.trial, false, now);
  if (pace.refusal && sentAt > pace.refusal.lastAt) resume(pace, pace.refusal, sentAt, now);
  if (!pace.refusal) {
    forgetOldAnswers(pace, now);
    const isFree = pace.cap.most === null ? climb(pace, now) : !pace.careful && raiseCap(pace.cap, now);
    if (isFree) Object.assign(pace, { fromPerS: null, climbed: 0 });
  }
  pace.cap.mostCompany = Math.max(pace.cap.mostCompany, company);
  pace.accepted++;
  pace.acceptedAt = now;
}

/** Returns true if the limit seems to be gone. */
function climb(pace: Pace, now: number): boolean {
  const step = Math.min(1 / ANSWERS_PER_DOUBLING, (now - pace.acceptedAt) / 1000 / pace.doublingS);
  pace.climbed += step * (pace.careful ? CAREFUL.climb : isNearLimit(pace) ? 1 / pace.lingering : 1);
  return climbFactor(pace) >= FREE_AT;
}

function resume(pace: Pace, refusal: Refusal, resumedAt: number, now: number): void {
  const { fromPerS, careful, bestPerS, cap, trial } = pace;
  if (cap.most !== null) {
    // A limit on the rate can look like one on requests at once, and a cap then only slows the lane.
    const underCapPerS = (1000 * pace.accepted) / (refusal.firstAt - pace.countedSince);
    if (!pace.ranDry && !careful && underCapPerS < (fromPerS ?? 0)) dropCap(cap);
    else reviseCap(cap, refusal, now);
    Object.assign(pace, {
      refusal: null,
      ranDry: false,
      accepted: 0,
      countedSince: resumedAt,
      acceptedAt: resumedAt,
    });
    return;
  }
  // A lane that had nothing to send when its hold ended was not held for longer.
  const heldS = Math.min(
    TELLING_HOLD_S,
    Math.max(0, Math.min(resumedAt, pace.heldUntil) - refusal.firstAt) / 1000,
  );
  const longestHeldS = pace.accepted < WINDOW_FILLED_BY ? 0 : heldS;
  const next = { ...newPace(resumedAt), careful, cap, trial, longestHeldS };

  if (fromPerS === null) {
    next.fromPerS = firstGuess(pace.accepted, (refusal.firstAt - pace.countedSince) / 1000, heldS);
    // It is only a guess, so the lane does not linger near it.
    next.doublingS = DOUBLING_S / 2;
    // No cap begins here: requests that left together may have arrived in any order. The counts for a cap and a trial start again.
    cap.mostCompany = trial.surprises = 0;
  } else {
    next.fromPerS = nextRate(pace, heldS);
    // The longer a refusal holds the lane, the more seldom one is risked.
    const cost = Math.sqrt(Math.max(1, heldS));
    next.doublingS = DOUBLING_S * cost;
    // All the more if a slow climb has found the limit. Any other refusal may be a stray one.
    const isFound = pace.doublingS >= DOUBLING_S && climbFactor(pace) >= HAS_CLIMBED;
    next.lingering = NEAR_LIMIT.lingering * (isFound ? cost : 1);
    next.longestHeldS = Math.max(longestHeldS, pace.longestHeldS);
    next.bestPerS = bestPerS;
    if (!pace.ranDry) {
      next.keptUpPerS = (1000 * pace.accepted) / (resumedAt - pace.countedSince);
      next.bestPerS = Math.max(bestPerS, next.keptUpPerS);
    }
    if (next.keptUpPerS < 0.75 * bestPerS || next.fromPerS === SLOWEST_PER_S) trial.surprises++;
    // A trial has no pace, so it is not tried on deliveries that were refused before.
    if (isTrialDue(trial) && !careful) {
      beginTrial(trial, resumedAt);
      next.fromPerS = null;
    } else reviseCap(cap, refusal, now);
  }
  Object.assign(pace, next);
}

/**
 * A receiver that accepted nothing was down, and has shown no rate. Otherwise the guess errs on the high side,
 * because a long `Retry-After` may be a constant that says nothing of the limit.
 */
const firstGuess = (accepted: number, busyS: number, heldS: number) =>
  accepted < 1 ? null : Math.max(1, (CUT * accepted) / (busyS + Math.min(heldS, 2)));

function nextRate(pace: Pace, heldS: number): number {
  const before = perSecondOf(pace) ?? 0;
  if (climbFactor(pace) >= HAS_CLIMBED) return Math.max(SLOWEST_PER_S, CUT * before);
  // Refused before it had even climbed, so the rate was far too high. A receiver that takes 300 a minute does
  // that: it accepts them all at once, and holds us for the rest of the minute. So the hold counts as time too.
  const accepted = Math.max(1, pace.accepted);
  const overall = accepted / (accepted / before + heldS);
  // But a short hold may have been chance, and a long one a penalty for a rate that was only a little too high.
  return Math.max(SLOWEST_PER_S, CUT * overall, before / (heldS < 8 ? 1.5 : 2));
}

/** Without a pace, only the rate of the last few seconds is of interest. */
function forgetOldAnswers(pace: Pace, now: number): void {
  const ageMs = now - pace.countedSince;
  if (pace.fromPerS !== null || ageMs < 4000) return;
  pace.accepted *= now - pace.acceptedAt < 4000 ? 2000 / ageMs : 0;
  pace.countedSince = now - 2000;
}
