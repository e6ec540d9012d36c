import { publicPath } from "../console/public-path.js";
import type { Docsfra } from "../docsfra.js";
import { apiRoutes, logIfUploadsWillFail } from "./api.js";
import { createCore } from "./core.js";
import { type NodeHandler, nodeHandler } from "./node.js";
import type { HandlerOptions } from "./options.js";

export type { HandlerOptions };

export type Handler = {
  /** For Next.js, Hono and whatever else speaks Fetch. A path that is not ours gets 404. */
  fetch(request: Request): Promise<Response>;
  /** For Express, NestJS and node:http. A path that is not ours goes to `next`, or gets 404 without one. */
  node: NodeHandler;
};

/**
 * Serves /v1, /openapi.json, /console and /portal under the path of PUBLIC_URL, whether or not the host has stripped
 * that path from the request.
 */
export function createHandler(docsfra: Docsfra, options: HandlerOptions = {}): Handler {
  const basePath = publicPath(docsfra);
  const core = createCore(docsfra, { ...options, basePath, routes: apiRoutes(docsfra, basePath, options) });
  logIfUploadsWillFail(docsfra, options);
  return {
    async fetch(request) {
      const path = core.find(request.method, new URL(request.url).pathname);
      const { body, ...init } = await core.answer(request, path);
      return new Response(body, init);
    },
    node: nodeHandler(core, docsfra.log),
  };
}
