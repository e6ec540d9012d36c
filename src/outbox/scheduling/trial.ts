// Some receivers refuse a part of all requests at any rate: one path, or at random. Slowing down would never end.
// It is a surprise when a receiver keeps up far less than it has before. After several, a trial begins: refusals
// are ignored for a time, unless their share grows high.

const SURPRISES = 5;
const TRIAL_MS = 10 * 60_000;

/** A trial ends when more than this `share` of about so many of the latest `answers` were refusals. */
const TOO_MANY = { share: 0.45, answers: 16 };

export type Trial = {
  /** Null while there is none. */
  endsAt: number | null;
  /** Of refusals among the latest answers. */
  share: number;
  surprises: number;
  /** Each trial that shows a real limit makes the next one rarer. */
  failed: number;
};

export const newTrial = (failed = 0): Trial => ({ endsAt: null, share: 0, surprises: 0, failed });

export const isTrialDue = ({ surprises, failed }: Trial) => surprises >= SURPRISES * 2 ** failed;

export const beginTrial = (trial: Trial, now: number) =>
  Object.assign(trial, { endsAt: now + TRIAL_MS, share: 0 });

/** Counts an answer toward the trial, if there is one, and says whether it goes on. */
export function isOnTrial(trial: Trial, refused: boolean, now: number): boolean {
  if (trial.endsAt === null) return false;
  trial.share += (Number(refused) - trial.share) / TOO_MANY.answers;
  if (trial.share <= TOO_MANY.share && now < trial.endsAt) return true;
  // A real limit shows at once. A later run of refusals may be chance.
  const atOnce = trial.endsAt - now > TRIAL_MS - 10_000;
  Object.assign(trial, newTrial(atOnce ? trial.failed + 1 : 0));
  return false;
}
