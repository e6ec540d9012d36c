// The figures on the console's overview. Workers add each attempt to a row for its minute and a row for its hour, so
// reading a week costs the same however many deliveries it had.
import { NIL as ALL_TENANTS } from "uuid";
import { z } from "zod";
import { isOutage } from "../db/outage.js";
import { type Query, sql } from "../db/sql.js";
import type { Recorded } from "../deliveries/attempt.js";
import { errorFields, type Logger } from "../telemetry/log.js";
import { keyOfTenant, scopeSchema } from "../tenants/lookup.js";
import { check } from "../values/errors.js";

/**
 * Upper bounds of the delivery-time histogram's buckets, in seconds. One more bucket holds the rest. Stored rows are
 * indexed by bucket, so these must not change.
 */
const BOUNDS_S = [0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 120, 600, 1800, 3600, 10_800, 86_400];
const FLUSH_MS = 3000;
/** PostgreSQL's code for a broken foreign key. */
const TENANT_ERASED_MEANWHILE = "23503";

/** For each period: the resolution of the rows to read, the width of a bar of the chart, and the number of bars. */
const PERIODS = {
  hour: { stepS: 60, barS: 60, bars: 60 },
  day: { stepS: 3600, barS: 3600, bars: 24 },
  week: { stepS: 3600, barS: 3 * 3600, bars: 56 },
};

/** `failed` counts failed attempts. `exhausted` counts the deliveries whose last attempt failed. */
type Counts = { delivered: number; failed: number; exhausted: number };
export type Activity = Counts & {
  barS: number;
  bars: (Counts & { at: string })[];
  /** Percentiles of the time to delivery, in seconds. Null if nothing was delivered, or if the time is over a day. */
  deliveredWithinS: Record<"p50" | "p95" | "p99", number | null>;
};
export type ActivityFilter = { period: keyof typeof PERIODS; tenantId?: string };

type Tally = { failed: number; exhausted: number; delivered: number[] };

const newTally = (): Tally => ({ failed: 0, exhausted: 0, delivered: [...BOUNDS_S, 0].map(() => 0) });
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

const merge = (tallies: Tally[]): Tally => ({
  failed: sum(tallies.map(({ failed }) => failed)),
  exhausted: sum(tallies.map(({ exhausted }) => exhausted)),
  delivered: newTally().delivered.map((_, bucket) =>
    sum(tallies.map(({ delivered }) => delivered[bucket] ?? 0)),
  ),
});
const countsOf = ({ failed, exhausted, delivered }: Tally) => ({
  delivered: sum(delivered),
  failed,
  exhausted,
});

function percentile({ delivered }: Tally, share: number): number | null {
  const wanted = share * sum(delivered);
  return BOUNDS_S.find((_, bucket) => wanted > 0 && sum(delivered.slice(0, bucket + 1)) >= wanted) ?? null;
}

export async function getActivity(query: Query, filter: ActivityFilter): Promise<Activity> {
  const { period, tenantId } = check(scopeSchema.extend({ period: z.enum(["hour", "day", "week"]) }), filter);
  const { stepS, barS, bars } = PERIODS[period];
  const owner = tenantId === undefined ? ALL_TENANTS : await keyOfTenant(query, tenantId);
  const rows = await query<{ at: Date; tallies: Tally[] }>(sql`
    with bar as (select make_interval(secs => ${barS}) as width)
    select at, array(
      select json_build_object('failed', failed, 'exhausted', exhausted, 'delivered', delivered)
      from docsfra.activity
      where owner = ${owner} and step_s = ${stepS} and started_at >= at and started_at < at + width
    ) as tallies
    from bar, generate_series(0, ${bars}::int - 1) as back,
      lateral (select date_bin(width, now(), 'epoch') - back * width as at) as start
    order by at`);
  const total = merge(rows.flatMap(({ tallies }) => tallies));
  return {
    ...countsOf(total),
    barS,
    bars: rows.map(({ at, tallies }) => ({ at: at.toISOString(), ...countsOf(merge(tallies)) })),
    deliveredWithinS: {
      p50: percentile(total, 0.5),
      p95: percentile(total, 0.95),
      p99: percentile(total, 0.99),
    },
  };
}

export const pruneActivity = (query: Query) =>
  query(sql`
    delete from docsfra.activity
    where (step_s = 60 and started_at < now() - interval '61 minutes')
      or (step_s = 3600 and started_at < now() - interval '169 hours')`);

/** Rows are written in a fixed order, so that two workers cannot deadlock. Erased tenants are left out. */
function addTallies(query: Query, tallies: Map<string, Tally>) {
  const rows = [...tallies, [ALL_TENANTS, merge([...tallies.values()])] as const];
  return query(sql`
    insert into docsfra.activity as a (owner, step_s, started_at, tenant_id, failed, exhausted, delivered)
    select owner, step_s, date_bin(make_interval(secs => step_s), now(), 'epoch'), t.id, failed, exhausted, delivered
    from json_to_recordset(${JSON.stringify(rows.map(([owner, tally]) => ({ owner, ...tally })))}::json)
      as tally (owner uuid, failed int, exhausted int, delivered int[])
    left join docsfra.tenants t on t.id = owner and not t.erasing
    cross join unnest(array[60, 3600]) as step_s
    where t.id is not null or owner = ${ALL_TENANTS}
    order by owner, step_s
    on conflict (owner, step_s, started_at) do update
    set failed = a.failed + excluded.failed, exhausted = a.exhausted + excluded.exhausted,
      delivered = array(select old + new from unnest(a.delivered, excluded.delivered) as bucket (old, new))`);
}

/** Counts attempts in memory, and writes the counts every few seconds. A killed worker loses its unwritten counts. */
export function createActivityCounter(query: Query, log: Logger) {
  let tallies = new Map<string, Tally>();
  let timer: NodeJS.Timeout | undefined;
  let writing = Promise.resolve();

  /** If an outage or a tenant's erasure fails the write, the counts are kept for the next one. */
  async function write(): Promise<void> {
    const taken = tallies;
    if (taken.size === 0) return;
    tallies = new Map();
    await addTallies(query, taken).catch((error) => {
      if (!isOutage(error) && error.code !== TENANT_ERASED_MEANWHILE) {
        return log.error(errorFields(error), "attempts could not be counted for the console");
      }
      for (const [key, tally] of taken) tallies.set(key, merge([tally, tallies.get(key) ?? newTally()]));
    });
  }

  function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    writing = writing.then(write);
    return writing;
  }

  return {
    count({ tenantKey, state, error, ageS }: Recorded): void {
      const tally = tallies.get(tenantKey) ?? newTally();
      tallies.set(tenantKey, tally);
      if (error) tally.failed++;
      else {
        const bucket = BOUNDS_S.filter((bound) => bound < ageS).length;
        tally.delivered[bucket] = (tally.delivered[bucket] ?? 0) + 1;
      }
      if (state === "exhausted") tally.exhausted++;
      timer ??= setTimeout(flush, FLUSH_MS).unref();
    },
    stop: flush,
  };
}
