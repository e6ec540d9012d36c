// Erasing events: one by its id, all of a tenant's, and the published ones that are past retention. An event's
// deliveries are deleted with it. A job's events are kept as long as the job, because a replay needs them.
import { only, type Query, sql } from "../db/sql.js";
import { queryIn, type Transact, type Transaction, uuidArray } from "../db/transaction.js";
import { isEventPending } from "../deliveries/list.js";
import { inScope, type Scope } from "../tenants/lookup.js";
import { retentionCutoff } from "./feed-entries.js";
import { eventKey, noEvent, storedTypes } from "./read.js";

const BATCH = 500;

/** Erases an event with its deliveries, when `tx` commits. A request that is under way may still arrive. */
export async function deleteEvent(tx: Transaction, id: string, scope: Scope = {}): Promise<void> {
  const deleted = await queryIn(tx)(
    sql`delete from docsfra.events where id = ${eventKey(id)} and ${inScope(scope)} returning 1`,
  );
  if (deleted.length === 0) throw noEvent();
}

export async function countPublishedOf(query: Query, tenant: string): Promise<number> {
  const counted = sql`select count(*)::int from docsfra.events where tenant_id = ${tenant}::uuid and job_id is null`;
  return (await only(query<{ count: number }>(counted))).count;
}

/** Erases one batch, and returns how many that was. */
export async function deleteEventsOf(query: Query, tenant: string): Promise<number> {
  const deleted = await query(sql`
    delete from docsfra.events where id = any (array(
      select id from docsfra.events where tenant_id = ${tenant}::uuid order by type, created_at, id limit ${BATCH}::int))
    returning 1`);
  return deleted.length;
}

/** Erases one batch of the published events that are older than `days` and are not being sent. True if more are left. */
export function pruneEvents(transact: Transact, days: number): Promise<boolean> {
  const isIdle = sql`not ${isEventPending(sql`e.id`)}`;
  return transact(async (tx) => {
    const query = queryIn(tx);
    const old = await query<{ key: string }>(sql`
      select id::text as key from (${storedTypes()}) stored, lateral (
        select id from docsfra.events e
        where type = stored.type and created_at < ${retentionCutoff(days)} and ${isIdle}
        order by created_at limit ${BATCH}::int for update skip locked) old
      -- The events of one type are either all published or all from jobs, so checking the first is enough.
      where (select job_id is null from docsfra.events where type = stored.type order by created_at limit 1) limit ${BATCH}::int`);
    // A second statement looks again, because a replay may have committed between the first one's start and its lock.
    await query(
      sql`delete from docsfra.events e where id = any (${uuidArray(old.map(({ key }) => key))}) and ${isIdle}`,
    );
    return old.length === BATCH;
  });
}
