import { Hono } from "hono";
import { z } from "zod";
import type { Tenant } from "../../index.js";
import { DocsfraError } from "../../values/errors.js";
import { audited, bodyOf, type Call, type Env, limitTenant, tenantOf } from "../context.js";
import { backlogOf } from "./backlog.js";
import {
  commonChanges,
  describeChanges,
  describeUrl,
  type Revealed,
  rotationSchema,
  stampOf,
} from "./changes.js";

const tenantsChanges = commonChanges.extend({ defaultCallbackUrl: z.string().nullable().optional() });
const operatorsChanges = tenantsChanges.extend({ name: z.string().optional() });

export async function namedTenant(c: Call) {
  const tenant = await c.env.docsfra.getTenant(tenantOf(c, c.req.param("id") ?? ""));
  if (!tenant) throw new DocsfraError("tenant_not_found", "no such tenant");
  return tenant;
}

function describe(was: Tenant, changes: z.infer<typeof operatorsChanges>): string {
  const { name, defaultCallbackUrl: url } = changes;
  return describeChanges(was, changes, [
    name !== undefined && `name: “${was.name}” → “${name.trim()}”`,
    url !== undefined && `default URL: ${describeUrl(was.defaultCallbackUrl)} → ${describeUrl(url)}`,
  ]);
}

export const settingsRoutes = new Hono<Env>()
  .get("/tenants/:id", async (c) => c.json(await namedTenant(c)))
  .get("/tenants/:id/backlog", async (c) => c.json(await backlogOf(c.env.docsfra, (await namedTenant(c)).id)))
  .post("/tenants/:id", async (c) => {
    const tenant = await namedTenant(c);
    const asTenant = c.var.area === "portal";
    const { version, ...changes } = await bodyOf(c, asTenant ? tenantsChanges : operatorsChanges);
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
    const { url } = await bodyOf(c, z.object({ url: z.string().optional() }));
    await limitTenant(c, "test");
    const entry = {
      action: "test.send",
      tenantId: id,
      detail: `to ${describeUrl(url?.trim() || defaultCallbackUrl)}`,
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
    const { graceS } = await bodyOf(c, rotationSchema);
    const entry = { action: "secret.rotate", tenantId: id, detail: `grace: ${graceS} s` } as const;
    return c.json(await audited(c, entry, () => c.env.docsfra.rotateSecret(id, { graceS })));
  });
