import { Hono } from "hono";
import type { Event, Job, Verdict } from "../../index.js";
import { DocsfraError } from "../../values/errors.js";
import { audited, type Call, type Env, limitTenant, scopeOf } from "../context.js";
import { actOnDelivery, DELIVERY_PATH, type Outcome, outcomeFor, verdictFor } from "./outcome.js";

export type JobView = Outcome & { job: Job };

/** A search result. Secondary matches, which `explain` lists under `others`, have no verdict. */
export type Found<Thing> = Thing & { verdict?: Verdict };
export type Matches = { matches: Found<Job>[]; events: Found<Event>[]; more: boolean };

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
    const judged = <Thing>(thing: Thing, verdict: Verdict) => ({ ...thing, verdict: verdictFor(c, verdict) });
    if (found.matches) {
      const matches = found.matches.map((job) => judged(job, job.verdict));
      const events = found.events.map((event) => judged(event, event.verdict));
      return c.json({ matches, events, more: found.more } satisfies Matches);
    }
    const { job, event, verdict, others } = found;
    return c.json({
      matches: [...(job ? [judged(job, verdict)] : []), ...others.jobs],
      events: [...(event && !job ? [judged(event, verdict)] : []), ...others.events],
      more: false,
    } satisfies Matches);
  })
  .get("/jobs/:id", async (c) => c.json(outcomeFor(c, await explainJob(c, c.req.param("id")))))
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
  .post(`/jobs/:id/${DELIVERY_PATH}`, async (c) => {
    const view = await explainJob(c, c.req.param("id"));
    return actOnDelivery(c, view, view.job.id, DELIVERY_ACTIONS);
  });
