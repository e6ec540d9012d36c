import { z } from "zod";
import { assertTransaction, type Transaction } from "../db/transaction.js";
import { check, DocsfraError } from "../errors.js";
import { isId, newId } from "../ids.js";
import { cutToBytes, storable } from "../text.js";

/** A result is held in memory while it is written. */
const MAX_RESULT_MIB = 64;

export type Completion = {
  pageCount: number;
  /** At least one page was read by no engine. */
  partial?: boolean;
  /** `json` is any value that `JSON.stringify` takes. Optional only with the `resultLinks` option. */
  result?: { markdown: string; json: unknown };
};
export type Failure = { code: string; message: string; pageCount?: number | null };
export type Finished = { outcome: "enqueued" | "skipped" | "already_final" };
export type Started = { outcome: "started" | "already_started" | "already_final" };

const completionSchema = z.strictObject({
  pageCount: z.int32().min(1, "must be at least 1; a job with no page read fails"),
  partial: z.boolean().default(false),
  result: z.object({ markdown: z.string(), json: z.unknown() }).optional(),
});

// An engine's words must not keep its job from finishing, so they are mended and cut, never refused.
const words = (limit: number) => z.string().transform((text) => cutToBytes(storable(text), limit));
const failureSchema = z.strictObject({
  code: words(255).refine((code) => code.trim(), "must not be empty"),
  message: words(4096),
  pageCount: z.int32().nonnegative().nullish(),
});

const noJob = () => new DocsfraError("job_not_found", "no job has this id");

export async function startJob(tx: Transaction, id: string): Promise<Started> {
  assertTransaction(tx);
  if (!isId(id)) throw noJob();
  const [started] = await tx.$queryRaw<unknown[]>`
    update docsfra.jobs set status = 'processing' where id = ${id}::uuid and status = 'queued' returning id`;
  if (started) return { outcome: "started" };
  const [job] = await tx.$queryRaw<{ final: boolean }[]>`
    select finished_at is not null as final from docsfra.jobs where id = ${id}::uuid`;
  if (!job) throw noJob();
  return { outcome: job.final ? "already_final" : "already_started" };
}

export async function completeJob(
  tx: Transaction,
  id: string,
  completion: Completion,
  hostKeepsResults: boolean,
): Promise<Finished> {
  const { pageCount, partial, result } = check(completionSchema, completion);
  if (!result && !hostKeepsResults) {
    throw new DocsfraError("invalid_field", "result: is required unless the resultLinks option is set");
  }
  return finish(tx, id, { status: "completed", pageCount, partial, ...(result && serialise(result)) });
}

export async function failJob(tx: Transaction, id: string, failure: Failure): Promise<Finished> {
  return finish(tx, id, { status: "failed", partial: false, ...check(failureSchema, failure) });
}

function serialise(result: { markdown: string; json: unknown }) {
  const files = { markdown: storable(result.markdown), json: toJson(result.json) };
  for (const [name, text] of Object.entries(files)) {
    if (Buffer.byteLength(text) > MAX_RESULT_MIB * 2 ** 20) {
      throw new DocsfraError("too_large", `result.${name}: must have at most ${MAX_RESULT_MIB} MiB`);
    }
  }
  return files;
}

function toJson(value: unknown): string {
  try {
    const text = JSON.stringify(value);
    if (text !== undefined) return text;
  } catch {
    // A cycle or a BigInt.
  }
  throw new DocsfraError("invalid_field", "result.json: must be a value that JSON.stringify can write");
}

type Ending = {
  status: "completed" | "failed";
  partial: boolean;
  pageCount?: number | null;
  markdown?: string;
  json?: string;
  code?: string;
  message?: string;
};

/** Writes the status, the result and the outbox row. `finish_job` is in the migrations. */
async function finish(tx: Transaction, id: string, ending: Ending): Promise<Finished> {
  assertTransaction(tx);
  if (!isId(id)) throw noJob();
  const {
    status,
    partial,
    pageCount = null,
    markdown = null,
    json = null,
    code = null,
    message = null,
  } = ending;
  const [row] = await tx.$queryRaw<{ outcome: Finished["outcome"] | null }[]>`
    select docsfra.finish_job(
      ${id}, ${newId()}, ${status}, ${pageCount}, ${partial}, ${markdown}, ${json}, ${code}, ${message}
    ) as outcome`;
  if (!row?.outcome) throw noJob();
  return { outcome: row.outcome };
}
