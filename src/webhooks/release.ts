import type pg from "pg";

/** Bounds one statement when a great many come due together. */
const MAX_RELEASE = 5000;

export type PutBack = { id: string; lease: string; fault: string | null; delayS: number };

/** Gives up leases without spending an attempt. */
export async function putBack(pool: pg.Pool, deliveries: PutBack[]): Promise<void> {
  await pool.query(
    `update docsfra.deliveries d
     set phase = case when p."delayS" > 0 then 'scheduled' else 'waiting' end::docsfra.delivery_phase,
       run_at = case when p."delayS" > 0 then now() + make_interval(secs => p."delayS") else d.run_at end,
       lease = null, lease_until = null, fault = p.fault
     from json_to_recordset($1) as p (id uuid, lease uuid, fault text, "delayS" float8)
     where d.id = p.id and d.lease = p.lease`,
    [JSON.stringify(deliveries)],
  );
}

/**
 * Puts in line the retries whose time has come and the deliveries whose worker has died. It reads only the
 * outbox, so it also makes up for any graphile job that was lost.
 */
export async function releaseDue(pool: pg.Pool): Promise<{ released: number; more: boolean }> {
  const due = (condition: string) =>
    `array(select id from docsfra.deliveries where ${condition} limit ${MAX_RELEASE} for no key update skip locked)`;
  const { rowCount } = await pool.query({
    name: "release_due",
    text: `update docsfra.deliveries set phase = 'waiting', lease = null, lease_until = null
      where id = any (${due("phase = 'scheduled' and run_at <= now() order by run_at")}
        || ${due("phase = 'leased' and lease_until <= now() order by lease_until")})`,
  });
  const released = rowCount ?? 0;
  return { released, more: released >= MAX_RELEASE };
}
