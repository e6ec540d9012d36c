import { z } from "zod";
import { limitPerKey } from "../async/limit-per-key.js";
import type { Docsfra } from "../docsfra.js";
import type { Payload } from "../jobs/payload.js";
import { MAX_URL_LENGTH } from "../transport/callback-url.js";
import { MAX_REF_LENGTH } from "../values/ref.js";
import { HttpError, invalid } from "./errors.js";
import { MAX_FILE_MIB, readForm } from "./form.js";
import { jobSchema } from "./job-routes.js";
import { type Call, named, route } from "./route.js";
import { openSpool } from "./spool.js";

/** Limits the disk space that one tenant can use. Its further uploads wait, with their bodies unread. */
const UPLOADS_PER_TENANT = 16;

const ref = z.string().max(MAX_REF_LENGTH);
const url = z.string().max(MAX_URL_LENGTH).describe("Defaults to the tenant's.");

type Fields = Record<string, { times: number; schema: z.ZodType }>;

/** A form's limits, and the schema that describes them. */
function form(name: string, files: number, totalMib: number, fields: Fields) {
  const file = z.file().describe(`At most ${MAX_FILE_MIB} MiB.`);
  const texts = Object.entries(fields).map(([field, { times, schema }]) => [
    field,
    (times === 1 ? schema : z.array(schema).max(times).describe("One for each file, in order.")).optional(),
  ]);
  const schema = z.strictObject({
    file: files === 1 ? file : z.array(file).min(1).max(files).describe(`At most ${totalMib} MiB in all.`),
    ...Object.fromEntries(texts),
  });
  return { files, totalMib, fields, schema: named(name, schema) };
}

const DOCUMENT = form("DocumentForm", 1, MAX_FILE_MIB, {
  callback_url: { times: 1, schema: url },
  external_item_ref: { times: 1, schema: ref },
});

const BATCH = form("BatchForm", 100, 100, {
  callback_url: { times: 1, schema: url },
  external_batch_ref: { times: 1, schema: ref },
  external_item_ref: { times: 100, schema: ref },
});

const batchSchema = named(
  "Batch",
  z.object({
    id: jobSchema.shape.batch_id.unwrap(),
    external_batch_ref: z.string().nullable(),
    documents: z.array(jobSchema),
  }),
);

const passes = {
  header: { "Idempotency-Key": z.string().max(255).optional().describe("Makes a retry safe.") },
};

/** `basePath` is the path that clients see before /v1. `uploads` is the handler's option. */
export function uploadRoutes(docsfra: Docsfra, basePath: string, uploads: boolean | undefined) {
  const ofTenant = limitPerKey(UPLOADS_PER_TENANT);

  /** Gives one payload for each file, and a form has at least one. */
  async function accept(call: Call, limits: typeof BATCH) {
    // With no reader, an upload would stay queued for ever, and `status` would report a stall.
    if (!(uploads ?? (await docsfra.hasReader())))
      throw new HttpError("not_found", "this server takes no uploads");
    const { tenantId, request } = call;
    const idempotencyKey = request.headers.get("idempotency-key") || undefined;
    await docsfra.checkUploadRoom(tenantId, { idempotencyKey });

    return ofTenant(tenantId, async () => {
      const spool = await openSpool();
      try {
        const { files, fields } = await readForm(call, limits, spool);
        const refs = fields.external_item_ref;
        if (refs && refs.length !== files.length) {
          const cause = `came ${refs.length} times for ${files.length} files; send one for each file, or none`;
          throw invalid("external_item_ref", cause);
        }
        return (await docsfra.submitUpload({
          tenantId,
          idempotencyKey,
          callbackUrl: fields.callback_url?.[0],
          batch: limits === BATCH ? { externalBatchRef: fields.external_batch_ref?.[0] } : null,
          files: files.map((file, index) => ({ ...file, externalItemRef: refs?.[index] })),
        })) as [Payload, ...Payload[]];
      } finally {
        await spool.close();
      }
    });
  }

  return [
    route({
      method: "POST",
      path: "/v1/documents",
      operationId: "uploadDocument",
      summary: "Upload a document",
      form: DOCUMENT.schema,
      passes,
      success: { status: 202, description: "Stored. `Location` is where to poll.", schema: jobSchema },
      refusals: ["not_found", "idempotency_conflict", "too_many_uploads"],
      async handle(call) {
        const [document] = await accept(call, DOCUMENT);
        return { json: document, headers: { location: `${basePath}/v1/jobs/${document.id}` } };
      },
    }),

    route({
      method: "POST",
      path: "/v1/batches",
      operationId: "uploadBatch",
      summary: "Upload several documents, all or nothing",
      form: BATCH.schema,
      passes,
      success: { status: 202, description: "Stored.", schema: batchSchema },
      refusals: ["not_found", "idempotency_conflict", "too_many_uploads"],
      async handle(call) {
        const documents = await accept(call, BATCH);
        const { batch_id, external_batch_ref } = documents[0];
        return { json: { id: batch_id as string, external_batch_ref, documents } };
      },
    }),
  ];
}
