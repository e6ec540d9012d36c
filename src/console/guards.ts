import type { MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { basePathOf, type Call, type Env, noSuchRoute, Refusal, type Viewer } from "./context.js";
import { isFromOtherOrigin } from "./other-origin.js";

type Operator = { name: string; readOnly?: boolean };
export type AuthorizeOperator = (
  request: Request,
) => Operator | null | undefined | Promise<Operator | null | undefined>;

/** The console and the portal have different cookie names and paths, so that both can be open in one browser. */
function cookieOf(c: Call) {
  const secure = c.env.docsfra.settings.publicUrl.startsWith("https:");
  return {
    name: `${secure ? "__Secure-" : ""}docsfra_${c.var.area}`,
    options: { path: basePathOf(c), httpOnly: true, sameSite: "Strict", secure } as const,
  };
}

/** The sign-in that the request's cookie stands for. */
export async function signInOf(c: Call) {
  const token = getCookie(c, cookieOf(c).name);
  return token ? c.env.docsfra.getSignIn(token, c.var.area) : null;
}

export function keepSignIn(c: Call, token: string, expiresAt: string): void {
  const { name, options } = cookieOf(c);
  setCookie(c, name, token, { ...options, expires: new Date(expiresAt) });
}

export function forgetSignIn(c: Call): void {
  const { name, options } = cookieOf(c);
  deleteCookie(c, name, options);
}

/**
 * Prevents CSRF by requiring a custom header, which no form or link can send. A script on another site could send it
 * if the host's CORS policy is permissive, so the request's origin is checked as well.
 */
export const ownPagesOnly: MiddlewareHandler<Env> = (c, next) => {
  if (c.req.header("x-docsfra-console") && !isFromOtherOrigin(c.req.raw, c.env.docsfra.settings))
    return next();
  throw new Refusal(403, "cross_site", "this request did not come from the console's own pages");
};

export function signedIn(authorizeOperator: AuthorizeOperator | undefined): MiddlewareHandler<Env> {
  async function viewerOf(c: Call): Promise<Viewer | null> {
    const signIn = await signInOf(c);
    if (signIn) {
      const { id, name, readOnly, tenantId, returnUrl } = signIn;
      return { signInId: id, name, readOnly, tenantId, returnUrl };
    }
    const operator = c.var.area === "console" && (await authorizeOperator?.(c.req.raw));
    if (!operator) return null;
    // The audit log needs a name, and a truthy value that was returned by mistake must not let anyone in.
    if (typeof operator.name !== "string" || !operator.name.trim()) {
      throw new TypeError("authorizeOperator must return { name } or null");
    }
    const { name, readOnly } = operator;
    return { signInId: null, name, readOnly: Boolean(readOnly), tenantId: null, returnUrl: null };
  }

  return async (c, next) => {
    const viewer = await viewerOf(c);
    // Later code treats a null tenant as an operator, so a portal sign-in without a tenant must be refused here.
    const fitsArea = c.var.area === "console" ? viewer?.tenantId === null : Boolean(viewer?.tenantId);
    if (!viewer || !fitsArea) throw new Refusal(401, "signed_out", "sign in first");
    c.set("viewer", viewer);
    if (viewer.tenantId === null) return next();
    await c.env.docsfra.onBehalfOf(viewer.tenantId, c.req.method === "GET" ? "read" : "change", next);
  };
}

export const operatorsOnly: MiddlewareHandler<Env> = (c, next) =>
  c.var.area === "console" ? next() : noSuchRoute();
