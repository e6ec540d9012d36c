import { Hono } from "hono";
import { z } from "zod";
import { DocsfraError } from "../../values/errors.js";
import { audited, bodyOf, type Call, type Env, limitTenant, tenantOf } from "../context.js";

const tenantsChanges = z.strictObject({
  defaultCallbackUrl: z.string().nullable().optional(),
  headers: z.record(z.string(), z.union([z.string(), z.literal(true)])).optional(),
  maxPerSecond: z.number().nullable().optional(),
  paused: z.boolean().optional(),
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
    throw new DocsfraError("invalid_field", "url: type the password again in place of ***");
  }
  return url;
}

/** For the audit log: no header's value, and of a URL only its origin. */
function describe({
  name,
  defaultCallbackUrl,
  headers,
  maxPerSecond,
  paused,
}: z.infer<typeof operatorsChanges>) {
  const url = defaultCallbackUrl?.trim() ?? "";
  return [
    name !== undefined && "name",
    defaultCallbackUrl !== undefined && `default URL: ${URL.canParse(url) ? new URL(url).origin : "none"}`,
    headers && `headers: ${Object.keys(headers).length}`,
    maxPerSecond !== undefined && `rate: ${maxPerSecond === null ? "no limit" : `${maxPerSecond} a second`}`,
    paused !== undefined && (paused ? "paused" : "resumed"),
  ]
    .filter(Boolean)
    .join("; ");
}

export const settingsRoutes = new Hono<Env>()
  .get("/tenants/:id", async (c) => c.json(await namedTenant(c)))
  .post("/tenants/:id", async (c) => {
    const tenant = await namedTenant(c);
    const asTenant = c.var.area === "portal";
    const given = await bodyOf(c, asTenant ? tenantsChanges : operatorsChanges);
    const changes = {
      ...given,
      defaultCallbackUrl: typedUrl(given.defaultCallbackUrl, tenant.defaultCallbackUrl),
    };
    const entry = { action: "tenant.update", tenantId: tenant.id, detail: describe(changes) } as const;
    if (!entry.detail) return c.json(tenant);
    return c.json(
      await audited(c, entry, () =>
        c.env.docsfra.updateTenant(tenant.id, changes, { asTenant, fromPage: true }),
      ),
    );
  })
  .post("/tenants/:id/test", async (c) => {
    const { id, defaultCallbackUrl } = await namedTenant(c);
    const url = typedUrl((await bodyOf(c, z.object({ url: z.string().optional() }))).url, defaultCallbackUrl);
    await limitTenant(c, "test");
    const entry = { action: "test.send", tenantId: id } as const;
    return c.json(await audited(c, entry, () => c.env.docsfra.sendTest(id, { url })));
  })
  .post("/tenants/:id/secret/reveal", async (c) => {
    const { id } = await namedTenant(c);
    const entry = { action: "secret.reveal", tenantId: id } as const;
    return c.json(await audited(c, entry, () => c.env.docsfra.getWebhookSecrets(id)));
  })
  .post("/tenants/:id/secret/rotate", async (c) => {
    const { id } = await namedTenant(c);
    const { graceS } = await bodyOf(c, z.object({ graceS: z.number() }));
    const entry = { action: "secret.rotate", tenantId: id, detail: `grace: ${graceS} s` } as const;
    return c.json(await audited(c, entry, () => c.env.docsfra.rotateSecret(id, { graceS })));
  });
