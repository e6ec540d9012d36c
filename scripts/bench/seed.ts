// Fills a database far faster than the library could.

/** Ordered by time, like the ids that the library makes. */
export const NEW_ID = `(lpad(to_hex((date_part('epoch', clock_timestamp()) * 1000)::bigint), 12, '0')
  || '7' || substr(md5(random()::text), 1, 3) || '8' || substr(md5(random()::text), 1, 15))::uuid`;

export type Seed = {
  count: number;
  tenants: string[];
  url: string;
  /** With more than 1, the URL's host becomes one of so many names under localhost. */
  origins: number;
  /** False gives deliveries that are due. True gives old ones, one in a hundred of them exhausted. */
  finished: boolean;
  /** Whether finished ones keep their bodies and attempts. */
  withHistory: boolean;
};

/** Completed jobs, spread evenly over the tenants, each with its event and one delivery. It writes those from `from` up to `to`. */
export const seedStatement = (
  { count, tenants, url, origins, finished, withHistory }: Seed,
  from = 0,
  to = count,
): [string, unknown[]] => [
  `with made as materialized (
     select ${NEW_ID} as job, ${NEW_ID} as delivery, ($2::uuid[])[1 + n % cardinality($2::uuid[])] as tenant, n,
       case $4::int when 1 then $3::text else replace($3, '127.0.0.1', 'o' || n % $4 || '.localhost') end as url,
       case when $5 then now() - ($1::int - n) * interval '100 ms' else clock_timestamp() end as at,
       case when not $5 then 'pending' when n % 101 = 0 then 'exhausted' else 'delivered' end::docsfra.delivery_state as state
     from generate_series($7::int, $8::int - 1) n
   ),
   jobs as (
     insert into docsfra.jobs (id, tenant_id, callback_url, external_item_ref, status, page_count, result_stored, created_at, finished_at)
     select job, tenant, url, 'invoice-' || n, 'completed', 4, true, at, at from made
   ),
   events as (
     insert into docsfra.events (id, tenant_id, type, ref, job_id, ending, created_at)
     select delivery, tenant, 'document.completed', 'invoice-' || n, job,
       '{"status": "completed", "pageCount": 4, "partial": false, "errorCode": null, "errorMessage": null}', at
     from made
   ),
   deliveries as (
     insert into docsfra.deliveries (id, event_id, subject_id, tenant_id, number, url, origin, lane, state, phase, run_at, queued_xact,
       attempt_count, created_at, finished_at)
     select delivery, delivery, job, tenant, 1, url, docsfra.origin_of(url), docsfra.origin_of(url), state,
       case when not $5 then 'waiting' end::docsfra.delivery_phase, case when not $5 then at end, docsfra.this_xact(),
       $5::int, at, case when $5 then at end
     from made
   ),
   bodies as (insert into docsfra.delivery_bodies select delivery, 'v1.' || repeat('x', 800) from made where $5 and $6)
   insert into docsfra.attempts select delivery, 1, at, 5, 200 from made where $5 and $6`,
  [count, tenants, url, origins, finished, withHistory, from, to],
];
