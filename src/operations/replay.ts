import type { Paging } from "../db/page.js";
import type { Query } from "../db/sql.js";
import { lastOf } from "../deliveries/list.js";
import { findJob, isFinished, jobKey, noJob } from "../jobs/lookup.js";
import { addReplays, type ReplayOutcome } from "../jobs/replay.js";
import type { Scope } from "../tenants/lookup.js";
import { check, DocsfraError } from "../values/errors.js";
import { type BulkOptions, checkBulkOptions } from "./bulk.js";
import {
  type DeliveryFilter,
  type DeliveryWithAttempts,
  deliveryFilterSchema,
  deliveryPage,
} from "./deliveries.js";

export type Replayed = { dryRun: boolean; replayed: number; noDestination: number };

export type ReplayOptions = BulkOptions<Replayed>;

export const replayFilterSchema = deliveryFilterSchema.refine(
  ({ state }) => state !== "pending",
  "state: a pending delivery cannot be replayed",
);

const REFUSALS = {
  unfinished: () => new DocsfraError("job_unfinished", "the job has not finished, so it has no webhook yet"),
  busy: () => new DocsfraError("delivery_pending", "a delivery of this job is still pending"),
  no_destination: () =>
    new DocsfraError("no_destination", "the job has no callback_url and its tenant has no default"),
};

/** One page of a bulk replay. Going from new to old, a run never meets the replays that it adds. */
export async function replayPage(query: Query, filter: DeliveryFilter & Paging, dryRun = false) {
  const { state = "exhausted" } = check(replayFilterSchema, filter);
  const unresolved = state !== "delivered" || filter.unresolved;
  const { items, next } = await deliveryPage(query, { ...filter, state, unresolved, limit: 1000 });
  const last = items.filter(({ isLast, isReplay }) => isLast && !(isReplay && state === "delivered"));
  const outcomes = await addReplays(query, last, { dryRun });
  const count = (wanted: ReplayOutcome) => outcomes.filter((outcome) => outcome === wanted).length;
  return { replayed: count("replayed"), noDestination: count("no_destination"), next };
}

export function replayMembers(
  query: Query,
  getDeliveries: (jobId: string) => Promise<DeliveryWithAttempts[]>,
) {
  return {
    /** Sends a job's webhook again, under the same `webhook-id`, with fresh links and the full schedule. */
    async replay(jobId: string, scope: Scope = {}): Promise<DeliveryWithAttempts> {
      const job = await findJob(query, jobKey(jobId), scope);
      const [last] = await lastOf(query, [job.key]);
      if (!last || !isFinished(job)) throw REFUSALS.unfinished();
      const [outcome = "busy"] = last.state === "pending" ? [] : await addReplays(query, [last]);
      if (outcome !== "replayed") throw REFUSALS[outcome]();
      const [added] = await getDeliveries(jobId);
      if (!added) throw noJob();
      return added;
    },

    /**
     * Replays each job whose last delivery matches, unless that was a replay and arrived. So running it again,
     * after an interruption or not, sends nothing twice. The state defaults to `exhausted`.
     */
    async replayAll(filter: DeliveryFilter = {}, options: ReplayOptions = {}): Promise<Replayed> {
      const { dryRun = false, onProgress, signal } = checkBulkOptions(options);
      const totals = { dryRun, replayed: 0, noDestination: 0 };
      let cursor: string | null = null;
      do {
        signal?.throwIfAborted();
        const page = await replayPage(query, { ...filter, cursor }, dryRun);
        totals.replayed += page.replayed;
        totals.noDestination += page.noDestination;
        onProgress?.({ ...totals });
        cursor = page.next;
      } while (cursor);
      return totals;
    },
  };
}
