import { z } from "zod";
import { isOutage } from "../db/outage.js";
import type { Docsfra } from "../docsfra.js";
import { errorFields } from "../telemetry/log.js";
import { DocsfraError } from "../values/errors.js";
import { cutToBytes } from "../values/text.js";
import { type Answer, jsonAnswer } from "./answer.js";

export const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

/** Every code that a client can get, with its status and its meaning. */
export const REFUSALS = {
  bad_request: [400, "The body is not JSON, or is cut short."],
  malformed_multipart: [400, "The multipart body is malformed or cut short."],
  unauthorized: [401, "The API key is missing or wrong."],
  cross_site: [403, "A page of another origin sent the request."],
  invalid_link: [403, "The link was altered."],
  job_not_erasable: [403, "The job is not an upload, and only the application that made it may erase it."],
  paused_by_operator: [403, "An operator paused the webhooks, and only an operator may resume them."],
  not_found: [404, "The id is unknown, malformed or another tenant's."],
  upload_too_slow: [408, "The body stopped, or came too slowly."],
  id_taken: [409, "The id is in use."],
  job_unfinished: [409, "The job has not ended."],
  event_withdrawn: [409, "The job has been run again since this failure."],
  delivery_pending: [409, "The webhook is still being sent."],
  delivery_finished: [409, "The delivery has ended."],
  no_destination: [409, "There is no URL to send to."],
  endpoint_disabled: [409, "The endpoint is disabled."],
  too_many_endpoints: [409, "The tenant has as many endpoints as it may."],
  changed_meanwhile: [409, "The settings have changed since they were read."],
  idempotency_conflict: [409, "The Idempotency-Key was used for another request."],
  link_expired: [410, "The link has expired."],
  cursor_expired: [410, "Events that follow the cursor are no longer kept."],
  cursor_unknown: [410, "The cursor is not one of this feed, as after a restore from a backup."],
  too_large: [413, "A size limit is passed."],
  unsupported_media_type: [415, "The body is of the wrong type."],
  invalid_field: [422, "A field or parameter is bad, unknown or repeated."],
  rate_limited: [429, "Too many such requests in a minute. See Retry-After."],
  too_many_uploads: [429, "Too many uploads wait to be read. See Retry-After."],
  too_many_waiting: [429, "Too many of the tenant's requests are waiting. See Retry-After."],
  internal_error: [500, "The server has a fault."],
  unavailable: [503, "The service is unavailable for now. Try again."],
  not_migrated: [503, "The database is not migrated."],
  unsupported_database: [503, "The database cannot be used."],
} as const;

export type RefusalCode = keyof typeof REFUSALS;

const OUTAGE_RETRY_S = 5;

/** The message is sent to the client. A `cause` marks a fault on our side, and goes only to the log. */
export class HttpError extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly details: { cause?: unknown; retryAfterS?: number } = {},
  ) {
    super(message);
  }
}

export const notFound = (what: string) => new HttpError("not_found", `no such ${what}`);

export const invalid = (field: string, cause: string) =>
  new HttpError("invalid_field", `${cutToBytes(field, 100)}: ${cause}`);

export const notMigrated = (cause?: unknown) =>
  new HttpError("not_migrated", "the database is not migrated", { cause });

/** The HTTP status of a library error, for /v1 and the console. Undefined if the fault is on our side. */
export function statusOf({ code }: DocsfraError) {
  const status = REFUSALS[code.endsWith("_not_found") ? "not_found" : (code as RefusalCode)]?.[0];
  return status < 500 ? status : undefined;
}

/** Converts a library error that the client caused to its /v1 form. Returns undefined for any other error. */
function refusalOf(error: unknown): HttpError | undefined {
  if (!(error instanceof DocsfraError && statusOf(error))) return undefined;
  const { code, message, retryAfterS } = error;
  if (code === "tenant_not_found") return new HttpError("unauthorized", "the tenant no longer exists");
  if (code.endsWith("_not_found")) return notFound(code.replace("_not_found", ""));
  return new HttpError(code as RefusalCode, message, { retryAfterS });
}

/** Only an outage gets a 503, which invites a retry. Any other fault is a bug, which retries would hide. */
async function faultOf(docsfra: Docsfra, cause: unknown): Promise<HttpError> {
  if (isOutage(cause))
    return new HttpError("unavailable", "the service is unavailable; try again", { cause });
  // A missing table fails like a bug in our SQL, so ask whether the database is migrated.
  if ((await docsfra.health()).database === "not_migrated") return notMigrated(cause);
  return new HttpError("internal_error", "the server has a fault; its log names the cause", { cause });
}

/**
 * Answers anything that a route throws. `route` is logged, so it is the pattern and not the URL, which may be signed.
 */
export async function answerError(docsfra: Docsfra, route: string, error: unknown): Promise<Answer> {
  const refusal = error instanceof HttpError ? error : (refusalOf(error) ?? (await faultOf(docsfra, error)));
  const { code, message, details } = refusal;
  const [status] = REFUSALS[code];
  if (details.cause !== undefined)
    docsfra.log.error({ route, ...errorFields(details.cause) }, "a request failed");

  const answer = jsonAnswer(status, { error: { code, message } });
  const retryAfterS = status === 503 ? OUTAGE_RETRY_S : details.retryAfterS;
  if (retryAfterS !== undefined) answer.headers.set("retry-after", String(Math.ceil(retryAfterS)));
  if (status === 401) answer.headers.set("www-authenticate", "Bearer");
  return answer;
}
