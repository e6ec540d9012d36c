// OpenTelemetry. Without an SDK in the host, all of this does nothing.
import {
  type Attributes,
  type ContextManager,
  context,
  createContextKey,
  isSpanContextValid,
  ROOT_CONTEXT,
  type Span,
  type SpanContext,
  SpanKind,
  SpanStatusCode,
  type TracerProvider,
  trace,
} from "@opentelemetry/api";
import { version } from "../values/version.js";

/** Every 1.x copy of the API keeps what an SDK has registered under this one global. */
const REGISTRY = Symbol.for("opentelemetry.js.api.1");

type Registered = { context?: ContextManager; trace?: TracerProvider };

/**
 * Reads what the host's SDK has registered directly from the global. A copy of the API ignores what an older copy
 * registered, and ours may be newer than the SDK's. Going through our copy would then make `untraced` do nothing.
 */
const registered = (): Registered => Reflect.get(globalThis, REGISTRY) ?? {};

const contexts = () => registered().context ?? context;
const tracer = () => (registered().trace ?? trace).getTracer("docsfra", version);

/** The context key that tells the SDK and every instrumentation to create no spans. */
const SUPPRESS = createContextKey("OpenTelemetry SDK Context Key SUPPRESS_TRACING");
const UNTRACED = ROOT_CONTEXT.setValue(SUPPRESS, true);

/** The context key under which the HTTP instrumentation keeps the span of the incoming request. */
const SERVER_REQUEST = createContextKey("OpenTelemetry SDK Context Key RPC_METADATA");

const URL_ATTRIBUTES = ["url.full", "url.path", "http.url", "http.target"];

const MESSAGING = { "messaging.system": "docsfra", "messaging.destination.name": "webhooks" };

/**
 * Suppresses the host's instrumentation in `work` and all that it starts. The instrumentation would otherwise make a
 * span of every database poll, and record the callback URLs and documents in our statements.
 */
export const untraced = <T>(work: () => T): T => contexts().with(UNTRACED, work);

/**
 * Undoes `untraced` for a call into the host's code. During a request, the host's spans stay in that request's trace.
 */
export const traced = <T>(work: () => T): T =>
  contexts().with(contexts().active().deleteValue(SUPPRESS), work);

/** Redacts the query, which may hold a link's signature, from the spans that the host has started for this request. */
export function hideRequestQuery(): void {
  const active = contexts().active();
  const server = active.getValue(SERVER_REQUEST) as { span?: Span } | undefined;
  for (const span of [server?.span, trace.getSpan(active)]) {
    // The API has no way to read a span's attributes, but the SDK's spans expose them.
    const { attributes = {} } = (span ?? {}) as { attributes?: Attributes };
    if (attributes["url.query"]) span?.setAttribute("url.query", "REDACTED");
    for (const name of URL_ATTRIBUTES) {
      const url = attributes[name];
      if (typeof url === "string") span?.setAttribute(name, url.replace(/\?.*/s, "?REDACTED"));
    }
  }
}

/** Runs `enqueue` in a span of the caller's trace, and passes it the W3C `traceparent` to store, if there is one. */
export async function inEnqueueSpan<T>(
  attributes: Attributes,
  enqueue: (traceparent?: string) => Promise<T>,
): Promise<T> {
  const span = tracer().startSpan("enqueue webhooks", { kind: SpanKind.PRODUCER }, contexts().active());
  if (span.isRecording()) {
    span.setAttributes({
      ...MESSAGING,
      "messaging.operation.name": "enqueue",
      "messaging.operation.type": "send",
      ...attributes,
    });
  }
  const own = span.spanContext();
  try {
    return await enqueue(
      isSpanContextValid(own) ? `00-${own.traceId}-${own.spanId}-0${own.traceFlags & 1}` : undefined,
    );
  } catch (error) {
    // The error is not recorded on the span, because its message may quote a document.
    span.setStatus({ code: SpanStatusCode.ERROR });
    throw error;
  } finally {
    span.end();
  }
}

/** The fields that describe an attempt in the log and on its span. `event` is the event's type. */
export type AboutAttempt = {
  delivery: string;
  webhook_id: string;
  event: string;
  job?: string;
  tenant: string;
  endpoint?: string;
  origin: string;
  attempt: number;
};

/**
 * Starts an attempt's span, and returns the function that ends it. The first attempt is a child of the enqueue.
 * A retry only links to it, since a trace that stays open for hours is of little use.
 */
export function startAttemptSpan(traceparent: string | null, about: AboutAttempt) {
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
        "messaging.message.id": about.webhook_id,
        "docsfra.event.type": about.event,
        "docsfra.endpoint.id": about.endpoint,
        "docsfra.job.id": about.job,
        "docsfra.tenant.id": about.tenant,
        "http.request.method": "POST",
        "http.request.resend_count": about.attempt > 1 ? about.attempt - 1 : undefined,
        "http.response.status_code": statusCode ?? undefined,
        // Only the origin is recorded, because a path or a query may hold a token.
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
