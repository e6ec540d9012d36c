import type pg from "pg";
import { QUEUE_SCHEMA } from "../queue/schema.js";
import type { Sent } from "../transport/send.js";
import type { Decision } from "./retry-policy.js";

export type Attempted = { id: string; lease: string } & Sent & Decision;

const RECORD = `
with updated as (
  update docsfra.deliveries d
  set state = a.state, attempt_count = d.attempt_count + 1, status_code = a."statusCode", error = a.error,
    phase = case a.state when 'pending' then 'scheduled'::docsfra.delivery_phase end,
    run_at = now() + make_interval(secs => a."retryInS"),
    finished_at = case when a.state <> 'pending' then now() end,
    lease = null, lease_until = null, fault = null
  from json_to_recordset($1) as a (
    id uuid, lease uuid, state docsfra.delivery_state, "retryInS" float8, "startedAt" float8,
    "durationMs" int, "statusCode" int, error docsfra.attempt_error, excerpt text)
  -- The fence: a worker whose lease has passed to another changes nothing.
  where d.id = a.id and d.lease = a.lease
  returning a.*, d.attempt_count, d.run_at, d.created_at
),
logged as (
  insert into docsfra.attempts (delivery_id, number, started_at, duration_ms, status_code, error, response_excerpt)
  select id, attempt_count, to_timestamp("startedAt" / 1000), "durationMs", "statusCode", error, excerpt
  from updated
),
-- Retries of one delay within 200 ms share a job, which bounds the queue however many fail.
retries as (
  select distinct run_at, format('%s@%s', "retryInS", floor(5 * date_part('epoch', run_at))) as key
  from updated where run_at is not null order by key
)
select (select json_object_agg(id || '/' || lease, date_part('epoch', now() - created_at)) from updated) as ages,
  (select count(*) from ${QUEUE_SCHEMA}.add_jobs(array(
     -- Priority 1 comes after "deliver", so that overdue retries stand in nobody's way.
     select row('retry', null, null, run_at, 1, key, 1, null)::${QUEUE_SCHEMA}.job_spec from retries))
   where exists (select from retries))`;

/**
 * Records attempts, ends their leases and schedules their retries. The function that it returns gives a
 * delivery's age in seconds, or undefined if the attempt came too late to count.
 */
export async function record(pool: pg.Pool, attempts: Attempted[]) {
  const { rows } = await pool.query({ name: "record", text: RECORD, values: [JSON.stringify(attempts)] });
  const ages: Record<string, number> = rows[0].ages ?? {};
  return ({ id, lease }: Attempted) => ages[`${id}/${lease}`];
}
