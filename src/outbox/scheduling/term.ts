// One worker's time as the scheduler. A pass looks for new work, plans, and leases what the plan takes.
import type { Connection } from "../../db/connection.js";
import { preparedOn, type Query } from "../../db/sql.js";
import type { Logger } from "../../log.js";
import { startLoop } from "../../queue/loop.js";
import { createWorkerPool } from "../../queue/runner.js";
import type { Settings } from "../../settings.js";
import { savePaces } from "../lanes.js";
import type { Lease, Take } from "../lease.js";
import { releaseDue, releaseForgotten } from "../release.js";
import { createBoard, type Found } from "./board.js";
import { look, type Snapshot, survey } from "./find.js";
import { knownPerSecond } from "./pace.js";
import { plan } from "./plan.js";
import { createRecovery, requestsInFlight, type Self } from "./recover.js";
import type { Report } from "./reports.js";

/** One pass leases at most this many deliveries. */
const MAX_PASS = 256;

/** Not every commit notifies: see prisma/sql/wake_scheduler.sql. So after a wake we look again this soon, and then ever later. */
const FIRST_LOOK_AGAIN_MS = 10;

/** Paced lanes that come due within this time share a pass. */
const MIN_REST_MS = 4;

/**
 * A lease that goes through the queue costs about seven statements, however small it is. So after one, the next
 * waits up to `ms` to grow to this `share` of the requests in flight.
 */
const GATHER = { ms: 30, share: 1 / 2 };

/** A survey reads the whole backlog, and may take this long. */
const SURVEY_TIMEOUT_MS = 120_000;

/** A scan rests 20 times as long as it took, up to this. */
const MAX_SCAN_REST_MS = 20_000;

/** The safety nets. A commit, a report or a `retry` job gets there sooner. */
export const INTERVALS = { lookMs: 500, sweepMs: 1000, surveyMs: 5000 };

export type TermNeeds = {
  query: Query;
  settings: Settings;
  log: Logger;
  self: Self;
  intervals: typeof INTERVALS;
  /** Leases these deliveries to this worker, or puts them in the queue. Undefined if the term is over. */
  lease(term: string, takes: Take[]): Promise<(Lease & { queued: boolean }) | undefined>;
};

export type Term = ReturnType<typeof startTerm>;

