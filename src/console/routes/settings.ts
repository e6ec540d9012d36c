import { createHash } from "node:crypto";
import { Hono } from "hono";
import { z } from "zod";
import type { Tenant } from "../../index.js";
import { because, DocsfraError, refuseField } from "../../values/errors.js";
import { audited, bodyOf, type Call, type Env, limitTenant, tenantOf } from "../context.js";
import { backlogOf } from "./backlog.js";

const tenantsChanges = z.strictObject({
  defaultCallbackUrl: z.string().nullable().optional(),
  headers: z.record(z.string(), z.union([z.string(), z.literal(true)])).optional(),
  maxPerSecond: z.number().nullable().optional(),
  paused: z.boolean().optional(),
  /** The version that the page showed. */
  version: z.string().optional(),
});
const operatorsChanges = tenantsChanges.extend({ name: z.string().optional() });

export async function namedTenant(c: Call) {
  const tenant = await c.env.docsfra.getTenant(tenantOf(c, c.req.param("id") ?? ""));
  if (!tenant) throw new DocsfraError("tenant_not_found", "no such tenant");
  return tenant;
}

/** The form shows the stored URL with `***` for its password. Sent back as it was, it means the stored one. */
function typedUrl<Url extends string | null | undefined>(url: Url, shown: string | null): Url | undefined {
  if (url?.trim() === shown) return undefined;
  if (url && /^[^/]*\/\/([^/]*:)?\*\*\*@/.test(url)) {
    throw refuseField("url", because("url_masked_password", "type the password again in place of ***"));
  }
  return url;
}

const originOf = (url: string | null | undefined) =>
  url && URL.canParse(url) ? new URL(url).origin : "none";

/** For the audit log, what each setting was and what it becomes: no header's value, and of a URL only its origin. */
function describe(was: Tenant, changes: z.infer<typeof operatorsChanges>): string {
  const { name, defaultCallbackUrl: url, headers, maxPerSecond, paused } = changes;
  const rate = (limit: number | null) => (limit === null ? "no limit" : `${limit} a second`);
  // A name that is no single word is often a whole pasted line, secret included.
  const names = (all: string[]) => all.filter((each) => /^[\w-]+$/.test(each)).join(", ") || "none";
  const tenantsOwn = was.pausedBy === "tenant" ? " (the tenant had paused)" : "";
  return [
    name !== undefined && `name: “${was.name}” → “${name.trim()}”`,
    url !== undefined && `default URL: ${originOf(was.defaultCallbackUrl)} → ${originOf(url)}`,
    headers && `headers: ${names(was.headerNames)} → ${names(Object.keys(headers))}`,
    maxPerSecond !== undefined && `rate: ${rate(was.maxPerSecond)} → ${rate(maxPerSecond)}`,
    paused !== undefined && `${paused ? "paused" : "resumed"}${tenantsOwn}`,
  ]
    .filter(Boolean)
    .join("; ");
}

type Secrets = { inForce: string; announced: string | null };
export type Revealed = Secrets & { stamp: string };

/** By this a page notices that the secrets which it shows have changed. It is too short to give them away. */
export const stampOf = ({ inForce, announced }: Secrets) =>
  createHash("sha256")
    .update(JSON.stringify([inForce, announced]))
    .digest("hex")
    .slice(0, 6);

export const settingsRoutes = new Hono<Env>()
  .get("/tenants/:id", async (c) => c.json(await namedTenant(c)))
  .get("/tenants/:id/backlog", async (c) => c.json(await backlogOf(c.env.docsfra, (await namedTenant(c)).id)))
  .post("/tenants/:id", async (c) => {
    const tenant = await namedTenant(c);
    const asTenant = c.var.area === "portal";
    const { version, ...given } = await bodyOf(c, asTenant ? tenantsChanges : operatorsChanges);
    const changes = {
      ...given,
      defaultCallbackUrl: typedUrl(given.defaultCallbackUrl, tenant.defaultCallbackUrl),
    };
    const entry = {
      action: "tenant.update",
      tenantId: tenant.id,
      detail: describe(tenant, changes),
    } as const;
    if (!entry.detail) return c.json(tenant);
    return c.json(
      await audited(c, entry, () =>
        c.env.docsfra.updateTenant(tenant.id, changes, { asTenant, fromPage: true, ifVersion: version }),
      ),
    );
  })
  .post("/tenants/:id/test", async (c) => {
    const { id, defaultCallbackUrl } = await namedTenant(c);
    const url = typedUrl((await bodyOf(c, z.object({ url: z.string().optional() }))).url, defaultCallbackUrl);
    await limitTenant(c, "test");
    const entry = {
      action: "test.send",
      tenantId: id,
      detail: `to ${originOf(url?.trim() || defaultCallbackUrl)}`,
    } as const;
    return c.json(await audited(c, entry, () => c.env.docsfra.sendTest(id, { url })));
  })
  .get("/tenants/:id/secret", async (c) => {
    const { id } = await namedTenant(c);
    return c.json({
      stamp: c.var.viewer.readOnly ? null : stampOf(await c.env.docsfra.getWebhookSecrets(id)),
    });
  })
  .post("/tenants/:id/secret/reveal", async (c) => {
    const { id } = await namedTenant(c);
    const entry = { action: "secret.reveal", tenantId: id } as const;
    const secrets = await audited(c, entry, () => c.env.docsfra.getWebhookSecrets(id));
    return c.json({ ...secrets, stamp: stampOf(secrets) } satisfies Revealed);
  })
  .post("/tenants/:id/secret/rotate", async (c) => {
    const { id } = await namedTenant(c);
    const { graceS } = await bodyOf(c, z.object({ graceS: z.number() }));
    const entry = { action: "secret.rotate", tenantId: id, detail: `grace: ${graceS} s` } as const;
    return c.json(await audited(c, entry, () => c.env.docsfra.rotateSecret(id, { graceS })));
  });
