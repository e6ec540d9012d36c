import { z } from "zod";
import type { AuthorizeOperator } from "../console/handler.js";
import { check } from "../values/errors.js";

type TenantId = string | null | undefined;

export type HandlerOptions = {
  /**
   * For the host's own API keys: returns the id of the request's tenant, or null. DocsFra's keys are then not
   * accepted.
   */
  authenticate?: (request: Request) => TenantId | Promise<TenantId>;
  /** The OpenAPI security scheme for `authenticate`, such as `{ type: "apiKey", in: "header", name: "X-Api-Key" }`. */
  securityScheme?: { type: string; [field: string]: unknown };
  /** For the host's own staff login: returns the operator who may use the console, or null. */
  authorizeOperator?: AuthorizeOperator;
  /** Whether tenants may upload. By default they may once a processor has run on the database. */
  uploads?: boolean;
  /** Lets a tenant erase the jobs that the host made too. By default it may erase only its uploads. */
  erase?: boolean;
};

const switchesSchema = z.object({ uploads: z.boolean().optional(), erase: z.boolean().optional() });

/** Requires real booleans, because the string "false" from an environment variable would count as true. */
export const switchesOf = (options: HandlerOptions) => check(switchesSchema, options);
