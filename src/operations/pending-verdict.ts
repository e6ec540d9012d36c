// The verdict on a delivery that is pending: what it waits for, and for how long.
import type { Wait } from "../deliveries/lanes.js";
import type { DeliveryRow } from "../deliveries/list.js";
import type { Throttle } from "../tenants/throttles.js";
import { describeFailure } from "../transport/blame.js";
import { type Action, adviceOn, type Circumstances, type Judgement, mayHaveRun, say } from "./verdict.js";

/** `stuck` is true if the delivery has long been due for no reason that we can find. */
type Facts = Circumstances & { wait: Wait; stuck: boolean };

/** Estimates the wait in the queue under each rate limit (endpoint, tenant and learned), and returns the longest. */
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

export function judgePending(
  tenantId: string,
  delivery: DeliveryRow,
  { wait, workers, cutOff, now, stuck }: Facts,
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
      `Its tenant's webhooks have been paused by ${pauser(wait.throttle)}. It waits until they are resumed, and uses up no attempt.`,
      `Run \`docsfra tenant resume ${tenantId}\`.`,
      [{ type: "resume", tenantId }, cancel],
    );
  }
  if (wait.endpointThrottle?.pausedBy && !leaseUntil) {
    const endpointId = String(delivery.endpointId);
    return say(
      "paused",
      `Its endpoint has been paused by ${pauser(wait.endpointThrottle)}. It waits until that is resumed, and uses up no attempt.`,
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
        ? `is due at ${due}, but waits for a rate limit, and comes in about ${Math.ceil(waitS)} s`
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
      `It has been due since ${due}, and no pause, backoff or limit explains that.`,
      "Look in pg_stat_activity for an open transaction that has locked it. If there is none, read the workers' log, and restart them.",
      both,
    );
  }
  if (wait.heldUntil || line) {
    const reason = wait.heldUntil
      ? `the receiver has asked us to slow down, and is left alone until ${wait.heldUntil.toISOString()}`
      : `${line?.whose} ${Number(line?.perSecond.toPrecision(2))} a second`;
    // During the first backoff the receiver's rate is still unknown, so the estimate is only a lower bound.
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
    `It has been due since ${due}, and waits behind ${wait.ahead} others to the same destination.${blocked}`,
    "Wait: this costs no attempt. For a fast receiver, raise WEBHOOK_MAX_PER_ORIGIN and WEBHOOK_MAX_PER_TENANT.",
    both,
  );
}
