import { ReadableStream } from "node:stream/web";
import { z } from "zod";
import type { Docsfra } from "../docsfra.js";
import { payloadSchema } from "../jobs/payload.js";
import { errorFields } from "../telemetry/log.js";
import { check } from "../values/errors.js";
import { refSchema } from "../values/ref.js";
import { notFound } from "./errors.js";
import { inOrder, nextSchema, oneOf, paging, period } from "./filters.js";
import { named, route } from "./route.js";
import { waitSchema, whileAwaited } from "./wait.js";

export const jobSchema = named("Job", payloadSchema);
const jobsSchema = named(
  "Jobs",
  z.object({ jobs: z.array(jobSchema).describe("Newest first."), next: nextSchema }),
);

export const byJobId = { path: { id: jobSchema.shape.id } };

const waitQuery = z.object({ wait: waitSchema("the job to end") });

/**
 * A job that the host created has a matching row in the host's tables, so a tenant may erase it only with `eraseAny`.
 */
export const jobRoutes = (docsfra: Docsfra, eraseAny = false) => [
  route({
    method: "GET",
    path: "/v1/jobs/{id}",
    operationId: "getJob",
    summary: "Poll a job",
    // `wait` is declared in `passes`, because `query` would refuse the cache-busting parameters that pollers add.
    passes: { ...byJobId, query: waitQuery.shape },
    success: { status: 200, description: "The webhook's payload, with fresh links.", schema: jobSchema },
    refusals: ["not_found", "invalid_field", "too_many_waiting"],
    async handle(call) {
      const { request, tenantId, params } = call;
      const given = new URL(request.url).searchParams.getAll("wait").join().trim();
      const { wait } = check(waitQuery, { wait: given || undefined });
      const payload = await (wait
        ? whileAwaited(call, (signal) => docsfra.getJob(tenantId, params.id, { waitS: wait, signal }))
        : docsfra.getJob(tenantId, params.id));
      if (!payload) throw notFound("job");
      if (wait && payload.event) await call.checkKeyAgain();
      return { json: payload };
    },
  }),

  route({
    method: "GET",
    path: "/v1/jobs",
    operationId: "listJobs",
    summary: "List jobs",
    query: z
      .object({
        status: oneOf(jobSchema.shape.status.options).optional(),
        batch_id: z.string().trim().optional(),
        external_item_ref: refSchema,
        ...period,
        since: period.since.describe(
          "Jobs that were created since this time or UTC date. For all that have ended since you last looked, read /v1/events.",
        ),
        ...paging,
      })
      .check(inOrder),
    success: { status: 200, description: "A page of payloads, with fresh links.", schema: jobsSchema },
    async handle({ tenantId, query: { batch_id, external_item_ref, ...filter } }) {
      const ref = external_item_ref ?? undefined;
      const { items, next } = await docsfra.listPayloads({ ...filter, tenantId, batchId: batch_id, ref });
      return { json: { jobs: items, next } };
    },
  }),

  route({
    method: "DELETE",
    path: "/v1/jobs/{id}",
    operationId: "deleteJob",
    summary: `Erase a finished ${eraseAny ? "job" : "upload"}, with its result and its deliveries`,
    passes: byJobId,
    query: z.object({}),
    success: { status: 204, description: "Erased. Its links no longer work." },
    refusals: ["job_not_erasable", "not_found", "job_unfinished"],
    async handle({ tenantId, params }) {
      const options = { tenantId, onlyFinished: true, onlyUploads: !eraseAny };
      await docsfra.transaction((tx) => docsfra.deleteJob(tx, params.id, options));
      return {};
    },
  }),

  route({
    method: "GET",
    path: "/v1/results/{id}/{file}",
    operationId: "downloadResult",
    summary: "Download a result by a link from the payload",
    open: true,
    anyOrigin: true,
    passes: {
      path: { ...byJobId.path, file: z.enum(["document.md", "document.json"]) },
      query: {
        expires: z.int().describe("Unix time."),
        signature: z.string().describe("Covers the rest of the link."),
      },
    },
    success: { status: 200, description: "The file.", files: ["text/markdown", "application/json"] },
    refusals: ["invalid_link", "not_found", "link_expired", "unavailable"],
    async handle({ request, params: { id, file } }) {
      const { searchParams } = new URL(request.url);
      // Repeated values are joined, so that a link with a repeated parameter fails its signature check.
      const [expires, signature] = ["expires", "signature"].map((name) => searchParams.getAll(name).join());
      const { size, stream } = await docsfra.openResult({ id, file, expires, signature });
      stream.on("error", (error) => {
        // An AbortError is the client going away.
        if (error.name !== "AbortError") docsfra.log.error(errorFields(error), "a download was cut short");
      });
      const [extension, type] = file.endsWith(".md") ? ["md", "text/markdown"] : ["json", "application/json"];
      return {
        stream: ReadableStream.from(stream) as globalThis.ReadableStream,
        headers: {
          "content-type": `${type}; charset=utf-8`,
          "content-disposition": `attachment; filename="${id}.${extension}"`,
          "x-content-type-options": "nosniff",
          "content-length": String(size),
        },
      };
    },
  }),
];
