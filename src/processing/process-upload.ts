import { once } from "node:events";
import type pg from "pg";
import type { Context } from "../context.js";
import { endIfAbandoned, type Transaction } from "../db/transaction.js";
import type { Docsfra } from "../docsfra.js";
import { describeError } from "../log.js";
import { persist } from "../queue/persist.js";
import type { ProcessDocument, Reading } from "./process-document.js";
import { type Claimed, readUpload, release } from "./uploads.js";

const MAX_TRIES = 3;

export type ProcessNeeds = Pick<Context, "settings" | "log"> & {
  docsfra: Pick<Docsfra, "prisma" | "startJob" | "completeJob" | "failJob">;
  processDocument: ProcessDocument;
  pool: pg.Pool;
  /** Fires when a stopping process can wait no longer. */
  abandoned: AbortSignal;
};

/** One try at a claimed upload. Its job finishes, or the upload goes back for another try. */
export async function processUpload(needs: ProcessNeeds, upload: Claimed): Promise<void> {
  const { docsfra, pool, settings, log, abandoned } = needs;
  const { id, tenantId, filename, tries } = upload;
  const about = { job: id, tenant: tenantId, try: tries };

  function write(change: (tx: Transaction) => Promise<unknown>) {
    const work = (tx: Transaction) => endIfAbandoned(tx).then(() => change(tx));
    return persist(() => docsfra.prisma.$transaction(work, { timeout: 60_000 }), abandoned);
  }
  async function finish(reading: Reading): Promise<void> {
    await write((tx) =>
      "error" in reading ? docsfra.failJob(tx, id, reading.error) : docsfra.completeJob(tx, id, reading),
    );
    log.info(
      { ...about, outcome: "error" in reading ? reading.error.code : "completed" },
      "document processed",
    );
  }
  const broken = {
    code: "processing_failed",
    message: `The reader failed on this document in each of ${MAX_TRIES} tries.`,
  };
  const tooSlow = {
    code: "processing_timeout",
    message: `The document was not read within ${settings.processorTimeoutMs / 1000} s.`,
  };

  if (tries > MAX_TRIES) return finish({ error: broken });
  await write((tx) => docsfra.startJob(tx, id));
  const bytes = await persist(() => readUpload(pool, id), abandoned);
  if (!bytes) return;

  const giveUp = new AbortController();
  const abort = () => giveUp.abort();
  const timer = setTimeout(abort, settings.processorTimeoutMs);
  abandoned.addEventListener("abort", abort);
  try {
    abandoned.throwIfAborted();
    const { signal } = giveUp;
    // A reader of the host's may ignore the signal.
    const aborted = once(signal, "abort").then(() => Promise.reject(new Error("out of time")));
    const read = async () => needs.processDocument({ id, tenantId, filename, bytes, signal });
    const reading = await Promise.race([read(), aborted]);
    clearTimeout(timer);
    if (typeof reading !== "object" || reading === null)
      throw new Error("processDocument returned no object");
    await finish(reading);
  } catch (error) {
    if (abandoned.aborted) return await release(pool, upload, true);
    log.error({ ...about, cause: describeError(error) }, "a try at a document failed");
    if (tries < MAX_TRIES) await release(pool, upload, false);
    else await finish({ error: giveUp.signal.aborted ? tooSlow : broken });
  } finally {
    clearTimeout(timer);
    abandoned.removeEventListener("abort", abort);
  }
}
