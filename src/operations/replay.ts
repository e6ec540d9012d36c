// Sending events again: one, all that match a filter, or all that an endpoint has missed.
import { z } from "zod";
import { type Paging, pagingByAge, type Time, timeSchema } from "../db/page.js";
import type { Query } from "../db/sql.js";
import { type DeliveryRow, lastAt } from "../deliveries/list.js";
import { endingOf, matchingPage } from "../events/read.js";
import { findJob, isFinished, jobKey } from "../jobs/lookup.js";
import { findEnabled } from "../tenants/endpoints.js";
import type { Scope } from "../tenants/lookup.js";
import { check, DocsfraError } from "../values/errors.js";
import { addReplays, type Replay, type ReplayResult } from "./add-replays.js";
import { type BulkOptions, checkBulkOptions } from "./bulk.js";
import {
  type DeliveryFilter,
  type DeliveryWithAttempts,
  deliveryFilterSchema,
  deliveryPage,
  findDelivery,
} from "./deliveries.js";

const PAGE = 1000;

export type Replayed = { dryRun: boolean; replayed: number; noDestination: number };

export type ReplayOptions = BulkOptions<Replayed>;

/** `since` and `until` apply to the time when an event happened. */
export type Period = { since: Time; until?: Time };

/** What one page of a bulk replay did, and the cursor of the next. */
export type ReplayedPage = Omit<Replayed, "dryRun"> & { next: string | null };

export const replayFilterSchema = deliveryFilterSchema.refine(
  ({ state }) => state !== "pending",
  "state: a pending delivery cannot be replayed",
);

export const periodSchema = z.strictObject({
  since: timeSchema,
  until: timeSchema.optional(),
  cursor: pagingByAge.cursor,
});

const replayOf = ({ id, eventKey, endpointKey }: DeliveryRow): Replay => ({
  event: eventKey,
  endpoint: endpointKey,
  repeats: id,
});

function countOf(results: ReplayResult[], next: string | null): ReplayedPage {
  const count = (wanted: ReplayResult["outcome"]) =>
    results.filter(({ outcome }) => outcome === wanted).length;
  return { replayed: count("replayed"), noDestination: count("no_destination"), next };
}

/** Replays one page of deliveries. Pages go from newest to oldest, so a run never reaches the replays that it adds. */
export async function replayPage(
  query: Query,
  filter: DeliveryFilter & Paging,
  dryRun = false,
): Promise<ReplayedPage> {
  const { state = "exhausted", unresolved = state !== "delivered" } = check(replayFilterSchema, filter);
  const { items, next } = await deliveryPage(query, { ...filter, state, unresolved, limit: PAGE });
  const last = items.filter(({ isLast, isReplay }) => isLast && !(isReplay && state === "delivered"));
  return countOf(await addReplays(query, last.map(replayOf), { dryRun }), next);
}

export async function missedPage(
  query: Query,
  endpointId: string,
  scope: Scope,
  period: Period & Pick<Paging, "cursor">,
  dryRun = false,
): Promise<ReplayedPage> {
  const endpoint = await findEnabled(query, endpointId, scope);
  const { items, next } = await matchingPage(query, endpoint, {
    ...check(periodSchema, period),
    limit: PAGE,
  });
  const keys = items.map(({ key }) => key);
  const lasts = new Map((await lastAt(query, keys, endpoint.key)).map((last) => [last.eventKey, last]));
  const missed = keys.flatMap((event) => {
    const last = lasts.get(event);
    if (!last) return { event, endpoint: endpoint.key, repeats: null };
    return last.arrived || last.state === "pending" ? [] : replayOf(last);
  });
  return countOf(await addReplays(query, missed, { dryRun }), next);
}

async function pageByPage(
  options: ReplayOptions,
  page: (cursor: string | null, dryRun: boolean) => Promise<ReplayedPage>,
) {
  const { dryRun = false, onProgress, signal } = checkBulkOptions(options);
  const totals: Replayed = { dryRun, replayed: 0, noDestination: 0 };
  let cursor: string | null = null;
  do {
    signal?.throwIfAborted();
    const { replayed, noDestination, next }: ReplayedPage = await page(cursor, dryRun);
    totals.replayed += replayed;
    totals.noDestination += noDestination;
    onProgress?.({ ...totals });
    cursor = next;
  } while (cursor);
  return totals;
}

export function replayMembers(query: Query, describe: (deliveryId: string) => Promise<DeliveryWithAttempts>) {
  async function replayOne(event: string, endpoint: string | null) {
    const [last] = await lastAt(query, [event], endpoint);
    const replay = { event, endpoint, repeats: last?.id ?? null };
    const [result] = last?.state === "pending" ? [] : await addReplays(query, [replay]);
    if (result?.id) return describe(result.id);
    if (result?.outcome === "outdated")
      throw new DocsfraError(
        "event_withdrawn",
        "the job has been run again since this failure, so it is no longer sent",
      );
    if (result?.outcome !== "no_destination")
      throw new DocsfraError(
        "delivery_pending",
        "a delivery of this event to this destination is still pending",
      );
    throw new DocsfraError(
      "no_destination",
      endpoint
        ? "the endpoint is disabled, or has been deleted"
        : "the job has no callback_url and its tenant has no default",
    );
  }

  return {
    /** Sends a job's webhook to its own destination again, under the same `webhook-id`, with fresh links and the full schedule. */
    async replay(jobId: string, scope: Scope = {}): Promise<DeliveryWithAttempts> {
      const job = await findJob(query, jobKey(jobId), scope);
      if (!isFinished(job))
        throw new DocsfraError("job_unfinished", "the job has not finished, so it has no webhook yet");
      const ending = await endingOf(query, job.key);
      if (!ending)
        throw new DocsfraError(
          "event_not_found",
          "the job has no event: it was imported, or its event was erased",
        );
      return replayOne(ending.key, null);
    },

    /** Sends this delivery's event to its destination again. */
    async replayDelivery(deliveryId: string, scope: Scope = {}): Promise<DeliveryWithAttempts> {
      const { eventKey, endpointKey } = await findDelivery(query, deliveryId, scope);
      return replayOne(eventKey, endpointKey);
    },

    /**
     * Replays each matching delivery that is the last of its event to its destination, except replays that arrived. So
     * running it again, even after an interruption, sends nothing twice. The state defaults to `exhausted`.
     */
    replayAll: (filter: DeliveryFilter = {}, options: ReplayOptions = {}): Promise<Replayed> =>
      pageByPage(options, (cursor, dryRun) => replayPage(query, { ...filter, cursor }, dryRun)),

    /** Sends each event that the endpoint's filter matches, and that has not arrived there and is not pending. Safe to repeat. */
    async replayMissed(
      endpointId: string,
      options: Period & ReplayOptions,
      scope: Scope = {},
    ): Promise<Replayed> {
      const { since, until, ...bulk } = { ...options };
      return pageByPage(bulk, (cursor, dryRun) =>
        missedPage(query, endpointId, scope, { since, until, cursor }, dryRun),
      );
    },
  };
}
