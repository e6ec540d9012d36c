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

const SLOWEST_PER_S = 0.1;

/** With no `Retry-After` the first hold is this long. Each refusal in a row doubles it. */
const FIRST_HOLD_S = 0.5;

/** No hold is longer. A `Retry-After` beyond it is taken for a mistake, and ignored. */
const MAX_HOLD_S = 300;

/**
 * A second refusal puts a delivery back by five minutes, and a fifth ends it. So the limit is tested with first
 * attempts, while those that were refused before go at this part of the rate, and hardly climb.
 */
const CAREFUL = { rate: 0.85, climb: 0.1 };

/**
 * Some receivers refuse a part of all requests at any rate: one path, or at random. Slowing down would never
 * end. So when the rate has fallen to a new low `declines` times, refusals are ignored for a time, unless their share grows high.
 */
const TRIAL = { declines: 5, ms: 10 * 60_000, share: 0.45, answers: 16 };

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
  /** The lowest rate since the lane was last without a pace, and how many more lows bring a trial. */
  lowestPerS: number;
  declinesLeft: number;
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
  lowestPerS: Number.POSITIVE_INFINITY,
  declinesLeft: TRIAL.declines,
  failedTrials: 0,
  trial: null,
});

const climbFactor = ({ climbed }: Pace) => 2 ** (climbed ** 2);

/** Each trial that shows a real limit makes the next one rarer. */
const declinesAllowed = ({ failedTrials }: Pace) => TRIAL.declines * 2 ** failedTrials;

export const perSecondOf = (pace: Pace): number | null =>
  pace.fromPerS && pace.fromPerS * climbFactor(pace) * (pace.careful ? CAREFUL.rate : 1);

export function noteNextInLine(pace: Pace, refusedBefore: boolean): void {
  if (refusedBefore && !pace.careful && pace.fromPerS !== null) {
    // The rate may already be past the limit, with a refusal about to come. Two thirds of it are safe.
    pace.fromPerS *= Math.max(1, climbFactor(pace) / 1.5);
    pace.climbed = 0;
  }
  pace.careful = refusedBefore;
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
    pace.climbed += step * (pace.careful ? CAREFUL.climb : 1);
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
  const { fromPerS, careful, failedTrials, lowestPerS, declinesLeft } = pace;
  const next = { ...newPace(resumedAt), careful, failedTrials, declinesLeft: declinesAllowed(pace) };

  if (fromPerS === null) {
    next.fromPerS = firstGuess(pace.accepted, (refusedAt - pace.countedSince) / 1000, heldS);
    // It is only a guess, so the lane does not linger near it.
    next.doublingS = DOUBLING_S / 2;
  } else {
    next.fromPerS = nextRate(pace, heldS);
    // The longer a refusal holds the lane, the more seldom one is risked.
    next.doublingS = DOUBLING_S * Math.sqrt(Math.max(1, heldS));
    const declined = next.fromPerS < 0.75 * lowestPerS || next.fromPerS === SLOWEST_PER_S;
    next.lowestPerS = declined ? next.fromPerS : lowestPerS;
    next.declinesLeft = declinesLeft - Number(declined);
    if (next.declinesLeft <= 0)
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
  if (climbFactor(pace) >= 1.1) return Math.max(SLOWEST_PER_S, CUT * before);
  // Refused before it had even climbed, so the rate was far too high. A receiver that takes 300 a minute does
  // that: it accepts them all at once, and holds us for the rest of the minute. So the hold counts as time too.
  const accepted = Math.max(1, pace.accepted);
  const overall = accepted / (accepted / before + heldS);
  // After a short hold it may have been chance, which costs at most half the rate.
  return Math.max(SLOWEST_PER_S, CUT * overall, heldS < 5 ? before / 2 : 0);
}

/** Without a pace, only the rate of the last few seconds is of interest. */
function forgetOldAnswers(pace: Pace, now: number): void {
  const ageMs = now - pace.countedSince;
  if (pace.fromPerS !== null || ageMs < 4000) return;
  pace.accepted *= now - pace.acceptedAt < 4000 ? 2000 / ageMs : 0;
  pace.countedSince = now - 2000;
}
