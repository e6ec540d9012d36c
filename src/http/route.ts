import type { ServerResponse } from "node:http";
import { z } from "zod";
import type { Docsfra } from "../docsfra.js";
import { check } from "../values/errors.js";
import { type Answer, jsonAnswer } from "./answer.js";
import type { Body } from "./body.js";
import { HttpError, invalid, type RefusalCode } from "./errors.js";

/** What the router is given with each request. `path` is the part below the base path, and `respond` sets `text`. */
export type Env = {
  Bindings: {
    docsfra: Docsfra;
    body: Body;
    path: string | undefined;
    text?: string;
    response?: ServerResponse;
  };
};

/** The schemas that have a name in the OpenAPI document. */
export const components = z.registry<{ id: string }>();

export function named<Schema extends z.ZodType>(id: string, schema: Schema): Schema {
  components.add(schema, { id });
  return schema;
}

export type Call = {
  request: Request;
  body: Body;
  /**
   * The underlying response, in a server built on node:http. A long poll watches it for a disconnect; no route sends
   * through it.
   */
  response?: ServerResponse;
  /** Throws if the API key was replaced while the request waited. A host's `authenticate` is not asked twice. */
  checkKeyAgain(): Promise<unknown>;
  /** Empty for an open route. */
  tenantId: string;
  /** The path's `{id}` and `{file}`, decoded, where it has them. */
  params: { id: string; file: string };
};

/** The definition of a route. Its validation and its entry in the OpenAPI document are both derived from this. */
export type Route<Query = unknown, Json = unknown, Result = unknown> = {
  method: "GET" | "POST" | "DELETE";
  path: string;
  operationId: string;
  summary: string;
  /** The route needs no authentication. */
  open?: true;
  /** A page of any origin may read its answers, refusals included. */
  anyOrigin?: true;
  /** The allowed query parameters; any other is refused. A route without `query` ignores all parameters. */
  query?: z.ZodObject & z.ZodType<Query>;
  json?: z.ZodObject & z.ZodType<Json>;
  /** A multipart body, which `handle` streams. */
  form?: z.ZodType;
  /**
   * Parameters that are listed in the OpenAPI document but not validated here, because `handle` or the library does
   * so.
   */
  passes?: Partial<Record<"path" | "query" | "header", z.ZodRawShape>>;
  success: { status: number; description: string; schema?: z.ZodType<Result>; files?: string[] };
  /** Error codes to document, besides those that `refusalsOf` derives from the authentication, query and body. */
  refusals?: RefusalCode[];
  handle(call: Call & { query: Query; json: Json }): Promise<{
    json?: NoInfer<Result>;
    stream?: ReadableStream<Uint8Array>;
    headers?: Record<string, string>;
  }>;
};

/** Gives `handle` the types of the route's schemas. */
export const route = <Query, Json, Result>(definition: Route<Query, Json, Result>): Route => definition;

/** The methods that a route answers. */
export function methodsOf({ method, anyOrigin }: Route): string[] {
  return [method, ...(method === "GET" ? ["HEAD"] : []), ...(anyOrigin ? ["OPTIONS"] : [])];
}

export function refusalsOf({ method, open, query, json, form, refusals = [] }: Route): RefusalCode[] {
  const codes = [...refusals];
  if (!open) codes.push("unauthorized", "unavailable");
  if (!open && method !== "GET") codes.push("cross_site");
  if (query || json || form) codes.push("invalid_field");
  if (json || form) codes.push("upload_too_slow", "too_large", "unsupported_media_type");
  if (json) codes.push("bad_request");
  if (form) codes.push("malformed_multipart");
  return codes;
}

/** Checks a request against its route, and runs it. */
export async function runRoute(route: Route, call: Call): Promise<Answer> {
  const query = route.query && readFields(route.query, new URL(call.request.url).searchParams, "parameter");
  const json = route.json && readFields(route.json, Object.entries(await readJson(call)), "field");
  const result = await route.handle({ ...call, query, json });

  const { status } = route.success;
  const answer = result.json
    ? jsonAnswer(status, result.json)
    : { status, headers: new Headers(), body: result.stream ?? null };
  for (const [name, value] of Object.entries(result.headers ?? {})) answer.headers.set(name, value);
  return answer;
}

/**
 * Refuses unknown names, so that a mistyped filter cannot silently widen a list or a replay. A blank value counts as
 * omitted.
 */
function readFields(schema: z.ZodObject, entries: Iterable<[string, unknown]>, kind: string) {
  const known = Object.keys(schema.shape);
  const advice = known.length > 0 ? `use ${known.join(", ")}` : "this route takes none";
  const fields: Record<string, unknown> = {};
  for (const [name, value] of entries) {
    if (!known.includes(name)) throw invalid(name, `is an unknown ${kind}; ${advice}`);
    if (name in fields) throw invalid(name, "is repeated");
    fields[name] = value === null || (typeof value === "string" && !value.trim()) ? undefined : value;
  }
  return check(schema, fields);
}

/** Content-Type is checked only if parsing fails, because `curl -d` and `fetch` both mislabel JSON by default. */
async function readJson({ request, body }: Call): Promise<object> {
  const text = new TextDecoder().decode(await body.small());
  let value: unknown;
  try {
    value = JSON.parse(text.trim() || "{}");
  } catch {
    throw /json/i.test(request.headers.get("content-type") ?? "")
      ? new HttpError("bad_request", "the body is not valid JSON")
      : new HttpError("unsupported_media_type", "send JSON, with the header Content-Type: application/json");
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  throw invalid("body", "must be a JSON object");
}
