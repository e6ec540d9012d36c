// A lane is one tenant's webhooks to a saved endpoint, to its default URL, or to one origin of its jobs' own URLs.
// This is what the scheduler remembers of a lane and of a tenant. Times are milliseconds on the scheduler's steady clock.
import { REMEMBER_MS } from "../deliveries/lanes.js";
import { Line } from "./line.js";
import { newPace, noteRefusal, noteSuccess, type Pace, raise } from "./pace.js";
import { nextAfter } from "./spacing.js";

/**
 * How a request ended. `refused` is a 429, or a 503 with `Retry-After`. `silent` failed only after it had kept
 * its slot for long. `unsent` never went out.
 */
export const SIGNALS = ["succeeded", "failed", "refused", "silent", "unsent"] as const;
export type Signal = (typeof SIGNALS)[number];

/** Slots in use. A request is doubtful if its lane has not answered lately: see plan.ts. */
export type Slots = { inFlight: number; doubtful: number };

export type Tenant = Slots & {
  id: string;
  lanes: Map<string, Lane>;
  /** Its lanes that have work, by whether their next request needs the budget. The two lines take turns. */
  lines: { sure: Line<Lane>; doubtful: Line<Lane> };
  /** Those of its saved endpoints and its default that have work, and no request in flight. */
  idle: Line<Lane>;
  lastLine: "sure" | "doubtful";
  /** Its last doubtful request got no answer. */
  hung: boolean;
  paused: boolean;
  maxPerSecond: number | null;
  nextAt: number;
};

export type Lane = {
  tenant: Tenant;
  key: string;
  /** Only a saved endpoint has these two. */
  paused: boolean;
  maxPerSecond: number | null;
  /** About how many deliveries wait. It is above 0 whenever one is known to. */
  waiting: number;
  /** None that waits has an earlier `run_at`, in Unix milliseconds. */
  cursor: number;
  /** A person has asked for the first in line to be sent now. */
  byHand: boolean;
  inFlight: number;
  /** When it last answered, or -Infinity if that was long ago. Null if it never has, or its last request hung. */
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

/** The lower of the rate that we have found for the receiver, and the one that its tenant has set. */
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
  // At full speed its webhooks use up their attempts, so that its backlog cannot grow for ever.
  else if (now - (lane.failingSince ?? now) > patienceMs)
    lane.pace = { ...newPace(), window: Number.POSITIVE_INFINITY };
  else if (signal === "refused") noteRefusal(lane.pace, ending, retryAfterS, lane, now);
  else raise(lane.pace, ending);
}
