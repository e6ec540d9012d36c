import { z } from "zod";
import type { Docsfra } from "../docsfra.js";
import { DocsfraError } from "../values/errors.js";
import { paging } from "./filters.js";
import { named, route } from "./route.js";
import { waitSchema, whileAwaited } from "./wait.js";

const eventSchema = z.object({
  id: z.string(),
  webhook_id: z.string().describe("The `webhook-id` of its webhooks."),
  event: z.string().describe("The type."),
  timestamp: z.iso.datetime(),
  payload: z.unknown().describe("The webhook's body, with fresh links."),
});

const feedSchema = named(
  "Events",
  z.object({
    events: z.array(eventSchema).describe("Oldest first."),
    next: z.string().describe("The `after` of the next request."),
  }),
);

export const feedRoute = (docsfra: Docsfra) =>
  route({
    method: "GET",
    path: "/v1/events",
    operationId: "readEvents",
    summary: "Read every event once, in order",
    query: z.object({
      after: z
        .string()
        .optional()
        .describe(
          "The `next` of the answer before, or `now`. Without it, the oldest event that is kept comes first.",
        ),
      wait: waitSchema("an event"),
      event: z
        .string()
        .optional()
        .describe("Types with commas between. `invoice.*` stands for all that start so."),
      limit: paging.limit,
    }),
    success: { status: 200, description: "The events that follow `after`.", schema: feedSchema },
    refusals: ["cursor_expired", "cursor_unknown", "too_many_waiting"],
    async handle(call) {
      const { after, wait, event, limit } = call.query;
      // A list with nothing in it is blank, and so counts as left out.
      const options = { after, waitS: wait, types: event?.match(/[^,\s]+/g) ?? undefined, limit };
      const read = (signal: AbortSignal) => docsfra.readEvents(call.tenantId, { ...options, signal });
      const page = await whileAwaited(call, read).catch(nameAsParameter);
      if (wait && page.events.length > 0) await call.checkKeyAgain();
      return { json: page };
    },
  });

/** The library validates the `event` parameter under the name `types`, so its error message is reworded. */
function nameAsParameter(error: unknown): never {
  if (!(error instanceof DocsfraError && error.code === "invalid_field")) throw error;
  throw new DocsfraError(error.code, error.message.replace(/(?<=^|; )types(\.\d+)?:/g, "event:"));
}
