import { only, type Query, sql } from "../db/sql.js";

/** Small enough that no statement holds its locks for long. */
const BATCH = 1000;

/**
 * Deletes the bodies and attempts of one batch of old deliveries, and keeps their outcomes. True if more may be left.
 */
export async function pruneDeliveries(query: Query, retentionDays: number): Promise<boolean> {
  const { count } = await only(
    query<{ count: number }>(sql`
      with old as (
        update docsfra.deliveries set pruned = true
        where id = any (array(
          select id from docsfra.deliveries
          where finished_at < now() - make_interval(days => ${retentionDays}) and not pruned
          order by finished_at limit ${BATCH} for no key update skip locked))
        returning id
      ),
      bodies as (delete from docsfra.delivery_bodies where delivery_id = any (array(select id from old))),
      attempts as (delete from docsfra.attempts where delivery_id = any (array(select id from old)))
      select count(*)::int from old`),
  );
  return count === BATCH;
}

/** Deletes the claims of leases that have long ended, and the lanes that have had no attempt within retention. */
export async function pruneScheduling(query: Query, retentionDays: number): Promise<void> {
  await query(sql`delete from docsfra.claims where created_at < now() - interval '10 minutes'`);
  await query(sql`
    delete from docsfra.lanes where (tenant_id, lane) in (
      select tenant_id, lane from docsfra.lanes
      where greatest(succeeded_at, failed_at) < now() - make_interval(days => ${retentionDays})
      limit ${10 * BATCH} for update skip locked)`);
}
