// What became of a webhook at one destination, in words, and what can be done next.

import type { Wait } from "../deliveries/lanes.js";
import type { DeliveryRow } from "../deliveries/list.js";
import type { EventRow } from "../events/read.js";
import type { Workers } from "../queue/presence.js";
import type { Throttle } from "../tenants/throttles.js";
import { blameOf, describeFailure } from "../transport/blame.js";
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
  /** For operators: it may name our internals. */
  summary: string;
  nextStep: string;
  actions: Action[];
  /** About how long it is until the next attempt, where that can be told. */
  waitS: number | null;
};

/** `cutOff` is the number of tenants whose healthy origins have all stopped answering, or 0. */
export type Circumstances = { workers: Workers; cutOff: number; now: Date };

type Facts = Circumstances & {
  /** An earlier delivery of the same event that arrived at this destination. */
  arrival: DeliveryRow | undefined;
  /** Only for a pending delivery. */
  wait: Wait | undefined;
  stuck: boolean;
  /** Whether the tenant has a default URL now. */
  hasDefault: boolean;
};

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
const mayHaveRun = (statusCode: number | null) => statusCode === 302 || statusCode === 303;

/** Who should look into the last failure. It ends in an instruction, with no full stop. */
function adviceOn({ error, statusCode }: DeliveryRow, cutOff: number): string {
  if (mayHaveRun(statusCode)) {
    return `The handler may have run at each attempt, since some servers answer ${statusCode} after they have handled a POST. Have the tenant check that, and make its endpoint answer 2xx at the URL itself or give the final URL`;
  }
  const ours = cutOff > 0 && error !== null && blameOf(error) === "unsure";
  return ours ? `It may be our fault: ${networkAdvice(cutOff)}` : "Have the tenant fix its endpoint";
}

/** Judges the last delivery of an event to one destination. */
export function judge(
  { key: webhookId, jobId, tenantId }: EventRow,
  delivery: DeliveryRow,
  facts: Facts,
): Judgement {
  if (facts.wait) return judgePending(tenantId, delivery, facts.wait, facts);

  const { id, state, attemptCount, statusCode, endpointId } = delivery;
  const at = delivery.finishedAt?.toISOString();
  const toOwn = jobId !== null && endpointId === null;
  const command = `\`docsfra deliveries replay ${toOwn ? jobId : id}\``;
  const replay: Action = toOwn ? { type: "replay", jobId } : { type: "replayDelivery", deliveryId: id };
  if (state === "skipped") {
    return say(
      "no_destination",
      "Nothing was sent: the job had no callback_url, and its tenant had no default when it finished.",
      facts.hasDefault
        ? `It has one now. Run ${command}.`
        : `Run \`docsfra tenant update ${tenantId} --default-callback-url URL\`, then ${command}.`,
      facts.hasDefault ? [replay] : [{ type: "setDefaultUrl", tenantId }, replay],
    );
  }
  const arrival = state === "delivered" ? delivery : facts.arrival;
  if (arrival) {
    const afterwards =
      state === "exhausted"
        ? ` Its replay failed at ${at}: ${describeFailure(delivery)}.`
        : state === "cancelled"
          ? " Its replay was cancelled."
          : "";
    return say(
      "delivered",
      `The receiver answered ${arrival.statusCode} to attempt ${arrival.attemptCount} at ${arrival.finishedAt?.toISOString()}.${afterwards}`,
      `Have the tenant search its logs for webhook-id ${webhookId}. To send it again, run ${command}.`,
      [replay],
    );
  }
  if (state === "cancelled") {
    return say(
      "cancelled",
      `It was cancelled at ${at}, by hand or because its ${endpointId ? "endpoint was deleted" : "tenant's default URL was removed"}.`,
      `To send it after all, see that it has a destination, and run ${command}.`,
      [replay],
    );
  }
  return say(
    "exhausted",
    `All ${attemptCount} attempts failed. The last, at ${at}: ${describeFailure(delivery)}.`,
    `${adviceOn(delivery, facts.cutOff)}${mayHaveRun(statusCode) ? ". Only if the handler has not run," : ", then"} run ${command}.${jobId ? " Polling gives the payload meanwhile." : ""}`,
    [replay],
  );
}

/** How long the deliveries before this one will take at the pace or a limit, and which of those decides. */
function lineOf({ throttle, endpointThrottle, perSecond: pace, ahead, beside }: Wait) {
  const limit = throttle?.maxPerSecond;
  const own = endpointThrottle?.maxPerSecond;
  const lines = [
    own && { count: ahead, perSecond: own, whose: "its endpoint's limit is" },
    limit && { count: ahead + beside, perSecond: limit, whose: "its tenant's limit is" },
    pace && { count: ahead, perSecond: pace, whose: "the receiver takes about" },
  ].flatMap((line) => (line ? { ...line, seconds: (line.count + 1) / line.perSecond } : []));
  return lines.sort((a, b) => b.seconds - a.seconds)[0];
}

