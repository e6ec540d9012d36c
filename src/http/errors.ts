import type { FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { DocsfraError, type ErrorCode } from "../errors.js";
import { describeError, type Logger } from "../log.js";

export const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

export class HttpError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const notFound = (what: string) => new HttpError(404, "not_found", `no such ${what}`);

const STATUS: Partial<Record<ErrorCode, number>> = {
  invalid_field: 422,
  too_large: 413,
  job_unfinished: 409,
  delivery_pending: 409,
  no_destination: 409,
  idempotency_conflict: 409,
};

function refusalOf(error: unknown): HttpError | undefined {
  if (error instanceof HttpError) return error;
  if (error instanceof DocsfraError) {
    const status = STATUS[error.code];
    if (status) return new HttpError(status, error.code, error.message);
    return error.code === "job_not_found" ? notFound("job") : undefined;
  }
  // Fastify's own, such as for a Content-Type that cannot be parsed.
  const { statusCode = 500, message } = error as Error & { statusCode?: number };
  return statusCode < 500 ? new HttpError(statusCode, "bad_request", message) : undefined;
}

export function errorHandler(log: Logger) {
  return (error: unknown, request: FastifyRequest, reply: FastifyReply) => {
    let answer = refusalOf(error);
    if (!answer) {
      // The route's pattern, because its URL may be a signed link.
      log.error({ route: request.routeOptions.url, cause: describeError(error) }, "a request failed");
      // An outage comes in too many shapes to list. A mistake in the code or the set-up comes in these.
      answer = [TypeError, RangeError, DocsfraError].some((kind) => error instanceof kind)
        ? new HttpError(500, "internal_error", "the server has a fault; its log names the cause")
        : new HttpError(503, "unavailable", "the database or storage is unavailable; try again");
    }
    const { status, code, message } = answer;
    if (status === 401) reply.header("www-authenticate", "Bearer");
    if (status === 408) reply.header("connection", "close");
    if (status === 503) reply.header("retry-after", "5");
    return reply.code(status).send({ error: { code, message } });
  };
}
