import { Hono } from "hono";
import { z } from "zod";
import { bodyOf, type Call, type Env, type Viewer } from "../context.js";
import { forgetSignIn, keepSignIn, signInOf } from "../guards.js";

export type Session = Viewer & {
  tenantName: string | null;
  publicUrl: string;
  maxAttempts: number;
  /** How long a receiver has to answer. */
  timeoutS: number;
  /** Whether the host has declared events of its own. If not, the pages mention only jobs. */
  hasEvents: boolean;
};

/** A link's token is in the URL's fragment, which browsers do not send to any server. The page posts it here. */
export async function openLink(c: Call): Promise<Response> {
  const { link } = await bodyOf(c, z.object({ link: z.string() }));
  const { token, expiresAt } = await c.env.docsfra.openSignIn(link, c.var.area);
  // The new cookie replaces the old one. Revoke the old sign-in, because the user could no longer sign out of it.
  const replaced = await signInOf(c);
  if (replaced) await c.env.docsfra.revokeSignIn(replaced.id);
  keepSignIn(c, token, expiresAt);
  return c.json({});
}

export const sessionRoutes = new Hono<Env>()
  .get("/session", async (c) => {
    const { viewer } = c.var;
    const { settings, getTenant, listEventTypes } = c.env.docsfra;
    return c.json({
      ...viewer,
      tenantName: viewer.tenantId && ((await getTenant(viewer.tenantId))?.name ?? null),
      publicUrl: settings.publicUrl,
      maxAttempts: settings.webhookRetryDelaysS.length + 1,
      timeoutS: settings.webhookTimeoutMs / 1000,
      hasEvents: listEventTypes().some(({ declared }) => declared),
    } satisfies Session);
  })
  .post("/sign-out", async (c) => {
    const { signInId } = c.var.viewer;
    if (signInId) await c.env.docsfra.revokeSignIn(signInId);
    forgetSignIn(c);
    return c.json({});
  });
