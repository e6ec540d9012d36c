// The worker that reads uploads. One loop claims an upload whenever a slot is free, and another renews the leases.
import { setMaxListeners } from "node:events";
import { checkDatabase } from "../db/readiness.js";
import { queryOn } from "../db/sql.js";
import { type Loop, startLoop } from "../queue/loop.js";
import { persist } from "../queue/persist.js";
import { startPresence } from "../queue/presence.js";
import { createWorkerPool } from "../queue/runner.js";
import { errorFields } from "../telemetry/log.js";
import { newId } from "../values/ids.js";
import type { Settings } from "../values/settings.js";
import { type Claimed, claim } from "./claim.js";
import { createLeases } from "./leases.js";
import type { ProcessDocument } from "./process-document.js";
import { type ProcessNeeds, processUpload } from "./process-upload.js";
import { hostReaderHasRun, noteReader } from "./readers.js";

const CONNECTIONS = 5;

const TIMINGS = {
  /** How often we look for uploads without being woken, which is how a retry that has fallen due is found. */
  pollMs: 1000,
  /**
   * When several uploads commit together, only one sends a NOTIFY. So we look again after this long, for the others.
   */
  lookAgainMs: 100,
  /** How long a dead process keeps an upload. */
  leaseMs: 15_000,
  renewMs: 2000,
  settleMs: 5000,
  /** How long an upload waits after a fault of ours. */
  pauseS: 5,
  /** How long a stopping process keeps reading. Unfinished uploads are then released, and their try is not counted. */
  stopGraceMs: 10_000,
  /**
   * How often a `standIn` process checks for a host's reader. Its claims check too, so it takes no upload meanwhile.
   */
  standInMs: 5000,
};

const STEPPED_ASIDE =
  "this process reads no uploads, because the application's own reader has run on this database; " +
  "to use the built-in reader all the same, name the processor role in --roles";

export type ProcessorOptions = Pick<ProcessNeeds, "log" | "jobs" | "transact"> & {
  settings: Settings;
  processDocument?: ProcessDocument;
  /** If true, the built-in reader stops once a host's own reader has run on the database. */
  standIn?: boolean;
  timings?: Partial<typeof TIMINGS>;
};

export type Processor = { stop(): Promise<void>; isUp(): boolean };

export async function startProcessor(options: ProcessorOptions): Promise<Processor> {
  const { settings, log, jobs, transact, processDocument } = options;
  const { pollMs, lookAgainMs, leaseMs, renewMs, settleMs, pauseS, stopGraceMs, standInMs } = {
    ...TIMINGS,
    ...options.timings,
  };
  const { processorConcurrency: slots, processorRetryDelaysS: retryDelaysS } = settings;
  const standIn = options.standIn && !processDocument;
  const reader = processDocument
    ? { read: processDocument, async close() {} }
    : (await import("./pdf-reader.js")).createPdfReader(settings, log);
  const pool = createWorkerPool(settings, CONNECTIONS);
  const query = queryOn(pool);
  const leases = createLeases({ query, log, retryDelaysS, leaseMs, settleMs });
  const abandon = new AbortController();
  const abandoned = abandon.signal;
  setMaxListeners(slots, abandoned);
  const needs = { settings, log, jobs, transact, query, processDocument: reader.read, pauseS, abandoned };

  const reading = new Map<Claimed, Promise<void>>();
  let lastTenant: string | null = null;
  let ready = false;

  async function read(upload: Claimed): Promise<void> {
    const handBack = await processUpload(needs, upload);
    reading.delete(upload);
    if (handBack) {
      leases.handBack(upload.lease, handBack);
      tender.wake();
    } else leases.forget(upload.lease);
    if (!handBack || handBack.failed) presence.noteWork();
    claimer.wake();
  }

  /** Starts on one more upload, and returns whether there was one. */
  async function claimOne(): Promise<boolean> {
    const lease = newId();
    const maxTries = retryDelaysS.length + 1;
    const claimant = { reading: [...reading.keys()], slots, lastTenant, maxTries, standIn };
    const upload = await claim(query, claimant, lease, leaseMs).catch((error) => {
      // The claim may have committed with only its reply lost. Release the lease, or its expiry would count as a
      // death.
      leases.handBack(lease, { failed: false, pauseS: 0 });
      throw error;
    });
    // When idle, start the next claim from the first tenant, which saves the second statement that wraps around.
    if (!upload && reading.size === 0) lastTenant = null;
    if (!upload) return false;
    leases.hold(lease);
    lastTenant = upload.tenantKey;
    reading.set(upload, read(upload));
    return true;
  }

  const claimer: Loop = startLoop("the processor worker", pollMs, log, async () => {
    try {
      if (!ready) {
        await checkDatabase(pool);
        await noteReader(query, processDocument ? "host" : "built_in");
        ready = true;
        log.info({ role: "processor" }, "worker running");
      }
      return await claimOne();
    } catch (error) {
      ready = false;
      throw error;
    }
  });
  const tender: Loop = startLoop("renewing uploads' leases", renewMs, log, async () => {
    if (!ready && leases.count() === 0) return;
    if ((await leases.tend()).freed > 0) claimer.wake();
  });
  const lookAgain = setTimeout(claimer.wake, lookAgainMs).unref();
  const presence = startPresence({
    role: "processor",
    pool,
    log,
    prepare: () => checkDatabase(pool),
    channels: {
      docsfra_processor() {
        claimer.wake();
        lookAgain.refresh();
      },
    },
  });
  await Promise.all([claimer.firstRun, presence.started]);

  /** A step that fails must not keep the later ones from running. */
  const logged = (what: string, step: Promise<unknown>) =>
    step.catch((error) => log.error(errorFields(error), `the processor could not ${what} as it stopped`));

  async function shutDown(): Promise<void> {
    const grace = setTimeout(() => abandon.abort(), stopGraceMs);
    await Promise.all([claimer.stop(), watcher?.stop()]);
    await Promise.all(reading.values());
    clearTimeout(grace);
    abandon.abort();
    await tender.stop();
    await logged("hand back its uploads", persist(leases.flush, abandoned, log));
    await Promise.all([logged("close its reader", reader.close()), logged("sign off", presence.signOff())]);
    presence.disconnect();
    clearTimeout(lookAgain);
    await logged("close its connections", pool.end());
  }
  let stopping: Promise<void> | undefined;
  const stop = () => (stopping ??= shutDown());

  // The stand-in must stop entirely. Its heartbeat would otherwise hide from `status` that the host's reader is down.
  let steppedAside = false;
  async function stepAsideForHost(): Promise<void> {
    if (!ready || !(await hostReaderHasRun(query))) return;
    steppedAside = true;
    log.warn({ role: "processor" }, STEPPED_ASIDE);
    // Not awaited, because stopping waits for this loop.
    logged("step aside", stop());
  }
  const watcher = standIn
    ? startLoop("looking for a host's reader", standInMs, log, stepAsideForHost)
    : undefined;

  return { isUp: () => steppedAside || (ready && presence.isUp()), stop };
}
