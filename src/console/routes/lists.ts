import { Hono } from "hono";
import { z } from "zod";
import { DELIVERY_STATES, JOB_STATUSES } from "../../index.js";
import { check } from "../../values/errors.js";
import { audited, bodyOf, type Call, type Env, limitTenant, Refusal, scopeOf, tenantOf } from "../context.js";

const text = z.string().optional();
const paging = z.object({ cursor: text, limit: z.coerce.number().max(100).default(25) });
const jobFilter = z.object({
  status: z.enum(JOB_STATUSES).optional(),
  batchId: text,
  ref: text,
  since: text,
  until: text,
});
const deliveryFilter = z.object({
  state: z.enum(DELIVERY_STATES).optional(),
  origin: text,
  since: text,
  until: text,
  unresolved: z.stringbool().optional(),
});

export const pageOf = (c: Call) => ({ ...check(paging, c.req.query()), ...scopeOf(c) });

export const listRoutes = new Hono<Env>()
  .get("/activity", async (c) => {
    const { period } = check(z.object({ period: z.enum(["hour", "day", "week"]) }), c.req.query());
    return c.json(await c.env.docsfra.getActivity({ period, ...scopeOf(c) }));
  })
  .get("/jobs", async (c) =>
    c.json(await c.env.docsfra.listJobs({ ...check(jobFilter, c.req.query()), ...pageOf(c) })),
  )
  .get("/deliveries", async (c) =>
    c.json(await c.env.docsfra.listDeliveries({ ...check(deliveryFilter, c.req.query()), ...pageOf(c) })),
  )
  .get("/endpoints", async (c) => {
    const filter = check(z.object({ failing: z.stringbool().optional() }), c.req.query());
    return c.json(await c.env.docsfra.listEndpoints({ ...filter, ...pageOf(c) }));
  })
  .post("/deliveries/replay", async (c) => {
    const { dryRun, ...given } = await bodyOf(
      c,
      deliveryFilter.extend({ tenantId: text, dryRun: z.boolean() }),
    );
    // The replay is sent with the count's `until`, so it takes nothing that fails in between.
    const until = given.until ?? new Date().toISOString();
    const filter = { ...given, until, tenantId: tenantOf(c, given.tenantId) };
    await limitTenant(c, "replayAll");
    const start = () => c.env.docsfra.startTask({ type: "replayAll", filter, dryRun });
    const detail = [
      filter.state ?? "exhausted",
      filter.origin && "at one endpoint",
      filter.since && `from ${filter.since}`,
      `until ${until}`,
    ];
    const entry = { tenantId: filter.tenantId, detail: detail.filter(Boolean).join(" ") };
    const task = await (dryRun ? start() : audited(c, { action: "deliveries.replay", ...entry }, start));
    return c.json({ ...task, until });
  })
  .get("/tasks/:id", async (c) => {
    const task = await c.env.docsfra.getTask(c.req.param("id"), scopeOf(c));
    if (!task) throw new Refusal(404, "not_found", "no such task");
    return c.json(task);
  });
