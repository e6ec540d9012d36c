import type { Query } from "../db/sql.js";
import { check, DocsfraError } from "../errors.js";
import { findJob, isFinished, jobKey, noJob } from "../jobs/lookup.js";
import { addReplays } from "../jobs/replay.js";
import { lastOf } from "../outbox/list.js";
import type { Scope } from "../tenants/lookup.js";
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
      const { state = "exhausted" } = check(replayFilterSchema, filter);
      const unresolved = state !== "delivered" || filter.unresolved;
      const totals = { dryRun, replayed: 0, noDestination: 0 };
      // Going from new to old, a run never meets the replays that it adds.
      let cursor: string | null = null;
      do {
        signal?.throwIfAborted();
        const page = await deliveryPage(query, { ...filter, state, unresolved, cursor, limit: 1000 });
        const last = page.items.filter(
          ({ isLast, isReplay }) => isLast && !(isReplay && state === "delivered"),
        );
        for (const outcome of await addReplays(query, last, { dryRun })) {
          if (outcome === "replayed") totals.replayed++;
          if (outcome === "no_destination") totals.noDestination++;
        }
        onProgress?.({ ...totals });
        cursor = page.next;
      } while (cursor);
      return totals;
    },
  };
}
