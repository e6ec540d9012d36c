// Wires up the `webhooks` role: a worker, and its chores (background work such as alerts and pruning).

import { pruneConsole } from "../admin/admin.js";
import { checkDatabase } from "../db/readiness.js";
import { preparedOn, type Query } from "../db/sql.js";
import type { Transact } from "../db/transaction.js";
import { ANY_ALERT_DUE } from "../deliveries/alerts.js";
import type { AttemptNeeds } from "../deliveries/attempt.js";
import { assertNonePostponed, drainOutbox, oneDrainAtATime } from "../deliveries/drain.js";
import { hasDeliveries } from "../deliveries/list.js";
import { pruneDeliveries, pruneScheduling } from "../deliveries/prune.js";
import { workingOrigins } from "../deliveries/working-origins.js";
import { startWorker, type WorkerNeeds } from "../dispatch/worker.js";
import { pruneEvents } from "../events/erase.js";
import { placeQueued, pruneFeed } from "../events/feed-entries.js";
import { ANY_OVERDUE, failOverdue } from "../jobs/deadlines.js";
import type { Jobs } from "../jobs/jobs.js";
import { createAlerter, type OnAlert } from "../operations/alerts.js";
import { assertMaySend } from "../operations/environment.js";
import { sweepErasures } from "../operations/erase-jobs.js";
import { resealAfterUpgrade } from "../operations/reseal.js";
import type { Chore } from "../queue/chores.js";
import { createWorkerPool } from "../queue/runner.js";
import { installQueue } from "../queue/schema.js";
import { pruneEndpoints } from "../tenants/endpoints.js";
import type { DestinationPolicy } from "../transport/address-guard.js";
import { createSender } from "../transport/send.js";
import type { Settings } from "../values/settings.js";

/** The heartbeat keeps one connection. The others serve short statements: none is held while a request is in flight. */
const CONNECTIONS = 8;

export type RoleNeeds = Pick<AttemptNeeds, "keyring" | "log" | "sources" | "prepare" | "onAttempt"> &
  Pick<WorkerNeeds, "environment" | "intervals"> & {
    settings: Settings;
    policy: DestinationPolicy;
    transact: Transact;
    jobs: Pick<Jobs, "failJob">;
    bulkTasks: Chore;
    eraseExpired(days: number, stopping: AbortSignal): Promise<number>;
    onAlert?: OnAlert;
  };

export const senderFor = (settings: Settings, policy: DestinationPolicy, query: Query) =>
  createSender({
    policy,
    timeoutMs: settings.webhookTimeoutMs,
    proxyUrl: settings.webhookProxyUrl,
    workingOrigins: () => workingOrigins(query),
  });

function open(needs: RoleNeeds) {
  const pool = createWorkerPool(needs.settings, CONNECTIONS);
  const query: Query = preparedOn(pool);
  const sender = senderFor(needs.settings, needs.policy, query);
  const alerter = createAlerter({ ...needs, query });
  const failOverdueJobs = async () => (await failOverdue(query, needs.transact, needs.jobs)) > 0;
  const runAlerts = async () => (await alerter.run()) > 0;
  return {
    parts: { ...needs, pool, query, sender, handlesAlerts: alerter.hasHandler },
    failOverdueJobs,
    runAlerts,
    async close() {
      sender.close();
      alerter.close();
      await pool.end();
    },
  };
}

export async function startWebhooksRole(needs: RoleNeeds) {
  const { settings, log, keyring } = needs;
  const { parts, failOverdueJobs, runAlerts, close } = open(needs);
  const { query, handlesAlerts } = parts;

  // An event may be erased for its age only after its feed entry has expired. So the feed is pruned first, and by the
  // shorter of the two retention periods.
  const feedDays = Math.min(
    settings.webhookRetentionDays,
    settings.jobRetentionDays ?? Number.POSITIVE_INFINITY,
  );
  const advanceFeed = async () => (await placeQueued(query)) || pruneFeed(query, feedDays);

  const chores: Chore[] = [
    // The name depends on the handler, so that a worker with no handler cannot keep taking the job from one that has.
    { name: handlesAlerts ? "handing over alerts" : "logging alerts", isDue: ANY_ALERT_DUE, step: runAlerts },
    { name: "failing jobs past their deadline", isDue: ANY_OVERDUE, step: failOverdueJobs },
    needs.bulkTasks,
    { name: "removing what erasures have left", step: () => sweepErasures(query) },
    { name: "pruning deliveries", step: () => pruneDeliveries(query, settings.webhookRetentionDays) },
    {
      name: "placing and pruning events",
      step: async () => (await advanceFeed()) || pruneEvents(needs.transact, settings.webhookRetentionDays),
    },
    {
      name: "pruning the other tables",
      async step() {
        await pruneScheduling(query, settings.webhookRetentionDays);
        await pruneEndpoints(query, hasDeliveries);
        await pruneConsole(query);
        return false;
      },
    },
    { name: "encrypting what 0.1.0 stored in clear", step: () => resealAfterUpgrade(query, keyring) },
    {
      name: "erasing jobs past their retention",
      async step(stopping) {
        const days = settings.jobRetentionDays;
        if (days && (await advanceFeed())) return true;
        const count = days && (await needs.eraseExpired(days, stopping));
        if (count) log.info({ count }, "jobs past their retention were erased");
        return false;
      },
    },
  ];
  const worker = await startWorker({ ...parts, chores });
  return { isUp: worker.isUp, stop: () => worker.stop().then(close) };
}

/** Does all the work that is due, as a worker would, and returns when none is left. */
export async function runDueWork(needs: RoleNeeds, options: { skipDelays: boolean }): Promise<void> {
  const { parts, failOverdueJobs, runAlerts, close } = open(needs);
  try {
    await checkDatabase(parts.pool);
    await assertMaySend(parts.query, needs.environment);
    await oneDrainAtATime(parts.pool, async () => {
      await installQueue(parts.pool);
      while (await needs.bulkTasks.step(new AbortController().signal));
      while (await sweepErasures(parts.query));
      while (await failOverdueJobs());
      await drainOutbox(parts, options);
      while (await runAlerts());
      await assertNonePostponed(parts.query);
    });
  } finally {
    await close();
  }
}
