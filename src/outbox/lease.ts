// A lease gives a group of deliveries to one worker for a time. Only that lease can record their attempts.
import { empty, only, type Query, type Sql, sql } from "../db/sql.js";
import { addJobs } from "../queue/add-jobs.js";
import type { Settings } from "../settings.js";
import type { Taken } from "./scheduling/board.js";
import type { Recipient, Sources, Subject } from "./sources.js";

/** Beyond the request's timeout: time to be picked up, to make links, to read the answer and to record it. */
const LEASE_SLACK_MS = 10_000;

export const leaseMs = (settings: Pick<Settings, "webhookTimeoutMs">) =>
  settings.webhookTimeoutMs + LEASE_SLACK_MS;

/** The oldest `count` deliveries of a lane, from `cursor` on. */
export type Take = { tenant: string; origin: string; cursor: number; count: number };

/** `lanes` has what each take got. */
export type Lease = { id: string; lanes: Taken[] };

/** A delivery that this worker holds, with all that an attempt needs. `url` and `body` are as they are stored. */
export type Held = {
  id: string;
  webhookId: string;
  lease: string;
  /** On the clock of `performance.now()`. */
  leaseEndsAt: number;
  tenantKey: string;
  url: string;
  origin: string;
  followsDefault: boolean;
  attempt: number;
  trace: string | null;
  /** Null before the first attempt. */
  body: string | null;
  subject: Subject;
  recipient: Recipient;
};

/** Most deliveries of a lease share a few recipients, so each of those is read and sent once. */
type Loaded = { deliveries: Omit<Held, "recipient">[] | null; recipients: Record<string, Recipient> };

/** `rows` names a query that gives rows of `deliveries`. */
const load = (rows: Sql, sources: Sources) => sql`
  (select json_agg(held) from (
    select d.id, coalesce(d.event_id, d.id) as "webhookId", d.lease,
      ${performance.now()}::float8 + 1000 * date_part('epoch', d.lease_until - now()) as "leaseEndsAt",
      d.tenant_id as "tenantKey", d.url, d.origin, d.follows_default as "followsDefault", d.attempt_count + 1 as attempt,
      d.trace, (select text from docsfra.delivery_bodies where delivery_id = d.id) as body,
      ${sources.subjectOf(sql`d.subject_id`)} as subject
    from (select * from ${rows} order by run_at) d) held) as deliveries,
  (select json_object_agg(tenant_id, ${sources.recipientOf(sql`d.tenant_id`)})
   from (select distinct tenant_id from ${rows}) d) as recipients`;

const heldOf = ({ deliveries, recipients }: Partial<Loaded>): Held[] =>
  (deliveries ?? []).map((delivery) =>
    Object.assign(delivery, { recipient: recipients?.[delivery.tenantKey] as Recipient }),
  );

export type LeaseOrder = {
  id: string;
  takes: Take[];
  ms: number;
  /** The scheduler's term. Nothing is leased if it is over. It is null for `drain`, which has no scheduler. */
  term: string | null;
  /** The worker that takes the lease at once. With null it goes to the queue, for any worker to claim. */
  worker: string | null;
  /** The channels of the workers that are woken for it, beside the scheduler. */
  wake?: string[];
};

export async function lease(query: Query, sources: Sources, order: LeaseOrder) {
  const { id, takes, ms, term, worker, wake = [] } = order;
  // The row lock makes an election wait for this statement, so that the next scheduler sees what it leased.
  const fence = term ? sql`select from docsfra.scheduler where id and term = ${term} for share` : sql`select`;
  const job = sql`
    select 'send' as task, json_build_object('lease', ${id}::uuid, 'ids', json_agg(id)) as payload,
      null::timestamptz as run_at, 0 as priority, null as key
    from leased having count(*) > 0`;
  const woken = sql`(select count(pg_notify(channel, '')) from unnest(${wake}::text[]) channel) as woken`;

  const { sitting, lanes, ...loaded } = await only(
    query<{ sitting: boolean; lanes: Lease["lanes"] } & Partial<Loaded>>(sql`
      with fence as materialized (${fence}),
      lanes as materialized (
        select t.place, coalesce(d.ids[:t.count], '{}') as ids, d.times[t.count + 1] as next_run_at,
          d.codes[t.count + 1] as next_code
        from rows from (json_to_recordset(${JSON.stringify(takes)}) as (tenant uuid, origin text, cursor float8, count int))
          with ordinality as t (tenant, origin, cursor, count, place),
        lateral (
          select array_agg(id) as ids, array_agg(run_at) as times, array_agg(status_code) as codes from (
            -- One more than is taken, to see whether any is left. A row that someone has locked waits alone.
            select id, run_at, status_code from docsfra.deliveries
            where phase = 'waiting' and tenant_id = t.tenant and origin = t.origin and run_at >= to_timestamp(t.cursor / 1000)
            order by run_at limit t.count + 1 for no key update skip locked) oldest) d
        where exists (select from fence)
      ),
      leased as (
        update docsfra.deliveries set phase = 'leased', lease = ${id}, lease_until = now() + ${ms} * interval '1 millisecond'
        where id = any (array(select unnest(ids) from lanes))
        returning *
      )
      ${worker ? sql`, claimed as (insert into docsfra.claims (lease, worker_id) values (${id}, ${worker}))` : empty}
      select exists (select from fence) as sitting,
        (select coalesce(json_agg(json_build_object(
           'ids', ids, 'next', case when next_run_at is not null then json_build_object(
             'runAt', floor(1000 * date_part('epoch', next_run_at)) - 1,
             'refusedBefore', coalesce(next_code in (429, 503), false)) end) order by place), '[]')
         from lanes) as lanes,
        ${worker ? load(sql`leased`, sources) : sql`${addJobs(job)}, ${woken}`},
        -- No wait for the disk. A lease that a crash loses makes at worst a duplicate.
        set_config('synchronous_commit', 'off', true)`),
  );
  return { sitting, lanes, held: heldOf(loaded) };
}

/** Takes a lease from the queue. Gives nothing if the scheduler has withdrawn it. It is safe to repeat. */
export async function claim(
  query: Query,
  sources: Sources,
  worker: string,
  queued: { lease: string; ids: string[] },
) {
  const loaded = await only(
    query<Loaded>(sql`
      with claim as (
        insert into docsfra.claims as c (lease, worker_id) values (${queued.lease}, ${worker})
        on conflict (lease) do update set worker_id = c.worker_id where c.worker_id = excluded.worker_id
        returning lease
      ),
      ours as materialized (
        select * from docsfra.deliveries where id = any (${queued.ids}::uuid[]) and lease = (select lease from claim)
      )
      select ${load(sql`ours`, sources)}, set_config('synchronous_commit', 'off', true)`),
  );
  return heldOf(loaded);
}
