import { z } from "zod";
import type { AuthorizeOperator } from "../console/handler.js";
import { check } from "../values/errors.js";

type TenantId = string | null | undefined;

export type HandlerOptions = {
  /** For the host's own API keys: the id of the request's tenant, or null. Our keys then open nothing. */
  authenticate?: (request: Request) => TenantId | Promise<TenantId>;
  /** How `/openapi.json` describes what `authenticate` reads, such as `{ type: "apiKey", in: "header", name: "X-Api-Key" }`. */
  securityScheme?: { type: string; [field: string]: unknown };
  /** For the host's own staff login: who may use the console, or null. */
  authorizeOperator?: AuthorizeOperator;
  /** Whether tenants may upload. By default they may once a processor has run on the database. */
  uploads?: boolean;
  /** Lets a tenant erase the jobs that the host made too. By default it may erase only its uploads. */
  erase?: boolean;
};

const switchesSchema = z.object({ uploads: z.boolean().optional(), erase: z.boolean().optional() });

/** The text "false", as it comes from an environment variable, is refused and never taken for true. */
export const switchesOf = (options: HandlerOptions) => check(switchesSchema, options);
