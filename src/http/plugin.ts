import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest, HTTPMethods } from "fastify";
import type { Docsfra } from "../docsfra.js";
import { apiRoutes, logIfUploadsWillFail, publicPath } from "./api.js";
import { createCore } from "./core.js";
import { keepHostsOrigin } from "./cors.js";
import { pathOf, toRequest } from "./node.js";
import { DESCRIPTION_PATH } from "./openapi.js";
import type { HandlerOptions } from "./options.js";
import { AREAS } from "./pages.js";
import { methodsOf, type Route } from "./route.js";

const PAGE_METHODS: HTTPMethods[] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];

/** Many hosts have an /openapi.json of their own. Fastify prefers that to a parameter, and would refuse a second. */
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

  // A route reads the body itself, after it has checked the key. It also names a wrong Content-Type itself.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", (_request, _body, done) => done(null));
  app.setErrorHandler((error: FastifyError, request, reply) => {
    if (error.code === "FST_ERR_CTP_INVALID_MEDIA_TYPE") return handler(request, reply);
    throw error;
  });

  // With no prefix given, a request comes with PUBLIC_URL's path or, from a proxy that cuts it off, without.
  for (const under of new Set(["", prefix ? "" : basePath])) {
    for (const [url, { methods, signed }] of patternsOf(routes)) {
      // A host's request log would hold the signed link.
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

/** What to ask of Fastify's router. An id is matched by a wildcard, since a parameter holds only 100 characters. */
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
