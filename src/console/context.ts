import type { Context } from "hono";
import type { z } from "zod";
import type { NewAuditEntry } from "../admin/audit.js";
import type { Area } from "../admin/sign-ins.js";
import type { Docsfra } from "../docsfra.js";
import { check, DocsfraError } from "../values/errors.js";
import { publicPath } from "./public-path.js";

/** Whoever made the request. */
export type Viewer = {
  name: string;
  readOnly: boolean;
  /** The only tenant that the viewer may see, in the portal. Null for an operator. */
  tenantId: string | null;
  /** Null for an operator whom the host's own login let in. */
  signInId: string | null;
  returnUrl: string | null;
};

export type Env = { Bindings: { docsfra: Docsfra }; Variables: { area: Area; viewer: Viewer } };
export type Call = Context<Env>;

/** An HTTP error that is specific to the console and the portal. */
export class Refusal extends Error {
  constructor(
    readonly status: 401 | 403 | 404,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function noSuchRoute(): never {
  throw new Refusal(404, "not_found", "no such route");
}

/**
 * The tenant that a request may act on. In the portal that is always the viewer's own, and naming another gives a
 * 404.
 */
export function tenantOf<Named extends string | undefined>(c: Call, named: Named): Named | string {
  const own = c.var.viewer.tenantId;
  if (own === null) return named;
  if (named !== undefined && named !== own) throw new DocsfraError("tenant_not_found", "no such tenant");
  return own;
}

export const scopeOf = (c: Call) => ({ tenantId: tenantOf(c, c.req.query("tenantId")) });

export async function bodyOf<T>(c: Call, schema: z.ZodType<T>): Promise<T> {
  const body = await c.req.json().catch((error) => {
    throw error instanceof SyntaxError ? new DocsfraError("invalid_field", "the body is not JSON") : error;
  });
  return check(schema, body);
}

/** Does `work`, with an entry in the audit log that names the viewer. */
export function audited<T>(
  c: Call,
  entry: Omit<NewAuditEntry, "actor" | "byOperator">,
  work: () => Promise<T>,
) {
  const { name, tenantId } = c.var.viewer;
  return c.env.docsfra.audit({ ...entry, actor: name, byOperator: tenantId === null }, work);
}

/** Applies the API's rate limits to a tenant in the portal. Operators are not limited. */
export async function limitTenant(c: Call, action: "test" | "replay" | "replayAll"): Promise<void> {
  const { tenantId } = c.var.viewer;
  if (tenantId !== null) await c.env.docsfra.checkRateLimit(tenantId, action);
}

/** The path of the console or portal as the browser sees it. */
export const basePathOf = (c: Call) => `${publicPath(c.env.docsfra)}/${c.var.area}`;
