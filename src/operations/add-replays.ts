// The one statement that adds replayed deliveries, for single and bulk replays alike.
import { type Query, type Sql, sql } from "../db/sql.js";
import { urlIfEnabled } from "../tenants/endpoints.js";

const EVENT_LOCK = sql`for key share skip locked`;

/** This lock makes `retryJob` wait until the replay has committed, so that it sees the replay and cancels it. */
const JOB_LOCK = sql`for share skip locked`;

/**
 * `event` and `endpoint` are keys, and a null `endpoint` means the job's own destination. `repeats` is the last
 * delivery of that event to that destination, if any.
 */
export type Replay = { event: string; endpoint: string | null; repeats: string | null };

/**
 * `busy`: another replay came first, or a transaction is erasing the event or retrying its job. `outdated`: the job has
 * been retried since the failure that this event reports. `id` is the new delivery's id.
 */
export type ReplayResult = {
  outcome: "replayed" | "no_destination" | "outdated" | "busy";
  id: string | null;
};

/**
 * Adds a delivery for each replay, to the URL that its destination has now. Of concurrent replays of one event to one
 * destination, only one is added.
 */
export async function addReplays(
  query: Query,
  replays: Replay[],
  { dryRun = false } = {},
): Promise<ReplayResult[]> {
  const lock = (strength: Sql) => (dryRun ? sql`offset 0` : strength);
  // The replays are sorted so that two concurrent calls take their locks in the same order, and cannot deadlock.
  const sorted = replays.toSorted((a, b) => (`${a.event}${a.endpoint}` < `${b.event}${b.endpoint}` ? -1 : 1));
  const add = sql`docsfra.add_delivery(event, job_id, tenant_id, endpoint, url, follows_default, _repeats => repeats)`;
  return query<ReplayResult>(sql`
    with judged as materialized (
      select given.*, e.job_id, e.tenant_id, url, given.endpoint is null and j.callback_url is null as follows_default,
        case when e.id is null or j.id is distinct from e.job_id then 'busy'
          when j.id is not null and j.finished_at is distinct from e.created_at then 'outdated'
          when url is null then 'no_destination' end as refusal
      from json_to_recordset(${JSON.stringify(sorted)}) as given (event uuid, endpoint uuid, repeats uuid)
      left join lateral (select id, job_id, tenant_id, created_at from docsfra.events where id = event ${lock(EVENT_LOCK)}) e on true
      left join lateral (select * from docsfra.jobs where id = e.job_id ${lock(JOB_LOCK)}) j on true,
      lateral (select case when endpoint is null then docsfra.destination(j.callback_url, e.tenant_id)
        else ${urlIfEnabled(sql`endpoint`)} end as url) destination
    ),
    added as materialized (select refusal, case when refusal is null and ${!dryRun} then ${add} end as id from judged)
    select id, coalesce(refusal, case when id is not null or ${dryRun} then 'replayed' else 'busy' end) as outcome from added`);
}
