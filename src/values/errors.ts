import type { z } from "zod";

export type ErrorCode =
  | "invalid_setting"
  | "invalid_field"
  | "too_large"
  | "not_a_transaction"
  | "id_taken"
  | "tenant_not_found"
  | "batch_not_found"
  | "job_not_found"
  | "event_not_found"
  | "endpoint_not_found"
  | "delivery_not_found"
  | "result_not_found"
  | "job_unfinished"
  | "job_not_retryable"
  | "job_not_erasable"
  | "delivery_pending"
  | "delivery_finished"
  | "no_destination"
  | "paused_by_operator"
  | "endpoint_disabled"
  | "too_many_endpoints"
  | "changed_meanwhile"
  | "idempotency_conflict"
  | "rate_limited"
  | "too_many_uploads"
  | "invalid_link"
  | "link_expired"
  | "unreadable_secret"
  | "no_result_links"
  | "wrong_environment"
  | "not_migrated"
  | "unsupported_database"
  | "unavailable";

const BRAND = Symbol.for("docsfra.DocsfraError");

/** A refusal. Its message holds no secret, and it leaves the caller's transaction usable. */
export class DocsfraError extends Error {
  override readonly name = "DocsfraError";

  /** A process may hold several copies of this class: one for each entry point, bundle or hot reload. */
  static override [Symbol.hasInstance](error: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a host's subclass inherits this, and keeps the usual test
    if (this !== DocsfraError) return super[Symbol.hasInstance](error);
    return typeof error === "object" && error !== null && BRAND in error;
  }

  static {
    Object.defineProperty(DocsfraError.prototype, BRAND, { value: true });
  }

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** For a limit that passes with time: when to try again. */
    readonly retryAfterS?: number,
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
