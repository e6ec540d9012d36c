import { once } from "node:events";
import { isOutage } from "../db/outage.js";
import { type Query, sql } from "../db/sql.js";
import { queryIn, type Transact, type Transaction } from "../db/transaction.js";
import type { Jobs } from "../jobs/jobs.js";
import { persist } from "../queue/persist.js";
import { errorFields, type Logger } from "../telemetry/log.js";
import { DocsfraError } from "../values/errors.js";
import type { Settings } from "../values/settings.js";
import type { Claimed } from "./claim.js";
import type { HandBack } from "./leases.js";
import { isLockTimeout } from "./lock-timeout.js";
import type { Document, ProcessDocument, Reading } from "./process-document.js";
import { deleteUpload, readUpload } from "./uploads.js";

/** How long a slot waits for a row that another transaction has locked, before it turns to other uploads. */
const LOCK_WAIT_MS = 1000;

export type ProcessNeeds = {
  settings: Pick<Settings, "processorTimeoutMs" | "processorRetryDelaysS" | "databaseTimeoutMs">;
  log: Logger;
  jobs: Pick<Jobs, "startJob" | "completeJob" | "failJob">;
  transact: Transact;
  query: Query;
  processDocument: ProcessDocument;
  /** How long an upload waits after a fault of ours. */
  pauseS: number;
  /** Aborts when the process is stopping and its grace period has ended. */
  abandoned: AbortSignal;
};

class Locked extends Error {}
class OutOfTime extends Error {}

/** Makes one try at a claimed upload. Returns how to release it, or undefined if its job has ended. Never throws. */
export async function processUpload(needs: ProcessNeeds, upload: Claimed): Promise<HandBack | undefined> {
  const { jobs, settings, log, abandoned } = needs;
  const { id, tenantId, filename } = upload;
  const thisTry = upload.tries + 1;
  const about = { job: id, tenant: tenantId, try: thisTry };

  /**
   * Changes the job in a transaction, which is retried during a database outage. Returns false if the job had already
   * ended.
   */
  function change(step: (tx: Transaction) => Promise<{ outcome: string }>): Promise<boolean> {
    const waitMs = String(Math.floor(Math.min(LOCK_WAIT_MS, settings.databaseTimeoutMs / 2)));
    async function work(tx: Transaction) {
      await queryIn(tx)(sql`select set_config('lock_timeout', ${waitMs}, true)`);
      if ((await step(tx)).outcome !== "already_final") return true;
      // A job that was ended with plain SQL still has its upload, which would be claimed again and again.
      await deleteUpload(queryIn(tx), id);
      return false;
    }
    const run = () =>
      needs.transact(work).catch((error) => {
        if (error instanceof DocsfraError && error.code === "job_not_found") return false;
        throw isLockTimeout(error)
          ? new Locked("another transaction holds a lock that the job needs")
          : error;
      });
    return persist(run, abandoned, log);
  }

  async function finish(reading: Reading): Promise<undefined> {
    const ended = await change((tx) =>
      "error" in reading ? jobs.failJob(tx, id, reading.error) : jobs.completeJob(tx, id, reading),
    );
    const outcome = "error" in reading ? reading.error.code : "completed";
    if (ended) log.info({ ...about, outcome }, "document processed");
    else log.info(about, "a document's job had ended or been erased while it was read");
  }

  async function failTry(error: unknown): Promise<HandBack | undefined> {
    const retryInS = settings.processorRetryDelaysS[upload.tries];
    log.error({ ...about, ...errorFields(error), retry_in_s: retryInS }, "a try at a document failed");
    if (retryInS !== undefined) return { failed: true };
    if (!(error instanceof OutOfTime)) return finish(brokenIn(thisTry));
    const message = `The document was not read within ${settings.processorTimeoutMs / 1000} s.`;
    return finish({ error: { code: "processing_timeout", message } });
  }

  // Whatever this throws is a fault of ours, and costs the document no try.
  async function tryOnce(): Promise<HandBack | undefined> {
    if (upload.lethal) return finish(brokenIn(upload.tries));
    if (!(await change((tx) => jobs.startJob(tx, id)))) return undefined;
    const bytes = await persist(() => readUpload(needs.query, id), abandoned, log);
    if (!bytes) return undefined;

    let reading: Reading;
    try {
      reading = await readInTime(needs, { id, tenantId, filename, bytes });
    } catch (error) {
      return abandoned.aborted ? { failed: false, pauseS: 0 } : failTry(error);
    }
    return finish(reading).catch((error) => {
      if (error instanceof Locked || isOutage(error)) throw error;
      // The library refused what the reader returned, which counts as a failed try.
      return failTry(error);
    });
  }

  return tryOnce().catch((error) => {
    const fields = error instanceof Locked ? { cause: error.message } : errorFields(error);
    const level = error instanceof Locked || isOutage(error) ? "warn" : "error";
    log[level]({ ...about, ...fields, retry_in_s: needs.pauseS }, "a document is put off, at no try");
    return { failed: false, pauseS: needs.pauseS };
  });
}

const brokenIn = (tries: number): Reading => ({
  error: {
    code: "processing_failed",
    message: `The reader failed on this document in each of ${tries} tries.`,
  },
});

/** Calls the reader, and stops waiting at the time limit or at shutdown, even if it ignores its signal. */
async function readInTime(needs: ProcessNeeds, document: Omit<Document, "signal">): Promise<Reading> {
  const { settings, abandoned } = needs;
  abandoned.throwIfAborted();
  const giveUp = new AbortController();
  const { signal } = giveUp;
  const abort = () => giveUp.abort();
  const timer = setTimeout(abort, settings.processorTimeoutMs);
  abandoned.addEventListener("abort", abort);
  try {
    const aborted = once(signal, "abort").then(() => Promise.reject(signal.reason));
    const reading = await Promise.race([needs.processDocument({ ...document, signal }), aborted]);
    if (typeof reading !== "object" || reading === null)
      throw new Error("processDocument returned no object");
    return reading;
  } catch (error) {
    throw signal.aborted
      ? new OutOfTime(`the reader took more than ${settings.processorTimeoutMs} ms`)
      : error;
  } finally {
    clearTimeout(timer);
    abandoned.removeEventListener("abort", abort);
  }
}
