// A lease gives a group of deliveries to one worker for a time. Only that lease can record their attempts.
// The scheduler makes it and puts it in the queue, and the worker that gets the job claims it.
import { only, type Query, sql } from "../db/sql.js";
import { addJobs } from "../queue/add-jobs.js";
import type { Settings } from "../values/settings.js";

/** Beyond the request's timeout: time to be picked up, to make links, to read the answer and to record it. */
const LEASE_SLACK_MS = 10_000;

/** A probe is chosen among this many of its lane's newest deliveries. */
const PROBE_AMONG = 500;

export const leaseMs = (settings: Pick<Settings, "webhookTimeoutMs">) =>
  settings.webhookTimeoutMs + LEASE_SLACK_MS;

/**
 * A "take" asks for the oldest `count` deliveries of a lane, none older than `cursor`, in Unix milliseconds. A `probe`
 * tests whether a receiver accepts requests again, so it picks a recent delivery with the fewest attempts.
 */
export type Take = { tenant: string; lane: string; cursor: number; count: number; probe: boolean };

/** What a take got, and the next cursor, or null if nothing is left. `path` is a hash of the URL's path. */
export type Taken = { deliveries: { id: string; path: number }[]; nextRunAt: number | null };

export type LeaseOrder = {
  id: string;
  takes: Take[];
  ms: number;
  /** The leader's fencing token. It is null for `drain`, which has no scheduler. */
  term: string | null;
};

const IN_LANE = sql`
  select id, url, run_at, attempt_count from docsfra.deliveries
  where phase = 'waiting' and tenant_id = t.tenant and lane = t.lane and run_at >= to_timestamp(t.cursor / 1000)`;

/**
 * For the row `t` of takes: the deliveries to lease, and one more that gives the lane's next cursor. A locked row is
 * skipped, so that it does not delay the others.
 */
const CANDIDATES = sql`
  select * from (
    select * from (${IN_LANE} and t.probe order by run_at desc limit ${PROBE_AMONG} for no key update skip locked) newest
    order by attempt_count, run_at desc limit 1) probe
  union all
  select * from (${IN_LANE} order by run_at limit t.count + 1 for no key update skip locked) oldest`;

/** Leases deliveries, and adds the `deliver` job for them. Returns undefined if the caller is no longer the leader. */
export async function lease(query: Query, { id, takes, ms, term }: LeaseOrder): Promise<Taken[] | undefined> {
  // The row lock makes an election wait for this statement, so that the next scheduler sees what it leased.
  const fence = term ? sql`select from docsfra.scheduler where id and term = ${term} for share` : sql`select`;
  const { taken } = await only(
    query<{ taken: Taken[] | null }>(sql`
      with fence as materialized (${fence}),
      lanes as materialized (
        select t.place, c.ids[:t.count] as ids, c.paths[:t.count] as paths, c.times[t.count + 1] as next_run_at
        from rows from (
          json_to_recordset(${JSON.stringify(takes)}) as (tenant uuid, lane text, cursor float8, count int, probe boolean)
        ) with ordinality as t (tenant, lane, cursor, count, probe, place),
        lateral (
          -- A stored URL has its query after a #, encrypted.
          select array_agg(id) as ids, array_agg(hashtext(split_part(url, '#', 1))) as paths, array_agg(run_at) as times
          from (${CANDIDATES}) candidates) c
        where exists (select from fence)
      ),
      leased as (
        update docsfra.deliveries
        set phase = 'leased', by_hand = false, lease = ${id}, lease_until = now() + ${ms} * interval '1 millisecond'
        where id = any (array(select unnest(ids) from lanes))
        returning id
      )
      select
        (select json_agg(json_build_object(
           'deliveries', array(select json_build_object('id', id, 'path', path) from unnest(ids, paths) as d (id, path)),
           'nextRunAt', floor(1000 * date_part('epoch', next_run_at)) - 1) order by place)
         from lanes) as taken,
        ${addJobs(sql`
          select 'deliver' as task, json_build_object('lease', ${id}::uuid, 'ids', json_agg(id)) as payload,
            null::timestamptz as run_at, 0 as priority, null as key
          from leased having count(*) > 0`)},
        -- Do not wait for the disk. A lease that is lost in a crash causes at worst a duplicate webhook.
        set_config('synchronous_commit', 'off', true)`),
  );
  return taken ?? undefined;
}
