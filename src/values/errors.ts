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

/** Why a field was refused. A page has words for each of these, in each of its languages. */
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

/** `field` is a path with dots, and `values` are the limits and names that the message has. They hold no secret. */
export type Fault = { field: string; code: FaultCode; values: Record<string, string | number> };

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
    /** For `invalid_field`: what the message says, as data. */
    readonly faults: Fault[] = [],
  ) {
    super(message);
  }
}

export type Cause = ReturnType<typeof because>;

/** A cause with its code, which zod's `refine` and `addIssue` both take. */
export const because = (code: FaultCode, message: string, values: Fault["values"] = {}) => ({
  code: "custom" as const,
  message,
  params: { fault: { code, values } },
});

/** The refusal of one field, where no schema has found it. */
export const refuseField = (field: string, cause: Cause) => refusalOf([{ ...cause, path: [field] }]);

/** Parses `input`, or throws an error that names each bad field and its cause. */
export function check<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  throw refusalOf(parsed.error.issues);
}

function refusalOf(issues: z.core.$ZodIssue[]): DocsfraError {
  const causes = issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  const faults = issues.map((issue) => ({ field: issue.path.join("."), ...faultOf(issue) }));
  return new DocsfraError("invalid_field", causes.join("; "), undefined, faults);
}

/** zod's own limits come with their values, so only a check of ours needs `because`. */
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
