import type { Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type Call, Refusal } from "../console/context.js";
import { createConsole } from "../console/handler.js";
import { isOutage } from "../db/outage.js";
import { errorFields } from "../telemetry/log.js";
import { DocsfraError } from "../values/errors.js";
import { respond } from "./answer.js";
import { answerError, statusOf } from "./errors.js";
import type { HandlerOptions } from "./options.js";
import type { Env } from "./route.js";

/** The console and the portal have these paths and all below them, and check their own sign-ins. */
export const AREAS = ["console", "portal"] as const;

export function addPages(app: Hono<Env>, { authorizeOperator }: HandlerOptions): void {
  for (const area of AREAS) {
    app.use(`/${area}/*`, async ({ req, env }, next) => {
      const { url, method, headers, body } = req.raw;
      try {
        // The body is read here, so that our limits on its size and time hold for the pages too.
        if (body) req.raw = new Request(url, { method, headers, body: await env.body.small() });
        return await next();
      } catch (error) {
        return respond(env, await answerError(env.docsfra, `/${area}`, error));
      }
    });
    app.route(`/${area}`, createConsole(area, authorizeOperator).onError(answerPageError));
  }
}

/**
 * Unlike /v1, the pages get the library's own error codes, such as `job_not_found`, and choose their wording by them.
 */
function answerPageError(error: Error, c: Call): Response {
  const answer = (status: ContentfulStatusCode, code: string, message: string) =>
    c.json({ error: { code, message } }, status);
  if (error instanceof Refusal) return answer(error.status, error.code, error.message);
  const ours = error instanceof DocsfraError ? error : undefined;
  // In the console and the portal, an invalid link is a failed sign-in.
  const status = ours && (ours.code === "invalid_link" ? 401 : statusOf(ours));
  if (status) return answer(status, ours.code, ours.message);
  c.env.docsfra.log.error(errorFields(error), `a request to the ${c.var.area} failed`);
  // The message names one of our settings or keys, so only operators may see it.
  if (ours && c.var.viewer?.tenantId === null) return answer(503, ours.code, ours.message);
  return isOutage(error)
    ? answer(503, "unavailable", "the service is unavailable; try again shortly")
    : answer(500, "internal", "something went wrong on our side");
}
