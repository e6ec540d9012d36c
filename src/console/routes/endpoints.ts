import { Hono } from "hono";
import { v5 as idFrom } from "uuid";
import { z } from "zod";
import type { SavedEndpoint } from "../../index.js";
import { DocsfraError } from "../../values/errors.js";
import { audited, bodyOf, type Call, type Env, limitTenant, scopeOf, tenantOf } from "../context.js";
import {
  commonChanges,
  describeChanges,
  describeUrl,
  type Revealed,
  rotationSchema,
  stampOf,
} from "./changes.js";
import type { Replays } from "./lists.js";

const fields = z.strictObject({ url: z.string(), events: z.array(z.string()), description: z.string() });
/** The page generates `nonce` once for each form, so that a retried request does not add a second endpoint. */
const newSchema = fields.extend({ tenantId: z.string(), nonce: z.uuid() });
const changesSchema = commonChanges.extend(fields.partial().shape);
const missedSchema = z.object({ since: z.string(), until: z.string().optional(), dryRun: z.boolean() });

/** An arbitrary UUID v5 namespace. It only has to differ from any that a host uses for its own ids. */
const ID_NAMESPACE = "6d1c7f0e-52b8-4c59-9a43-e07b31f8d2a6";

async function namedEndpoint(c: Call): Promise<SavedEndpoint> {
  const endpoint = await c.env.docsfra.getEndpoint(c.req.param("id") ?? "", scopeOf(c));
  if (!endpoint) throw new DocsfraError("endpoint_not_found", "no such endpoint");
  return endpoint;
}

const changeOptions = (c: Call) => ({ asTenant: c.var.area === "portal", fromPage: true });

const about = ({ id, tenantId }: Pick<SavedEndpoint, "id" | "tenantId">) => ({ tenantId, subject: id });

function describe(was: SavedEndpoint, changes: z.infer<typeof changesSchema>): string {
  const { url, events, description } = changes;
  return describeChanges(was, changes, [
    url !== undefined && url.trim() !== was.url && `URL: ${describeUrl(was.url)} → ${describeUrl(url)}`,
    changes.paused === false && was.disabledAt !== null && "enabled",
    events && `events: ${was.events.join(", ")} → ${events.join(", ")}`,
    description !== undefined && description.trim() !== (was.description ?? "") && "description",
  ]);
}

export const endpointRoutes = new Hono<Env>()
  .post("/endpoints", async (c) => {
    const { nonce, ...given } = await bodyOf(c, newSchema);
    const tenantId = tenantOf(c, given.tenantId);
    // A retry derives the same id, and so upserts the same endpoint. The hash includes the tenant, so a chosen nonce
    // cannot collide with another tenant's endpoint.
    const endpoint = { ...given, tenantId, id: idFrom(`${tenantId} ${nonce}`, ID_NAMESPACE) };
    const detail = `${describeUrl(given.url)}; events: ${given.events.join(", ")}`;
    const { transaction, upsertEndpoint } = c.env.docsfra;
    return c.json(
      await audited(c, { action: "endpoint.create", ...about(endpoint), detail }, () =>
        transaction((tx) => upsertEndpoint(tx, endpoint, changeOptions(c))),
      ),
    );
  })
  .get("/endpoints/:id", async (c) => c.json(await namedEndpoint(c)))
  .post("/endpoints/:id", async (c) => {
    const endpoint = await namedEndpoint(c);
    const { id, tenantId } = endpoint;
    // Always pass a version, or the upsert would recreate an endpoint that someone has just deleted.
    const { version: ifVersion = endpoint.version, ...changes } = await bodyOf(c, changesSchema);
    const detail = describe(endpoint, changes);
    if (!detail) return c.json(endpoint);
    const { transaction, upsertEndpoint } = c.env.docsfra;
    await audited(c, { action: "endpoint.update", ...about(endpoint), detail }, () =>
      transaction((tx) =>
        upsertEndpoint(tx, { ...changes, id, tenantId }, { ...changeOptions(c), ifVersion }),
      ),
    );
    return c.json(await namedEndpoint(c));
  })
  .post("/endpoints/:id/test", async (c) => {
    const endpoint = await namedEndpoint(c);
    const { type } = await bodyOf(c, z.object({ type: z.string().optional() }));
    await limitTenant(c, "test");
    return c.json(
      await audited(c, { action: "endpoint.test", ...about(endpoint), detail: `to ${endpoint.origin}` }, () =>
        c.env.docsfra.sendTest(endpoint.tenantId, { endpointId: endpoint.id, type }),
      ),
    );
  })
  .post("/endpoints/:id/replay-missed", async (c) => {
    const endpoint = await namedEndpoint(c);
    const { id: endpointId, tenantId } = endpoint;
    // The page sends the dry run's `until` back with the real replay, so that later events are not included.
    const { since, until = new Date().toISOString(), dryRun } = await bodyOf(c, missedSchema);
    await limitTenant(c, "replayAll");
    async function start(): Promise<Replays> {
      const request = {
        type: "replayMissed",
        endpointId,
        tenantId,
        period: { since, until },
        dryRun,
      } as const;
      return { ids: [(await c.env.docsfra.startTask(request)).id], until };
    }
    const entry = { ...about(endpoint), detail: `from ${since} until ${until}` };
    return c.json(
      await (dryRun ? start() : audited(c, { action: "endpoint.replay_missed", ...entry }, start)),
    );
  })
  .get("/endpoints/:id/secret", async (c) => {
    const { id, tenantId } = await namedEndpoint(c);
    return c.json({
      stamp: c.var.viewer.readOnly ? null : stampOf(await c.env.docsfra.getEndpointSecrets(id, { tenantId })),
    });
  })
  .post("/endpoints/:id/secret/reveal", async (c) => {
    const { id, tenantId } = await namedEndpoint(c);
    const entry = { action: "endpoint.reveal_secret", tenantId, subject: id } as const;
    const secrets = await audited(c, entry, () => c.env.docsfra.getEndpointSecrets(id, { tenantId }));
    return c.json({ ...secrets, stamp: stampOf(secrets) } satisfies Revealed);
  })
  .post("/endpoints/:id/secret/rotate", async (c) => {
    const { id, tenantId } = await namedEndpoint(c);
    const { graceS } = await bodyOf(c, rotationSchema);
    const entry = {
      action: "endpoint.rotate_secret",
      tenantId,
      subject: id,
      detail: `grace: ${graceS} s`,
    } as const;
    return c.json(
      await audited(c, entry, () => c.env.docsfra.rotateEndpointSecret(id, { graceS }, { tenantId })),
    );
  })
  .post("/endpoints/:id/delete", async (c) => {
    const { id, tenantId, origin } = await namedEndpoint(c);
    const { transaction, deleteEndpoint } = c.env.docsfra;
    await audited(c, { action: "endpoint.delete", tenantId, subject: id, detail: origin }, () =>
      transaction((tx) => deleteEndpoint(tx, id, { tenantId })),
    );
    return c.json({});
  });
