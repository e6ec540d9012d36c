// A lane is one tenant's origin. This is what the scheduler knows of one, and how each outcome changes that.
import { notePassage, noteRefusal } from "./learn.js";
import { newPace, type Pace, perSecondOf } from "./pace.js";
import { nextAfter } from "./spacing.js";

/** The requests that a lane may have in flight before it has succeeded. Each success adds one. */
const FIRST_WINDOW = 8;

/** A lane with work whose last answer is older than this may have begun to hang. */
const FLOWING_MS = 3000;

/** However long a lane has failed, refusals slow it for this long. The receiver may be back, and have a limit. */
const BENEFIT_OF_DOUBT_MS = 2 * 60_000;

/**
 * How a request ended. `refused` is a 429, or a 503 with `Retry-After`. `silent` failed after holding
 * its slot for long. `unsent` never went out.
 */
export type Signal = "succeeded" | "failed" | "refused" | "silent" | "unsent";

/** `flowing` answers right now, `proven` has answered before, `new` never has, and `silent` has stopped. */
export type Standing = "flowing" | "proven" | "new" | "silent";

export type Lane = {
  tenant: string;
  origin: string;
  /** About how many deliveries wait. It is above 0 whenever one is known to. */
  waiting: number;
  /** None that waits has an earlier `run_at`, in Unix milliseconds. */
  cursor: number;
  inFlight: number;
  window: number;
  history: Exclude<Standing, "flowing">;
  /** When it last went from idle to having work. */
  wokeAt: number;
  answeredAt: number;
  servedAt: number;
  failingSince: number | null;
  /** Nothing has succeeded for so long that its window and pace no longer hold, or its backlog would grow without end. */
  hopeless: boolean;
  /** Its first refusal since it last began to send, or succeeded. */
  refusedAt: number | null;
  pace: Pace;
  nextAt: number;
};

export const newLane = (tenant: string, origin: string, now: number): Lane => ({
  tenant,
  origin,
  waiting: 0,
  cursor: Number.POSITIVE_INFINITY,
  inFlight: 0,
  window: FIRST_WINDOW,
  history: "new",
  wokeAt: now,
  answeredAt: Number.NEGATIVE_INFINITY,
  servedAt: now,
  failingSince: null,
  hopeless: false,
  refusedAt: null,
  pace: newPace(now),
  nextAt: now,
});

/** For a lane that has not been sending. What has happened at the receiver meanwhile is unknown. */
export const beginAnew = (lane: Lane) => Object.assign(lane, { hopeless: false, refusedAt: null });

export const standingOf = (lane: Lane, now: number): Standing =>
  lane.history === "proven" && lane.answeredAt >= lane.wokeAt && now - lane.answeredAt < FLOWING_MS
    ? "flowing"
    : lane.history;

/** For `company`, see cap.ts. */
export type Ending = { signal: Signal; sentAt: number; company: number; retryAfterS: number | null };

/** `patienceMs` is how long a lane may fail before it is `hopeless`. */
export function noteEnding(lane: Lane, ending: Ending, now: number, patienceMs: number) {
  const { signal, sentAt, retryAfterS } = ending;
  if (signal === "unsent") return;
  lane.history = signal === "silent" ? "silent" : "proven";
  if (signal !== "silent") lane.answeredAt = now;

  if (signal === "succeeded") lane.window++;
  else if (signal !== "failed")
    lane.window = Math.max(FIRST_WINDOW, Math.min(lane.window, lane.inFlight) >> 1);

  lane.failingSince = signal === "succeeded" ? null : (lane.failingSince ?? now);
  if (signal === "succeeded") lane.refusedAt = null;
  else if (signal === "refused") lane.refusedAt ??= now;
  const inDoubt = lane.refusedAt !== null && now - lane.refusedAt < Math.min(BENEFIT_OF_DOUBT_MS, patienceMs);
  lane.hopeless = lane.failingSince !== null && now - lane.failingSince > patienceMs && !inDoubt;
  if (lane.hopeless) lane.pace = newPace(now);
  else if (signal === "refused") noteRefusal(lane.pace, ending, now, retryAfterS);
  else {
    const wasRefused = lane.pace.refusal !== null;
    notePassage(lane.pace, ending, now);
    // The next request was timed at the rate that was refused.
    const perSecond = wasRefused && perSecondOf(lane.pace);
    if (perSecond) lane.nextAt = Math.max(lane.nextAt, nextAfter(1, sentAt, sentAt, perSecond));
  }
}
