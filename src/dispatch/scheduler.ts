// The scheduler, which runs on the leader. Each pass updates the board (its memory of lanes and requests in flight),
// plans who sends next, and leases those deliveries. Each lease goes into the job queue, and any worker sends it.
import type { Query } from "../db/sql.js";
import { savePaces } from "../deliveries/lanes.js";
import { lease, leaseMs } from "../deliveries/lease.js";
import { startLoop } from "../queue/loop.js";
import { newId } from "../values/ids.js";
import { createBoard, type Found } from "./board.js";
import { look, type Snapshot } from "./find.js";
import { createRecovery, requestsInFlight } from "./recover.js";
import type { Report } from "./reports.js";
import { type SweepNeeds, startSweeps } from "./sweep.js";

/** One lease has at most this many deliveries. */
const MAX_LEASE = 256;

/**
 * Not every commit sends a NOTIFY: see prisma/sql/wake_scheduler.sql. So after a NOTIFY the scheduler queries for new
 * work (a "look") again this soon, and then at growing intervals.
 */
const FIRST_LOOK_AGAIN_MS = 10;

const UPKEEP_MS = 500;

export type SchedulerNeeds = SweepNeeds & {
  query: Query;
  /** The longest time between two looks for new work. */
  lookMs: number;
  /** Whether this process is working on a lease. */
  holds(lease: string): boolean;
};

export type Scheduler = ReturnType<typeof startScheduler>;

export function startScheduler(term: string, needs: SchedulerNeeds) {
  const { query, settings, log, lookMs } = needs;
  const limits = {
    perOrigin: settings.webhookMaxPerOrigin,
    perTenant: settings.webhookMaxPerTenant,
    inFlight: settings.webhookMaxInFlight,
  };
  // A lane is given as long to recover as a delivery is retried.
  const patienceS = settings.webhookRetryDelaysS.reduce((sum, delay) => sum + delay);
  const board = createBoard(limits, 1000 * Math.max(10, patienceS), {
    now: () => performance.now(),
    after: (ms, callback) =>
      setTimeout(() => {
        callback();
        passes.wake();
      }, Math.ceil(ms)).unref(),
  });
  const recover = createRecovery(query, board, needs.holds, log);

  // Reports and the results of a sweep (the periodic full scan) wait here for the next pass, so that the board does not
  // change while a lease is being written.
  const reports: Report[] = [];
  let swept: Found[] | undefined;

  let snapshot: Snapshot | undefined;
  let sweeps: ReturnType<typeof startSweeps> | undefined;
  let lookIsDue = true;
  let lookAgainMs = lookMs;
  let lookTimer: NodeJS.Timeout | undefined;
  let over = false;

  function lookSoon(): void {
    lookIsDue = true;
    passes.wake();
  }

  async function lookForWork(): Promise<void> {
    lookIsDue = false;
    clearTimeout(lookTimer);
    lookTimer = setTimeout(lookSoon, lookAgainMs);
    lookAgainMs = Math.min(lookMs, 4 * lookAgainMs);
    const all = swept;
    swept = undefined;

    if (!snapshot) for (const request of await requestsInFlight(query)) board.adopt(request);
    // A failover can undo a pause or a resume and leave no trace, so the throttles are read again after each sweep.
    const seen = await look(query, term, snapshot, !snapshot || all !== undefined);
    snapshot = seen.snapshot;
    over ||= !seen.sitting;
    if (seen.throttles) board.noteThrottles(seen.throttles);
    for (const found of seen.found) board.noteWaiting(found, "new");
    for (const found of all ?? []) board.noteWaiting(found, "all");
    if (all) board.forgetIdle();
    // Sweeps start after the first look, so that no commit is missed by both.
    sweeps ??= startSweeps(term, needs, (found) => {
      swept = found;
      lookSoon();
    });
  }

  /** True if there may be more to lease. */
  async function pass(): Promise<boolean> {
    if (lookIsDue) await lookForWork();
    for (const report of reports.splice(0)) board.noteEnded(...report);
    const { takes, settle } = board.plan(MAX_LEASE);
    if (over || takes.length === 0) return false;
    const id = newId();
    const taken = await lease(query, { id, takes, ms: leaseMs(settings), term });
    if (taken) settle(id, taken);
    else over = true;
    return true;
  }

  const passes = startLoop("the scheduler", lookMs, log, async () =>
    over
      ? false
      : pass().catch((error) => {
          // A lease may have been written although its answer was lost, so the board can no longer be trusted.
          over = true;
          throw error;
        }),
  );

  /** Saves each lane's adaptive rate limit and backoff (its "pace"), for `explain` and for the next leader. */
  async function saveChangedPaces(): Promise<void> {
    const paces = [...board.repaced].map(({ tenant, key, pace }) => ({
      tenant: tenant.id,
      lane: key,
      perSecond: pace.perSecond,
      heldForMs: Math.max(0, pace.heldUntil - performance.now()),
    }));
    board.repaced.clear();
    if (paces.length > 0) await savePaces(query, paces);
  }

  const loops = [
    passes,
    startLoop("recovering leases", UPKEEP_MS, log, async () => {
      if (!over && (await recover()) > 0) passes.wake();
    }),
    startLoop("saving the lanes' paces", UPKEEP_MS, log, async () => (over ? false : saveChangedPaces())),
  ];

  return {
    /** True once another worker has been elected, or a pass has failed. */
    isOver: () => over,
    noteCommit(): void {
      lookAgainMs = FIRST_LOOK_AGAIN_MS;
      lookSoon();
    },
    noteReports(news: Report[]): void {
      reports.push(...news);
      passes.wake();
    },
    async stop(): Promise<void> {
      const leaving = !over;
      over = true;
      await Promise.all(loops.map((loop) => loop.stop()));
      await sweeps?.stop();
      clearTimeout(lookTimer);
      // If this fails, the next leader takes the leases back.
      if (leaving) await recover({ leaving }).catch(() => {});
    },
  };
}
