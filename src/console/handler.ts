import { Hono } from "hono";
import { DocsfraError } from "../values/errors.js";
import { type Call, type Env, noSuchRoute } from "./context.js";
import { type AuthorizeOperator, operatorsOnly, ownPagesOnly, signedIn } from "./guards.js";
import { page } from "./page.js";
import { keepReadOnly } from "./read-only.js";
import { endpointRoutes } from "./routes/endpoints.js";
import { eventRoutes } from "./routes/events.js";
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

/** Sends validation errors as structured `faults`, so that the page can word them in its own language. */
function answerFaults(error: Error, c: Call): Response {
  if (!(error instanceof DocsfraError && error.faults.length > 0)) throw error;
  const { code, message, faults } = error;
  return c.json({ error: { code, message, faults } }, 422);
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
    .route("/", eventRoutes)
    .route("/", endpointRoutes)
    .route("/", settingsRoutes)
    .use(operatorsOnly)
    .route("/", operatorRoutes)
    .all("*", noSuchRoute);

/** The console or the portal, to be mounted at the path of that name. */
export const createConsole = (area: Env["Variables"]["area"], authorizeOperator?: AuthorizeOperator) =>
  new Hono<Env>()
    .use(async (c, next) => {
      c.set("area", area);
      await next();
      for (const [name, value] of Object.entries(HEADERS)) {
        if (!c.res.headers.has(name)) c.res.headers.set(name, value);
      }
    })
    .route("/api", createApi(authorizeOperator).onError(answerFaults))
    .route("/", page)
    .all("*", noSuchRoute);
