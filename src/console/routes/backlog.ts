import type { Delivery, Docsfra, Endpoint } from "../../index.js";
import { DocsfraError } from "../../values/errors.js";
import { waitingAt } from "../web/backlog.js";

export type TenantBacklog = {
  total: number;
  /** The webhooks pending for the default URL, which removing that URL would cancel. */
  atDefault: number;
  /** How many endpoints have a backlog. */
  endpoints: number;
  /** The counts were cut off, and the real ones may be higher. */
  more: boolean;
  /** A fault on our side is delaying some of the backlog. */
  delayed: boolean;
};

/** A shorter wait is not reported to the tenant as a delay. */
const DELAY_MS = 10_000;

const sum = (endpoints: Endpoint[]) => endpoints.reduce((all, { backlog }) => all + backlog, 0);

export async function backlogOf(docsfra: Docsfra, tenantId: string): Promise<TenantBacklog> {
  const { items, next } = await docsfra.listEndpoints({ tenantId, limit: 1000 });
  const waiting = items.filter(({ backlog }) => backlog > 0);
  return {
    total: sum(waiting),
    atDefault: sum(waiting.filter(({ isDefault }) => isDefault)),
    endpoints: waiting.length,
    more: next !== null || waiting.some((endpoint) => waitingAt(endpoint).more),
    delayed: waiting.length > 0 && (await isDelayed(docsfra, tenantId)),
  };
}

/** Samples the newest pending deliveries that are older than `DELAY_MS`, and explains the one that is due first. */
async function isDelayed(docsfra: Docsfra, tenantId: string): Promise<boolean> {
  const until = new Date(Date.now() - DELAY_MS);
  const { items } = await docsfra.listDeliveries({ tenantId, state: "pending", until, limit: 25 });
  const dueAt = ({ nextAttemptAt }: Delivery) => Date.parse(nextAttemptAt ?? until.toISOString());
  const [first] = items.toSorted((a, b) => dueAt(a) - dueAt(b));
  if (!first) return false;
  const found = await docsfra
    .explain(first.jobId ?? first.eventId, { tenantId, as: first.jobId ? "job" : "event" })
    // The job or event may have been erased since it was listed.
    .catch((error) => (error instanceof DocsfraError ? undefined : Promise.reject(error)));
  if (!found || found.matches) return false;
  return [found, ...found.endpoints].some(({ verdict }) => verdict === "overdue" || verdict === "postponed");
}
