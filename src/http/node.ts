// Adapts node:http's request and response to the core router. We do not use the adapters on npm: they close a
// connection half a second after a refusal, buffer an upload in memory, and cannot take a body that a host's parser
// has already read.
import type { IncomingMessage, ServerResponse } from "node:http";
import { stringify } from "node:querystring";
import { pipeline } from "node:stream/promises";
import { ReadableStream } from "node:stream/web";
import { errorFields, type Logger } from "../telemetry/log.js";
import type { Answer } from "./answer.js";
import { alreadyRead } from "./body.js";
import type { Core } from "./core.js";
import { keepHostsOrigin } from "./cors.js";
import { DESCRIPTION_PATH } from "./openapi.js";

/** A request with the fields that Express and its body parsers add. */
type NodeRequest = IncomingMessage & { originalUrl?: string; body?: unknown };

export type NodeHandler = (
  request: NodeRequest,
  response: ServerResponse,
  next?: () => void,
) => Promise<void>;

/** A request's target may be a whole URL, as a proxy gets it. */
const withoutOrigin = (target = "") => target.replace(/^https?:\/\/[^/?]*/i, "");

export const pathOf = (target = "") => withoutOrigin(target).replace(/[?#].*/, "");

export function nodeHandler(core: Core, log: Logger): NodeHandler {
  return async (request, response, next) => {
    const { method = "GET", originalUrl, url } = request;
    // Express cuts its mount path off `url`, and keeps the whole in `originalUrl`.
    const path = core.find(method, pathOf(originalUrl)) ?? core.find(method, pathOf(url));
    // Neither node:http nor Express 4 awaits this function, so a rejection would end the process.
    try {
      // Many hosts serve their own /openapi.json at the root. If PUBLIC_URL has a path, the root one is left to the
      // host.
      const isHosts = !path || (core.basePath && pathOf(originalUrl ?? url) === DESCRIPTION_PATH);
      if (isHosts && next) return await next();
      const answer = await core.answer(toRequest(request), path, response);
      keepHostsOrigin(answer, request.headers.origin, response);
      await send(answer, response);
    } catch (error) {
      // A destroyed response needs no log line: the client has gone, or a failed download has already logged why.
      if (!response.destroyed) log.error(errorFields(error), "an answer could not be sent");
      response.destroy();
    }
  };
}

export function toRequest(request: NodeRequest): Request {
  const { headers, socket } = request;
  const url = new URL(`http://localhost/${withoutOrigin(request.originalUrl ?? request.url).slice(1)}`);
  if (socket && "encrypted" in socket) url.protocol = "https";
  url.host = String(headers.host ?? headers[":authority"] ?? "");

  // `Request` refuses TRACE, which no route of ours has, and a body with GET or HEAD.
  const method = request.method === "TRACE" ? "OPTIONS" : request.method;
  const init = method === "GET" || method === "HEAD" ? {} : { body: bodyFrom(request), duplex: "half" };
  const converted = new Request(url, { method, ...init });
  for (const [name, value = ""] of Object.entries(headers)) {
    // A host's middleware may have put any text in a header, and `Headers` takes only Latin-1.
    const text = String(value).replace(/[\u0100-\uffff]+/g, encodeURIComponent);
    if (!name.startsWith(":")) converted.headers.set(name, text);
  }
  return converted;
}

/**
 * The stream's state shows whether a host's parser has read the body. `body` does not, as a parser may set it without
 * reading.
 */
function bodyFrom(request: NodeRequest): BodyInit | null {
  if (!request.readableDidRead && !request.readableEnded) {
    const { "content-length": length = "0", "transfer-encoding": chunked } = request.headers;
    if (length === "0" && !chunked && request.httpVersionMajor === 1) return null;
    // Giving up on the body must leave the connection open for the answer.
    return ReadableStream.from(request.iterator({ destroyOnReturn: false })) as BodyInit;
  }
  const { body, headers } = request;
  const type = headers["content-type"] ?? "";
  if (Buffer.isBuffer(body)) return body as BodyInit;
  if (!request.readableDidRead) return null;
  if (body === undefined || /^multipart\//i.test(type)) {
    return new ReadableStream({ start: (controller) => controller.error(alreadyRead()) }) as BodyInit;
  }
  if (typeof body === "string") return body;
  return /urlencoded/i.test(type) ? stringify(body as Record<string, string>) : JSON.stringify(body);
}

async function send({ status, headers, body }: Answer, response: ServerResponse) {
  response.statusCode = status;
  for (const [name, value] of headers) {
    // The host's middleware may have set cookies of its own.
    if (name === "set-cookie") response.appendHeader(name, value);
    else response.setHeader(name, value);
  }
  if (body === null || typeof body === "string") response.end(body ?? undefined);
  else await pipeline(body as ReadableStream, response);
}