/** `onOver` is called when another worker has been elected, or when the board can no longer be trusted. */
export function startTerm(term: string, needs: TermNeeds, onOver: () => void) {
  const { query, settings, log, intervals } = needs;
  const limits = {
    perOrigin: settings.webhookMaxPerOrigin,
    perTenant: settings.webhookMaxPerTenant,
    inFlight: settings.webhookMaxInFlight,
  };
  // A lane is given as long to recover as a delivery is retried.
  const board = createBoard(
    1000 *
      Math.max(
        10,
        settings.webhookRetryDelaysS.reduce((sum, delay) => sum + delay),
      ),
  );
  const recover = createRecovery(query, board, needs.self, log);
  const surveyPool = createWorkerPool(settings, 1);
  let surveyClient: Connection | undefined;
  surveyPool.on("connect", (client) => {
    surveyClient = client as unknown as Connection;
    surveyClient.allowSilence(SURVEY_TIMEOUT_MS);
  });
  let snapshot: Snapshot | undefined;
  let surveyed: Found[] = [];
  let [lookAt, lookAgainMs] = [0, intervals.lookMs];
  let gatherUntil = 0;
  let timer: NodeJS.Timeout | undefined;
  let over = false;
  // A worker can finish a request before we have noted its lease. Its report then waits for us.
  let early: Report[] | undefined;

  async function lookForWork(): Promise<void> {
    lookAt = performance.now() + lookAgainMs;
    lookAgainMs = Math.min(intervals.lookMs, 4 * lookAgainMs);
    const first = !snapshot;
    if (first) for (const request of await requestsInFlight(query)) board.adopt(request, performance.now());
    const seen = await look(query, term, snapshot);
    snapshot = seen.snapshot;
    over ||= !seen.sitting;
    for (const throttle of seen.throttles) board.noteThrottle(throttle);
    for (const found of seen.found) board.noteWaiting(found, "new", performance.now());
    if (first) surveys.wake();
  }

  function restUntil(time: number): false {
    clearTimeout(timer);
    timer = setTimeout(passes.wake, Math.max(MIN_REST_MS, Math.ceil(time - performance.now())));
    return false;
  }

  async function pass(): Promise<boolean> {
    if (performance.now() >= lookAt) await lookForWork();
    if (over) return false;
    const now = performance.now();
    for (const found of surveyed.splice(0)) board.noteWaiting(found, "all", now);

    const { takes, wakeAt } = plan(board.tenants(), limits, now, MAX_PASS);
    if (takes.size === 0) return restUntil(Math.min(wakeAt, lookAt));
    const lanes = [...takes];
    const size = lanes.reduce((sum, [, count]) => sum + count, 0);
    if (now < gatherUntil && size < Math.min(MAX_PASS, GATHER.share * board.flights.size))
      return restUntil(gatherUntil);
    early = [];
    const leased = await needs.lease(
      term,
      lanes.map(([{ tenant, origin, cursor }, count]) => ({ tenant, origin, cursor, count })),
    );
    over ||= !leased;
    if (leased?.queued) gatherUntil = now + GATHER.ms;
    for (const [at, [lane]] of lanes.entries()) {
      const got = leased?.lanes[at];
      if (got) board.noteLeased(lane, got, leased.id, now);
    }
    const reports = early;
    early = undefined;
    noteReports(reports);
    return true;
  }

  function noteReports(reports: Report[]): void {
    if (early) return void early.push(...reports);
    const now = performance.now();
    for (const [id, lease, signal, retryAfterS] of reports)
      board.noteEnded(id, lease, { signal, retryAfterS }, now);
    passes.wake();
  }

  const passes = startLoop("the scheduler", intervals.lookMs, log, async () => {
    try {
      return !over && (await pass());
    } catch (error) {
      // A lease may have been written although its answer was lost.
      over = true;
      throw error;
    } finally {
      if (over) onOver();
    }
  });

  /** For a scan whose cost grows with the backlog, or under an old snapshot: it keeps to a small share of the time. */
  function startScan(name: string, intervalMs: number, scan: () => Promise<unknown>) {
    let nextAt = 0;
    return startLoop(name, intervalMs, log, async () => {
      const start = performance.now();
      if (over || !snapshot || start < nextAt) return;
      await scan().catch((error) => over || Promise.reject(error));
      const end = performance.now();
      nextAt = end + Math.min(MAX_SCAN_REST_MS, 20 * (end - start));
    });
  }

  const surveys = startScan("surveying the backlog", intervals.surveyMs, async () => {
    surveyed = await survey(preparedOn(surveyPool), term);
    passes.wake();
    sweeps.wake();
    await releaseForgotten(preparedOn(surveyPool));
    board.forgetIdle(performance.now());
  });
  const sweeps = startScan("releasing retries", intervals.sweepMs, () => releaseDue(query));

  const recovery = startLoop("recovering leases", 400, log, async () => {
    if (!over && (await recover()) > 0) passes.wake();
  });

  const saving = startLoop("saving the lanes' paces", 500, log, async () => {
    if (over || board.repaced.size === 0) return;
    const paces = [...board.repaced].map(({ tenant, origin, pace }) => ({
      tenant,
      origin,
      perSecond: knownPerSecond(pace),
      heldForMs: pace.heldUntil - performance.now(),
    }));
    board.repaced.clear();
    await savePaces(query, paces);
  });

  return {
    noteReports,
    noteCommit() {
      [lookAt, lookAgainMs] = [Math.min(lookAt, gatherUntil), FIRST_LOOK_AGAIN_MS];
      passes.wake();
    },
    endHold(tenant: string, origin: string) {
      board.endHold(tenant, origin, performance.now());
      passes.wake();
    },
    async stop() {
      const leaving = !over;
      over = true;
      // A long survey is not waited for.
      surveyClient?.cutOff();
      await Promise.all([passes, surveys, sweeps, recovery, saving].map((loop) => loop.stop()));
      await surveyPool.end();
      clearTimeout(timer);
      // What this leaves, the next scheduler takes back.
      if (leaving) await recover({ leaving }).catch(() => {});
    },
  };
}
