import type { Docsfra } from "../docsfra.js";
import { errorFields } from "../telemetry/log.js";
import { deliveryRoutes } from "./delivery-routes.js";
import { jobRoutes } from "./job-routes.js";
import { type HandlerOptions, switchesOf } from "./options.js";
import type { Route } from "./route.js";
import { checkSpool } from "./spool.js";
import { uploadRoutes } from "./upload-routes.js";

/** The path of PUBLIC_URL with no slash at its end: `/docs`, or blank. */
export const publicPath = ({ settings }: Docsfra) => new URL(settings.publicUrl).pathname.replace(/\/$/, "");

/** Every route under /v1. `basePath` is the path that clients see before that. */
export function apiRoutes(docsfra: Docsfra, basePath: string, options: HandlerOptions): Route[] {
  const { uploads, erase } = switchesOf(options);
  return [
    ...jobRoutes(docsfra, erase),
    ...uploadRoutes(docsfra, basePath, uploads),
    ...deliveryRoutes(docsfra),
  ];
}

/** For a host's process, which we must not stop. One that has not asked for uploads hears of this at its first. */
export function logIfUploadsWillFail({ log }: Docsfra, { uploads }: HandlerOptions): void {
  if (!uploads) return;
  checkSpool().catch((error) => log.error(errorFields(error), "uploads will be refused"));
}
