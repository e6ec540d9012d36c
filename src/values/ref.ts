import { z } from "zod";

export const MAX_REF_LENGTH = 255;

/** A tenant's own name for a document or batch. It is kept exactly as given; blank means none. */
export const refSchema = z
  .string()
  .refine((ref) => !ref.includes("\0"), "must not contain a NUL character")
  .refine((ref) => ref.isWellFormed(), "must not contain half a surrogate pair")
  .refine(
    (ref) => ref.length <= 2 * MAX_REF_LENGTH && [...ref].length <= MAX_REF_LENGTH,
    `must have at most ${MAX_REF_LENGTH} characters`,
  )
  .nullish()
  .transform((ref) => (ref?.trim() ? ref : null));
