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
  | "event_withdrawn"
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
  | "too_many_waiting"
  | "cursor_expired"
  | "cursor_unknown"
  | "invalid_link"
  | "link_expired"
  | "unreadable_secret"
  | "no_result_links"
  | "wrong_environment"
  | "not_migrated"
  | "unsupported_database"
  | "unavailable";

/** Why a field was refused. The console and the portal have a message for each code, in each language. */
export type FaultCode =
  | "invalid"
  | "required"
  | `too_${"long" | "many" | "many_bytes" | "high" | "low"}`
  | "hidden_character"
  | "not_a_name"
  | "not_an_id"
  | "not_one_line"
  | "secret_not_base64"
  | `events_${"none" | "pattern" | "unknown"}`
  | `url_${"no_scheme" | "scheme" | "backslash" | "host" | "port_zero" | "long_host"}`
  | `url_${"percent" | "not_public" | "masked_password"}`
  | `header_${"name" | "reserved" | "repeated" | "empty" | "value" | "new_origin"}`;

/** `field` is a dotted path. `values` are the limits and names that the message quotes, and never hold a secret. */
export type Fault = { field: string; code: FaultCode; values: Record<string, string | number> };

const BRAND = Symbol.for("docsfra.DocsfraError");

/** Thrown when the library refuses a call. The message holds no secret, and the caller's transaction stays usable. */
export class DocsfraError extends Error {
  override readonly name = "DocsfraError";

  /** `instanceof` tests a brand, because each entry point, bundle or hot reload may load its own copy of this class. */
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
    /** For a temporary limit: the seconds to wait before trying again. */
    readonly retryAfterS?: number,
    /** For `invalid_field`: what the message says, as data. */
    readonly faults: Fault[] = [],
  ) {
    super(message);
  }
}

export type Cause = ReturnType<typeof because>;

/** Builds a zod issue that carries a `FaultCode`, for `refine` or `addIssue`. */
export const because = (code: FaultCode, message: string, values: Fault["values"] = {}) => ({
  code: "custom" as const,
  message,
  params: { fault: { code, values } },
});

/** Builds the error for one bad field that was found outside a schema. */
export const refuseField = (field: string, cause: Cause) => refusalOf([{ ...cause, path: [field] }]);

/** Parses `input`, or throws an error that names each bad field and its cause. */
export function check<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  throw refusalOf(parsed.error.issues);
}

export function refusalOf(issues: z.core.$ZodIssue[]): DocsfraError {
  const causes = issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  const faults = issues.map((issue) => ({ field: issue.path.join("."), ...faultOf(issue) }));
  return new DocsfraError("invalid_field", causes.join("; "), undefined, faults);
}

/** Maps a zod issue to a fault. zod's built-in limits are recognised here, so only our own checks need `because`. */
function faultOf(issue: z.core.$ZodIssue): Omit<Fault, "field"> {
  if (issue.code === "custom" && issue.params?.fault) return issue.params.fault;
  if (issue.code === "too_big" && issue.origin !== "date") {
    const code = issue.origin === "string" ? "too_long" : issue.origin === "array" ? "too_many" : "too_high";
    return { code, values: { max: Number(issue.maximum) } };
  }
  if (issue.code === "too_small" && issue.origin === "number")
    return { code: "too_low", values: { min: Number(issue.minimum) } };
  return { code: issue.code === "too_small" && issue.minimum === 1 ? "required" : "invalid", values: {} };
}
