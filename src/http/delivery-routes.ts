import { z } from "zod";
import type { Docsfra } from "../docsfra.js";
import { ATTEMPT_ERRORS, DELIVERY_STATES } from "../index.js";
import { snakeKeys } from "../values/case.js";
import { notFound } from "./errors.js";
import { flag, inOrder, nextSchema, oneOf, paging, period, time } from "./filters.js";
import { byJobId } from "./job-routes.js";
import { named, route } from "./route.js";

const attemptSchema = named(
  "Attempt",
  z.object({
    number: z.int().positive(),
    started_at: z.iso.datetime(),
    duration_ms: z.int().nonnegative(),
    status_code: z.int().nullable(),
    error: z.enum(ATTEMPT_ERRORS).nullable(),
    response_excerpt: z.string().nullable().describe("Up to 1 KiB of the answer, or why there was none."),
  }),
);

const summarySchema = named(
  "DeliverySummary",
  z.object({
    id: z.string(),
    event: z.string().describe("The event's type."),
    event_id: z.string(),
    endpoint_id: z.string().nullable().describe("Null for a delivery to a job's URL or to the default."),
    job_id: z.string().nullable().describe("Null unless the event is a document's."),
    webhook_id: z.string().describe("Sent as `webhook-id`. A replay keeps it."),
    external_item_ref: z.string().nullable(),
    state: z.enum(DELIVERY_STATES),
    url: z.string().nullable().describe("With any password masked. Null when skipped."),
    attempt_count: z.int().nonnegative(),
    status_code: z.int().nullable().describe("Of the last attempt."),
    error: z.enum(ATTEMPT_ERRORS).nullable().describe("Of the last attempt."),
    resolved: z.boolean().describe("It failed, but its event has arrived there by another delivery."),
    created_at: z.iso.datetime(),
    finished_at: z.iso.datetime().nullable(),
    next_attempt_at: z.iso.datetime().nullable(),
  }),
);

const deliverySchema = named("Delivery", summarySchema.extend({ attempts: z.array(attemptSchema) }));
const historySchema = named(
  "Deliveries",
  z.object({ deliveries: z.array(deliverySchema).describe("Newest first.") }),
);
const pageSchema = named(
  "DeliveryPage",
  z.object({ deliveries: z.array(summarySchema).describe("Newest first."), next: nextSchema }),
);
const replayedSchema = named(
  "Replayed",
  z.object({
    replayed: z.int().nonnegative(),
    no_destination: z.int().nonnegative().describe("Left out, because they have no URL to go to."),
  }),
);

const text = z.string("must be text").optional();
const byDeliveryId = { path: { id: z.string().describe("The delivery's id.") } };

const replayRequestSchema = named(
  "ReplayRequest",
  z
    .strictObject({
      ...period,
      since: time,
      endpoint_id: text.describe("Only those to this saved endpoint."),
    })
    .check(inOrder),
);
const testRequestSchema = named(
  "TestRequest",
  z.strictObject({
    url: text.describe("Defaults to the endpoint's, or else to the tenant's."),
    endpoint_id: text.describe("A saved endpoint, whose secret then signs it."),
    type: text.describe("Sends this type's example, in place of `webhook.test`."),
  }),
);

/** Keeps only the schema's keys, so that what the library adds for operators never reaches a tenant. */
const shown = <T>(schema: z.ZodType<T>, value: object) => ({ json: schema.parse(snakeKeys(value)) });

