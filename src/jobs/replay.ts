import { type Query, sql } from "../db/sql.js";
import { newId } from "../values/ids.js";

/** `busy`: another replay came first, or a transaction is retrying or erasing the job. */
export type ReplayOutcome = "replayed" | "no_destination" | "unfinished" | "busy";

/**
 * Repeats each of these deliveries, which must be its job's last, to the job's destination as it is now. Of
 * concurrent replays of a job, one is made.
 */
export async function addReplays(
  query: Query,
  last: { id: string; subject: string }[],
  { dryRun = false } = {},
): Promise<ReplayOutcome[]> {
  // Two runs that take the jobs in one order cannot deadlock.
  const sorted = last.toSorted((a, b) => (a.subject < b.subject ? -1 : 1));
  const given = JSON.stringify(sorted.map(({ id, subject }) => ({ repeats: id, subject, id: newId() })));
  const enqueued = sql`docsfra.enqueue(
    _id => given.id, _subject => subject, _tenant => j.tenant_id, _url => j.url,
    _follows_default => j.callback_url is null, _repeats => repeats) is not null`;
  const rows = await query<{ outcome: ReplayOutcome }>(sql`
    select case
      when j.id is null then 'busy'
      when j.finished_at is null then 'unfinished'
      when j.url is null then 'no_destination'
      when ${dryRun ? sql`true` : enqueued} then 'replayed'
      else 'busy' end as outcome
    from json_to_recordset(${given}) as given (id uuid, subject uuid, repeats uuid)
    -- The lock keeps retryJob from taking the job back until it can see this replay, and cancel it.
    left join lateral (
      select *, docsfra.destination(callback_url, tenant_id) as url from docsfra.jobs where id = subject
      ${dryRun ? sql`offset 0` : sql`for share skip locked`}) j on true`);
  return rows.map(({ outcome }) => outcome);
}
