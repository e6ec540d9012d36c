import { createHash } from "node:crypto";
import pLimit from "p-limit";
import { contextKey } from "../context.js";
import { endIfAbandoned } from "../db/transaction.js";
import type { Docsfra } from "../docsfra.js";
import { DocsfraError } from "../errors.js";
import type { Job, Prisma } from "../generated/client.js";
import { limitPerKey } from "./limit-per-key.js";
import { storeUpload } from "./uploads.js";

/** A submission up to this size holds a connection too briefly to need a turn. */
const SMALL_BYTES = 2 ** 20;
const SMALL_FILES = 10;

export type Submission = {
  tenantId: string;
  idempotencyKey: string | undefined;
  callbackUrl: string | null;
  /** Null for a single document. */
  batch: { externalBatchRef: string | null } | null;
  files: {
    filename: string;
    externalItemRef: string | null;
    size: number;
    sha256: string;
    chunks(): AsyncIterable<Uint8Array>;
  }[];
};

/** Returns the function that stores a submission, all or nothing, and gives its jobs in file order. */
export function submitter(docsfra: Docsfra): (submission: Submission) => Promise<Job[]> {
  const { prisma, settings } = docsfra[contextKey];

  // No tenant takes all the connections, and large submissions take half of them at most.
  const ofTenant = limitPerKey(Math.ceil(settings.databasePoolSize / 4));
  const large = pLimit(Math.ceil(settings.databasePoolSize / 2));

  async function create(tx: Prisma.TransactionClient, { tenantId, callbackUrl, batch, files }: Submission) {
    const batchId = batch && (await docsfra.createBatch(tx, { tenantId, callbackUrl, ...batch })).id;
    const ids: string[] = [];
    for (const { filename, externalItemRef, chunks } of files) {
      const { id } = await docsfra.createJob(tx, { tenantId, callbackUrl, externalItemRef, batchId });
      await storeUpload(tx, { jobId: id, tenantId, filename }, chunks());
      ids.push(id);
    }
    return ids;
  }

  return (submission) => {
    const { tenantId, files } = submission;
    const store = () =>
      prisma.$transaction(
        async (tx) => {
          await endIfAbandoned(tx);
          const ids = await onlyOnce(tx, submission, () => create(tx, submission));
          const jobs = await tx.job.findMany({ where: { id: { in: ids } } });
          return jobs.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
        },
        { maxWait: settings.databaseTimeoutMs, timeout: 120_000 },
      );
    const bytes = files.reduce((sum, file) => sum + file.size, 0);
    return ofTenant(
      tenantId,
      bytes <= SMALL_BYTES && files.length <= SMALL_FILES ? store : () => large(store),
    );
  };
}

/** With an Idempotency-Key that was used before, gives the jobs of that request in place of new ones. */
async function onlyOnce(
  tx: Prisma.TransactionClient,
  submission: Submission,
  create: () => Promise<string[]>,
) {
  const { tenantId, idempotencyKey: key, callbackUrl, batch, files } = submission;
  if (key === undefined) return create();

  // Stored, so its form must stay. File names and the multipart boundary may differ between retries.
  const request = [
    callbackUrl,
    batch && [batch.externalBatchRef],
    files.map((f) => [f.sha256, f.externalItemRef]),
  ];
  const fingerprint = createHash("sha256").update(JSON.stringify(request)).digest("hex");
  const where = { tenantId_key: { tenantId, key } };
  // Waits for a concurrent request with the same key to commit or roll back.
  const { count } = await tx.idempotencyKey.createMany({
    data: { tenantId, key, fingerprint },
    skipDuplicates: true,
  });
  if (count === 1)
    return (await tx.idempotencyKey.update({ where, data: { jobIds: await create() } })).jobIds;

  const earlier = await tx.idempotencyKey.findUniqueOrThrow({ where });
  if (earlier.fingerprint === fingerprint) return earlier.jobIds;
  throw new DocsfraError(
    "idempotency_conflict",
    "Idempotency-Key: was used for a request with other files or fields",
  );
}
