// Verdicts that come from no single delivery: why a delivery is missing, and the summary of several destinations.
import type { EventRow } from "../events/read.js";
import type { Job } from "../jobs/read.js";
import type { EndpointRow } from "../tenants/endpoints.js";
import { type Action, type Judgement, say, type Verdict } from "./verdict.js";

/** Why a saved endpoint has no delivery of an event. */
export type Absence = "filtered" | "made_later" | "disabled" | "missed";

/** The summary of several endpoints takes the first of these verdicts that any of them has. */
const WORST_FIRST: Verdict[] = [
  "postponed",
  "overdue",
  "exhausted",
  "retrying",
  "paused",
  "paced",
  "waiting",
  "sending",
  "cancelled",
  "delivered",
];

export function judgeWithoutEvent(job: Job): Judgement {
  if (job.finishedAt) {
    return say(
      "imported",
      "The job has no event, and so no webhook: it was imported, or its event was erased.",
      "Polling gives its payload.",
    );
  }
  return say(
    "unfinished",
    `The job is still ${job.status}, so there is no webhook yet.${job.deadline ? ` It fails at ${job.deadline} unless it has ended.` : ""}`,
    "Wait. If it stays so, see `docsfra status` for an upload, or the code that should finish the job.",
  );
}

/** `wants` is whether the endpoint's filter matches the event now. */
export function judgeAbsence(event: EventRow, endpoint: EndpointRow, wants: boolean): Judgement<Absence> {
  const { id: endpointId, filter, disabledAt } = endpoint;
  const since = event.createdAt.toISOString();
  const command = `\`docsfra endpoints replay-missed ${endpointId} --since ${since}\``;
  const replayMissed: Action = { type: "replayMissed", endpointId, since };
  if (!wants) {
    return say(
      "filtered",
      `Its filter does not match ${event.type}. It takes ${filter.join(", ")}.`,
      `If the tenant wants it there, add the type to the filter, and run ${command}.`,
    );
  }
  if (disabledAt) {
    return say(
      "disabled",
      `It has been disabled since ${new Date(disabledAt).toISOString()}, after it had only failed for five days.`,
      `Have the tenant fix it. Then run \`docsfra endpoints resume ${endpointId}\` and ${command}.`,
      [{ type: "resumeEndpoint", endpointId }],
    );
  }
  const send = `To send it this event and the later ones that it has missed, run ${command}.`;
  return new Date(endpoint.createdAt) >= event.createdAt
    ? say("made_later", "It was made after this event.", send, [replayMissed])
    : say(
        "missed",
        "When this event happened, it was disabled, had another filter, or was not committed yet.",
        send,
        [replayMissed],
      );
}

/** `own` is the verdict at a job's own destination. */
export function judgeOverall(
  own: Judgement | undefined,
  endpoints: (Judgement<Verdict | Absence> & { endpointId: string })[],
): Judgement {
  if (own && own.verdict !== "no_destination") return own;
  for (const verdict of WORST_FIRST) {
    const worst = endpoints.find((one) => one.verdict === verdict);
    if (worst)
      return say(
        verdict,
        `At endpoint ${worst.endpointId}: ${worst.summary}`,
        worst.nextStep,
        worst.actions,
        worst.waitS,
      );
  }
  if (own) return own;
  return endpoints.length > 0
    ? say("no_destination", "Nothing was sent: no endpoint took this event.", "See why at each endpoint.")
    : say(
        "no_destination",
        "Nothing was sent: the tenant has no saved endpoint, and a published event goes nowhere else.",
        "Run `docsfra endpoints add`, and then `docsfra endpoints replay-missed`.",
      );
}