export const deliveryRoutes = (docsfra: Docsfra) => [
  route({
    method: "GET",
    path: "/v1/jobs/{id}/deliveries",
    operationId: "listDeliveries",
    summary: "List a job's deliveries and attempts",
    passes: byJobId,
    success: { status: 200, description: "The history.", schema: historySchema },
    refusals: ["not_found"],
    handle: async ({ tenantId, params }) =>
      shown(historySchema, { deliveries: await docsfra.getDeliveries(params.id, { tenantId }) }),
  }),

  route({
    method: "POST",
    path: "/v1/jobs/{id}/deliveries",
    operationId: "replayDelivery",
    summary: "Send a job's webhook again",
    passes: byJobId,
    success: { status: 202, description: "The new delivery.", schema: deliverySchema },
    refusals: ["not_found", "job_unfinished", "delivery_pending", "no_destination", "rate_limited"],
    async handle({ tenantId, params }) {
      await docsfra.checkRateLimit(tenantId, "replay");
      return shown(deliverySchema, await docsfra.replay(params.id, { tenantId }));
    },
  }),

  route({
    method: "GET",
    path: "/v1/deliveries",
    operationId: "listAllDeliveries",
    summary: "List the deliveries of all events",
    query: z
      .object({
        state: oneOf(DELIVERY_STATES).optional(),
        event: text.describe("Only those of this type of event."),
        event_id: text,
        endpoint_id: text,
        unresolved: flag.optional().describe("Gives each event that has not arrived at a destination once."),
        ...period,
        ...paging,
      })
      .check(inOrder),
    success: { status: 200, description: "A page of deliveries.", schema: pageSchema },
    async handle({ tenantId, query: { event_id: eventId, endpoint_id: endpointId, ...filter } }) {
      const { items, next } = await docsfra.listDeliveries({ ...filter, eventId, endpointId, tenantId });
      return shown(pageSchema, { deliveries: items, next });
    },
  }),

  route({
    method: "POST",
    path: "/v1/deliveries/replay",
    operationId: "replayFailures",
    summary: "Send again the webhooks that were exhausted in a period, and have not arrived since",
    query: z.object({}),
    json: replayRequestSchema,
    success: { status: 202, description: "How many are being sent again.", schema: replayedSchema },
    refusals: ["rate_limited"],
    async handle({ tenantId, json: { endpoint_id: endpointId, ...times } }) {
      await docsfra.checkRateLimit(tenantId, "replayAll");
      const failures = { ...times, endpointId, tenantId, state: "exhausted", unresolved: true } as const;
      return shown(replayedSchema, await docsfra.replayAll(failures));
    },
  }),

  route({
    method: "GET",
    path: "/v1/deliveries/{id}",
    operationId: "getDelivery",
    summary: "Get one delivery with its attempts",
    passes: byDeliveryId,
    success: { status: 200, description: "The delivery.", schema: deliverySchema },
    refusals: ["not_found"],
    async handle({ tenantId, params }) {
      const delivery = await docsfra.getDelivery(params.id, { tenantId });
      if (!delivery) throw notFound("delivery");
      return shown(deliverySchema, delivery);
    },
  }),

  route({
    method: "POST",
    path: "/v1/deliveries/{id}/replay",
    operationId: "repeatDelivery",
    summary: "Send a delivery's event to its destination again",
    passes: byDeliveryId,
    success: { status: 202, description: "The new delivery.", schema: deliverySchema },
    refusals: ["not_found", "event_withdrawn", "delivery_pending", "no_destination", "rate_limited"],
    async handle({ tenantId, params }) {
      await docsfra.checkRateLimit(tenantId, "replay");
      return shown(deliverySchema, await docsfra.replayDelivery(params.id, { tenantId }));
    },
  }),

  route({
    method: "POST",
    path: "/v1/webhook-tests",
    operationId: "sendTestWebhook",
    summary: "Send one signed test webhook, with no retry",
    query: z.object({}),
    json: testRequestSchema,
    success: { status: 200, description: "The attempt, whether it succeeded or not.", schema: attemptSchema },
    refusals: ["not_found", "no_destination", "rate_limited"],
    async handle({ tenantId, json: { endpoint_id: endpointId, ...test } }) {
      await docsfra.checkRateLimit(tenantId, "test");
      return shown(attemptSchema, await docsfra.sendTest(tenantId, { ...test, endpointId }));
    },
  }),
];
