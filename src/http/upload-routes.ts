import type { FastifyInstance, FastifyRequest } from "fastify";
import { z } from "zod";
import { contextKey } from "../context.js";
import type { Docsfra } from "../docsfra.js";
import { check, DocsfraError } from "../errors.js";
import { buildPayload, type Payload, payloadSchema } from "../jobs/payload.js";
import { refSchema } from "../jobs/ref.js";
import { limitPerKey } from "../processing/limit-per-key.js";
import { submitter } from "../processing/submit.js";
import { callbackUrlSchema } from "../transport/callback-url.js";
import { tenantOf } from "./auth.js";
import { type FormLimits, MAX_FILE_MIB, readForm } from "./multipart.js";
import { openSpool } from "./spool.js";

/** Bounds what one tenant can hold on disk. Its further uploads wait, unread. */
const UPLOADS_PER_TENANT = 16;

const DOCUMENT: FormLimits = {
  files: 1,
  totalMib: MAX_FILE_MIB,
  fields: { callback_url: 1, external_item_ref: 1 },
};

export const BATCH: FormLimits = {
  files: 100,
  totalMib: 100,
  fields: { callback_url: 1, external_batch_ref: 1, external_item_ref: 100 },
};

export const batchSchema = z.object({
  id: z.uuid(),
  external_batch_ref: z.string().nullable(),
  documents: z.array(payloadSchema),
});

export const idempotencyKeySchema = z.string().max(255, "must have at most 255 characters");

export function uploadRoutes(app: FastifyInstance, docsfra: Docsfra): void {
  const { policy, settings, makeLinks } = docsfra[contextKey];
  const submit = submitter(docsfra);
  const sharedSchema = z.object({
    callback_url: callbackUrlSchema(policy),
    external_batch_ref: refSchema,
    "Idempotency-Key": idempotencyKeySchema.optional(),
  });
  const itemSchema = z.object({ external_item_ref: refSchema });

  const ofTenant = limitPerKey(UPLOADS_PER_TENANT);

  async function accept(request: FastifyRequest, limits: FormLimits) {
    const tenantId = await tenantOf(docsfra, request);
    return ofTenant(tenantId, () => store(request, tenantId, limits));
  }

  /** Gives one payload for each file, and a form has at least one. */
  async function store(
    request: FastifyRequest,
    tenantId: string,
    limits: FormLimits,
  ): Promise<[Payload, ...Payload[]]> {
    const spool = await openSpool();
    try {
      const { files, fields } = await readForm(request.raw, spool, limits, settings.uploadIdleTimeoutMs);
      const shared = check(sharedSchema, {
        callback_url: fields.callback_url?.[0],
        external_batch_ref: fields.external_batch_ref?.[0],
        "Idempotency-Key": request.headers["idempotency-key"] || undefined,
      });
      const refs = fields.external_item_ref;
      if (refs && refs.length !== files.length) {
        const cause = `came ${refs.length} times for ${files.length} files; send one for each file, or none`;
        throw new DocsfraError("invalid_field", `external_item_ref: ${cause}`);
      }
      const jobs = await submit({
        tenantId,
        idempotencyKey: shared["Idempotency-Key"],
        callbackUrl: shared.callback_url,
        batch: limits === BATCH ? { externalBatchRef: shared.external_batch_ref } : null,
        files: files.map((file, index) => ({
          ...file,
          externalItemRef: check(itemSchema, { external_item_ref: refs?.[index] }).external_item_ref,
        })),
      });
      return (await Promise.all(jobs.map((job) => buildPayload(job, makeLinks)))) as [Payload];
    } finally {
      await spool.close();
    }
  }

  app.post("/v1/documents", async (request, reply) => {
    const [document] = await accept(request, DOCUMENT);
    return reply.code(202).header("location", `${app.prefix}/v1/jobs/${document.id}`).send(document);
  });

  app.post("/v1/batches", async (request, reply) => {
    const documents = await accept(request, BATCH);
    const { batch_id: id, external_batch_ref } = documents[0];
    return reply.code(202).send({ id, external_batch_ref, documents });
  });
}
