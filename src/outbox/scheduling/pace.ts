// Finds the rate that a receiver takes, from its refusals alone. After a refusal the lane is held, and then sends
// one request at a time until one gets through. It goes on at a little under the rate that was accepted, and
// climbs: slowly at first, while it is near the limit, and ever faster once the limit seems to be gone.
// Times are milliseconds on any steady clock.

/** The part of the accepted rate at which a lane goes on. */
const CUT = 0.8;

/** After t seconds the rate is 2^((t / 10)²) times as high: twice at 10 s, 16 times at 20 s. The pace then ends. */
const DOUBLING_S = 10;
const FREE_AT = 16;

/** A doubling takes at least this many answers, so that a slow lane is not refused more often than a fast one. */
const ANSWERS_PER_DOUBLING = 33;

/** A rate that has risen by less than this factor has hardly begun to climb. */
const HAS_CLIMBED = 1.1;

/** Just below the rate that was last refused, the climb lingers. */
const NEAR_LIMIT = { from: HAS_CLIMBED, to: 1 / CUT, climb: 1 / 3 };

const SLOWEST_PER_S = 0.1;

/** With no `Retry-After` the first hold is this long. Each refusal in a row doubles it. */
const FIRST_HOLD_S = 0.5;

/** No hold is longer. A `Retry-After` beyond it is taken for a mistake, and ignored. */
const MAX_HOLD_S = 300;

/**
 * A second refusal puts a delivery back by five minutes, and a fifth ends it. So the limit is tested with first
 * attempts. Those that were refused before wait `restMs` for the receiver to recover from that test, go at this
 * part of the rate that it has kept up, and hardly climb.
 */
const CAREFUL = { restMs: 1000, rate: 0.85, climb: 0.1 };

/**
 * Some receivers refuse a part of all requests at any rate: one path, or at random. Slowing down would never
 * end. It is a surprise when a receiver keeps up far less than it has before. After so many `surprises`, refusals
 * are ignored for a time, unless their share grows high.
 */
const TRIAL = { surprises: 5, ms: 10 * 60_000, share: 0.45, answers: 16 };

export type Pace = {
  /** The rate at which the climb began, or null if the lane needs no pace. */
  fromPerS: number | null;
  /** How far the climb has come, in units of `doublingS`. */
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
  /** The lane has had nothing to send since the last refusal, so its rate says nothing of the receiver. */
  ranDry: boolean;
  /** The rate accepted between the last two refusals, or Infinity if unknown. The receiver was full at both, so no burst is in it. */
  keptUpPerS: number;
  /** The highest of those since the lane was last without a pace, and how many more surprises bring a trial. */
  bestPerS: number;
  surprisesLeft: number;
  failedTrials: number;
  /** `share` is that of refusals among the latest answers. */
  trial: { endsAt: number; share: number } | null;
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
  keptUpPerS: Number.POSITIVE_INFINITY,
  ranDry: false,
  bestPerS: 0,
  surprisesLeft: TRIAL.surprises,
  failedTrials: 0,
  trial: null,
});

const climbFactor = ({ climbed }: Pace) => 2 ** (climbed ** 2);

const isNearLimit = (pace: Pace) =>
  Number.isFinite(pace.keptUpPerS) &&
  climbFactor(pace) > NEAR_LIMIT.from &&
  climbFactor(pace) < NEAR_LIMIT.to;

/** Each trial that shows a real limit makes the next one rarer. */
const surprisesAllowed = ({ failedTrials }: Pace) => TRIAL.surprises * 2 ** failedTrials;

export function perSecondOf(pace: Pace): number | null {
  const { fromPerS, careful, keptUpPerS } = pace;
  if (fromPerS === null) return null;
  // A lane that was paused for part of the time has kept up less than it could, hence the floor.
  const carefulPerS = CAREFUL.rate * Math.max(fromPerS / 4, Math.min(fromPerS, keptUpPerS));
  return (careful ? carefulPerS : fromPerS) * climbFactor(pace);
}

