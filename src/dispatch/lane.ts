// A lane is one tenant's webhooks to a saved endpoint, to its default URL, or to one origin of its jobs' own URLs.
// This is what the scheduler remembers of a lane and of a tenant. Times are milliseconds on the scheduler's steady clock.
import { REMEMBER_MS } from "../deliveries/lanes.js";
import { Line } from "./line.js";
import { newPace, noteRefusal, noteSuccess, type Pace, raise } from "./pace.js";
import { nextAfter } from "./spacing.js";

/**
 * How a request ended. `refused` is a 429, or a 503 with `Retry-After`. `silent` is any other failure that took at
 * least half of the timeout. `unsent` means that no request went out.
 */
export const SIGNALS = ["succeeded", "failed", "refused", "silent", "unsent"] as const;
export type Signal = (typeof SIGNALS)[number];

/** Counts of requests in flight. A request is "doubtful" if its lane has not answered lately, so it may hang. */
export type Slots = { inFlight: number; doubtful: number };

export type Tenant = Slots & {
  id: string;
  lanes: Map<string, Lane>;
  /** The lanes that have work, in two queues that take turns. A `doubtful` lane needs room in the budget of plan.ts. */
  lines: { sure: Line<Lane>; doubtful: Line<Lane> };
  /** The saved endpoints and default URL that have work, but no request in flight. */
  idle: Line<Lane>;
  lastLine: "sure" | "doubtful";
  /** The tenant's last doubtful request hung. */
  hung: boolean;
  paused: boolean;
  maxPerSecond: number | null;
  nextAt: number;
};

export type Lane = {
  tenant: Tenant;
  key: string;
  /** Only a saved endpoint can have its own pause and rate limit. */
  paused: boolean;
  maxPerSecond: number | null;
  /** An estimate of the number of waiting deliveries. It is above 0 whenever any is known to wait. */
  waiting: number;
  /** A lower bound on the `run_at` of the waiting deliveries, in Unix milliseconds. */
  cursor: number;
  /** A person has asked for the first delivery in the queue to be sent now. */
  byHand: boolean;
  inFlight: number;
  /**
   * When the receiver last answered: -Infinity if the time is unknown, null if it never has or the last request hung.
   */
  answeredAt: number | null;
  /** Since when every request has failed. */
  failingSince: number | null;
  /** When its last request left, and about how many had left in the second up to then. */
  sentAt: number;
  lastSecond: number;
  nextAt: number;
  pace: Pace;
};

export const newTenant = (id: string, now: number): Tenant => ({
  id,
  lanes: new Map(),
  lines: { sure: new Line(), doubtful: new Line() },
  idle: new Line(),
  lastLine: "doubtful",
  inFlight: 0,
  doubtful: 0,
  hung: false,
  paused: false,
  maxPerSecond: null,
  nextAt: now,
});

export const newLane = (tenant: Tenant, key: string, now: number): Lane => ({
  tenant,
  key,
  paused: false,
  maxPerSecond: null,
  waiting: 0,
  cursor: Number.POSITIVE_INFINITY,
  byHand: false,
  inFlight: 0,
  answeredAt: null,
  failingSince: null,
  sentAt: now,
  lastSecond: 0,
  nextAt: now,
  pace: newPace(),
});

/** The lower of the adaptive rate limit (the lane's "pace": see pace.ts) and the one that the tenant has set. */
export const rateOf = ({ pace: { perSecond }, maxPerSecond }: Lane): number | null =>
  perSecond === null ? maxPerSecond : Math.min(perSecond, maxPerSecond ?? perSecond);

export function noteSent(lane: Lane, count: number, now: number): void {
  // Time in which nothing was sent, as during a pause, does not count as time of failure.
  if (now - lane.sentAt > REMEMBER_MS) lane.failingSince = null;
  lane.lastSecond = count + lane.lastSecond * Math.exp((lane.sentAt - now) / 1000);
  lane.sentAt = now;
  lane.nextAt = nextAfter(count, now, lane.nextAt, rateOf(lane));
}

export type Ending = { signal: Signal; retryAfterS: number | null; sentAt: number; path: number };

/** `patienceMs` is how long a lane may fail before we stop slowing down for it. */
export function noteEnding(lane: Lane, ending: Ending, now: number, patienceMs: number): void {
  const { signal, retryAfterS } = ending;
  if (signal === "unsent") return;
  lane.answeredAt = signal === "silent" ? null : now;
  lane.failingSince = signal === "succeeded" ? null : (lane.failingSince ?? now);

  if (signal === "succeeded") noteSuccess(lane.pace, ending, now);
  // Stop slowing down for a lane that has failed for too long. Its webhooks then use up their attempts, so its backlog
  // cannot grow for ever.
  else if (now - (lane.failingSince ?? now) > patienceMs)
    lane.pace = { ...newPace(), window: Number.POSITIVE_INFINITY };
  else if (signal === "refused") noteRefusal(lane.pace, ending, retryAfterS, lane, now);
  else raise(lane.pace, ending);
}
