// A webhook worker. It runs graphile-worker's jobs, which send leased deliveries, release retries, and do chores
// (background work such as pruning). If it is elected leader, it also runs the scheduler for all workers.
import type pg from "pg";
import { z } from "zod";
import { grouped } from "../async/group.js";
import { checkDatabase } from "../db/readiness.js";
import { type AttemptNeeds, attemptMaker } from "../deliveries/attempt.js";
import { claim, type Held } from "../deliveries/claim.js";
import { releaseDue } from "../deliveries/release.js";
import { type Chore, choreCaller, choreTasks } from "../queue/chores.js";
import { stampIfNew } from "../queue/environment.js";
import { startLoop } from "../queue/loop.js";
import { persist } from "../queue/persist.js";
import { startPresence } from "../queue/presence.js";
import { startRunner } from "../queue/runner.js";
import { installQueue, QUEUE_CHANNEL } from "../queue/schema.js";
import { errorFields } from "../telemetry/log.js";
import { newId } from "../values/ids.js";
import type { Settings } from "../values/settings.js";
import { standForElection } from "./elect.js";
import { REPORTS_CHANNEL, type Report, readReports, sendReports, signalOf } from "./reports.js";

/** A `deliver` job only starts its requests, so a few at once serve any number in flight. Each chore adds one. */
const JOBS_AT_ONCE = 3;

/**
 * `pollMs` is how late a `retry` job may start, since nothing announces that its time has come. `lookMs` is the longest
 * time between the scheduler's queries for new work, and `sweepMs` the interval of its full scans.
 */
export const INTERVALS = { pollMs: 400, lookMs: 2000, sweepMs: 5000 };

const CHORES_MS = 1000;

const queuedSchema = z.object({ lease: z.guid(), ids: z.array(z.string()) });

export type WorkerNeeds = Omit<AttemptNeeds, "stopping" | "settings"> & {
  pool: pg.Pool;
  settings: Settings;
  environment: string;
  chores: Chore[];
  handlesAlerts: boolean;
  intervals?: typeof INTERVALS;
};

export async function startWorker(needs: WorkerNeeds) {
  const { pool, query, settings, log, sources, environment, intervals = INTERVALS } = needs;
  const id = newId();
  const stopping = new AbortController();
  const attempt = attemptMaker({ ...needs, stopping: stopping.signal });
  const chores = choreTasks(needs.chores, stopping.signal, log);
  /** The leases that this worker is claiming or working on. */
  const holding = new Map<string, Promise<unknown>>();

  const lost = (error: unknown) =>
    log.error(errorFields(error), "a webhook is left to be taken back and sent again");

  const report = grouped((reports: Report[]) =>
    sendReports(query, reports).catch((error) =>
      log.debug(errorFields(error), "a report to the scheduler was lost"),
    ),
  );

  async function deliverOne(delivery: Held): Promise<void> {
    const sent = await attempt(delivery);
    if (sent) presence.noteWork();
    const signal = sent ? signalOf(sent, settings.webhookTimeoutMs) : "unsent";
    await report([delivery.id, delivery.lease, signal, sent?.retryAfterS ?? null]);
  }

  async function deliver(payload: unknown): Promise<void> {
    const queued = queuedSchema.parse(payload);
    const claiming = persist(() => claim(query, sources, { id, environment }, queued), stopping.signal, log);
    const done = claiming.then(
      (held) => Promise.all(held.map((delivery) => deliverOne(delivery).catch(lost))),
      lost,
    );
    holding.set(
      queued.lease,
      done.finally(() => holding.delete(queued.lease)),
    );
    await claiming.catch(() => {});
  }

  let runner: ReturnType<typeof startRunner> | undefined;
  let election: ReturnType<typeof standForElection> | undefined;
  const presence = startPresence({
    id,
    role: "webhooks",
    pool,
    log,
    environment,
    handlesAlerts: needs.handlesAlerts,
    keyIds: needs.keyring.keyIds,
    async prepare() {
      await checkDatabase(pool);
      await installQueue(pool);
      await stampIfNew(query, environment);
    },
    channels: {
      [QUEUE_CHANNEL]: () => runner?.look(),
      docsfra_webhooks: () => election?.scheduler()?.noteCommit(),
      [REPORTS_CHANNEL]: (payload) => election?.scheduler()?.noteReports(readReports(payload)),
    },
  });
  const mayWork = () => presence.isUp() && !presence.isForeign();
  await presence.started;

  runner = startRunner({
    pool,
    log,
    concurrency: JOBS_AT_ONCE + needs.chores.length,
    pollMs: intervals.pollMs,
    isWanted: mayWork,
    tasks: {
      deliver,
      // A job reads only the retries that are due from just before its own time. The sweep releases any that it misses.
      retry: async (_payload, { job }) =>
        void (await releaseDue(query, new Date(job.run_at.getTime() - 1000))),
      ...chores.tasks,
    },
  });
  await runner.started;
  const callChores = choreCaller(query, needs.chores);
  const calling = startLoop("calling chores", CHORES_MS, log, async () => mayWork() && callChores());
  election = standForElection(id, mayWork, { ...needs, ...intervals, holds: (lease) => holding.has(lease) });

  return {
    /**
     * A worker on another environment's database counts as up, so that its host can serve. `status` says why nothing is
     * sent.
     */
    isUp: (): boolean => presence.isUp() && (runner.isRunning() || presence.isForeign()),

    /** Finishes the requests in flight and hands back the rest. */
    async stop() {
      stopping.abort();
      await Promise.all([election.stop(), calling.stop(), runner.stop(settings.databaseTimeoutMs)]);
      await presence.signOff();
      await Promise.all([...holding.values(), chores.finished()]);
      presence.disconnect();
    },
  };
}
