// The ways in which a delivery returns to the queue. None uses up an attempt, and each skips locked rows.
import { only, type Query, type Sql, sql } from "../db/sql.js";
import { addJobs } from "../queue/add-jobs.js";
import { SCHEDULED } from "./phases.js";

/** Bounds one statement when a great many come due together. */
const MAX_RELEASE = 5000;

/** Makes a delivery `waiting`, and stamps it with the transaction id by which the scheduler finds new work. */
export const INTO_LINE = sql`phase = 'waiting', queued_xact = docsfra.this_xact(), lease = null, lease_until = null`;

/**
 * Adds the `retry` jobs that release the deliveries in `rows` at their `run_at`. Retries with the same `delay` in the
 * same 100 ms share a job, which bounds the queue however many fail. `deliver` jobs have priority over these.
 */
export const addRetryJobs = (rows: Sql) =>
  addJobs(sql`
    select 'retry' as task, null::json as payload, max(run_at) as run_at, 1 as priority,
      format('%s@%s', delay, floor(10 * date_part('epoch', run_at))) as key
    from (${rows}) retries group by key`);

/** With a `fault` of ours, the delivery is postponed by `delayS`. Without one, it keeps its place in the queue. */
export type PutBack = { id: string; lease: string; fault?: string; delayS?: number };

/** Gives up leases. Returns the deliveries that went back, and those that could not because they are `locked`. */
export async function putBack(query: Query, deliveries: PutBack[]) {
  const { ids, locked } = await only(
    query<{ ids: string[]; locked: string[] }>(sql`
    with given as materialized (
      select * from json_to_recordset(${JSON.stringify(deliveries)}) as given (id uuid, lease uuid, fault text, "delayS" float8)
    ),
    ours as materialized (
      select given.* from given,
      lateral (select from docsfra.deliveries where id = given.id and lease = given.lease for no key update skip locked) d
    ),
    returned as (
      update docsfra.deliveries set ${INTO_LINE}
      where id = any (array(select id from ours where fault is null)) returning id
    ),
    postponed as (
      update docsfra.deliveries d
      set phase = 'scheduled', run_at = now() + make_interval(secs => "delayS"), fault = ours.fault, lease = null, lease_until = null
      from ours where d.id = ours.id and ours.fault is not null
      returning d.run_at, "delayS" as delay
    )
    select array(select id from ours)::text[] as ids,
      array(
        select id from given where lease = (select lease from docsfra.deliveries where id = given.id)
        except select id from ours)::text[] as locked,
      ${addRetryJobs(sql`select * from postponed`)}`),
  );
  return { returned: new Set(ids), locked: new Set(locked) };
}

async function release(query: Query, which: Sql): Promise<number> {
  let total = 0;
  for (let count = MAX_RELEASE; count === MAX_RELEASE; total += count) {
    const released = await query(sql`
      update docsfra.deliveries set ${INTO_LINE}
      where id = any (array(select id from docsfra.deliveries where ${which} limit ${MAX_RELEASE} for no key update skip locked))
      returning 1`);
    count = released.length;
  }
  return total;
}

/** Queues the retries that are due. A `retry` job passes `since`, so that it does not scan earlier ones. */
export const releaseDue = (query: Query, since = new Date(0)) =>
  release(query, sql`${SCHEDULED} and run_at between ${since} and now() order by run_at`);

/** For a host's tests: queues the retries without waiting for their time. */
export const releaseEarly = (query: Query) =>
  release(query, sql`${SCHEDULED} and fault is null order by run_at`);

/** For a host's tests: queues the postponed deliveries, since the fault may be mended by now. */
export const releasePostponed = (query: Query) =>
  release(query, sql`${SCHEDULED} and fault is not null order by run_at`);

/** A new leader tracks only the leases that end after this time. `releaseForgotten` takes back the earlier ones. */
export const FORGOTTEN_BEFORE = sql`now() - interval '1 minute'`;

export const releaseForgotten = (query: Query) =>
  release(query, sql`phase = 'leased' and lease_until < ${FORGOTTEN_BEFORE} order by lease_until`);
