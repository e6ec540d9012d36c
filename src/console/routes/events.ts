import { Hono } from "hono";
import type { Event } from "../../index.js";
import { DocsfraError } from "../../values/errors.js";
import { audited, type Call, type Env, scopeOf } from "../context.js";
import { actOnDelivery, DELIVERY_PATH, type Outcome, outcomeFor } from "./outcome.js";

export type EventView = Outcome & { event: Event };

/** `hasLinks` is true if links in `payload` have been masked. */
export type Body = { payload: unknown; hasLinks: boolean };

const noEvent = () => new DocsfraError("event_not_found", "no such event");

/** Uses `explain`, which does not build the event's body, so the page works even while a host's hook is broken. */
async function explainEvent(c: Call): Promise<EventView> {
  const found = await c.env.docsfra.explain(c.req.param("id") ?? "", { ...scopeOf(c), as: "event" });
  if (found.matches || !found.event) throw noEvent();
  return { ...found, event: found.event };
}

async function namedEvent(c: Call) {
  const event = await c.env.docsfra.getEvent(c.req.param("id") ?? "", scopeOf(c));
  if (!event) throw noEvent();
  return event;
}

/**
 * Masks every link, because we cannot tell which of a host's links are signed. A link may contain a space, so the
 * rest of its string is masked too.
 */
function withoutLinks(payload: unknown): Body {
  const json = JSON.stringify(payload);
  const hidden = json.replace(/:(?:\\*\/){2}(?:[^"\\]|\\.)+/g, "://•••");
  return { payload: JSON.parse(hidden), hasLinks: hidden !== json };
}

const DELIVERY_ACTIONS = {
  replayDelivery: "event.replay",
  sendNow: "event.send_now",
  cancelDelivery: "event.cancel",
} as const;

export const eventRoutes = new Hono<Env>()
  .get("/events/:id", async (c) => c.json(outcomeFor(c, await explainEvent(c))))
  .get("/events/:id/payload", async (c) => c.json(withoutLinks((await namedEvent(c)).payload)))
  .post("/events/:id/reveal", async (c) => {
    const { id, tenantId, payload } = await namedEvent(c);
    const entry = { action: "event.reveal_links", tenantId, subject: id } as const;
    return c.json(await audited(c, entry, async (): Promise<Body> => ({ payload, hasLinks: false })));
  })
  .post(`/events/:id/${DELIVERY_PATH}`, async (c) => {
    const view = await explainEvent(c);
    return actOnDelivery(c, view, view.event.id, DELIVERY_ACTIONS);
  });
