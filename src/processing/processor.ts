import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import type { Context } from "../context.js";
import { describeError } from "../log.js";
import { type Loop, startLoop } from "../queue/loop.js";
import { startPresence } from "../queue/presence.js";
import { createWorkerPool, startRunner } from "../queue/runner.js";
import { QUEUE_SCHEMA } from "../queue/schema.js";
import { createPdfReader } from "./pdf-reader.js";
import type { ProcessDocument } from "./process-document.js";
import { type ProcessNeeds, processUpload } from "./process-upload.js";
import { anyWaiting, type Claimed, claim, renew } from "./uploads.js";

const CONNECTIONS = 5;

/** How long a stopping process goes on reading. What is unfinished then goes back, with its try refunded. */
const STOP_GRACE_MS = 10_000;

export async function startProcessor(
  { settings, log }: Pick<Context, "settings" | "log">,
  docsfra: ProcessNeeds["docsfra"],
  custom: ProcessDocument | undefined,
) {
  const slots = settings.processorConcurrency;
  const pool = createWorkerPool(settings, CONNECTIONS);
  const reader = custom ? { read: custom, async close() {} } : createPdfReader(settings);
  const abandon = new AbortController();
  setMaxListeners(slots, abandon.signal);
  const needs = { settings, log, docsfra, pool, processDocument: reader.read, abandoned: abandon.signal };
  const held = new Set<Claimed>();
  const oneAtATime = pLimit(1);
  let lastTenant: string | null = null;
  let stopping = false;

  async function claimNext(): Promise<Claimed | undefined> {
    if (stopping || held.size >= slots) return undefined;
    const upload = await claim(pool, lastTenant, [...held], held.size === slots - 1);
    if (!upload) return undefined;
    held.add(upload);
    lastTenant = upload.tenantId;
    return upload;
  }

  /** The job names no upload: whose turn it is gets decided only when a slot is free. */
  async function process() {
    try {
      for (let upload = await oneAtATime(claimNext); upload; upload = await oneAtATime(claimNext)) {
        const current = upload;
        relay.wake();
        await processUpload(needs, current).finally(() => held.delete(current));
        presence.noteWork();
      }
    } catch (error) {
      log.error({ cause: describeError(error) }, "an upload is left to be read again when its lease ends");
    }
  }

  const runner = startRunner({
    role: "processor",
    pool,
    log,
    tasks: { process },
    concurrency: slots,
    pollMs: 1000,
  });
  const presence = startPresence({
    role: "processor",
    pool,
    log,
    isReady: runner.isRunning,
    channels: { docsfra_processor: () => relay.wake() },
  });
  const relay: Loop = startLoop("the upload relay", 1000, log, async () => {
    if (!runner.isRunning() || held.size >= slots || !(await anyWaiting(pool))) return;
    await pool.query(
      `select from ${QUEUE_SCHEMA}.add_job('process', max_attempts => 1, job_key => 'process')`,
    );
  });
  const leases = startLoop("renewing uploads' leases", 1000, log, async () => {
    if (held.size > 0)
      await renew(
        pool,
        [...held].map((upload) => upload.id),
      );
  });
  await runner.started;
  await presence.start();

  return {
    async stop() {
      stopping = true;
      const grace = setTimeout(() => abandon.abort(), STOP_GRACE_MS);
      await Promise.all([relay.stop(), runner.stop(STOP_GRACE_MS + settings.databaseTimeoutMs)]);
      clearTimeout(grace);
      abandon.abort();
      await Promise.all([leases.stop(), reader.close(), presence.signOff()]);
      presence.disconnect();
      await pool.end();
    },
  };
}
