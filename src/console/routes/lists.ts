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
const eventFilter = z.object({ type: text, ref: text, since: text, until: text });
const deliveryFilter = z.object({
  state: z.enum(DELIVERY_STATES).optional(),
  origin: text,
  endpointId: text,
  event: text,
  since: text,
  until: text,
  unresolved: z.stringbool().optional(),
});

const replaySchema = deliveryFilter.omit({ state: true }).extend({
  tenantId: text,
  states: z
    .array(z.enum(DELIVERY_STATES).exclude(["pending"]))
    .min(1)
    .max(4)
    .default(["exhausted"]),
  dryRun: z.boolean(),
});

/** The ids of a bulk replay's tasks, one for each state. */
export type Replays = { ids: string[]; until: string };

export const pageOf = (c: Call) => ({ ...check(paging, c.req.query()), ...scopeOf(c) });

export const listRoutes = new Hono<Env>()
  .get("/activity", async (c) => {
    const { period } = check(z.object({ period: z.enum(["hour", "day", "week"]) }), c.req.query());
    return c.json(await c.env.docsfra.getActivity({ period, ...scopeOf(c) }));
  })
  .get("/jobs", async (c) =>
    c.json(await c.env.docsfra.listJobs({ ...check(jobFilter, c.req.query()), ...pageOf(c) })),
  )
  .get("/events", async (c) =>
    c.json(await c.env.docsfra.listEvents({ ...check(eventFilter, c.req.query()), ...pageOf(c) })),
  )
  .get("/event-types", (c) => c.json(c.env.docsfra.listEventTypes()))
  .get("/deliveries", async (c) =>
    c.json(await c.env.docsfra.listDeliveries({ ...check(deliveryFilter, c.req.query()), ...pageOf(c) })),
  )
  .get("/endpoints", async (c) => {
    const filter = check(z.object({ failing: z.stringbool().optional() }), c.req.query());
    return c.json(await c.env.docsfra.listEndpoints({ ...filter, ...pageOf(c) }));
  })
  .post("/deliveries/replay", async (c) => {
    const { dryRun, states, ...given } = await bodyOf(c, replaySchema);
    // The page sends the dry run's `until` back with the real replay, so that later failures are not included.
    const until = given.until ?? new Date().toISOString();
    const filter = { ...given, until, tenantId: tenantOf(c, given.tenantId) };
    await limitTenant(c, "replayAll");
    async function start(): Promise<Replays> {
      const ids = [];
      for (const state of states)
        ids.push(
          (await c.env.docsfra.startTask({ type: "replayAll", filter: { ...filter, state }, dryRun })).id,
        );
      return { ids, until };
    }
    const detail = [
      states.join(", "),
      (filter.origin || filter.endpointId) && "at one endpoint",
      filter.event && "of one type",
      filter.since && `from ${filter.since}`,
      `until ${until}`,
    ];
    const entry = { tenantId: filter.tenantId, detail: detail.filter(Boolean).join(" ") };
    return c.json(await (dryRun ? start() : audited(c, { action: "deliveries.replay", ...entry }, start)));
  })
  .get("/tasks", async (c) => {
    const ids = check(z.array(z.string()).max(DELIVERY_STATES.length), (c.req.query("ids") ?? "").split(","));
    const tasks = await Promise.all(ids.map((id) => c.env.docsfra.getTask(id, scopeOf(c))));
    if (tasks.includes(null)) throw new Refusal(404, "not_found", "no such task");
    return c.json(tasks);
  });
