import { setTimeout as sleep } from "node:timers/promises";
import Fastify from "fastify";
import { contextKey } from "../context.js";
import { isMigrated } from "../db/readiness.js";
import type { Docsfra } from "../docsfra.js";
import { errorHandler, HttpError, notFound } from "./errors.js";
import { openApiDocument } from "./openapi.js";
import { docsfraRoutes } from "./plugin.js";

/** A probe must get its answer before its own timeout. */
const READY_MS = 2000;

/** How long a stopping server waits for the requests that it has. */
const STOP_GRACE_MS = 10_000;

/** Our routes with health checks and the API's description. */
export function createServer(docsfra: Docsfra) {
  const { pool, log, settings } = docsfra[contextKey];
  const answerError = errorHandler(log);
  const app = Fastify({
    // A path that cannot be decoded names nothing.
    frameworkErrors: (_error, request, reply) => answerError(notFound("route"), request, reply),
    // Its answer would not have our form.
    return503OnClosing: false,
  });
  app.setErrorHandler(answerError);
  app.setNotFoundHandler((request, reply) => answerError(notFound("route"), request, reply));
  app.addHook("preClose", async () => {
    // Node closes idle connections only once, and would then wait for those that were busy.
    const idle = setInterval(() => app.server.closeIdleConnections(), 100).unref();
    app.server.once("close", () => clearInterval(idle));
    setTimeout(() => app.server.closeAllConnections(), STOP_GRACE_MS).unref();
  });

  app.get("/healthz", async () => ({ status: "ok" }));
  app.get("/readyz", async () => {
    const migrated = await Promise.race([
      isMigrated(pool).catch(() => null),
      sleep(READY_MS, null, { ref: false }),
    ]);
    if (migrated === null) throw new HttpError(503, "unavailable", "the database cannot be reached");
    if (!migrated) throw new HttpError(503, "not_migrated", "the database is not migrated");
    return { status: "ok" };
  });
  const description = openApiDocument(settings.publicUrl ?? "/");
  app.get("/openapi.json", async () => description);
  app.register(docsfraRoutes, { docsfra });
  return app;
}