const pauser = ({ pausedBy }: Throttle) => (pausedBy === "tenant" ? "the tenant" : "an operator");

function judgePending(
  tenantId: string,
  delivery: DeliveryRow,
  wait: Wait,
  { workers, cutOff, now, stuck }: Facts,
): Judgement {
  const { id, attemptCount, runAt, leaseUntil, fault } = delivery;
  const due = runAt?.toISOString();
  const secondsTo = (time: Date | null) => Math.max(0, ((time ?? now).getTime() - now.getTime()) / 1000);
  const cancel: Action = { type: "cancelDelivery", deliveryId: id };
  const both: Action[] = [{ type: "sendNow", deliveryId: id }, cancel];

  if (!workers.connected && workers.foreign) {
    return say("overdue", `It is not sent, since ${workers.foreign}.`, "No attempt is spent on the wait.", [
      cancel,
    ]);
  }
  if (wait.throttle?.pausedBy && !leaseUntil) {
    return say(
      "paused",
      `Its tenant's webhooks have been paused by ${pauser(wait.throttle)}. It waits until they are resumed, at no attempt.`,
      `Run \`docsfra tenant resume ${tenantId}\`.`,
      [{ type: "resume", tenantId }, cancel],
    );
  }
  if (wait.endpointThrottle?.pausedBy && !leaseUntil) {
    const endpointId = String(delivery.endpointId);
    return say(
      "paused",
      `Its endpoint has been paused by ${pauser(wait.endpointThrottle)}. It waits until that is resumed, at no attempt.`,
      `Run \`docsfra endpoints resume ${endpointId}\`.`,
      [{ type: "resumeEndpoint", endpointId }, cancel],
    );
  }
  if (fault) {
    return say(
      "postponed",
      `A fault on our side keeps it from being sent: ${fault}.`,
      "Fix that. It is tried again within 30 s, and no attempt is spent.",
      both,
    );
  }
  const line = lineOf(wait);
  const waitS = secondsTo(wait.heldUntil) + (line?.seconds ?? 0);
  if (secondsTo(runAt) > 0) {
    const when =
      waitS > secondsTo(runAt) + 1
        ? `is due at ${due}, but waits for the pace, and comes in about ${Math.ceil(waitS)} s`
        : `comes at ${due}`;
    const step = mayHaveRun(delivery.statusCode)
      ? `If the handler has run, stop the retries with \`docsfra deliveries cancel ${id}\``
      : `To try sooner, run \`docsfra deliveries send-now ${id}\``;
    return say(
      "retrying",
      `Attempt ${attemptCount} failed: ${describeFailure(delivery)}. Attempt ${attemptCount + 1} ${when}.`,
      workers.count > 0
        ? `${adviceOn(delivery, cutOff)}. ${step}.`
        : "Start `docsfra serve`: no worker runs.",
      both,
      Math.max(secondsTo(runAt), waitS),
    );
  }
  if (workers.count === 0) {
    return say(
      "overdue",
      `It has been due since ${due}, and no webhook worker runs.`,
      "Start `docsfra serve`, or the process that calls startWorker(). No attempt has been spent on the wait.",
      [cancel],
    );
  }
  if (leaseUntil) {
    return say(
      "sending",
      `Attempt ${attemptCount + 1} is under way.`,
      `Wait. If its worker is frozen, another takes over at ${leaseUntil.toISOString()}.`,
    );
  }

  if (stuck) {
    return say(
      "overdue",
      `It has been due since ${due}, and no pause, pace or limit explains that.`,
      "Look in pg_stat_activity for an open transaction that has locked it. If there is none, read the workers' log, and restart them.",
      both,
    );
  }
  if (wait.heldUntil || line) {
    const reason = wait.heldUntil
      ? `the receiver has asked us to slow down, and is left alone until ${wait.heldUntil.toISOString()}`
      : `${line?.whose} ${Number(line?.perSecond.toPrecision(2))} a second`;
    // During the first hold, the receiver's pace is still unknown.
    const about = wait.heldUntil && !wait.perSecond ? "at least" : "about";
    return say(
      "paced",
      `It waits behind ${line?.count ?? wait.ahead} others, for ${about} ${Math.ceil(waitS)} s: ${reason}.`,
      "Wait: this costs no attempt.",
      both,
      waitS,
    );
  }
  const blocked = workers.allBlocked
    ? ` The workers' event loops are blocked for up to ${workers.blockedMs} ms at a time.`
    : "";
  return say(
    "waiting",
    `It has been due since ${due}, and waits for a slot behind ${wait.ahead} others in its line.${blocked}`,
    "Wait: this costs no attempt. For a fast receiver, raise WEBHOOK_MAX_PER_ORIGIN and WEBHOOK_MAX_PER_TENANT.",
    both,
  );
}
