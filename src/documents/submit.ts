import pLimit from "p-limit";
import { limitPerKey } from "../async/limit-per-key.js";
import type { Query } from "../db/sql.js";
import { queryIn, type Transact, type Transaction } from "../db/transaction.js";
import type { Jobs } from "../jobs/jobs.js";
import type { Payload } from "../jobs/payload.js";
import type { DestinationPolicy } from "../transport/address-guard.js";
import { DocsfraError } from "../values/errors.js";
import type { Settings } from "../values/settings.js";
import { fingerprintOf, isKeyInUse, lockKey, saveKey } from "./idempotency.js";
import { anyReaderHasRun } from "./readers.js";
import { createRoom, type RoomSettings } from "./room.js";
import { type CheckedSubmission, checkKey, type Submission, submissionChecker } from "./submission.js";
import { storeUpload } from "./uploads.js";

export type { Submission };

/** A submission up to this size is stored so quickly that it need not wait behind large ones. */
const SMALL_BYTES = 2 ** 20;
const SMALL_FILES = 10;

export type UploadNeeds = {
  query: Query;
  transact: Transact;
  jobs: Pick<Jobs, "createBatch" | "createJobs" | "markUploaded" | "payloadsOf">;
  policy: DestinationPolicy;
  settings: RoomSettings & Pick<Settings, "databasePoolSize">;
};

export function createUploads({ query, transact, jobs, policy, settings }: UploadNeeds) {
  const checkSubmission = submissionChecker(policy);
  const room = createRoom(query, settings);
  let readerSeen = false;

  // One tenant may use a quarter of the pool's connections, and all large submissions together may use half.
  const ofTenant = limitPerKey(Math.ceil(settings.databasePoolSize / 4));
  const large = pLimit(Math.ceil(settings.databasePoolSize / 2));

  /** Makes a job for each file, in a new batch if the submission is one and `batchId` is not given. */
  async function create(tx: Transaction, submission: CheckedSubmission, batchId?: string | null) {
    const { tenantId, callbackUrl, batch, files } = submission;
    batchId ??= batch && (await jobs.createBatch(tx, { tenantId, callbackUrl, ...batch })).id;
    const newJobs = files.map(({ externalItemRef }) => ({ tenantId, callbackUrl, externalItemRef, batchId }));
    const ids = (await jobs.createJobs(tx, newJobs)).map(({ id }) => id);
    await jobs.markUploaded(tx, ids);
    for (const [index, file] of files.entries()) {
      await storeUpload(queryIn(tx), tenantId, ids[index] as string, file);
    }
    return jobs.payloadsOf(queryIn(tx), ids);
  }

  /** A retry gets the jobs of the first request. If one of those jobs has been deleted, its file gets a new job. */
  async function createOnce(tx: Transaction, submission: CheckedSubmission, key: string, noRoom?: Error) {
    const { tenantId, files } = submission;
    const fingerprint = fingerprintOf(submission);
    const earlier = await lockKey(queryIn(tx), tenantId, key);
    const kept = earlier.jobIds.length > 0 ? await jobs.payloadsOf(queryIn(tx), earlier.jobIds) : [];
    if (kept.length > 0 && earlier.fingerprint !== fingerprint) {
      throw new DocsfraError(
        "idempotency_conflict",
        "Idempotency-Key: was used for a request with other files or fields",
      );
    }
    if (kept.length === files.length) return kept;
    if (noRoom) throw noRoom;

    const places = files.map((_, index) => kept.find(({ id }) => id === earlier.jobIds[index]));
    const missing = files.filter((_, index) => !places[index]);
    const created = await create(tx, { ...submission, files: missing }, kept[0]?.batch_id);
    const payloads = places.map((payload) => payload ?? (created.shift() as Payload));
    await saveKey(queryIn(tx), tenantId, key, { fingerprint, jobIds: payloads.map(({ id }) => id) });
    return payloads;
  }

  return {
    /** Stores a submission, all or nothing, and gives one payload for each file, in order. */
    async submitUpload(given: Submission): Promise<Payload[]> {
      const submission = checkSubmission(given);
      const { tenantId, idempotencyKey: key, files } = submission;
      const load = { uploads: files.length, bytes: files.reduce((sum, { size }) => sum + size, 0) };

      async function store(): Promise<Payload[]> {
        const noRoom = await room.take(tenantId, load);
        if (key !== undefined) return transact((tx) => createOnce(tx, submission, key, noRoom));
        if (noRoom) throw noRoom;
        return transact((tx) => create(tx, submission));
      }
      const isSmall = load.bytes <= SMALL_BYTES && load.uploads <= SMALL_FILES;
      return ofTenant(tenantId, isSmall ? store : () => large(store));
    },

    /** Whether a processor has ever run on this database. */
    async hasReader(): Promise<boolean> {
      readerSeen ||= await anyReaderHasRun(query);
      return readerSeen;
    },

    /** Throws `too_many_uploads` if the tenant is at its limit, unless the request is a retry. */
    async checkUploadRoom(tenantId: string, upload: { idempotencyKey?: string } = {}): Promise<void> {
      const key = checkKey(upload.idempotencyKey);
      const noRoom = await room.check(tenantId);
      if (noRoom && !(key !== undefined && (await isKeyInUse(query, tenantId, key)))) throw noRoom;
    },
  };
}
