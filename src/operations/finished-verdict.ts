// The verdict on a delivery that has finished: it was skipped, delivered, cancelled or exhausted.
import type { DeliveryRow } from "../deliveries/list.js";
import type { EventRow } from "../events/read.js";
import { describeFailure } from "../transport/blame.js";
import { type Action, adviceOn, type Circumstances, type Judgement, mayHaveRun, say } from "./verdict.js";

type Facts = Circumstances & {
  /** An earlier delivery of the same event that arrived at this destination. */
  arrival: DeliveryRow | undefined;
  /** Whether the tenant has a default URL now. */
  hasDefault: boolean;
};

export function judgeFinished(
  { key: webhookId, jobId, tenantId }: EventRow,
  delivery: DeliveryRow,
  facts: Facts,
): Judgement {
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
