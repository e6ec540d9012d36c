import { z } from "zod";
import { payloadSchema } from "../jobs/payload.js";
import { MAX_REF_LENGTH } from "../jobs/ref.js";
import { MAX_URL_LENGTH } from "../transport/callback-url.js";
import { version } from "../version.js";
import { deliverySchema } from "../webhooks/history.js";
import { errorSchema } from "./errors.js";
import { MAX_FILE_MIB } from "./multipart.js";
import { BATCH, batchSchema, idempotencyKeySchema } from "./upload-routes.js";

const { result, error } = payloadSchema.shape;
const event = (status: string, fields: z.ZodRawShape) =>
  payloadSchema.extend({ event: z.literal(`document.${status}`), status: z.literal(status), ...fields });

const file = z.file().describe(`At most ${MAX_FILE_MIB} MiB.`);
const ref = z.string().max(MAX_REF_LENGTH);
const callback_url = z.string().max(MAX_URL_LENGTH).optional().describe("Defaults to the tenant's.");

const SCHEMAS = {
  Job: payloadSchema,
  Batch: batchSchema,
  Delivery: deliverySchema,
  Deliveries: z.object({ deliveries: z.array(deliverySchema).describe("Newest first.") }),
  Error: errorSchema,
  DocumentCompleted: event("completed", { page_count: z.int(), result: result.unwrap(), error: z.null() }),
  DocumentFailed: event("failed", { result: z.null(), error: error.unwrap() }),
  DocumentForm: z.strictObject({ file, callback_url, external_item_ref: ref.optional() }),
  BatchForm: z.strictObject({
    file: z.array(file).min(1).max(BATCH.files).describe(`At most ${BATCH.totalMib} MiB in all.`),
    callback_url,
    external_batch_ref: ref.optional(),
    external_item_ref: z.array(ref).optional().describe("One for each file, in file order."),
  }),
};
type SchemaName = keyof typeof SCHEMAS;

const pointer = (name: string) => `#/components/schemas/${name}`;
const content = (name: SchemaName, type = "application/json") => ({
  [type]: { schema: { $ref: pointer(name) } },
});
const answer = (description: string, name: SchemaName = "Error") => ({ description, content: content(name) });

function parameter(place: string, name: string, schema: z.ZodType, description: string, required = true) {
  const { $schema: _, ...jsonSchema } = z.toJSONSchema(schema);
  return { in: place, name, required, description, schema: jsonSchema };
}

const id = parameter("path", "id", z.uuid(), "The job's id.");
const keyed = {
  401: answer("The API key is missing or wrong."),
  503: answer("The database is unavailable."),
};
const ofJob = { ...keyed, 404: answer("The tenant has no such job.") };

const upload = (operationId: string, summary: string, form: SchemaName, accepted: SchemaName) => ({
  post: {
    operationId,
    summary,
    parameters: [parameter("header", "Idempotency-Key", idempotencyKeySchema, "Makes a retry safe.", false)],
    requestBody: { required: true, content: content(form, "multipart/form-data") },
    responses: {
      202: answer("Stored.", accepted),
      400: answer("The multipart body is malformed."),
      408: answer("The upload is too slow."),
      409: answer("The Idempotency-Key was used for another request."),
      413: answer("A size limit is passed."),
      415: answer("The body is not multipart."),
      422: answer("A field is bad."),
      ...keyed,
    },
  },
});

const webhook = (operationId: string, summary: string, payload: SchemaName) => ({
  post: {
    operationId,
    summary,
    security: [],
    parameters: [
      parameter("header", "X-Signature", z.string(), "`sha256=` and the hex HMAC-SHA256 of the raw body."),
      parameter("header", "X-Webhook-Attempt", z.int().positive(), "The attempt's number."),
      parameter("header", "webhook-id", z.uuid(), "Standard Webhooks: the delivery's id."),
      parameter("header", "webhook-timestamp", z.int(), "Standard Webhooks: the attempt's Unix time."),
      parameter("header", "webhook-signature", z.string(), "Standard Webhooks: one or two signatures."),
    ],
    requestBody: { required: true, content: content(payload) },
    responses: { "2XX": { description: "Delivered." }, default: { description: "Failed, and retried." } },
  },
});

const open = (operationId: string, summary: string, responses: object = {}, parameters: object[] = []) => ({
  get: {
    operationId,
    summary,
    security: [],
    parameters,
    responses: { 200: { description: "OK." }, ...responses },
  },
});

function componentSchemas() {
  const registry = z.registry<{ id: string }>();
  for (const [name, schema] of Object.entries(SCHEMAS)) registry.add(schema, { id: name });
  const { schemas } = z.toJSONSchema(registry, { uri: pointer, io: "input" });
  return Object.fromEntries(
    Object.entries(schemas).map(([name, { $schema: _, $id, ...rest }]) => [name, rest]),
  );
}

export function openApiDocument(publicUrl: string) {
  return {
    openapi: "3.1.0",
    info: { title: "DocsFra", version },
    servers: [{ url: publicUrl }],
    security: [{ apiKey: [] }],
    paths: {
      "/v1/documents": upload("uploadDocument", "Upload a document", "DocumentForm", "Job"),
      "/v1/batches": upload("uploadBatch", "Upload several documents, all or nothing", "BatchForm", "Batch"),
      "/v1/jobs/{id}": {
        parameters: [id],
        get: {
          operationId: "getJob",
          summary: "Poll a job",
          responses: { 200: answer("The webhook's payload, with fresh links.", "Job"), ...ofJob },
        },
      },
      "/v1/jobs/{id}/deliveries": {
        parameters: [id],
        get: {
          operationId: "listDeliveries",
          summary: "List a job's deliveries and attempts",
          responses: { 200: answer("The history.", "Deliveries"), ...ofJob },
        },
        post: {
          operationId: "replayDelivery",
          summary: "Send a job's webhook again",
          responses: {
            202: answer("The new delivery.", "Delivery"),
            409: answer("The job is unfinished, has a pending delivery, or has no destination."),
            ...ofJob,
          },
        },
      },
      "/v1/results/{id}/{file}": open(
        "downloadResult",
        "Download a result by a link from the payload",
        {
          200: { description: "The file.", content: { "text/markdown": {}, "application/json": {} } },
          403: answer("The link was altered."),
          410: answer("The link has expired."),
        },
        [
          id,
          parameter("path", "file", z.enum(["document.md", "document.json"]), "The format."),
          parameter("query", "expires", z.int(), "Unix time."),
          parameter("query", "signature", z.string(), "Covers the rest of the link."),
        ],
      ),
      "/healthz": open("health", "The process is alive"),
      "/readyz": open("readiness", "The database is reachable and migrated", { 503: answer("It is not.") }),
      "/openapi.json": open("description", "This document"),
    },
    webhooks: {
      "document.completed": webhook("documentCompleted", "A document was read", "DocumentCompleted"),
      "document.failed": webhook("documentFailed", "A document could not be read", "DocumentFailed"),
    },
    components: {
      securitySchemes: { apiKey: { type: "http", scheme: "bearer" } },
      schemas: componentSchemas(),
    },
  };
}
