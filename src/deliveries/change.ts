// What a person, or the removal of a URL, can do to a pending delivery.

import { join, type Query, type Sql, sql } from "../db/sql.js";
import { isReadCommitted } from "../db/transaction.js";
import { PHASES } from "./phases.js";
import { INTO_LINE } from "./release.js";

/** Bounds one statement that changes many deliveries. */
const BATCH = 2000;

/** A request that is under way may still arrive, but ending its lease keeps it from being recorded. */
const CANCEL = sql`state = 'cancelled', finished_at = now(), phase = null, run_at = null, lease = null,
  lease_until = null, fault = null`;

/** Returns whether the delivery was pending. */
export async function cancel(query: Query, id: string): Promise<boolean> {
  const rows = await query(
    sql`update docsfra.deliveries set ${CANCEL} where id = ${id}::uuid and state = 'pending' returning 1`,
  );
  return rows.length > 0;
}

/** For a job that is retried: stops sending its earlier failure, and no longer lists that event as undelivered. */
export async function withdrawEndings(query: Query, job: string): Promise<void> {
  const ofJob = sql`subject_id = ${job}::uuid`;
  await query(sql`update docsfra.deliveries set ${CANCEL} where ${ofJob} and state = 'pending'`);
  await query(
    sql`update docsfra.deliveries set made_good = true where ${ofJob} and state <> 'delivered' and not made_good`,
  );
}

/** Cancels every pending delivery, a batch to a statement, and returns how many. */
export async function cancelAll(query: Query): Promise<number> {
  for (let total = 0; ; ) {
    const rows = await query(sql`
      update docsfra.deliveries set ${CANCEL}
      where id = any (array(select id from docsfra.deliveries where state = 'pending' limit ${BATCH} for no key update))
      returning 1`);
    if (rows.length === 0) return total;
    total += rows.length;
  }
}

/**
 * Puts a delivery first in its lane, and marks it so that the scheduler ends that lane's backoff. A delivery that is
 * being sent stays as it is. Returns whether the delivery was pending.
 */
export async function sendNow(query: Query, id: string): Promise<boolean> {
  const rows = await query(sql`
    with moved as (
      update docsfra.deliveries d
      set ${INTO_LINE}, by_hand = true, run_at = least(now(), (
        select min(run_at) - interval '1 millisecond' from docsfra.deliveries
        where phase = 'waiting' and tenant_id = d.tenant_id and lane = d.lane))
      where id = ${id}::uuid and state = 'pending' and lease is null
    )
    select from docsfra.deliveries where id = ${id}::uuid and state = 'pending'`);
  return rows.length > 0;
}

/** A caller's transaction has only seconds, so it cancels at most this many in each phase. */
const MAX_IN_TRANSACTION = 5000;

/**
 * Cancels the pending deliveries of a lane whose URL has been removed. A worker cancels any that this skips, when it
 * comes to send them. Above Read Committed all are skipped, because updating a row that a worker has changed since the
 * snapshot would make the caller's transaction fail.
 */
export async function cancelLane(query: Query, tenant: string, lane: string): Promise<void> {
  if (!(await isReadCommitted(query))) return;
  const inLane = (phase: Sql) => sql`
    select * from (
      select id from docsfra.deliveries where ${phase} and tenant_id = ${tenant}::uuid and lane = ${lane}::text
      limit ${MAX_IN_TRANSACTION}::int for no key update skip locked) locked`;
  await query(
    sql`update docsfra.deliveries set ${CANCEL} where id = any (array(${join(PHASES.map(inLane), " union all ")}))`,
  );
}

/**
 * Cancels deliveries whose destination a worker has found removed. A locked row is skipped, and comes back when its
 * lease ends.
 */
export async function cancelUnsendable(query: Query, ids: string[]): Promise<void> {
  await query(sql`
    update docsfra.deliveries set ${CANCEL} where id = any (array(
      select id from docsfra.deliveries where id = any (${ids}::uuid[]) and finished_at is null for no key update skip locked))`);
}
