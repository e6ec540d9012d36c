// Finds the jobs and the published events that a pasted text may mean.
import { type Query, sql } from "../db/sql.js";
import { eventOfDelivery } from "../deliveries/list.js";
import { type EventRow, eventKey, eventPage, eventsByKeys } from "../events/read.js";
import { jobKey } from "../jobs/lookup.js";
import { batchesByRef, type JobRow, jobPage, jobsByKeys } from "../jobs/read.js";
import type { Scope } from "../tenants/lookup.js";
import { soughtId } from "../values/ids.js";

/** Enough to list the largest batch of uploads whole. */
export const MAX_MATCHES = 100;

/** The event of a job's completion or failure is returned as that job. */
export type Match = { job: JobRow; event?: undefined } | { job?: undefined; event: EventRow };

export const tenantOf = ({ job, event }: Match) => (job ? job.source.tenantId : event.tenantId);

const keyOf = ({ job, event }: Match) => (job ? job.source.key : event.key);
const timeOf = ({ job, event }: Match) => (job ?? event).createdAt.getTime();

export const distinct = (matches: Match[]) => [
  ...new Map(matches.map((match) => [keyOf(match), match])).values(),
];

export async function jobById(query: Query, id: string, scope: Scope): Promise<Match[]> {
  return (await jobsByKeys(query, sql`array[${jobKey(id)}]`, scope, 1)).map((job) => ({ job }));
}

/** Finds events by their id, their `webhook-id`, or the id of one of their deliveries. */
export async function eventsById(query: Query, id: string, scope: Scope): Promise<Match[]> {
  const keys = sql`array[${eventKey(id)}, docsfra.as_uuid(${soughtId(id)}), ${eventOfDelivery(id)}]`;
  const matches: Match[] = [];
  for (const event of await eventsByKeys(query, keys, scope, 3))
    matches.push(...(event.jobId ? await jobById(query, event.jobId, scope) : [{ event }]));
  return matches;
}

/**
 * Searches by the ref of a job, a batch or an event, or by a batch's id. The matches are newest first, and number more
 * than `MAX_MATCHES` if the list is incomplete.
 */
export async function byRef(query: Query, given: string, scope: Scope): Promise<Match[]> {
  const matches: Match[] = [];
  const page = { ...scope, limit: MAX_MATCHES + 1 };
  async function addJobs(filter: { ref: string } | { batchId: string }) {
    matches.push(...(await jobPage(query, { ...page, ...filter })).items.map((job) => ({ job })));
  }
  const batchIds = [given.trim()];
  // A ref is stored exactly, so white space around the text may be part of it.
  for (const ref of new Set([given, given.trim()])) {
    await addJobs({ ref });
    const { items } = await eventPage(query, { ...page, ref });
    matches.push(...items.flatMap((event) => (event.jobId ? [] : { event })));
    batchIds.push(...(await batchesByRef(query, ref, scope, MAX_MATCHES + 1)));
  }
  // The text may be a batch's id, which is always tried. Batches with this ref are read until the list is full.
  for (const [at, batchId] of batchIds.entries())
    if (at === 0 || matches.length <= MAX_MATCHES) await addJobs({ batchId });
  return distinct(matches).sort((a, b) => timeOf(b) - timeOf(a));
}
