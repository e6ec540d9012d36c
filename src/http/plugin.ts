import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest, HTTPMethods } from "fastify";
import { publicPath } from "../console/public-path.js";
import type { Docsfra } from "../docsfra.js";
import { apiRoutes, logIfUploadsWillFail } from "./api.js";
import { createCore } from "./core.js";
import { keepHostsOrigin } from "./cors.js";
import { pathOf, toRequest } from "./node.js";
import { DESCRIPTION_PATH } from "./openapi.js";
import type { HandlerOptions } from "./options.js";
import { AREAS } from "./pages.js";
import { methodsOf, type Route } from "./route.js";

const PAGE_METHODS: HTTPMethods[] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];

/**
 * Many hosts have their own /openapi.json, and Fastify refuses a duplicate route. A parameter route does not conflict
 * with the host's static route, which takes precedence.
 */
const DESCRIPTION_PATTERN = "/:file(^openapi\\.json$)";

/** Our routes as a Fastify plugin. Its parser and error handler stay inside it, and the host's hooks still run. */
export async function docsfraRoutes(
  app: FastifyInstance,
  { docsfra, ...options }: HandlerOptions & { docsfra: Docsfra },
): Promise<void> {
  const prefix = app.prefix.replace(/\/$/, "");
  const basePath = basePathOf(docsfra, prefix);
  const routes = apiRoutes(docsfra, basePath, options);
  const core = createCore(docsfra, { ...options, basePath, routes });
  logIfUploadsWillFail(docsfra, options);

  async function handler({ raw, method }: FastifyRequest, reply: FastifyReply) {
    const below = pathOf(raw.url).split("/").slice(prefix.split("/").length);
    const answer = await core.answer(toRequest(raw), core.find(method, `/${below.join("/")}`), reply.raw);
    keepHostsOrigin(answer, raw.headers.origin, reply);
    const { status, headers, body } = answer;
    // HTTP/2 has no such header, and Node would warn of it.
    if (raw.httpVersionMajor > 1) headers.delete("connection");
    for (const [name, value] of headers) reply.header(name, value);
    return reply.code(status).send(body ?? undefined);
  }

  // Turn off Fastify's parsing. Our routes read the body after authentication, and report a wrong Content-Type
  // themselves.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", (_request, _body, done) => done(null));
  app.setErrorHandler((error: FastifyError, request, reply) => {
    if (error.code === "FST_ERR_CTP_INVALID_MEDIA_TYPE") return handler(request, reply);
    throw error;
  });

  // With no prefix, register each route both with and without PUBLIC_URL's path, because a proxy may strip that path.
  for (const under of new Set(["", prefix ? "" : basePath])) {
    for (const [url, { methods, signed }] of patternsOf(routes)) {
      // Signed links are not logged, because the host's request log would record their signatures.
      app.route({ url: under + url, method: [...methods], handler, ...(signed && { logLevel: "silent" }) });
    }
  }
}

/** The path that clients see before /v1. A host with its own `resultLinks` may have no PUBLIC_URL. */
function basePathOf(docsfra: Docsfra, prefix: string): string {
  try {
    return publicPath(docsfra).endsWith(prefix) ? publicPath(docsfra) : prefix;
  } catch {
    return prefix;
  }
}

/**
 * The URL patterns to register with Fastify. An id is matched by a wildcard, as a parameter is limited to 100
 * characters.
 */
function patternsOf(routes: Route[]) {
  const patterns = new Map<string, { methods: Set<HTTPMethods>; signed: boolean }>();
  for (const route of routes) {
    const { path, open = false } = route;
    const url = path === DESCRIPTION_PATH ? DESCRIPTION_PATTERN : path.replace(/\{.*/, "*");
    const pattern = patterns.get(url) ?? { methods: new Set(), signed: open };
    for (const method of methodsOf(route)) pattern.methods.add(method);
    patterns.set(url, pattern);
  }
  for (const url of AREAS.flatMap((area) => [`/${area}`, `/${area}/*`])) {
    patterns.set(url, { methods: new Set(PAGE_METHODS), signed: true });
  }
  return patterns;
}
