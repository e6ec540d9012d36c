import type pg from "pg";

/** Small enough that no statement holds its locks for long. */
const BATCH = 1000;

/** Deletes the bodies and attempts of one batch of old finished deliveries. Their verdicts stay. */
export async function prune(
  pool: pg.Pool,
  retentionDays: number,
): Promise<{ pruned: number; more: boolean }> {
  const { rows } = await pool.query(
    `with old as (
       update docsfra.deliveries set pruned = true
       where id = any (array(
         select id from docsfra.deliveries
         where finished_at < now() - make_interval(days => $1) and not pruned
         order by finished_at limit ${BATCH} for no key update skip locked))
       returning id
     ),
     bodies as (delete from docsfra.delivery_bodies where delivery_id = any (array(select id from old))),
     attempts as (delete from docsfra.attempts where delivery_id = any (array(select id from old)))
     select count(*)::int as pruned from old`,
    [retentionDays],
  );
  return { pruned: rows[0].pruned, more: rows[0].pruned === BATCH };
}
