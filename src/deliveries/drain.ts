import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { type Query, queryOn, sql } from "../db/sql.js";
import { isPaused } from "../tenants/throttles.js";
import { DocsfraError } from "../values/errors.js";
import { newId } from "../values/ids.js";
import type { Settings } from "../values/settings.js";
import { type AttemptNeeds, attemptMaker } from "./attempt.js";
import { readBacklog } from "./backlog.js";
import { claim } from "./claim.js";
import { lease, leaseMs, type Take } from "./lease.js";
import { releaseDue, releaseEarly, releasePostponed } from "./release.js";

/**
 * For a host's tests: makes every due attempt now, through the same code as a worker but with no scheduler, and so no
 * rate limit or backoff. It returns when the attempts are recorded. A postponed delivery is tried once in each call.
 */
export async function drainOutbox(
  needs: Omit<AttemptNeeds, "stopping"> & { settings: Settings; environment: string },
  { skipDelays }: { skipDelays: boolean },
): Promise<void> {
  const { query, sources, settings } = needs;
  const attempt = attemptMaker({ ...needs, stopping: new AbortController().signal });
  const worker = { id: newId(), environment: needs.environment };
  await releaseDue(query);
  await releasePostponed(query);

  for (;;) {
    if (skipDelays) await releaseEarly(query);
    const takes = await query<Take>(sql`
      select distinct tenant_id as tenant, lane, 0 as cursor, ${settings.webhookMaxPerOrigin}::int as count,
        false as probe
      from docsfra.deliveries d where phase = 'waiting' and not ${isPaused(sql`d.tenant_id`, sql`d.lane`)} limit 20`);
    const id = newId();
    const taken = (await lease(query, { id, takes, ms: leaseMs(settings), term: null })) ?? [];
    const ids = taken.flatMap(({ deliveries }) => deliveries.map((delivery) => delivery.id));
    const held = await claim(query, sources, worker, { lease: id, ids });
    if (held.length === 0) return;
    await Promise.all(held.map(attempt));
  }
}

/**
 * Tests may run in parallel on one database. Without this lock, one drain could return while another is still sending
 * its webhook.
 */
export async function oneDrainAtATime(pool: pg.Pool, drain: () => Promise<void>): Promise<void> {
  const client = await pool.connect();
  try {
    // Poll for the lock rather than block on it, because the pool drops a connection whose statement stays silent.
    const tryLock = sql`select where pg_try_advisory_lock(hashtext('docsfra drain'))`;
    while ((await queryOn(client)(tryLock)).length === 0) await sleep(20);
    await drain();
  } finally {
    // Closing the connection frees the lock.
    client.release(true);
  }
}

/** A worker only logs a postponement. A test would then miss its webhook, with nothing to say why. */
export async function assertNonePostponed(query: Query): Promise<void> {
  const { postponed, fault } = await readBacklog(query);
  if (postponed === 0) return;
  const count = postponed === 1 ? "1 webhook was" : `${postponed} webhooks were`;
  throw new DocsfraError("unavailable", `${count} postponed by a fault on the sending side: ${fault}`);
}
