// OpenTelemetry. Without an SDK in the host, all of this does nothing.
import {
  type Attributes,
  context,
  createContextKey,
  isSpanContextValid,
  ROOT_CONTEXT,
  type Span,
  type SpanContext,
  SpanKind,
  SpanStatusCode,
  trace,
} from "@opentelemetry/api";
import { version } from "./version.js";

const tracer = () => trace.getTracer("docsfra", version);

/** The key under which the SDK and every instrumentation look for "make no span here". */
const SUPPRESS = createContextKey("OpenTelemetry SDK Context Key SUPPRESS_TRACING");
const UNTRACED = ROOT_CONTEXT.setValue(SUPPRESS, true);

/** The key under which the HTTP instrumentation keeps a request's span, for a framework's to add its route. */
const SERVER_REQUEST = createContextKey("OpenTelemetry SDK Context Key RPC_METADATA");

const URL_ATTRIBUTES = ["url.full", "url.path", "http.url", "http.target"];

const MESSAGING = { "messaging.system": "docsfra", "messaging.destination.name": "webhooks" };

/**
 * Keeps the host's instrumentation out of `work` and all that it starts. That would make a span of every poll
 * of the database, record callback URLs with their tokens, and send trace headers to tenants.
 */
export const untraced = <T>(work: () => T): T => context.with(UNTRACED, work);

/** Lets the host's own code, called from a worker, make its spans again. Called from a request, they stay in its trace. */
export const traced = <T>(work: () => T): T => context.with(context.active().deleteValue(SUPPRESS), work);

/** Takes the query, which may be a link's signature, off the spans that the host has begun for this request. */
export function hideRequestQuery(): void {
  const server = context.active().getValue(SERVER_REQUEST) as { span?: Span } | undefined;
  for (const span of [server?.span, trace.getActiveSpan()]) {
    // The API cannot read a span, but the SDK's spans show their attributes.
    const { attributes = {} } = (span ?? {}) as { attributes?: Attributes };
    if (attributes["url.query"]) span?.setAttribute("url.query", "REDACTED");
    for (const name of URL_ATTRIBUTES) {
      const url = attributes[name];
      if (typeof url === "string") span?.setAttribute(name, url.replace(/\?.*/s, "?REDACTED"));
    }
  }
}

/** Runs `enqueue` in a span of the caller's trace. It gets the W3C `traceparent` to store, if there is one. */
export async function inEnqueueSpan<T>(
  jobId: string,
  enqueue: (traceparent?: string) => Promise<T>,
): Promise<T> {
  const span = tracer().startSpan("enqueue webhooks", { kind: SpanKind.PRODUCER });
  if (span.isRecording()) {
    span.setAttributes({
      ...MESSAGING,
      "messaging.operation.name": "enqueue",
      "messaging.operation.type": "send",
      "docsfra.job.id": jobId,
    });
  }
  const own = span.spanContext();
  try {
    return await enqueue(
      isSpanContextValid(own) ? `00-${own.traceId}-${own.spanId}-0${own.traceFlags & 1}` : undefined,
    );
  } catch (error) {
    // Not the error itself, whose text may quote a document.
    span.setStatus({ code: SpanStatusCode.ERROR });
    throw error;
  } finally {
    span.end();
  }
}

type Attempt = { webhookId: string; job: string; tenant: string; origin: string; attempt: number };

/**
 * Starts an attempt's span, and returns the function that ends it. The first attempt is a child of the enqueue.
 * A retry only links to it, since a trace that stays open for hours is of little use.
 */
export function startAttemptSpan(traceparent: string | null, about: Attempt) {
  const enqueue = traceparent ? parse(traceparent) : undefined;
  const isChild = enqueue && about.attempt === 1;
  const span = tracer().startSpan(
    "deliver webhooks",
    { kind: SpanKind.CONSUMER, links: enqueue && !isChild ? [{ context: enqueue }] : undefined },
    isChild ? trace.setSpanContext(ROOT_CONTEXT, enqueue) : ROOT_CONTEXT,
  );
  return (statusCode: number | null, error: string | null) => {
    if (span.isRecording()) {
      span.setAttributes({
        ...MESSAGING,
        "messaging.operation.name": "deliver",
        "messaging.operation.type": "process",
        "messaging.message.id": about.webhookId,
        "docsfra.job.id": about.job,
        "docsfra.tenant.id": about.tenant,
        "http.request.method": "POST",
        "http.request.resend_count": about.attempt - 1,
        "http.response.status_code": statusCode ?? undefined,
        // Only the origin: a path or a query may hold a token.
        "url.full": about.origin,
        "server.address": new URL(about.origin).hostname,
        "error.type": error ?? undefined,
      });
      if (error) span.setStatus({ code: SpanStatusCode.ERROR });
    }
    span.end();
  };
}

function parse(traceparent: string): SpanContext {
  const [, traceId = "", spanId = "", flags] = traceparent.split("-");
  return { traceId, spanId, traceFlags: Number(flags), isRemote: true };
}
