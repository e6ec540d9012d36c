import { z } from "zod";
import type { EventType } from "../index.js";
import { version } from "../values/version.js";
import { errorSchema, REFUSALS } from "./errors.js";
import { jobSchema } from "./job-routes.js";
import type { HandlerOptions } from "./options.js";
import { components, named, type Route, refusalsOf, route } from "./route.js";

named("Error", errorSchema);

export const DESCRIPTION_PATH = "/openapi.json";

/** The parts of the OpenAPI document that depend on how the host mounted the routes. */
export type Mount = Pick<HandlerOptions, "authenticate" | "securityScheme"> & {
  url: string;
  types: EventType[];
  /** True if the host has a `formatEvent` hook, in which case we do not know the shape of its events' bodies. */
  formatsEvents: boolean;
};

const pointer = (name: string | undefined) => `#/components/schemas/${name}`;

const content = (schema: z.ZodType, type = "application/json") => ({
  [type]: { schema: { $ref: pointer(components.get(schema)?.id) } },
});

function parameters(place: string, shape: z.ZodRawShape = {}) {
  const { properties = {} } = z.toJSONSchema(z.object(shape), { io: "input" });
  return Object.entries(shape).map(([name, field]) => {
    const { description, ...schema } = properties[name] as z.core.JSONSchema.BaseSchema;
    return { in: place, name, required: !z.safeParse(field, undefined).success, description, schema };
  });
}

function responses(route: Route, mount: Mount) {
  const { status, description, schema, files } = route.success;
  const body = schema ? content(schema) : files && Object.fromEntries(files.map((type) => [type, {}]));
  const all = { [status]: { description, content: body } };
  for (const code of refusalsOf(route)) {
    // `cross_site` guards against forged cookies, so it can occur only with the host's own `authenticate`.
    if (code === "cross_site" && !mount.authenticate) continue;
    const [status, meaning] = REFUSALS[code];
    const description = [all[status]?.description ?? [], `\`${code}\`: ${meaning}`].flat().join("\n\n");
    all[status] = { description, content: content(errorSchema) };
  }
  return all;
}

function operation(route: Route, mount: Mount) {
  const { operationId, summary, open, passes = {}, query, json, form } = route;
  const body = json ? content(json) : form && content(form, "multipart/form-data");
  return {
    operationId,
    summary,
    security: open && [],
    parameters: [
      ...Object.entries(passes).flatMap(([place, shape]) => parameters(place, shape)),
      ...parameters("query", query?.shape),
    ],
    requestBody: body && { required: !json?.safeParse({}).success, content: body },
    responses: responses(route, mount),
  };
}

const WEBHOOK_HEADERS = {
  "X-Signature": z.string().describe("`sha256=` and the hex HMAC-SHA256 of the raw body."),
  "X-Webhook-Attempt": z.int().positive().describe("The attempt's number."),
  "X-Webhook-Test": z.literal("true").optional().describe("Only on a test."),
  "webhook-id": z.string().describe("Standard Webhooks: the same for every attempt, replay and endpoint."),
  "webhook-timestamp": z.int().describe("Standard Webhooks: the attempt's Unix time."),
  "webhook-signature": z.string().describe("Standard Webhooks: one or two signatures."),
};

function webhook(event: string, operationId: string, summary: string | undefined, body: object) {
  const post = {
    operationId,
    summary,
    security: [],
    parameters: parameters("header", WEBHOOK_HEADERS),
    requestBody: { required: true, content: body },
    responses: { "2XX": { description: "Delivered." }, default: { description: "Failed." } },
  };
  return { [event]: { post } };
}

/** `fields` are those of the payload that this event narrows. */
function ownWebhook(event: string, name: string, summary: string, fields: z.ZodRawShape) {
  const payload = named(name, jobSchema.extend({ event: z.literal(event), ...fields }));
  return webhook(
    event,
    name.replace(/^./, (first) => first.toLowerCase()),
    summary,
    content(payload),
  );
}

function declaredWebhook({ type, description, example, jsonSchema }: EventType, { formatsEvents }: Mount) {
  const properties = {
    event: { type: "string", const: type },
    id: { type: "string" },
    timestamp: { type: "string", format: "date-time" },
    // `$id` makes each `$ref` in the host's schema resolve against that schema, and not against the whole document.
    data: {
      ...jsonSchema,
      $id: `urn:docsfra:event:${type}`,
      examples: example === null ? undefined : [example],
    },
  };
  const schema = formatsEvents
    ? { description: "The body has the application's own format." }
    : { type: "object", properties, required: Object.keys(properties) };
  return webhook(type, `event.${type}`, description ?? undefined, { "application/json": { schema } });
}

const { result, error } = jobSchema.shape;

const OWN_WEBHOOKS = {
  ...ownWebhook("document.completed", "DocumentCompleted", "A document was read", {
    status: z.literal("completed"),
    page_count: z.int(),
    result: result.unwrap(),
    error: z.null(),
  }),
  ...ownWebhook("document.failed", "DocumentFailed", "A document could not be read", {
    status: z.literal("failed"),
    result: z.null(),
    error: error.unwrap(),
  }),
  ...ownWebhook("webhook.test", "WebhookTest", "The tenant asked for a test", {
    status: z.literal("queued"),
  }),
};

/** We cannot know what a host's `authenticate` reads, so a security scheme is listed only if the host gives one. */
const schemesOf = ({ authenticate, securityScheme }: Mount) =>
  authenticate
    ? securityScheme && { application: securityScheme }
    : { apiKey: { type: "http", scheme: "bearer" } };

function describe(routes: Route[], mount: Mount) {
  const securitySchemes = schemesOf(mount);
  const paths: Record<string, object> = {};
  for (const route of routes) {
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operation(route, mount) };
  }
  const { schemas } = z.toJSONSchema(components, { uri: pointer, io: "input" });
  return {
    openapi: "3.1.0",
    info: {
      title: "DocsFra",
      version,
      description:
        mount.authenticate && "Each route that can answer 401 takes the application's own credentials.",
    },
    servers: [{ url: mount.url }],
    security: securitySchemes && Object.keys(securitySchemes).map((name) => ({ [name]: [] })),
    paths,
    webhooks: Object.assign(
      {},
      OWN_WEBHOOKS,
      ...mount.types.filter(({ declared }) => declared).map((type) => declaredWebhook(type, mount)),
    ),
    components: {
      securitySchemes,
      schemas: Object.fromEntries(
        Object.entries(schemas).map(([name, { $schema: _, $id, ...rest }]) => [name, rest]),
      ),
    },
  };
}

/** The route that serves the OpenAPI document for `routesNow()` and itself. The document is cached for each list. */
export function descriptionRoute(routesNow: () => Promise<Route[]>, mount: Mount): Route {
  const documents = new WeakMap<Route[], object>();
  const self: Route = route({
    method: "GET",
    path: DESCRIPTION_PATH,
    operationId: "description",
    summary: "This document",
    open: true,
    success: { status: 200, description: "OpenAPI 3.1.", files: ["application/json"] },
    refusals: ["unavailable"],
    async handle() {
      const routes = await routesNow();
      const json = documents.get(routes) ?? describe([...routes, self], mount);
      documents.set(routes, json);
      return { json };
    },
  });
  return self;
}
