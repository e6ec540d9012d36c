// Takes back what no live worker is sending. It looks only at the deliveries that the board has in flight.
import { type Query, sql } from "../../db/sql.js";
import type { Logger } from "../../log.js";
import { isConnected } from "../../queue/presence.js";
import { putBack } from "../release.js";
import type { Board } from "./board.js";

/** Most requests have ended before they are this old. */
const CHECK_AFTER_MS = 400;

/** Why a lease may be taken back, and for how long that must have been so. */
const GRACE_MS = {
  /** Its time is up. A frozen worker loses its work in this way. */
  ended: 0,
  /** A scheduler has barred workers from claiming it, and has not put it back yet. */
  withdrawn: 0,
  /** No worker has picked it up from the queue. */
  unclaimed: 2500,
  /** Its worker's connection has closed. After a restart of PostgreSQL, a live one is back within this time. */
  orphaned: 2000,
  /** It has been recorded or erased, so only its slot is left. Its report may still be on the way. */
  gone: 400,
};
type Trouble = keyof typeof GRACE_MS;

export type Self = { id: string; holds(lease: string): boolean };

/** The requests that earlier schedulers let out, which count toward the limits too. */
export const requestsInFlight = (query: Query) =>
  query<{ id: string; lease: string; tenant: string; origin: string }>(sql`
    select id, lease, tenant_id as tenant, origin from docsfra.deliveries
    where phase = 'leased' and lease_until > now() - interval '1 minute'`);

export function createRecovery(query: Query, board: Board, self: Self, log: Logger) {
  let troubleSince = new Map<string, number>();

  async function troubles(flights: { id: string; lease: string }[]) {
    return query<{ id: string; lease: string; trouble: Trouble | null }>(sql`
      with flights as materialized (select * from json_to_recordset(${JSON.stringify(flights)}) as (id uuid, lease uuid)),
      leases as materialized (
        select f.lease, case
          when c.lease is null then 'unclaimed'
          when c.worker_id is null then 'withdrawn'
          when c.worker_id = ${self.id} or not ${isConnected(sql`c.worker_id`)} then 'orphaned' end as trouble
        from (select distinct lease from flights) f left join docsfra.claims c using (lease)
      )
      select f.id, f.lease, case
        when d.lease is distinct from f.lease then 'gone'
        when d.lease_until <= now() then 'ended'
        else (select json_object_agg(lease, trouble) from leases) ->> f.lease::text end as trouble
      from flights f left join lateral (select * from docsfra.deliveries where id = f.id offset 0) d on true`);
  }

  /** Of this and a worker's claim, the first to be written wins. Returns the leases that no worker can claim now. */
  async function withdraw(leases: string[]): Promise<Set<string>> {
    if (leases.length === 0) return new Set();
    const rows = await query<{ lease: string }>(sql`
      insert into docsfra.claims (lease) select distinct unnest(${leases}::uuid[]) on conflict do nothing returning lease`);
    return new Set(rows.map(({ lease }) => lease));
  }

  /** A scheduler that stops is `leaving`: it waits for no worker to claim a lease. Returns the slots freed. */
  return async function recover({ leaving = false } = {}): Promise<number> {
    const now = performance.now();
    // What this process holds is in good hands, however long its event loop was blocked.
    const flights = [...board.flights]
      .filter(([, { lease, sentAt }]) => !self.holds(lease) && (leaving || now - sentAt >= CHECK_AFTER_MS))
      .map(([id, { lease }]) => ({ id, lease }));
    const earlier = troubleSince;
    troubleSince = new Map();
    if (flights.length === 0) return 0;

    const overdue = (await troubles(flights)).filter(({ id, lease, trouble }) => {
      if (!trouble || self.holds(lease)) return false;
      const key = `${id} ${lease} ${trouble}`;
      const since = earlier.get(key) ?? now;
      troubleSince.set(key, since);
      return now - since >= GRACE_MS[trouble] || (leaving && trouble === "unclaimed");
    });
    const withdrawn = await withdraw(
      overdue.flatMap(({ lease, trouble }) => (trouble === "unclaimed" ? lease : [])),
    );
    const lost = overdue.filter(({ lease, trouble }) => trouble !== "unclaimed" || withdrawn.has(lease));
    const leased = lost.filter(({ trouble }) => trouble !== "gone");
    const returned = leased.length > 0 ? await putBack(query, leased) : new Set();
    if (returned.size > 0 && !leaving) {
      const reasons = [...new Set(leased.map(({ trouble }) => trouble))];
      log.warn({ count: returned.size, reasons }, "webhooks were taken back from a worker, and go out again");
    }

    const freed = lost.filter(({ id, trouble }) => trouble === "gone" || returned.has(id));
    for (const { id, lease } of freed)
      board.noteEnded(id, lease, { signal: "unsent", retryAfterS: null }, now);
    return freed.length;
  };
}
