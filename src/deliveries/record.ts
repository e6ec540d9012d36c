// Records the outcomes of a batch of attempts.
import { only, type Query, sql } from "../db/sql.js";
import type { Sent } from "../transport/send.js";
import { addRetryJobs } from "./release.js";
import type { Decision } from "./retry-policy.js";

/** `url` is where the request went, as it is stored. */
export type Attempted = { id: string; lease: string; url: string; origin: string } & Omit<
  Sent,
  "retryAfterS"
> &
  Decision;

/** `superseded`: the worker has lost the lease, or the delivery is cancelled or erased. `locked`: try again later. */
export type Recording = { ageS: number } | "superseded" | "locked";

/**
 * The input of `note_lanes`, a row for each lane. A healthy lane that has only succeeded again is left out, to save a
 * write. `thrice` lists the jobs or events whose delivery has now failed at least three times.
 */
const LANE_NEWS = sql`
  select tenant_id, lane, origin,
    array_agg(subject) filter (where error is null) as succeeded,
    array_agg(subject) filter (where state = 'exhausted') as exhausted,
    array_agg(subject) filter (where error is not null and attempt_count >= 3) as thrice,
    max((select started_at from docsfra.attempts where delivery_id = u.id and number = u.attempt_count - 2))
      filter (where error is not null and attempt_count >= 3) as thrice_since,
    (array_agg("statusCode") filter (where error is not null))[1] as status_code,
    (array_agg(error) filter (where error is not null))[1] as error
  from updated u group by 1, 2, 3
  having count(error) > 0 or not exists (
    select from docsfra.lanes l where l.tenant_id = u.tenant_id and l.lane = u.lane and l.origin = u.origin
      and l.succeeded_at > now() - interval '1 minute' and l.failing_since is null offset 0)`;

/**
 * In one statement, records attempts, ends their leases, schedules their retries and writes the alerts that they
 * cause. The function that it returns tells what became of each.
 */
export async function record(query: Query, attempts: Attempted[]) {
  const { ages, locked } = await only(
    query<{ ages: Record<string, number> | null; locked: string[] }>(sql`
      with given as materialized (
        select a.*, coalesce(d.ours, false) as ours
        from json_to_recordset(${JSON.stringify(attempts)}) as a (
          id uuid, lease uuid, url text, origin text, state docsfra.delivery_state, "retryInS" float8, "startedAt" float8,
          "durationMs" int, "statusCode" int, error docsfra.attempt_error, excerpt text)
        -- The fence: a worker whose lease has passed to another changes nothing.
        left join lateral (
          select true as ours from docsfra.deliveries where id = a.id and lease = a.lease for no key update skip locked
        ) d on true
      ),
      updated as (
        update docsfra.deliveries d
        set state = a.state, attempt_count = d.attempt_count + 1, status_code = a."statusCode", error = a.error,
          url = a.url, origin = a.origin,
          phase = case a.state when 'pending' then 'scheduled'::docsfra.delivery_phase end,
          run_at = now() + make_interval(secs => a."retryInS"),
          finished_at = case when a.state <> 'pending' then now() end,
          lease = null, lease_until = null, fault = null
        from given a where a.ours and d.id = a.id
        returning a.*, coalesce(d.subject_id, d.event_id) as subject, d.tenant_id, d.lane, d.attempt_count, d.run_at, d.created_at
      ),
      logged as (
        insert into docsfra.attempts (delivery_id, number, started_at, duration_ms, status_code, error, response_excerpt)
        select id, attempt_count, to_timestamp("startedAt" / 1000), "durationMs", "statusCode", error, excerpt from updated
      )
      select
        (select json_object_agg(id || '/' || lease, date_part('epoch', now() - created_at)) from updated) as ages,
        array(
          select id || '/' || lease from given a
          where not ours and (select lease from docsfra.deliveries where id = a.id) = a.lease) as locked,
        ${addRetryJobs(sql`select run_at, "retryInS" as delay from updated where run_at is not null`)},
        (select docsfra.note_lanes(news)::text from (select json_agg(one) as news from (${LANE_NEWS}) one) listed
         where news is not null)`),
  );
  return ({ id, lease }: Attempted): Recording => {
    const ageS = ages?.[`${id}/${lease}`];
    return ageS !== undefined ? { ageS } : locked.includes(`${id}/${lease}`) ? "locked" : "superseded";
  };
}
