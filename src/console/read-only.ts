// Restricts read-only sign-ins. A URL's path or query may be a secret, so these viewers see only origins.
import type { MiddlewareHandler } from "hono";
import { type Env, Refusal } from "./context.js";

/** Matches a URL after its scheme. The groups are "://", whose slashes JSON may have escaped, and the host. */
const URL_TAIL = /(:(?:\\*\/){2})(?:[^\s"/?#]*@)?([^\s"\\/?#]*)[^\s"]*/g;

/** The keys of names that people choose and search by. A question mark in one of these does not start a query. */
const NAMES = /^(name|tenantName|ref|description|external_?(item|batch)_?ref)$/i;

function withOriginsOnly(this: { statusCode?: unknown }, key: string, value: unknown): unknown {
  if (typeof value !== "string") return value;
  // A receiver may echo its URL or a result link in any encoding, so its whole response is hidden. With no status
  // code there was no response, and the excerpt is our own description of the failure.
  if (key === "responseExcerpt" && this.statusCode !== null) return "•••";
  const text = value.replace(URL_TAIL, "$1$2");
  return NAMES.test(key) ? text : text.replace(/\?[^\s"]+/g, "?***");
}

/** Every change and every reveal is a POST, so a read-only viewer may only GET. */
export const keepReadOnly: MiddlewareHandler<Env> = async (c, next) => {
  if (!c.var.viewer.readOnly) return next();
  if (c.req.method !== "GET") throw new Refusal(403, "read_only", "this sign-in is read-only");
  await next();
  c.res = new Response(JSON.stringify(await c.res.json(), withOriginsOnly), c.res);
};
