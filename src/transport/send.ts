// Sends one webhook request, and turns whatever happens into an outcome, or into an `OurFault` if we caused it.
import type { DestinationPolicy } from "./address-guard.js";
import { createAgents, type Trip } from "./agents.js";
import { basicAuthorization } from "./basic-auth.js";
import { OurFault } from "./blame.js";
import { MAX_URL_LENGTH } from "./callback-url.js";
import { Deadline } from "./deadline.js";
import { openDirectly } from "./dial.js";
import type { WorkingOrigins } from "./outage.js";
import { excerptOf, Failure, type Outcome } from "./outcome.js";
import { type Answer, type Posted, post } from "./post.js";
import { createProxy } from "./proxy.js";
import { hideSecrets, secretsOf } from "./redact.js";
import { createResolver, Unresolved } from "./resolve.js";
import { retryAfterOf } from "./retry-after.js";
import { createStallMeter } from "./stalls.js";

export { DRAIN_MS } from "./post.js";

/**
 * A reset within this time may mean that a kept connection had gone stale, so the request is sent again. After a later
 * reset, the receiver probably had the request.
 */
const STALE_MS = 2000;

export type Request = {
  url: string;
  headers: Record<string, string>;
  body: Buffer;
  /** Texts that must not show in the excerpt, such as the values of a tenant's headers. */
  secrets?: string[];
  /**
   * Identifies the request's tenant. Failures at one tenant's destinations alone never prove an outage of our resolver
   * or proxy.
   */
  tenant?: string;
};
export type Sent = Outcome & { startedAt: number; durationMs: number; retryAfterS: number | null };
export type Sender = ReturnType<typeof createSender>;

type SenderOptions = {
  policy: DestinationPolicy;
  timeoutMs: number;
  proxyUrl?: string | null;
  /** Without it, the sender judges our resolver and proxy only by the destinations that it has reached itself. */
  workingOrigins?: WorkingOrigins;
};

export function createSender({
  policy,
  timeoutMs,
  proxyUrl,
  workingOrigins = async () => [],
}: SenderOptions) {
  const resolver = createResolver(policy, timeoutMs, workingOrigins);
  const proxy = proxyUrl ? createProxy(proxyUrl, resolver, workingOrigins) : undefined;
  const agents = createAgents({ policy, resolver, open: proxy?.open ?? openDirectly });
  const meter = createStallMeter();
  let closed = false;

  function assertOpen() {
    if (closed) throw new OurFault("the worker stopped during the request", 1);
  }

  /** Posts, and throws if a failure was ours. */
  async function exchange(request: Request, trip: Trip): Promise<{ result: Answer | Failure; at: number }> {
    // If the event loop was blocked, the timer that closes idle sockets may not have run yet.
    agents.closeOldSockets();
    let posted = await post(agents.reusing, request, trip);
    // The receiver closed an idle connection just as we reused it, so the request is sent again on a new one.
    if (!closed && posted.reused && wasReset(posted) && trip.deadline.awakeMs() < STALE_MS) {
      posted = await post(agents.fresh, request, trip);
    }
    const { result, at } = posted;
    if (result instanceof OurFault) throw result;
    const failed = result instanceof Failure;
    if (failed) assertOpen();
    // A server that has waited too long for a request resets or answers 408. If our blocked event loop caused the wait,
    // the fault is ours.
    const impatient = failed ? wasReset(posted) : result.statusCode === 408;
    const stall = impatient && trip.deadline.keptWaiting();
    if (stall) throw stall;
    if (result instanceof Unresolved) await resolver.assertSound(result, trip.deadline.start);
    else if (failed) await proxy?.assertSound(result, trip.deadline.start);
    // Closing the sender cuts those checks short, so their results cannot be trusted afterwards.
    if (failed) assertOpen();
    return { result, at };
  }

  return {
    /** Returns an outcome for anything that a receiver does. Throws `OurFault` for a fault on our side. */
    async send(given: Request): Promise<Sent> {
      const request = withBasicAuth(given);
      const startedAt = Date.now();
      meter.start();
      try {
        const deadline = new Deadline(timeoutMs, meter);
        const { result, at } = await exchange(request, { tenant: given.tenant, deadline });
        const { statusCode, error, text, retryAfterS } = read(result);
        // Only an answer can echo the request.
        const excerpt = excerptOf(
          text && statusCode !== null ? hideSecrets(text, secretsIn(given, request)) : text,
        );
        return {
          statusCode,
          error,
          excerpt,
          startedAt,
          durationMs: Math.round(at - deadline.start),
          retryAfterS,
        };
      } finally {
        meter.stop();
      }
    },
    close() {
      closed = true;
      agents.close();
      resolver.close();
      proxy?.close();
    },
  };
}

const wasReset = ({ result }: Posted) => result instanceof Failure && result.kind === "connection_reset";

const secretsIn = (given: Request, sent: Request) =>
  secretsOf(given.url, [...(given.secrets ?? []), sent.headers.Authorization ?? ""]);

function read(result: Answer | Failure) {
  if (result instanceof Failure) {
    return { statusCode: null, error: result.kind, text: result.message, retryAfterS: null };
  }
  const { statusCode, headers, body } = result;
  const redirect = statusCode >= 300 && statusCode < 400 && headers.location?.slice(0, MAX_URL_LENGTH);
  return {
    statusCode,
    error: statusCode >= 200 && statusCode < 300 ? null : ("http_status" as const),
    text: redirect ? `Location: ${redirect}\n${body}` : body,
    retryAfterS: retryAfterOf(headers),
  };
}

/**
 * Moves a URL's credentials into the Authorization header, replacing any other, so that got's errors cannot contain
 * them.
 */
function withBasicAuth(request: Request): Request {
  if (!request.url.includes("@")) return request;
  const url = new URL(request.url);
  const authorization = basicAuthorization(url);
  if (!authorization) return request;
  url.username = url.password = "";
  const others = Object.entries(request.headers).filter(([name]) => name.toLowerCase() !== "authorization");
  return {
    ...request,
    url: url.href,
    headers: { ...Object.fromEntries(others), Authorization: authorization },
  };
}
