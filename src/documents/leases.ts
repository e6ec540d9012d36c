// A process holds a lease on each upload that it reads, and keeps renewing it. An expired lease means that the
// process has died. A try is counted only when it fails or its lease expires, so a fault on our side costs no try.

import { type Query, sql } from "../db/sql.js";
import type { Logger } from "../telemetry/log.js";
import { publicTenantId } from "../tenants/lookup.js";
import { isLockTimeout } from "./lock-timeout.js";

export type LeaseOptions = {
  query: Query;
  log: Logger;
  retryDelaysS: number[];
  leaseMs: number;
  /** After this process reaches the database, how long it lets the others renew before it ends their expired leases. */
  settleMs: number;
};

/** Why an upload is released: its try failed, or the try was interrupted and is repeated after `pauseS`. */
export type HandBack = { failed: true } | { failed: false; pauseS: number };

export type Leases = ReturnType<typeof createLeases>;

export function createLeases({ query, log, retryDelaysS, leaseMs, settleMs }: LeaseOptions) {
  /** A lease stays here, and is renewed, until its hand-back has been written. */
  const held = new Map<string, HandBack | undefined>();
  let contact: { since: number; last: number } | undefined;

  const countFailedTry = sql`try_count = try_count + 1,
    run_at = now() + coalesce((${retryDelaysS}::float8[])[try_count + 1], 0) * interval '1 s'`;
  // The test of `lease_until` lets PostgreSQL use its index. A lease that another process has taken over matches no
  // row.
  const heldBy = (leases: string[]) => sql`lease_until is not null and lease = any(${leases}::uuid[])`;

  async function renew(): Promise<void> {
    await query(sql`
      update docsfra.uploads set lease_until = now() + ${leaseMs}::int * interval '1 ms'
      where job_id = any(array(
        select job_id from docsfra.uploads where ${heldBy([...held.keys()])} for no key update skip locked))`);
  }

  async function release(lease: string, how: HandBack): Promise<void> {
    const change = how.failed
      ? sql`${countFailedTry}, deaths = 0`
      : sql`run_at = case when ${how.pauseS}::float8 > 0 then now() + ${how.pauseS}::float8 * interval '1 s'
          else run_at end`;
    try {
      await query(sql`
        update docsfra.uploads set lease = null, lease_until = null, ${change}
        where job_id = (select job_id from docsfra.uploads where ${heldBy([lease])} for no key update nowait)`);
      held.delete(lease);
    } catch (error) {
      // Another transaction has locked the row. The lease stays in `held`, so the next round tries again.
      if (!isLockTimeout(error)) throw error;
    }
  }

  async function endLapsed(): Promise<number> {
    const lapsed = await query<{ job: string; tenant: string; try: number }>(sql`
      update docsfra.uploads u set lease = null, lease_until = null, ${countFailedTry}, deaths = deaths + 1
      where job_id = any(array(
        select job_id from docsfra.uploads
        where lease_until < now() and (lease is null or lease <> all(${[...held.keys()]}::uuid[]))
        for no key update skip locked))
      returning job_id as job, ${publicTenantId(sql`u.tenant_id`)} as tenant, try_count as try`);
    for (const upload of lapsed)
      log.warn(upload, "an upload's lease ran out: its process has died or frozen");
    return lapsed.length;
  }

  /**
   * No process can renew during an outage, so an expired lease proves nothing until the database has been back for
   * `settleMs`.
   */
  function hasSettled(): boolean {
    const now = performance.now();
    contact = { since: contact && now - contact.last < leaseMs / 2 ? contact.since : now, last: now };
    return now - contact.since >= settleMs;
  }

  /** Writes the pending hand-backs, and returns how many were written. */
  async function flush(): Promise<number> {
    const waiting = [...held].flatMap(([lease, how]) => (how ? [{ lease, how }] : []));
    for (const { lease, how } of waiting) await release(lease, how);
    return waiting.filter(({ lease }) => !held.has(lease)).length;
  }

  return {
    hold: (lease: string) => void held.set(lease, undefined),
    /** Drops the lease of an upload that no longer exists because its job has ended. */
    forget: (lease: string) => void held.delete(lease),
    /** Queues the release of a lease. The next `tend` or `flush` writes it. */
    handBack: (lease: string, how: HandBack) => void held.set(lease, how),
    count: () => held.size,
    flush,
    /** One round: renews our leases, writes our hand-backs, and ends the leases of dead processes. */
    async tend(): Promise<{ freed: number }> {
      if (held.size > 0) await renew();
      const settled = hasSettled();
      return { freed: (await flush()) + (settled ? await endLapsed() : 0) };
    },
  };
}
