// Leader election. One webhook worker at a time is the leader, and runs the scheduler for all. With one scheduler, the
// limits hold across processes, and no two processes compete for the same rows.

import { type Query, sql } from "../db/sql.js";
import { startLoop } from "../queue/loop.js";
import { isAwake } from "../queue/presence.js";
import { SENDER_VERSION } from "../queue/version.js";
import { newId } from "../values/ids.js";
import { type Scheduler, type SchedulerNeeds, startScheduler } from "./scheduler.js";

const ELECTION_MS = 400;

/**
 * Makes this worker the leader, unless another live worker is, and returns its term: a fencing token for this election.
 * Every lease checks the term, so a frozen leader that wakes can lease nothing.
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
    -- If two workers try at once, the second finds that the term has changed, and loses.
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
    // Wait one interval after resigning. A scheduler that fails at once would otherwise restart in a tight loop.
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
