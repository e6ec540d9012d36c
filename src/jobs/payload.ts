import { z } from "zod";
import type { Job } from "../generated/client.js";
import type { MakeLinks } from "../results/links.js";

export const payloadSchema = z.object({
  event: z.enum(["document.completed", "document.failed"]).nullable().describe("Null until the job ends."),
  id: z.uuid().describe("The document's job."),
  batch_id: z.uuid().nullable(),
  external_item_ref: z.string().nullable(),
  external_batch_ref: z.string().nullable(),
  status: z.enum(["queued", "processing", "completed", "failed"]),
  page_count: z.int().nonnegative().nullable(),
  partial: z.boolean().describe("True when the job completed but at least one page was not read."),
  result: z
    .object({ markdown_url: z.url(), json_url: z.url() })
    .nullable()
    .describe("Time-limited links. Null unless the job completed."),
  error: z
    .object({ code: z.string(), message: z.string() })
    .nullable()
    .describe("Null unless the job failed."),
});

export type Payload = z.infer<typeof payloadSchema>;

export type PayloadSource = Omit<Job, "callbackUrl" | "createdAt" | "finishedAt">;

const EVENTS = {
  queued: null,
  processing: null,
  completed: "document.completed",
  failed: "document.failed",
} as const;

/** The one source of a webhook's body and of the answer to a poll. */
export async function buildPayload(job: PayloadSource, makeLinks: MakeLinks): Promise<Payload> {
  const links = job.status === "completed" ? await makeLinks(job) : null;
  return {
    event: EVENTS[job.status],
    id: job.id,
    batch_id: job.batchId,
    external_item_ref: job.externalItemRef,
    external_batch_ref: job.externalBatchRef,
    status: job.status,
    page_count: job.pageCount,
    partial: job.partial,
    result: links && { markdown_url: links.markdownUrl, json_url: links.jsonUrl },
    error: job.errorCode === null ? null : { code: job.errorCode, message: job.errorMessage ?? "" },
  };
}
