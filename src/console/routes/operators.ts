import { Hono } from "hono";
import { z } from "zod";
import { DocsfraError } from "../../values/errors.js";
import { audited, bodyOf, type Call, type Env } from "../context.js";
import { explainJob } from "./jobs.js";
import { pageOf } from "./lists.js";
import { namedTenant } from "./settings.js";

/** Erasure needs the id a second time, as the operator typed it. */
async function confirm(c: Call, id: string): Promise<void> {
  const { typed } = await bodyOf(c, z.object({ typed: z.string() }));
  if (typed.trim() !== id) throw new DocsfraError("invalid_field", "type the id to confirm");
}

export const operatorRoutes = new Hono<Env>()
  .get("/status", async (c) => c.json(await c.env.docsfra.status()))
  .get("/audit", async (c) => c.json(await c.env.docsfra.listAuditEntries(pageOf(c))))
  .get("/sign-ins", async (c) => c.json(await c.env.docsfra.listSignIns(pageOf(c))))
  .post("/sign-ins/:id/revoke", async (c) => {
    const revoked = await c.env.docsfra.revokeSignIn(c.req.param("id"));
    if (revoked) {
      const entry = { tenantId: revoked.tenantId ?? undefined, detail: revoked.name };
      await audited(c, { action: "sign_in.revoke", ...entry }, async () => {});
    }
    return c.json({});
  })
  .get("/tenants", async (c) => {
    const { cursor, limit } = pageOf(c);
    return c.json(await c.env.docsfra.listTenants({ search: c.req.query("search"), cursor, limit }));
  })
  .post("/tenants", async (c) => {
    const fields = await bodyOf(c, z.object({ name: z.string(), id: z.string().optional() }));
    const tenant = await c.env.docsfra.createTenant(fields);
    const entry = { action: "tenant.create", tenantId: tenant.id, detail: `name: “${tenant.name}”` } as const;
    return c.json(await audited(c, entry, async () => tenant));
  })
  .post("/tenants/:id/api-key", async (c) => {
    const { id } = await namedTenant(c);
    const entry = { action: "api_key.rotate", tenantId: id } as const;
    return c.json(await audited(c, entry, () => c.env.docsfra.rotateApiKey(id)));
  })
  .post("/tenants/:id/portal-link", async (c) => {
    const { id } = await namedTenant(c);
    const options = await bodyOf(c, z.object({ name: z.string().optional(), readOnly: z.boolean() }));
    const detail =
      [options.name?.trim(), options.readOnly && "read-only"].filter(Boolean).join(", ") || undefined;
    const entry = { action: "portal_link.create", tenantId: id, detail } as const;
    return c.json(await audited(c, entry, () => c.env.docsfra.createPortalLink(id, options)));
  })
  .get("/tenants/:id/erase", async (c) =>
    c.json(await c.env.docsfra.deleteTenant((await namedTenant(c)).id, { dryRun: true })),
  )
  .post("/tenants/:id/erase", async (c) => {
    const { id } = await namedTenant(c);
    await confirm(c, id);
    // With no `tenantId`, the entry outlives the tenant.
    const entry = { action: "tenant.erase", subject: id } as const;
    return c.json(
      await audited(c, entry, () => c.env.docsfra.startTask({ type: "deleteTenant", tenantId: id })),
    );
  })
  .post("/jobs/:id/erase", async (c) => {
    const { id, tenantId } = (await explainJob(c, c.req.param("id"))).job;
    await confirm(c, id);
    const { transaction, deleteJob } = c.env.docsfra;
    await audited(c, { action: "job.erase", tenantId, subject: id }, () =>
      transaction((tx) => deleteJob(tx, id)),
    );
    return c.json({});
  });
