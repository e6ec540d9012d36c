// Erasure: of one job in the host's transaction, of a whole tenant, and of jobs past their retention.

import { z } from "zod";
import type { Query } from "../db/sql.js";
import { queryIn, type Transact, type Transaction } from "../db/transaction.js";
import { forgetLanesOf } from "../deliveries/forget.js";
import { forgetTenantKeys } from "../documents/idempotency.js";
import { countPublishedOf, deleteEventsOf } from "../events/erase.js";
import { deleteFeedOf } from "../events/feed-entries.js";
import {
  countJobsOf,
  deleteBatchesOf,
  deleteJobs,
  lockExpired,
  lockJobsOf,
  type Place,
} from "../jobs/erase.js";
import { findJob, isFinished, jobKey } from "../jobs/lookup.js";
import { closeTenant, deleteTenantRow, lockTenant } from "../tenants/erase.js";
import { eitherScope, keyOfTenant, type Scope, scopeSchema } from "../tenants/lookup.js";
import { check, DocsfraError } from "../values/errors.js";
import { type BulkOptions, checkBulkOptions } from "./bulk.js";
import { eraseJobs } from "./erase-jobs.js";

export type EraseOptions = BulkOptions<{ jobs: number }>;

/** A job can hold a few bytes or 150 MiB, so the size of a batch is set by how long the last one took. */
const BATCH = { first: 20, most: 1000, aimMs: 200 };

export type DeleteJobOptions = Scope & {
  /** Refuses a job that has not ended. */
  onlyFinished?: boolean;
  /** Refuses a job that the host made, since the host's own tables may still refer to it. */
  onlyUploads?: boolean;
};

const deleteJobSchema = scopeSchema.extend({
  onlyFinished: z.boolean().optional(),
  onlyUploads: z.boolean().optional(),
});

export function createEraser(query: Query, transact: Transact) {
  /** Erases the jobs that `lockNext` returns, one batch per transaction, and yields the size of each batch. */
  async function* inBatches(
    erase: (query: Query, keys: string[]) => Promise<unknown>,
    lockNext: (query: Query, after: Place | undefined, count: number) => Promise<Place[]>,
  ) {
    let after: Place | undefined;
    for (let size = BATCH.first; ; ) {
      const start = performance.now();
      const jobs = await transact(async (tx) => {
        const locked = await lockNext(queryIn(tx), after, size);
        if (locked.length > 0)
          await erase(
            queryIn(tx),
            locked.map(({ key }) => key),
          );
        return locked;
      });
      if (jobs.length === 0) return;
      yield jobs.length;
      after = jobs.at(-1);
      size = performance.now() - start < BATCH.aimMs ? Math.min(BATCH.most, 2 * size) : Math.ceil(size / 2);
    }
  }

  /**
   * Erases the rest of a tenant's rows, and then the tenant. Returns false if a transaction that was open when the
   * erasure began has added a job or an event since.
   */
  async function finishTenant(key: string): Promise<boolean> {
    const eraseRest = async (within: Query) =>
      (await deleteEventsOf(within, key)) +
      (await deleteFeedOf(within, key)) +
      (await deleteBatchesOf(within, key, BATCH.most)) +
      (await forgetTenantKeys(within, key, BATCH.most));
    while ((await eraseRest(query)) > 0);
    return transact(async (tx) => {
      const within = queryIn(tx);
      await lockTenant(within, key);
      if ((await countJobsOf(within, key)) + (await eraseRest(within)) > 0) return false;
      await forgetLanesOf(within, key);
      await deleteTenantRow(within, key);
      return true;
    });
  }

  return {
    members: {
      /** Erases all that we hold of a job, when `tx` commits. */
      async deleteJob(
        tx: Transaction,
        id: string,
        options: DeleteJobOptions = {},
        scope: Scope = {},
      ): Promise<void> {
        const within = queryIn(tx);
        const { tenantId, onlyFinished, onlyUploads } = check(deleteJobSchema, options);
        const job = await findJob(within, jobKey(id), eitherScope({ tenantId }, scope), { lock: true });
        if (onlyUploads && !job.uploaded)
          throw new DocsfraError(
            "job_not_erasable",
            "the job was not an upload, so only the application that made it can erase it",
          );
        if (onlyFinished && !isFinished(job))
          throw new DocsfraError("job_unfinished", "the job has not finished");
        await eraseJobs(within, [job.key]);
      },

      /** Erases a tenant and all that we hold of it, in batches. If it is interrupted, call it again. */
      async deleteTenant(id: string, options: EraseOptions = {}): Promise<{ jobs: number; events?: number }> {
        const { dryRun, onProgress, signal } = checkBulkOptions(options);
        const key = await keyOfTenant(query, id);
        if (dryRun) {
          const [jobs, events] = [await countJobsOf(query, key), await countPublishedOf(query, key)];
          return { jobs, ...(events > 0 && { events }) };
        }
        signal?.throwIfAborted();
        await transact((tx) => closeTenant(queryIn(tx), key));
        let jobs = 0;
        do {
          // The rows that jobs share are not checked here, because `finishTenant` deletes them all.
          for await (const erased of inBatches(deleteJobs, (within, after, count) =>
            lockJobsOf(within, key, after, count),
          )) {
            jobs += erased;
            onProgress?.({ jobs });
            signal?.throwIfAborted();
          }
          while ((await deleteEventsOf(query, key)) > 0) {
            onProgress?.({ jobs });
            signal?.throwIfAborted();
          }
        } while (!(await finishTenant(key)));
        return { jobs };
      },
    },

    /** Erases the jobs that are past `JOB_RETENTION_DAYS`, and returns how many. */
    async eraseExpired(days: number, stopping: AbortSignal): Promise<number> {
      let jobs = 0;
      for (const status of ["completed", "failed"] as const) {
        for await (const erased of inBatches(eraseJobs, (within, after, count) =>
          lockExpired(within, status, days, after, count),
        )) {
          jobs += erased;
          if (stopping.aborted) return jobs;
        }
      }
      return jobs;
    },
  };
}
