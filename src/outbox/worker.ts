// A webhook worker: it sends what it is leased, and schedules for all workers if it is elected.
import type pg from "pg";
import { newId } from "../ids.js";
import { errorFields } from "../log.js";
import { persist } from "../queue/persist.js";
import { startPresence } from "../queue/presence.js";
import { startRunner } from "../queue/runner.js";
import { QUEUE_CHANNEL } from "../queue/schema.js";
import type { Settings } from "../settings.js";
import { type AttemptNeeds, attemptMaker } from "./attempt.js";
import { claim, type Held, lease, leaseMs, type Take } from "./lease.js";
import { releaseDue } from "./release.js";
import { channelOf, createCrew } from "./scheduling/crew.js";
import { signalOf } from "./scheduling/reports.js";
import { startScheduler } from "./scheduling/scheduler.js";
import { INTERVALS } from "./scheduling/term.js";

/** A task only starts its requests, so a few serve any number in flight. */
const TASKS = 3;

/**
 * The scheduler sends up to this many a second itself, which spares a quiet system the round trips through the
 * queue. The rest go through graphile-worker, to itself or a worker that it wakes: see scheduling/crew.ts.
 */
const OWN_PER_S = 100;

/**
 * How often a worker looks for jobs without being woken. The scheduler's interval is how late a `retry` job may
 * start. The others' is long, or they would take leases while they are not needed.
 */
const POLL_MS = { scheduler: 200, others: 60_000 };

export type WorkerNeeds = Omit<AttemptNeeds, "stopping" | "settings"> & {
  pool: pg.Pool;
  settings: Settings;
  handlesAlerts: boolean;
  /** Called when this worker starts or stops being the scheduler. */
  onChange?(): void;
  intervals?: typeof INTERVALS;
};

export async function startOutboxWorker(needs: WorkerNeeds) {
  const { pool, query, settings, log, sources, handlesAlerts, intervals = INTERVALS } = needs;
  const id = newId();
  const stopping = new AbortController();
  const attempt = attemptMaker({ ...needs, stopping: stopping.signal });
  /** The leases that this worker is taking or working on. */
  const holding = new Map<string, Promise<unknown>>();
  const helpers = createCrew(query, id);
  const own = { count: 0, since: 0 };

  const lost = (error: unknown) =>
    log.error(errorFields(error), "a webhook is left to be taken back and sent again");

  async function deliver(delivery: Held): Promise<void> {
    const result = await attempt(delivery);
    // With no report it stays on the scheduler's board, which takes it back once that is possible.
    if (result === "kept") return;
    if (result === "unsent") return scheduler.report([delivery.id, delivery.lease, result, null]);
    presence.noteWork();
    await scheduler.report([
      delivery.id,
      delivery.lease,
      signalOf(result, settings.webhookTimeoutMs),
      result.retryAfterS,
    ]);
  }

  function hold(leaseId: string, taking: Promise<Held[]>): void {
    const done = taking.then(
      (held) => Promise.all(held.map((delivery) => deliver(delivery).catch(lost))),
      lost,
    );
    holding.set(
      leaseId,
      done.finally(() => holding.delete(leaseId)),
    );
  }

  function isOwn(count: number): boolean {
    const now = performance.now();
    if (now - own.since > 1000) Object.assign(own, { count: 0, since: now });
    own.count += count;
    return own.count <= OWN_PER_S || !runner.isRunning();
  }

  async function leaseOut(term: string, takes: Take[]) {
    const worker = isOwn(takes.reduce((sum, { count }) => sum + count, 0)) ? id : null;
    const wake = worker ? [] : await helpers();
    const order = { id: newId(), takes, ms: leaseMs(settings), term, worker, wake };
    const leasing = lease(query, sources, order);
    // The scheduler logs a failure.
    if (worker)
      hold(
        order.id,
        leasing.then(
          ({ held }) => held,
          () => [],
        ),
      );
    const { sitting, lanes } = await leasing;
    return sitting ? { id: order.id, lanes, queued: !worker } : undefined;
  }

  const runner = startRunner({
    role: "webhooks",
    pool,
    log,
    concurrency: TASKS,
    channel: channelOf(id),
    pollMs: POLL_MS.others,
    tasks: {
      async send(payload) {
        const queued = payload as { lease: string; ids: string[] };
        const claiming = persist(() => claim(query, sources, id, queued), stopping.signal, log);
        hold(queued.lease, claiming);
        await claiming.catch(() => {});
      },
      async retry(_payload, { job }) {
        // What this misses, the scheduler's sweep releases.
        await releaseDue(query, new Date(job.run_at.getTime() - 1000)).catch((error) =>
          log.warn(errorFields(error), "a retry is left to the sweep"),
        );
      },
    },
  });

  const scheduler = startScheduler({
    query,
    settings,
    log,
    intervals,
    self: { id, holds: (leaseId) => holding.has(leaseId) },
    lease: leaseOut,
    isEligible: (): boolean => presence.isUp(),
    onChange() {
      presence.refresh();
      needs.onChange?.();
    },
  });

  const presence = startPresence({
    id,
    role: "webhooks",
    pool,
    log,
    handlesAlerts,
    keyIds: needs.keyring.keyIds,
    isReady: runner.isRunning,
    // Only the scheduler hears of every job in the queue.
    channels: { ...scheduler.channels, [QUEUE_CHANNEL]: runner.look },
    isListening: scheduler.isScheduling,
  });

  const polling = setInterval(() => scheduler.isScheduling() && runner.look(), POLL_MS.scheduler);

  await runner.started;
  await presence.start();
  scheduler.stand();

  return {
    isUp: (): boolean => presence.isUp() && runner.isRunning(),
    isScheduling: scheduler.isScheduling,

    /** Finishes the requests in flight and hands back the rest. */
    async stop() {
      stopping.abort();
      clearInterval(polling);
      await Promise.all([scheduler.stop(), runner.stop(settings.databaseTimeoutMs)]);
      await presence.signOff();
      await Promise.all(holding.values());
      presence.disconnect();
    },
  };
}
