// A job's changes of status, each inside the caller's transaction.
import { z } from "zod";
import { type Time, timeSchema } from "../db/page.js";
import { only, type Query, sql } from "../db/sql.js";
import { queryIn, type Transaction } from "../db/transaction.js";
import { withdrawEndings } from "../deliveries/change.js";
import { inEnqueueSpan } from "../telemetry/tracing.js";
import { eitherScope, inScope, type Scope, scopeSchema } from "../tenants/lookup.js";
import { check, DocsfraError } from "../values/errors.js";
import { newId, soughtId } from "../values/ids.js";
import { cutToBytes, storable } from "../values/text.js";
import { findJob, isFinished, jobKey, noJob } from "./lookup.js";
import { type Files, filesOf } from "./result-files.js";

export type Completion = {
  pageCount: number;
  /** At least one page was read by no engine. */
  partial?: boolean;
  /** `json` is any value that `JSON.stringify` writes whole. Optional only with the `resultLinks` option. */
  result?: { markdown: string; json: unknown };
};
export type Failure = { code: string; message: string; pageCount?: number | null };
export type Finished = { outcome: "enqueued" | "skipped" | "already_final" };
export type Started = { outcome: "started" | "already_started" | "already_final" };
export type Retried = { outcome: "queued" | "already_unfinished" };

export const COMPLETION_FIELDS = {
  pageCount: z.int32().min(1, "must be at least 1; a job with no page read fails"),
  partial: z.boolean().default(false),
  result: z.object({ markdown: z.string(), json: z.unknown() }).optional(),
};

// The schema is compiled for speed, because the caller's transaction stays open during this check.
const completionSchema = z.compile(z.strictObject(COMPLETION_FIELDS));

// A bad error text must not keep a job from failing, so it is made storable and truncated instead of refused.
const words = (limit: number) => z.string().transform((text) => cutToBytes(storable(text), limit));
export const failureSchema = z.strictObject({
  code: words(255).refine((code) => code.trim(), "must not be empty"),
  message: words(4096),
  pageCount: z.int32().nonnegative().nullish(),
});

const retrySchema = scopeSchema.extend({ deadline: timeSchema.nullish() });

type Ending = Partial<Failure> & { status: "completed" | "failed"; partial: boolean; resultStored: boolean };

/** Writes the status, the result and the event. The function is in prisma/sql/finish_job.sql. */
function finish(query: Query, given: string, scope: Scope, ending: Ending, files?: Files): Promise<Finished> {
  const [id, { tenantId }] = [soughtId(given), check(scopeSchema, scope)];
  return inEnqueueSpan({ "docsfra.job.id": id }, async (trace) => {
    const { outcome } = await only(
      query<{ outcome: Finished["outcome"] | null }>(sql`
        select docsfra.finish_job(${JSON.stringify(Object.assign(ending, { id, tenantId, deliveryId: newId(), trace }))}::jsonb,
          ${files?.markdown ?? null}::text, ${files?.json ?? null}::text) as outcome`),
    );
    if (!outcome) throw noJob();
    return { outcome };
  });
}

/** Who can make a completed job's links: the host by `resultLinks`, and we if we know our `PUBLIC_URL`. */
export type Linkers = { host: boolean; ours: boolean };

/**
 * Whether a job completed with this result gets our signed links, and not the host's. Throws if nobody could make
 * links.
 */
export function hasOurLinks(result: Completion["result"], linkers: Linkers): boolean {
  if (!result && !linkers.host) {
    throw new DocsfraError("invalid_field", "result: is required unless the resultLinks option is set");
  }
  return result !== undefined && (!linkers.host || linkers.ours);
}

export function jobTransitions(linkers: Linkers) {
  return {
    /** Moves a job from `queued` to `processing`. Sends no webhook. */
    async startJob(tx: Transaction, id: string, scope: Scope = {}): Promise<Started> {
      const query = queryIn(tx);
      for (;;) {
        const started = await query(sql`
          update docsfra.jobs set status = 'processing'
          where id = ${jobKey(id)} and ${inScope(scope)} and finished_at is null and status <> 'processing' returning 1`);
        if (started.length > 0) return { outcome: "started" };
        // If the job is queued now, it was created or retried after the update ran, so the update is tried again.
        const job = await findJob(query, jobKey(id), scope);
        if (job.status !== "queued")
          return { outcome: isFinished(job) ? "already_final" : "already_started" };
      }
    },

    /** The status, the result and the webhook commit or roll back with `tx`. */
    async completeJob(
      tx: Transaction,
      id: string,
      completion: Completion,
      scope: Scope = {},
    ): Promise<Finished> {
      const query = queryIn(tx);
      const { pageCount, partial, result } = check(completionSchema, completion);
      const resultStored = hasOurLinks(result, linkers);
      return finish(
        query,
        id,
        scope,
        { status: "completed", pageCount, partial, resultStored },
        result && filesOf(result),
      );
    },

    /** The status and the webhook commit or roll back with `tx`. */
    async failJob(tx: Transaction, id: string, failure: Failure, scope: Scope = {}): Promise<Finished> {
      return finish(queryIn(tx), id, scope, {
        status: "failed",
        partial: false,
        resultStored: false,
        ...check(failureSchema, failure),
      });
    },

    /**
     * Takes a failed job back to `queued`, for you to run again, and cancels its pending webhooks. Its next completion
     * or failure sends a new webhook. Its old deadline no longer applies.
     */
    async retryJob(
      tx: Transaction,
      id: string,
      options: Scope & { deadline?: Time | null } = {},
      scope: Scope = {},
    ): Promise<Retried> {
      const query = queryIn(tx);
      const { tenantId, deadline } = check(retrySchema, options);
      const job = await findJob(query, jobKey(id), eitherScope({ tenantId }, scope), { lock: true });
      if (!isFinished(job)) return { outcome: "already_unfinished" };
      if (job.status === "completed")
        throw new DocsfraError("job_not_retryable", "a completed job never changes");
      if (job.uploaded) {
        throw new DocsfraError(
          "job_not_retryable",
          "the job was an upload, and its file is gone; upload it again",
        );
      }
      await query(sql`
        update docsfra.jobs
        set status = 'queued', page_count = null, error_code = null, error_message = null, finished_at = null,
          deadline = ${deadline?.toISOString() ?? null}::text::timestamptz
        where id = ${job.key}::uuid`);
      await withdrawEndings(query, job.key);
      return { outcome: "queued" };
    },
  };
}
