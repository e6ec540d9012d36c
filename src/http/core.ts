import type { ServerResponse } from "node:http";
import { type Context, Hono } from "hono";
import type { Docsfra } from "../docsfra.js";
import { hideRequestQuery } from "../telemetry/tracing.js";
import { type Answer, respond } from "./answer.js";
import { tenantOf } from "./auth.js";
import { bodyOf } from "./body.js";
import { allowAnyOrigin, preflight } from "./cors.js";
import { answerError, notFound } from "./errors.js";
import type { HandlerOptions } from "./options.js";
import { addPages } from "./pages.js";
import { type Env, methodsOf, type Route, runRoute } from "./route.js";

export type Core = ReturnType<typeof createCore>;

/**
 * The router behind every framework adapter. An adapter only converts its request to a `Request`, and sends the
 * answer.
 */
export function createCore(
  docsfra: Docsfra,
  {
    routes,
    basePath,
    pages = true,
    ...options
  }: HandlerOptions & { routes: Route[]; basePath: string; pages?: boolean },
) {
  const app = new Hono<Env>({ getPath: (_request, given) => given?.env?.path ?? "/" });
  for (const route of routes) {
    app.on(methodsOf(route), route.path.replace(/\{(\w+)\}/g, ":$1"), async (c) => {
      // Hono's `onError` is given only an Error, and a host's `authenticate` may throw anything.
      const answer = await run(route, c).catch((error) => answerError(docsfra, route.path, error));
      if (route.anyOrigin) allowAnyOrigin(answer);
      return respond(c.env, answer);
    });
  }
  if (pages) addPages(app, options);
  app.notFound(async (c) => respond(c.env, await answerError(docsfra, "unknown", notFound("route"))));

  async function run(route: Route, { req, env }: Context<Env>) {
    if (req.method === "OPTIONS") return preflight();
    const call = {
      request: req.raw,
      body: env.body,
      response: env.response,
      checkKeyAgain: async () => options.authenticate || tenantOf(docsfra, options, req.raw),
      params: { id: "", file: "", ...req.param() },
    };
    if (route.open) return runRoute(route, { ...call, tenantId: "" });
    const tenantId = await tenantOf(docsfra, options, req.raw);
    const access = route.method === "GET" ? "read" : "change";
    return docsfra.onBehalfOf(tenantId, access, () => runRoute(route, { ...call, tenantId }));
  }

  // A proxy or a framework may strip the start of the base path, so /api/docs may arrive as /api/docs, /docs or
  // nothing.
  const segments = basePath.split("/");
  const prefixes = segments.map((_, cut) => ["", ...segments.slice(cut + 1)].join("/"));

  return {
    basePath,

    /** The part of a path below the base path, or undefined if it is not ours. */
    find: (method: string, path: string) =>
      prefixes
        .filter((prefix) => path.startsWith(`${prefix}/`))
        .map((prefix) => path.slice(prefix.length))
        .find((below) => app.router.match(method, below)[0].length > 0),

    /** `path` is the result of `find`. Never throws. */
    async answer(request: Request, path: string | undefined, response?: ServerResponse): Promise<Answer> {
      hideRequestQuery();
      const body = bodyOf(request, docsfra.settings.uploadIdleTimeoutMs);
      const env: Env["Bindings"] = { docsfra, body, path, response };
      const { status, headers, body: stream } = await app.fetch(request, env);
      if (!headers.has("cache-control")) headers.set("cache-control", "no-store");
      return body.settle({ status, headers, body: request.method === "HEAD" ? null : (env.text ?? stream) });
    },
  };
}
