// What a read-only sign-in may do and see. A URL's path or query may be its secret, so it sees only origins.
import type { MiddlewareHandler } from "hono";
import { type Env, Refusal } from "./context.js";

/** A URL from the end of its scheme: the slashes, which JSON may have escaped, its credentials, its host, the rest. */
const URL_TAIL = /(:(?:\\*\/){2})(?:[^\s"/?#]*@)?([^\s"\\/?#]*)[^\s"]*/g;

/** Names that people chose and search by, in which a question mark starts no query. */
const NAMES = /^(name|tenantName|ref|description|external_?(item|batch)_?ref)$/i;

function withOriginsOnly(this: { statusCode?: unknown }, key: string, value: unknown): unknown {
  if (typeof value !== "string") return value;
  // A receiver may echo any piece of its URL or of a result link, in any form, so no mask would be safe.
  // Without a status there was no answer, and the excerpt is our own account of why.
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
