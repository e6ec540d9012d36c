import { Hono } from "hono";
import type { Explained, Job, Verdict } from "../../index.js";
import { DocsfraError } from "../../values/errors.js";
import { audited, type Call, type Env, limitTenant, scopeOf } from "../context.js";

export type JobView = Omit<Explained, "job" | "event" | "endpoints" | "others"> & { job: Job };
export type Matches = { matches: (Job & { verdict: Verdict })[]; more: boolean };

/** A tenant learns that a webhook waits, but not which of our workers or keys is the cause. */
const verdictFor = (c: Call, verdict: Verdict): Verdict =>
  c.var.area === "portal" && (verdict === "overdue" || verdict === "postponed") ? "waiting" : verdict;

export async function explainJob(c: Call, id: string): Promise<JobView> {
  const found = await c.env.docsfra.explain(id, { ...scopeOf(c), as: "job" });
  if (found.matches || !found.job) throw new DocsfraError("job_not_found", "no such job");
  return { ...found, job: found.job };
}

async function payloadOf(c: Call, { tenantId, id }: Job) {
  const payload = await c.env.docsfra.getJob(tenantId, id);
  if (!payload) throw new DocsfraError("job_not_found", "no such job");
  return payload;
}

const DELIVERY_ACTIONS = {
  replayDelivery: "job.replay",
  sendNow: "delivery.send_now",
  cancelDelivery: "delivery.cancel",
} as const;

export const jobRoutes = new Hono<Env>()
  .get("/search", async (c) => {
    const found = await c.env.docsfra.explain(c.req.query("q") ?? "", scopeOf(c));
    const matches = found.matches ?? (found.job ? [{ ...found.job, verdict: found.verdict }] : []);
    return c.json({
      matches: matches.map((job) => ({ ...job, verdict: verdictFor(c, job.verdict) })),
      more: found.matches ? found.more : false,
    } satisfies Matches);
  })
  .get("/jobs/:id", async (c) => {
    const view = await explainJob(c, c.req.param("id"));
    if (c.var.area === "console") return c.json(view);
    const { job, deliveries, actions, waitS } = view;
    const verdict = verdictFor(c, view.verdict);
    return c.json({ verdict, job, deliveries, actions, waitS, summary: "", nextStep: "" } satisfies JobView);
  })
  .get("/jobs/:id/payload", async (c) => {
    const payload = await payloadOf(c, (await explainJob(c, c.req.param("id"))).job);
    return c.json({ ...payload, result: payload.result && { markdown_url: "•••", json_url: "•••" } });
  })
  .post("/jobs/:id/reveal", async (c) => {
    const { job } = await explainJob(c, c.req.param("id"));
    const entry = { action: "job.reveal_links", tenantId: job.tenantId, subject: job.id } as const;
    return c.json(await audited(c, entry, () => payloadOf(c, job)));
  })
  .post("/jobs/:id/replay", async (c) => {
    const { id, tenantId } = (await explainJob(c, c.req.param("id"))).job;
    await limitTenant(c, "replay");
    const entry = { action: "job.replay", tenantId, subject: id } as const;
    return c.json(await audited(c, entry, () => c.env.docsfra.replay(id, { tenantId })));
  })
  .post("/jobs/:id/deliveries/:delivery/:action{(?:replayDelivery|sendNow|cancelDelivery)}", async (c) => {
    const { job, deliveries } = await explainJob(c, c.req.param("id"));
    const delivery = deliveries.find(({ id }) => id === c.req.param("delivery"));
    if (!delivery) throw new DocsfraError("delivery_not_found", "no such delivery");
    const member = c.req.param("action") as keyof typeof DELIVERY_ACTIONS;
    if (member !== "cancelDelivery") await limitTenant(c, "replay");
    const { tenantId } = job;
    const entry = { action: DELIVERY_ACTIONS[member], tenantId, subject: job.id };
    return c.json(await audited(c, entry, () => c.env.docsfra[member](delivery.id, { tenantId })));
  });
