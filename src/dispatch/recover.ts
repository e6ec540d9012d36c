// Takes back leased deliveries that no live worker is sending, so that they go out again. It checks only the requests
// that the board (the scheduler's memory) has in flight.

import { type Query, sql } from "../db/sql.js";
import { FORGOTTEN_BEFORE, putBack } from "../deliveries/release.js";
import { isConnected } from "../queue/presence.js";
import { SENDER_VERSION } from "../queue/version.js";
import type { Logger } from "../telemetry/log.js";
import type { Board } from "./board.js";

/** Most requests have ended before they are this old. */
const CHECK_AFTER_MS = 400;

/** A problem must last this long before we act, so that a live worker can reconnect after a restart of PostgreSQL. */
const GRACE_MS = 2000;

/**
 * - `unclaimed`: no worker has taken its lease from the queue.
 * - `orphaned`: its worker's connection has closed, or the lease was withdrawn.
 * - `ended`: its lease has run out, as that of a frozen worker does.
 * - `gone`: it has been recorded, cancelled or erased, and no report has come. Only its slot is left to free.
 */
type Trouble = "unclaimed" | "orphaned" | "ended" | "gone";

type Leased = { id: string; lease: string };

/** The requests that earlier leaders leased, which count toward the concurrency limits too. */
export const requestsInFlight = (query: Query) =>
  query<Leased & { tenant: string; lane: string }>(sql`
    select id, lease, tenant_id as tenant, lane from docsfra.deliveries
    where phase = 'leased' and lease_until >= ${FORGOTTEN_BEFORE}`);

const troublesOf = (query: Query, flights: Leased[]) =>
  query<Leased & { trouble: Trouble | null }>(sql`
    select f.id, f.lease, case
      when d.lease is distinct from f.lease then 'gone'
      when c.lease is null then 'unclaimed'
      when d.lease_until <= now() then 'ended'
      when c.worker_id is null or not ${isConnected(sql`c.worker_id`)} then 'orphaned' end as trouble
    from json_to_recordset(${JSON.stringify(flights)}) as f (id uuid, lease uuid)
    left join lateral (select * from docsfra.deliveries where id = f.id offset 0) d on true
    left join lateral (select * from docsfra.claims where lease = f.lease offset 0) c on true`);

/**
 * Withdraws leases by writing a claim with no worker. If a worker claims at the same moment, the first insert wins.
 * Returns the leases that were withdrawn.
 */
async function withdraw(query: Query, unclaimed: Leased[]): Promise<Set<string>> {
  if (unclaimed.length === 0) return new Set();
  const rows = await query<{ lease: string }>(sql`
    insert into docsfra.claims (lease, version)
    select distinct unnest(${unclaimed.map(({ lease }) => lease)}::uuid[]), ${SENDER_VERSION}
    on conflict do nothing returning lease`);
  return new Set(rows.map(({ lease }) => lease));
}

/**
 * `holds` tells whether this process is working on a lease. Such a lease is never taken back, however long the event
 * loop was blocked.
 */
export function createRecovery(query: Query, board: Board, holds: (lease: string) => boolean, log: Logger) {
  let troubleSince = new Map<string, number>();

  /** Returns the number of slots freed. A stopping scheduler sets `leaving`, to take back unclaimed leases at once. */
  return async function recover({ leaving = false } = {}): Promise<number> {
    const now = performance.now();
    const flights = [...board.flights]
      .filter(([, { lease, sentAt }]) => !holds(lease) && (leaving || now - sentAt >= CHECK_AFTER_MS))
      .map(([id, { lease }]) => ({ id, lease }));
    const earlier = troubleSince;
    troubleSince = new Map();
    if (flights.length === 0) return 0;

    const overdue = (await troublesOf(query, flights)).filter(({ id, lease, trouble }) => {
      if (!trouble || holds(lease)) return false;
      const key = `${id} ${lease} ${trouble}`;
      const since = earlier.get(key) ?? now;
      troubleSince.set(key, since);
      return now - since >= GRACE_MS || (leaving && trouble === "unclaimed");
    });
    const withdrawn = await withdraw(
      query,
      overdue.filter(({ trouble }) => trouble === "unclaimed"),
    );
    const lost = overdue.filter(({ lease, trouble }) => trouble !== "unclaimed" || withdrawn.has(lease));
    const leased = lost.filter(({ trouble }) => trouble !== "gone");
    const returned = leased.length > 0 ? (await putBack(query, leased)).returned : new Set();
    if (returned.size > 0 && !leaving) {
      const reasons = [...new Set(leased.map(({ trouble }) => trouble))];
      log.warn({ count: returned.size, reasons }, "webhooks were taken back from a worker, and go out again");
    }

    const freed = lost.filter(({ id, trouble }) => trouble === "gone" || returned.has(id));
    for (const { id, lease } of freed) board.noteEnded(id, lease, "unsent", null);
    return freed.length;
  };
}
