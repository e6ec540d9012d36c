import { Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { isOutage } from "../db/outage.js";
import type { Docsfra } from "../docsfra.js";
import { DocsfraError, type ErrorCode } from "../errors.js";
import { errorFields } from "../log.js";
import { type Call, type Env, Refusal } from "./context.js";
import { type AuthorizeOperator, operatorsOnly, ownPagesOnly, signedIn } from "./guards.js";
import { page } from "./page.js";
import { keepReadOnly } from "./read-only.js";
import { jobRoutes } from "./routes/jobs.js";
import { listRoutes } from "./routes/lists.js";
import { operatorRoutes } from "./routes/operators.js";
import { openLink, sessionRoutes } from "./routes/session.js";
import { settingsRoutes } from "./routes/settings.js";

export type { AuthorizeOperator } from "./guards.js";

const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "cross-origin-resource-policy": "same-origin",
  "cache-control": "no-store",
};

/** The refusals that are about the request. Any other is a fault on our side. */
const STATUS: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  invalid_link: 401,
  paused_by_operator: 403,
  tenant_not_found: 404,
  batch_not_found: 404,
  job_not_found: 404,
  delivery_not_found: 404,
  id_taken: 409,
  job_unfinished: 409,
  delivery_pending: 409,
  delivery_finished: 409,
  no_destination: 409,
  invalid_field: 422,
  rate_limited: 429,
};

function answerError(error: Error, c: Call): Response {
  const answer = (status: ContentfulStatusCode, code: string, message: string) =>
    c.json({ error: { code, message } }, status);
  if (error instanceof Refusal) return answer(error.status, error.code, error.message);
  const ours = error instanceof DocsfraError ? error : undefined;
  const status = ours && STATUS[ours.code];
  if (status) return answer(status, ours.code, ours.message);
  c.env.docsfra.log.error(errorFields(error), `a request to the ${c.env.area} failed`);
  // It names a setting or a key of ours, which is only for operators to know.
  if (ours && c.var.viewer?.tenantId === null) return answer(503, ours.code, ours.message);
  return isOutage(error)
    ? answer(503, "unavailable", "the service is unavailable; try again shortly")
    : answer(500, "internal", "something went wrong on our side");
}

/** The order is the access policy: a route is behind every guard above it. */
export const createApi = (authorizeOperator?: AuthorizeOperator) =>
  new Hono<Env>()
    .use(ownPagesOnly)
    .post("/sign-in", openLink)
    .use(signedIn(authorizeOperator))
    .route("/", sessionRoutes)
    .use(keepReadOnly)
    .route("/", listRoutes)
    .route("/", jobRoutes)
    .route("/", settingsRoutes)
    .use(operatorsOnly)
    .route("/", operatorRoutes)
    .all("*", (c) => c.notFound());

/**
 * Serves the console and the portal. `path` is the part below PUBLIC_URL's, such as `/portal/jobs`. The caller
 * limits the size of the body.
 */
export function createConsoleHandler(
  docsfra: Docsfra,
  { authorizeOperator }: { authorizeOperator?: AuthorizeOperator } = {},
): (request: Request, path: string) => Promise<Response> {
  const app = new Hono<Env>({ getPath: (_request, options) => options?.env?.path ?? "/" })
    .route("/api", createApi(authorizeOperator))
    .route("/", page)
    .notFound((c) => answerError(new Refusal(404, "not_found", "no such route"), c))
    .onError(answerError);

  return async (request, path) => {
    const area = path.startsWith("/console") ? "console" : "portal";
    const response = await app.fetch(request, { docsfra, area, path: path.slice(area.length + 1) || "/" });
    for (const [name, value] of Object.entries(HEADERS)) {
      if (!response.headers.has(name)) response.headers.set(name, value);
    }
    return response;
  };
}
