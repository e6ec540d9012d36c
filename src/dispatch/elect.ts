// Every webhook worker stands for election, and one at a time schedules for all. With one scheduler, the limits
// hold across processes, and no two compete for the same rows.

import { type Query, sql } from "../db/sql.js";
import { startLoop } from "../queue/loop.js";
import { isAwake } from "../queue/presence.js";
import { SENDER_VERSION } from "../queue/version.js";
import { newId } from "../values/ids.js";
import { type Scheduler, type SchedulerNeeds, startScheduler } from "./scheduler.js";

const ELECTION_MS = 400;

/**
 * Makes this worker the scheduler, unless another live one is, and returns its term. Every lease checks the term,
 * so a frozen scheduler that wakes can do no harm.
 */
export async function elect(query: Query, worker: string): Promise<string | undefined> {
  const [won] = await query<{ term: string }>(sql`
    with sitting as materialized (select term, worker_id from docsfra.scheduler where id)
    insert into docsfra.scheduler as s (term, worker_id, version)
    select ${newId()}, ${worker}, ${SENDER_VERSION}
    where not exists (
      select from sitting join docsfra.heartbeats h on h.id = sitting.worker_id
      where h.id <> ${worker} and ${isAwake(sql`h`)})
    on conflict (id) do update set term = excluded.term, worker_id = excluded.worker_id, version = excluded.version
    -- Of two that try at once, the second finds that the term has changed.
    where s.term = (select term from sitting)
    returning term`);
  return won?.term;
}

/** Runs a scheduler in this process for as long as `worker` is elected and `isEligible`. */
export function standForElection(worker: string, isEligible: () => boolean, needs: SchedulerNeeds) {
  let scheduler: Scheduler | undefined;

  async function resign(): Promise<void> {
    await scheduler?.stop();
    scheduler = undefined;
  }

  const elections = startLoop("electing the scheduler", ELECTION_MS, needs.log, async () => {
    // After resigning we wait one interval. A term that ends at its first statement would otherwise repeat at full speed.
    if (scheduler) return scheduler.isOver() || !isEligible() ? resign() : undefined;
    const term = isEligible() && (await elect(needs.query, worker));
    if (!term) return;
    scheduler = startScheduler(term, needs);
    needs.log.info({ worker }, "scheduling");
  });

  return {
    scheduler: () => scheduler,
    stop: () => elections.stop().then(resign),
  };
}
