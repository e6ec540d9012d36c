// What a lane's refusals have shown of its receiver, and what the lane may therefore send. learn.ts changes it.
// Times are milliseconds on any steady clock.
import { type Cap, extraOf, newCap } from "./cap.js";
import { newTrial, type Trial } from "./trial.js";

/** After t seconds of a climb the rate is 2^((t / 10)²) times as high: twice at 10 s, 16 times at 20 s. */
export const DOUBLING_S = 10;

/**
 * A second refusal puts a delivery back by five minutes, and a fifth ends it. So the limit is tested with first
 * attempts. Those that were refused before wait `restMs` for the receiver to recover from that test, go at this
 * part of the rate that it has kept up, and hardly climb.
 */
export const CAREFUL = { restMs: 1000, rate: 0.85, climb: 0.1 };

/** From a refusal until a later request gets through. `repeats` counts the later ones that did not. For `company`, see cap.ts. */
export type Refusal = { firstAt: number; lastAt: number; repeats: number; company: number };

export type Pace = {
  /** The rate at which the climb began, or null if the lane needs no pace. */
  fromPerS: number | null;
  /** How far the climb has come, in units of `doublingS`. */
  climbed: number;
  doublingS: number;
  /** How many times as slowly it climbs just below the rate that was last refused. */
  lingering: number;
  /** The answers accepted since `countedSince`. */
  accepted: number;
  countedSince: number;
  acceptedAt: number;
  refusal: Refusal | null;
  heldUntil: number;
  /** Since the lane was last without a pace. The receiver counts requests over about this long. */
  longestHeldS: number;
  /** The next delivery in line has been refused before. */
  careful: boolean;
  /** The lane has had nothing to send since the last refusal, so its rate says nothing of the receiver. */
  ranDry: boolean;
  /** The rate accepted between the last two refusals, or Infinity if unknown. The receiver was full at both, so no burst is in it. */
  keptUpPerS: number;
  /** The highest of those since the lane was last without a pace. */
  bestPerS: number;
  /** While the lane has a cap, its rate waits unchanged, in case the cap proves wrong. */
  cap: Cap;
  trial: Trial;
};

export const newPace = (now: number, fromPerS: number | null = null, heldUntil = now): Pace => ({
  fromPerS,
  climbed: 0,
  doublingS: DOUBLING_S,
  lingering: 1,
  accepted: 0,
  countedSince: now,
  acceptedAt: now,
  refusal: heldUntil > now ? { firstAt: now, lastAt: now, repeats: 0, company: 0 } : null,
  heldUntil,
  longestHeldS: 0,
  careful: false,
  keptUpPerS: Number.POSITIVE_INFINITY,
  ranDry: false,
  bestPerS: 0,
  cap: newCap(),
  trial: newTrial(),
});

export const climbFactor = ({ climbed }: Pace) => 2 ** (climbed ** 2);

/** The rate at which the lane's requests are spaced, if any. */
export function perSecondOf(pace: Pace): number | null {
  const { fromPerS, careful, keptUpPerS } = pace;
  if (fromPerS === null || (pace.cap.most !== null && !careful)) return null;
  // A lane that was paused for part of the time has kept up less than it could, hence the floor.
  const carefulPerS = CAREFUL.rate * Math.max(fromPerS / 4, Math.min(fromPerS, keptUpPerS));
  return (careful ? carefulPerS : fromPerS) * climbFactor(pace);
}

/** The rate that people are shown, and that the next scheduler begins with. Under a cap it can only be measured. */
export function knownPerSecond(pace: Pace): number | null {
  const perSecond = perSecondOf(pace);
  if (perSecond !== null || pace.cap.most === null) return perSecond;
  const busyS = (pace.acceptedAt - pace.countedSince) / 1000;
  // A lane with little to send measures its traffic and not the receiver, hence the floor.
  return Math.max(pace.fromPerS ?? 0, pace.accepted < 10 || busyS === 0 ? 0 : pace.accepted / busyS);
}

/** How many requests the lane may have in flight, as far as its refusals tell. */
export function mostInFlight({ refusal, cap, careful }: Pace): number {
  if (refusal) return 1;
  return cap.most === null ? Number.POSITIVE_INFINITY : cap.most + (careful ? 0 : extraOf(cap));
}
