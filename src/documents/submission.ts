import { z } from "zod";
import type { DestinationPolicy } from "../transport/address-guard.js";
import { callbackUrlSchema } from "../transport/callback-url.js";
import { check, DocsfraError } from "../values/errors.js";
import { refSchema } from "../values/ref.js";
import { cutToBytes, storable } from "../values/text.js";

const MAX_FILENAME_BYTES = 1024;

export type Submission = {
  tenantId: string;
  idempotencyKey?: string;
  callbackUrl?: string | null;
  /** Null for a single document. */
  batch: { externalBatchRef?: string | null } | null;
  files: {
    filename: string;
    externalItemRef?: string | null;
    /** In bytes. */
    size: number;
    /** The content's hash, in hex. It distinguishes a retry from a different request with the same `idempotencyKey`. */
    sha256: string;
    chunks(): AsyncIterable<Uint8Array>;
  }[];
};

export type CheckedSubmission = ReturnType<ReturnType<typeof submissionChecker>>;

/** An empty key counts as none. */
const idempotencyKeySchema = z
  .string()
  .max(255, "must have at most 255 characters")
  .refine((key) => key === storable(key), "must not contain a NUL character or half a surrogate pair")
  .nullish()
  .transform((key) => key || undefined);

const keySchema = z.object({ "Idempotency-Key": idempotencyKeySchema });

export const checkKey = (key: unknown) => check(keySchema, { "Idempotency-Key": key })["Idempotency-Key"];

const fileSchema = z.object({
  filename: z.string().transform((name) => cutToBytes(storable(name), MAX_FILENAME_BYTES)),
  external_item_ref: refSchema,
  size: z.int32().nonnegative(),
  sha256: z.hash("sha256", { error: "must be a SHA-256 in hex" }).toLowerCase(),
});

const badFile = (cause: string) => new DocsfraError("invalid_field", `file: ${cause}`);

/** Returns a function that validates and normalises a submission. Its errors use the field names of the HTTP form. */
export function submissionChecker(policy: DestinationPolicy) {
  const schema = z.object({
    tenantId: z.string(),
    callback_url: callbackUrlSchema(policy),
    external_batch_ref: refSchema,
  });

  return ({ tenantId, idempotencyKey, callbackUrl, batch, files }: Submission) => {
    if (!files?.length) throw badFile("is required");
    if (!batch && files.length > 1) throw badFile("is repeated; several files need a batch");
    const fields = { tenantId, callback_url: callbackUrl, external_batch_ref: batch?.externalBatchRef };
    const shared = check(schema, fields);
    return {
      tenantId,
      idempotencyKey: checkKey(idempotencyKey),
      callbackUrl: shared.callback_url,
      batch: batch ? { externalBatchRef: shared.external_batch_ref } : null,
      files: files.map((file, index) => {
        const { external_item_ref, ...rest } = check(fileSchema, {
          ...file,
          external_item_ref: file.externalItemRef,
        });
        if (rest.size === 0) throw badFile(`file ${index + 1} is empty`);
        return { ...rest, externalItemRef: external_item_ref, chunks: () => file.chunks() };
      }),
    };
  };
}
