import type pg from "pg";
import type { PrismaClient } from "./generated/client.js";
import type { Keyring } from "./keyring.js";
import type { Logger } from "./log.js";
import type { MakeLinks } from "./results/links.js";
import type { Settings } from "./settings.js";
import type { DestinationPolicy } from "./transport/address-guard.js";

/** What `createDocsfra` wires together. A function asks for the members that it needs. */
export type Context = {
  settings: Settings;
  pool: pg.Pool;
  prisma: PrismaClient;
  keyring: Keyring;
  policy: DestinationPolicy;
  makeLinks: MakeLinks;
  log: Logger;
};

/** Gives our own routes the context of an instance, without making it public. */
export const contextKey = Symbol("docsfra context");
