import type { Docsfra } from "../docsfra.js";
import { hideRequestQuery } from "../tracing.js";
import type { Answer } from "./answer.js";
import { tenantOf } from "./auth.js";
import { bodyOf } from "./body.js";
import { allowAnyOrigin, preflight } from "./cors.js";
import { answerError, notFound } from "./errors.js";
import type { HandlerOptions } from "./options.js";
import { pagesEndpoint } from "./pages.js";
import { type Call, type Endpoint, methodsOf, type Route, runRoute } from "./route.js";

export type Core = ReturnType<typeof createCore>;

const NO_ROUTE: Endpoint = { name: "unknown", run: () => Promise.reject(notFound("route")) };

/** What every mount shares. A mount only turns its framework's request into a `Request`, and sends the answer. */
export function createCore(
  docsfra: Docsfra,
  {
    routes,
    basePath,
    pages = true,
    ...options
  }: HandlerOptions & { routes: Route[]; basePath: string; pages?: boolean },
) {
  const table = routes.map((route) => ({ route, pattern: patternOf(route.path) }));
  const pageAt = pages ? pagesEndpoint(docsfra, options) : () => undefined;

  // A proxy or a framework may have cut the start off the base path: /api/docs comes as that, as /docs, or not at all.
  const segments = basePath.split("/");
  const prefixes = segments.map((_, cut) => ["", ...segments.slice(cut + 1)].join("/"));

  function endpointAt(method: string, path: string): Endpoint | undefined {
    for (const { route, pattern } of table) {
      const { path: name, anyOrigin } = route;
      const match = methodsOf(route).includes(method) && pattern.exec(path);
      if (!match) continue;
      if (method === "OPTIONS") return preflight(name);
      const params = { id: decoded(match.groups?.id), file: decoded(match.groups?.file) };
      return { name, anyOrigin, run: (request, body) => run(route, { request, body, params }) };
    }
    return pageAt(path);
  }

  async function run(route: Route, call: Omit<Call, "tenantId">) {
    if (route.open) return runRoute(route, { ...call, tenantId: "" });
    const tenantId = await tenantOf(docsfra, options, call.request);
    const access = route.method === "GET" ? "read" : "change";
    return docsfra.onBehalfOf(tenantId, access, () => runRoute(route, { ...call, tenantId }));
  }

  return {
    /** What answers this path, or undefined if it is not ours. */
    find(method: string, path: string): Endpoint | undefined {
      for (const prefix of prefixes) {
        const endpoint = path.startsWith(prefix) && endpointAt(method, path.slice(prefix.length));
        if (endpoint) return endpoint;
      }
      return undefined;
    },

    /** Never throws. */
    async answer(request: Request, { name, anyOrigin, run } = NO_ROUTE): Promise<Answer> {
      hideRequestQuery();
      const body = bodyOf(request, docsfra.settings.uploadIdleTimeoutMs);
      const answer = await run(request, body).catch((error) => answerError(docsfra, name, error));
      if (!answer.headers.has("cache-control")) answer.headers.set("cache-control", "no-store");
      if (anyOrigin) allowAnyOrigin(answer);
      if (request.method !== "HEAD") return body.settle(answer);
      if (typeof answer.body !== "string") answer.body?.cancel().catch(() => {});
      return body.settle({ ...answer, body: null });
    },
  };
}

const patternOf = (path: string) =>
  new RegExp(`^${path.replaceAll(".", "\\.").replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`);

function decoded(segment = ""): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    // No id has a % in it, so this names nothing.
    return segment;
  }
}
