// A verdict says in words what became of a webhook at one destination, and what can be done next.

import type { DeliveryRow } from "../deliveries/list.js";
import type { Workers } from "../queue/presence.js";
import { blameOf } from "../transport/blame.js";
import { printable } from "../values/text.js";

export type Verdict =
  | "unfinished"
  | "imported"
  | "no_destination"
  | "delivered"
  | "exhausted"
  | "cancelled"
  | "paused"
  | "postponed"
  | "retrying"
  | "overdue"
  | "sending"
  | "paced"
  | "waiting";

/** A step that a page can offer as a button. */
export type Action =
  | { type: "replay"; jobId: string }
  | { type: "sendNow" | "cancelDelivery" | "replayDelivery"; deliveryId: string }
  | { type: "resumeEndpoint"; endpointId: string }
  | { type: "replayMissed"; endpointId: string; since: string }
  | { type: "setDefaultUrl" | "resume"; tenantId: string };

export type Judgement<Kind = Verdict> = {
  verdict: Kind;
  /** Written for operators, so it may name our internals. */
  summary: string;
  nextStep: string;
  actions: Action[];
  /** Roughly how many seconds remain until the next attempt, or null if that is unknown. */
  waitS: number | null;
};

/** `cutOff` is the number of tenants whose healthy origins have all stopped answering, or 0. */
export type Circumstances = { workers: Workers; cutOff: number; now: Date };

export const networkAdvice = (cutOff: number) =>
  `the healthy endpoints of ${cutOff} tenants have all stopped answering at once; look at our own network, firewall and DNS`;

export const say = <Kind extends string>(
  verdict: Kind,
  summary: string,
  nextStep: string,
  actions: Action[] = [],
  waitS: number | null = null,
): Judgement<Kind> => ({
  verdict,
  // A fault's message may quote a tenant's text.
  summary: printable(summary),
  nextStep,
  actions,
  waitS: waitS && Math.ceil(waitS),
});

/** A server may answer with these redirects after it has handled a POST. The others only say where to post. */
export const mayHaveRun = (statusCode: number | null) => statusCode === 302 || statusCode === 303;

/**
 * Advice on who should look into the last failure. It has no final full stop, so that callers can continue the
 * sentence.
 */
export function adviceOn({ error, statusCode }: DeliveryRow, cutOff: number): string {
  if (mayHaveRun(statusCode)) {
    return `The handler may have run at each attempt, since some servers answer ${statusCode} after they have handled a POST. Have the tenant check that, and make its endpoint answer 2xx at the URL itself or give the final URL`;
  }
  const ours = cutOff > 0 && error !== null && blameOf(error) === "unsure";
  return ours ? `It may be our fault: ${networkAdvice(cutOff)}` : "Have the tenant fix its endpoint";
}