/** Returns how long the lane should rest before that delivery. */
export function noteNextInLine(pace: Pace, next: { refusedBefore: boolean } | null): number {
  pace.ranDry ||= !next;
  if (!next) return 0;
  const wasCareful = pace.careful;
  pace.careful = next.refusedBefore;
  if (!pace.careful || wasCareful || pace.fromPerS === null) return 0;
  // The rate may already be past the limit, with a refusal about to come. Two thirds of it are safe.
  pace.fromPerS *= Math.max(1, climbFactor(pace) / 1.5);
  pace.climbed = 0;
  return CAREFUL.restMs;
}

export function noteRefusal(pace: Pace, sentAt: number, now: number, retryAfterS: number | null): void {
  if (isOnTrial(pace, true, now)) return;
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
  isOnTrial(pace, false, now);
  if (pace.refusal && sentAt > pace.refusal.lastAt) resume(pace, pace.refusal.firstAt, sentAt);
  if (!pace.refusal) {
    forgetOldAnswers(pace, now);
    const step = Math.min(1 / ANSWERS_PER_DOUBLING, (now - pace.acceptedAt) / 1000 / pace.doublingS);
    pace.climbed += step * (pace.careful ? CAREFUL.climb : isNearLimit(pace) ? NEAR_LIMIT.climb : 1);
    if (climbFactor(pace) >= FREE_AT) Object.assign(pace, { fromPerS: null, climbed: 0 });
  }
  pace.accepted++;
  pace.acceptedAt = now;
}

/** Counts an answer toward the trial, if there is one, and says whether it goes on. */
function isOnTrial(pace: Pace, refused: boolean, now: number): boolean {
  if (!pace.trial) return false;
  pace.trial.share += (Number(refused) - pace.trial.share) / TRIAL.answers;
  if (pace.trial.share <= TRIAL.share && now < pace.trial.endsAt) return true;
  // A real limit shows at once. A later run of refusals may be chance.
  const atOnce = pace.trial.endsAt - now > TRIAL.ms - 10_000;
  Object.assign(pace, { trial: null, failedTrials: atOnce ? pace.failedTrials + 1 : 0 });
  return false;
}

function resume(pace: Pace, refusedAt: number, resumedAt: number): void {
  // A lane that had nothing to send when its hold ended was not held for longer.
  const heldS = Math.max(0, Math.min(resumedAt, pace.heldUntil) - refusedAt) / 1000;
  const { fromPerS, careful, failedTrials, bestPerS, surprisesLeft } = pace;
  const next = { ...newPace(resumedAt), careful, failedTrials, surprisesLeft: surprisesAllowed(pace) };

  if (fromPerS === null) {
    next.fromPerS = firstGuess(pace.accepted, (refusedAt - pace.countedSince) / 1000, heldS);
    // It is only a guess, so the lane does not linger near it.
    next.doublingS = DOUBLING_S / 2;
  } else {
    next.fromPerS = nextRate(pace, heldS);
    // The longer a refusal holds the lane, the more seldom one is risked.
    next.doublingS = DOUBLING_S * Math.sqrt(Math.max(1, heldS));
    next.bestPerS = bestPerS;
    if (!pace.ranDry) {
      next.keptUpPerS = (1000 * pace.accepted) / (resumedAt - pace.countedSince);
      next.bestPerS = Math.max(bestPerS, next.keptUpPerS);
    }
    const surprised = next.keptUpPerS < 0.75 * bestPerS || next.fromPerS === SLOWEST_PER_S;
    next.surprisesLeft = surprisesLeft - Number(surprised);
    // A trial has no pace, so it is not tried on deliveries that were refused before.
    if (next.surprisesLeft <= 0 && !careful)
      Object.assign(next, { fromPerS: null, trial: { endsAt: resumedAt + TRIAL.ms, share: 0 } });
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
  // After a short hold it may have been chance, which costs at most a third of the rate.
  return Math.max(SLOWEST_PER_S, CUT * overall, heldS < 5 ? before / 1.5 : 0);
}

/** Without a pace, only the rate of the last few seconds is of interest. */
function forgetOldAnswers(pace: Pace, now: number): void {
  const ageMs = now - pace.countedSince;
  if (pace.fromPerS !== null || ageMs < 4000) return;
  pace.accepted *= now - pace.acceptedAt < 4000 ? 2000 / ageMs : 0;
  pace.countedSince = now - 2000;
}
