import type { Context } from "../context.js";
import { describeError } from "../log.js";
import { type Loop, startLoop } from "../queue/loop.js";
import { persist } from "../queue/persist.js";
import { startPresence } from "../queue/presence.js";
import { createWorkerPool, startRunner } from "../queue/runner.js";
import { createSender } from "../transport/send.js";
import { type Admitted, admit } from "./admit.js";
import { attemptMaker, type Recorded } from "./attempt.js";
import { load } from "./load.js";
import { prune } from "./prune.js";
import { releaseDue } from "./release.js";

/** One listens. The others serve short statements: none is held while a request is in flight. */
const CONNECTIONS = 8;

/** A task only starts its requests, so a few serve any number in flight. */
const TASKS = 3;

export async function startWebhookWorker(context: Context, onAttempt: (attempt: Recorded) => void) {
  const { settings, log } = context;
  const pool = createWorkerPool(settings, CONNECTIONS);
  const sender = createSender({ policy: context.policy, timeoutMs: settings.webhookTimeoutMs });
  const stopping = new AbortController();
  const attempt = attemptMaker({ ...context, pool, sender, stopping: stopping.signal });
  const inFlight = new Set<Promise<void>>();
  const lost = (error: unknown) =>
    log.error({ cause: describeError(error) }, "a webhook is left to be sent again when its lease ends");

  async function deliver(admitted: unknown) {
    const leased = await persist(() => load(pool, admitted as Admitted), stopping.signal).catch(lost);
    for (const delivery of leased ?? []) {
      const done = attempt(delivery)
        .then((recorded) => {
          if (!recorded) return;
          presence.noteWork();
          onAttempt(recorded);
        })
        .catch(lost)
        .then(() => {
          inFlight.delete(done);
          relay.wake();
        });
      inFlight.add(done);
    }
  }

  const runner = startRunner({
    role: "webhooks",
    pool,
    log,
    tasks: { deliver, retry: () => sweep.wake() },
    concurrency: TASKS,
    pollMs: 200,
  });
  const presence = startPresence({
    role: "webhooks",
    pool,
    log,
    isReady: runner.isRunning,
    channels: { docsfra_webhooks: () => relay.wake() },
  });
  const whileRunning = (name: string, intervalMs: number, step: () => Promise<{ more: boolean }>): Loop =>
    startLoop(name, intervalMs, log, async () => runner.isRunning() && (await step()).more);

  // The intervals are safety nets: a commit, a freed slot or a `retry` job wakes these at once.
  const relay = whileRunning("the relay", 500, () => admit(pool, settings));
  const sweep = whileRunning("the sweep", 1000, async () => {
    const result = await releaseDue(pool);
    if (result.released > 0) relay.wake();
    return result;
  });
  await runner.started;
  await presence.start();
  const retention = whileRunning("retention", 60_000, () => prune(pool, settings.webhookRetentionDays));

  return {
    /** Finishes the requests in flight and hands back the rest. */
    async stop() {
      stopping.abort();
      await Promise.all([
        relay.stop(),
        sweep.stop(),
        retention.stop(),
        runner.stop(settings.databaseTimeoutMs),
      ]);
      await presence.signOff();
      await Promise.all(inFlight);
      sender.close();
      presence.disconnect();
      await pool.end();
    },
  };
}
