import type { FastifyInstance } from "fastify";
import { contextKey } from "../context.js";
import type { Docsfra } from "../docsfra.js";
import { errorHandler } from "./errors.js";
import { jobRoutes } from "./job-routes.js";
import { uploadRoutes } from "./upload-routes.js";

/** Closing on a client that is still sending would reset the connection before it has read our answer. */
const LINGER_MS = 5000;

/** The `/v1` routes as a Fastify plugin. Its parser, hooks and error handler stay inside it. */
export async function docsfraRoutes(app: FastifyInstance, { docsfra }: { docsfra: Docsfra }): Promise<void> {
  // A handler reads the body itself, after it has checked the key.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", (_request, _body, done) => done(null));
  app.setErrorHandler(errorHandler(docsfra[contextKey].log));

  app.addHook("onRequest", (_request, reply, done) => {
    reply.header("cache-control", "no-store");
    done();
  });
  app.addHook("onResponse", ({ raw }, _reply, done) => {
    if (!raw.complete) setTimeout(() => raw.complete || raw.destroy(), LINGER_MS).unref();
    raw.resume();
    done();
  });

  uploadRoutes(app, docsfra);
  jobRoutes(app, docsfra);
}
