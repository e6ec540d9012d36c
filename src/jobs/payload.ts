// A job's payload, which is both the body of its webhook and the answer to a poll.
import { z } from "zod";
import { type Sql, sql } from "../db/sql.js";
import { publicTenantId } from "../tenants/lookup.js";
import { ID_PATTERN } from "../values/ids.js";
import type { MakeLinks } from "./result-links.js";

export const JOB_STATUSES = ["queued", "processing", "completed", "failed"] as const;
export type JobStatus = (typeof JOB_STATUSES)[number];

const id = z.string().regex(ID_PATTERN);

export const payloadSchema = z.object({
  event: z.enum(["document.completed", "document.failed"]).nullable().describe("Null until the job ends."),
  id: id.describe("The document's job."),
  batch_id: id.nullable(),
  external_item_ref: z.string().nullable(),
  external_batch_ref: z.string().nullable(),
  status: z.enum(JOB_STATUSES),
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

/** All that a payload is made from. */
export type PayloadSource = {
  key: string;
  id: string;
  tenantId: string;
  batchId: string | null;
  externalItemRef: string | null;
  externalBatchRef: string | null;
  status: JobStatus;
  pageCount: number | null;
  partial: boolean;
  resultStored: boolean;
  errorCode: string | null;
  errorMessage: string | null;
};

/** An SQL expression for the `PayloadSource` of the row `j` of `jobs`, as JSON. */
export const PAYLOAD_SOURCE: Sql = sql`(
  select to_json(source) from (
    select j.id as key, coalesce(j.host_id, j.id::text) as id, ${publicTenantId(sql`j.tenant_id`)} as "tenantId",
      (select coalesce(host_id, id::text) from docsfra.batches where id = j.batch_id) as "batchId",
      j.external_item_ref as "externalItemRef", j.external_batch_ref as "externalBatchRef", j.status,
      j.page_count as "pageCount", j.partial, j.result_stored as "resultStored", j.error_code as "errorCode",
      j.error_message as "errorMessage") source)`;

const EVENTS = {
  queued: null,
  processing: null,
  completed: "document.completed",
  failed: "document.failed",
} as const;

/** Webhooks and polls both use this function, so their payloads cannot differ. */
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

/**
 * A placeholder payload for test webhooks and examples. Its status is `queued`, so no receiver can take a test for a
 * finished document.
 */
export const emptyPayload = (id: string) =>
  ({
    event: null,
    id,
    batch_id: null,
    external_item_ref: null,
    external_batch_ref: null,
    status: "queued",
    page_count: null,
    partial: false,
    result: null,
    error: null,
  }) satisfies Payload;

const example = (fields: Partial<Payload>): Payload => ({ ...emptyPayload("example"), ...fields });

/** The types of event that jobs produce. */
export const ENDING_TYPES = [
  {
    type: EVENTS.completed,
    description: "A document was read.",
    example: example({
      event: EVENTS.completed,
      status: "completed",
      page_count: 3,
      result: {
        markdown_url: "https://example.com/document.md",
        json_url: "https://example.com/document.json",
      },
    }),
  },
  {
    type: EVENTS.failed,
    description: "A document could not be read.",
    example: example({
      event: EVENTS.failed,
      status: "failed",
      error: { code: "corrupt_document", message: "The PDF is damaged and cannot be opened." },
    }),
  },
];
