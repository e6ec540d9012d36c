import type { ClientRequest, IncomingMessage } from "node:http";
import querystring from "node:querystring";
import got, { type BeforeRequestHook, type Options, type RequestError } from "got";
import type { DestinationPolicy } from "./address-guard.js";
import { type Agents, createAgents } from "./agents.js";
import { OurFault } from "./blame.js";
import { answered, excerptOf, fromError, MAX_EXCERPT_BYTES, type Outcome, unanswered } from "./outcome.js";
import { hideSecrets, secretsOf } from "./redact.js";
import { retryAfterOf } from "./retry-after.js";

/** A body is read this far so that its connection can be used again. Past either limit it is closed. */
const DRAIN_BYTES = 64 * 1024;
export const DRAIN_MS = 1000;

/** A deadline that fires this late means that our process stood still, not that the receiver did. */
const FROZEN_MS = 1000;

/** A reset that comes later than a round trip is not an idle connection's: the receiver had the request. */
const STALE_MS = 2000;

export type Request = { url: string; headers: Record<string, string>; body: Buffer; secrets?: string[] };
export type Sent = Outcome & { startedAt: number; durationMs: number; retryAfterS: number | null };
export type Sender = ReturnType<typeof createSender>;

/** got hands Node some thirty options, nearly all undefined. Copying those is a fifth of a request's cost. */
export const fewNativeOptions: BeforeRequestHook = (options) => {
  const { method, headers, maxHeaderSize, agent, url } = options;
  const native = {
    method,
    headers,
    maxHeaderSize,
    agent: (url as URL).protocol === "https:" ? agent.https : agent.http,
  };
  options.createNativeRequestOptions = () => native as ReturnType<Options["createNativeRequestOptions"]>;
};

export function createSender({
  policy,
  timeoutMs,
}: {
  policy: DestinationPolicy;
  timeoutMs: number;
  proxyUrl?: string | null;
}) {
  const agents = createAgents(policy);
  const clientOn = (agent: Agents) =>
    got.extend({
      agent,
      method: "POST",
      isStream: true,
      followRedirect: false,
      throwHttpErrors: false,
      decompress: false,
      // Node's 16 KiB would fail a 200 that sets many cookies.
      maxHeaderSize: 256 * 1024,
      hooks: { beforeRequest: [fewNativeOptions] },
    });
  const [reusing, fresh] = [clientOn(agents.reusing), clientOn(agents.fresh)];

  /** One POST. The verdict falls at the headers; the body only adds an excerpt. */
  function post(client: typeof reusing, { url, headers, body }: Request, deadline: number) {
    return new Promise<{
      outcome: Outcome | OurFault;
      at: number;
      stale: boolean;
      retryAfterS: number | null;
    }>((resolve) => {
      const stream = client.stream(url, { headers, body });
      const chunks: Buffer[] = [];
      let size = 0;
      let request: ClientRequest | undefined;
      let response: IncomingMessage | undefined;
      let answeredAt: number | undefined;

      const settle = (outcome: Outcome | OurFault, stale = false) => {
        clearTimeout(timer);
        resolve({
          outcome,
          at: answeredAt ?? performance.now(),
          stale,
          retryAfterS: retryAfterOf(response?.headers ?? {}),
        });
      };
      const withResponse = ({ statusCode = 0, headers }: IncomingMessage) =>
        settle(answered(statusCode, headers.location, Buffer.concat(chunks).toString()));
      const abandon = (outcome: Outcome | OurFault, stale = false) => {
        if (response) withResponse(response);
        else settle(outcome, stale);
        stream.destroy();
      };
      const expire = () =>
        abandon(
          performance.now() - deadline > FROZEN_MS
            ? new OurFault("the worker stood still during the request", 1)
            : unanswered("timeout", `no response within ${timeoutMs} ms`),
        );
      // Not got's timeout, which never fires after a 101.
      let timer = setTimeout(expire, Math.ceil(deadline - performance.now()));

      stream.on("request", (native: ClientRequest) => {
        request = native;
      });
      stream.on("upgrade", (_response: IncomingMessage, socket: IncomingMessage["socket"]) => {
        socket.destroy();
        abandon(answered(101, undefined, ""));
      });
      stream.on("response", (head: IncomingMessage) => {
        response = head;
        answeredAt = performance.now();
        clearTimeout(timer);
        timer = setTimeout(expire, DRAIN_MS);
      });
      stream.on("data", (chunk: Buffer) => {
        if (size < MAX_EXCERPT_BYTES) chunks.push(chunk.subarray(0, MAX_EXCERPT_BYTES + 3));
        size += chunk.length;
        if (size > DRAIN_BYTES) expire();
      });
      stream.on("end", () => response && withResponse(response));
      stream.on("error", (error: RequestError) => {
        const outcome = fromError(error, request?.socket);
        const reset = "error" in outcome && outcome.error === "connection_reset";
        abandon(outcome, reset && request?.reusedSocket);
      });
    });
  }

  return {
    /** Whatever a receiver does is an outcome. Throws only for a fault on our side. */
    async send(given: Request): Promise<Sent> {
      const request = withBasicAuth(given);
      const startedAt = Date.now();
      const start = performance.now();
      let result = await post(reusing, request, start + timeoutMs);
      // The receiver closed an idle connection just as we used it again.
      if (result.stale && result.at - start < STALE_MS)
        result = await post(fresh, request, start + timeoutMs);
      if (result.outcome instanceof OurFault) throw result.outcome;
      const { statusCode, error, excerpt } = result.outcome;
      const durationMs = Math.round(result.at - start);
      // An error page may echo the request's headers.
      const secrets = secretsOf(given.url, [...(given.secrets ?? []), request.headers.authorization ?? ""]);
      const shown = excerptOf(hideSecrets(excerpt ?? "", secrets));
      return { statusCode, error, excerpt: shown, startedAt, durationMs, retryAfterS: result.retryAfterS };
    },
    close: agents.close,
  };
}

/** Moves a URL's credentials into a header, so that no error of got's can hold them. */
function withBasicAuth(request: Request): Request {
  if (!request.url.includes("@")) return request;
  const url = new URL(request.url);
  if (!url.username && !url.password) return request;
  const credentials = Buffer.from(querystring.unescape(`${url.username}:${url.password}`));
  const authorization = `Basic ${credentials.toString("base64")}`;
  url.username = url.password = "";
  const others = Object.entries(request.headers).filter(([name]) => name.toLowerCase() !== "authorization");
  return { ...request, url: url.href, headers: { ...Object.fromEntries(others), authorization } };
}
