import type { z } from "zod";

export type ErrorCode =
  | "invalid_setting"
  | "invalid_field"
  | "too_large"
  | "not_a_transaction"
  | "tenant_not_found"
  | "batch_not_found"
  | "job_not_found"
  | "job_unfinished"
  | "delivery_pending"
  | "no_destination"
  | "idempotency_conflict"
  | "unreadable_secret"
  | "no_result_links"
  | "not_migrated"
  | "unsupported_database"
  | "unavailable";

/** A refusal. Its message holds no secret, and it leaves the caller's transaction usable. */
export class DocsfraError extends Error {
  override readonly name = "DocsfraError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** Parses `input`, or throws an error that names each bad field and its cause. */
export function check<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw new DocsfraError("invalid_field", causes.join("; "));
}
