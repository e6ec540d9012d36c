import { publicPath } from "../console/public-path.js";
import type { Docsfra } from "../docsfra.js";
import { errorFields } from "../telemetry/log.js";
import { deliveryRoutes } from "./delivery-routes.js";
import { feedRoute } from "./feed-route.js";
import { jobRoutes } from "./job-routes.js";
import { descriptionRoute } from "./openapi.js";
import { type HandlerOptions, switchesOf } from "./options.js";
import type { Route } from "./route.js";
import { checkSpool } from "./spool.js";
import { uploadRoutes } from "./upload-routes.js";

/**
 * The routes under /v1, the routes in `more`, and /openapi.json. `basePath` is the path that clients see before /v1.
 */
export function apiRoutes(
  docsfra: Docsfra,
  basePath: string,
  options: HandlerOptions,
  more: Route[] = [],
): Route[] {
  const { uploads, erase } = switchesOf(options);
  const uploading = uploadRoutes(docsfra, basePath, uploads);
  const routes = [
    ...jobRoutes(docsfra, erase),
    ...uploading,
    ...deliveryRoutes(docsfra),
    feedRoute(docsfra),
    ...more,
  ];
  const withoutUploads = routes.filter((route) => !uploading.includes(route));
  const routesNow = async () => ((uploads ?? (await docsfra.hasReader())) ? routes : withoutUploads);
  const mount = {
    ...options,
    url: urlOf(docsfra, basePath),
    types: docsfra.listEventTypes(),
    formatsEvents: docsfra.settings.formatsEvents,
  };
  return [...routes, descriptionRoute(routesNow, mount)];
}

/**
 * The server URL for OpenAPI. It is relative if the Fastify plugin is mounted outside PUBLIC_URL, or if that is
 * unset.
 */
function urlOf(docsfra: Docsfra, basePath: string): string {
  try {
    if (publicPath(docsfra) === basePath) return docsfra.settings.publicUrl;
  } catch {}
  return basePath || "/";
}

/**
 * Logs at startup if TMPDIR cannot be written. It does not throw, because that would stop the host's process. A host
 * that has not set `uploads` learns of the problem at its first upload.
 */
export function logIfUploadsWillFail({ log }: Docsfra, { uploads }: HandlerOptions): void {
  if (!uploads) return;
  checkSpool().catch((error) => log.error(errorFields(error), "uploads will be refused"));
}
