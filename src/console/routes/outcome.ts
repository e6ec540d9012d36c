// Filters the outcome of a job's or an event's webhooks for the viewer, and handles the actions on one delivery.
import type { AuditAction } from "../../admin/audit.js";
import type { Absence, Explained, Verdict } from "../../index.js";
import { DocsfraError } from "../../values/errors.js";
import { audited, type Call, limitTenant } from "../context.js";

export type Outcome = Omit<Explained, "others" | "matches">;
export type Judged = Pick<Outcome, "summary" | "nextStep" | "actions" | "waitS"> & {
  verdict: Verdict | Absence;
};

/** A tenant learns that a webhook waits, but not which of our workers or keys is the cause. */
export const verdictFor = <Kind extends string>(c: Call, verdict: Kind): Kind | "waiting" =>
  c.var.area === "portal" && (verdict === "overdue" || verdict === "postponed") ? "waiting" : verdict;

/** Copies fields by name, so that a field added to `explain` later does not reach tenants by accident. */
export function outcomeFor(c: Call, found: Outcome): Outcome {
  const judged = <Kind extends string>(one: Omit<Judged, "verdict"> & { verdict: Kind }) => ({
    verdict: verdictFor(c, one.verdict),
    actions: one.actions,
    waitS: one.waitS,
    summary: c.var.area === "console" ? one.summary : "",
    nextStep: c.var.area === "console" ? one.nextStep : "",
  });
  const { job, event, deliveries } = found;
  const endpoints = found.endpoints.map((one) => ({
    endpointId: one.endpointId,
    url: one.url,
    ...judged(one),
  }));
  return { ...judged(found), job, event, deliveries, endpoints };
}

export const DELIVERY_PATH = "deliveries/:delivery/:action{(?:replayDelivery|sendNow|cancelDelivery)}";

type Member = "replayDelivery" | "sendNow" | "cancelDelivery";

/** Handles a request to `DELIVERY_PATH`. `names` maps each action to its name in the audit log. */
export async function actOnDelivery(
  c: Call,
  { deliveries }: Outcome,
  subject: string,
  names: Record<Member, AuditAction>,
) {
  const delivery = deliveries.find(({ id }) => id === c.req.param("delivery"));
  if (!delivery) throw new DocsfraError("delivery_not_found", "no such delivery");
  const member = c.req.param("action") as Member;
  if (member !== "cancelDelivery") await limitTenant(c, "replay");
  const { id, tenantId, origin, endpointId } = delivery;
  const entry = {
    action: names[member],
    tenantId,
    subject,
    detail: endpointId ? `to ${origin} (${endpointId})` : undefined,
  };
  return c.json(await audited(c, entry, () => c.env.docsfra[member](id, { tenantId })));
}
