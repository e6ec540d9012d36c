// All that the `webhooks` role runs: the outbox's worker, and beside it the chores that need a clock.
import { checkDatabase } from "../db/readiness.js";
import { preparedOn, type Query } from "../db/sql.js";
import type { Transact } from "../db/transaction.js";
import { failOverdue } from "../jobs/deadlines.js";
import type { Jobs } from "../jobs/jobs.js";
import type { AttemptNeeds } from "../outbox/attempt.js";
import { assertNonePostponed, drainOutbox, oneDrainAtATime } from "../outbox/drain.js";
import { pruneDeliveries, pruneScheduling } from "../outbox/prune.js";
import { startOutboxWorker, type WorkerNeeds } from "../outbox/worker.js";
import { type Loop, startLoop } from "../queue/loop.js";
import { createWorkerPool } from "../queue/runner.js";
import { installQueue } from "../queue/schema.js";
import type { Settings } from "../settings.js";
import type { DestinationPolicy } from "../transport/address-guard.js";
import { createSender } from "../transport/send.js";
import { createAlerter, type OnAlert } from "./alerts.js";
import { pruneConsole } from "./console.js";
import { resealAfterUpgrade } from "./reseal.js";

/** The heartbeat and graphile-worker each keep one. The others serve short statements: none is held while a request is in flight. */
const CONNECTIONS = 8;

export type RoleNeeds = Pick<AttemptNeeds, "keyring" | "log" | "sources" | "onAttempt"> &
  Pick<WorkerNeeds, "intervals"> & {
    settings: Settings;
    policy: DestinationPolicy;
    transact: Transact;
    jobs: Pick<Jobs, "failJob">;
    eraseExpired(days: number, stopping: AbortSignal): Promise<number>;
    onAlert?: OnAlert;
  };

export const senderFor = (settings: Settings, policy: DestinationPolicy) =>
  createSender({ policy, timeoutMs: settings.webhookTimeoutMs, proxyUrl: settings.webhookProxyUrl });

function open(needs: RoleNeeds) {
  const pool = createWorkerPool(needs.settings, CONNECTIONS);
  const query: Query = preparedOn(pool);
  const [sender, alerter] = [senderFor(needs.settings, needs.policy), createAlerter({ ...needs, query })];
  return {
    parts: { ...needs, pool, query, sender },
    alerter,
    async close() {
      sender.close();
      alerter.close();
      await pool.end();
    },
  };
}

export async function startWebhooksRole(needs: RoleNeeds) {
  const { settings, log, keyring, transact, jobs } = needs;
  const { parts, alerter, close } = open(needs);
  const { query } = parts;
  const loops: Loop[] = [];
  const worker = await startOutboxWorker({
    ...parts,
    handlesAlerts: alerter.hasHandler,
    onChange() {
      for (const loop of loops) loop.wake();
    },
  });
  const stopping = new AbortController();

  /** Only the scheduler does a chore: once elected, each `everyS`, and again at once while `step` returns true. */
  const chore = (name: string, everyS: number, step: () => Promise<unknown>) =>
    startLoop(name, 1000 * everyS, log, async () => worker.isScheduling() && step());

  // The scheduler may be a process that has no handler.
  const takesAlerts = () => worker.isUp() && (alerter.hasHandler || worker.isScheduling());

  loops.push(
    startLoop("handing over alerts", 500, log, async () => takesAlerts() && (await alerter.run()) > 0),
    chore(
      "failing jobs past their deadline",
      0.5,
      async () => (await failOverdue(query, transact, jobs)) > 0,
    ),
    chore("pruning deliveries", 60, () => pruneDeliveries(query, settings.webhookRetentionDays)),
    chore("pruning claims and lanes", 60, () => pruneScheduling(query, settings.webhookRetentionDays)),
    chore("pruning the console's tables", 60, () => pruneConsole(query)),
    chore("encrypting what 0.1.0 stored in clear", 60, () => resealAfterUpgrade(query, keyring)),
    chore("erasing jobs past their retention", 60, async () => {
      const days = settings.jobRetentionDays;
      const count = days && (await needs.eraseExpired(days, stopping.signal));
      if (count) log.info({ count }, "jobs past their retention were erased");
    }),
  );

  return {
    isUp: worker.isUp,
    async stop() {
      stopping.abort();
      await Promise.all([worker.stop(), ...loops.map((loop) => loop.stop())]);
      await close();
    },
  };
}

/** What a worker would do by now, done once and to the end. */
export async function runDueWork(needs: RoleNeeds, options: { skipDelays: boolean }): Promise<void> {
  const { parts, alerter, close } = open(needs);
  try {
    await checkDatabase(parts.pool);
    await oneDrainAtATime(parts.pool, async () => {
      await installQueue(parts.pool);
      while ((await failOverdue(parts.query, needs.transact, needs.jobs)) > 0);
      await drainOutbox(parts, options);
      while ((await alerter.run()) > 0);
      await assertNonePostponed(parts.query);
    });
  } finally {
    await close();
  }
}
