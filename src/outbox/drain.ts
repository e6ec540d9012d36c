import { sql } from "../db/sql.js";
import { newId } from "../ids.js";
import type { Settings } from "../settings.js";
import { type AttemptNeeds, attemptMaker } from "./attempt.js";
import { lease, leaseMs, type Take } from "./lease.js";
import { releaseDue, releaseEarly } from "./release.js";
import { isPaused } from "./throttles.js";

/**
 * For a host's tests: makes every due attempt here and now, through the same code as a worker, with no scheduler
 * and so no pace. It returns when they are recorded. What a fault of ours postpones is left.
 */
export async function drainOutbox(
  needs: Omit<AttemptNeeds, "stopping"> & { settings: Settings },
  { skipDelays }: { skipDelays: boolean },
): Promise<void> {
  const { query, sources, settings } = needs;
  const attempt = attemptMaker({ ...needs, stopping: new AbortController().signal });
  const worker = newId();
  await releaseDue(query);

  for (;;) {
    if (skipDelays) await releaseEarly(query);
    const takes = await query<Take>(sql`
      select distinct tenant_id as tenant, origin, 0 as cursor, ${settings.webhookMaxPerOrigin}::int as count
      from docsfra.deliveries d where phase = 'waiting' and not ${isPaused(sql`d.tenant_id`)} limit 20`);
    const { held } = await lease(query, sources, {
      id: newId(),
      takes,
      ms: leaseMs(settings),
      term: null,
      worker,
    });
    if (held.length === 0) return;
    await Promise.all(held.map(attempt));
  }
}
