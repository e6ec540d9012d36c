// What a tenant's settings and a saved endpoint's have in common: their fields, and their words in the audit log.
import { createHash } from "node:crypto";
import { z } from "zod";
import type { Tenant } from "../../index.js";

export const commonChanges = z.strictObject({
  headers: z.record(z.string(), z.union([z.string(), z.literal(true)])).optional(),
  maxPerSecond: z.number().nullable().optional(),
  paused: z.boolean().optional(),
  /** The version that the page showed. */
  version: z.string().optional(),
});

export const originOf = (url: string | null | undefined) =>
  url && URL.canParse(url) ? new URL(url).origin : "none";

/** What each setting was and what it becomes, after the `others`. It has no header's value. */
export function describeChanges(
  was: Pick<Tenant, "headerNames" | "maxPerSecond" | "pausedBy">,
  { headers, maxPerSecond, paused }: z.infer<typeof commonChanges>,
  others: (string | false | undefined)[],
): string {
  const rate = (limit: number | null) => (limit === null ? "no limit" : `${limit} a second`);
  // A name that is no single word is often a whole pasted line, secret included.
  const names = (all: string[]) => all.filter((each) => /^[\w-]+$/.test(each)).join(", ") || "none";
  const tenantsOwn = was.pausedBy === "tenant" ? " (the tenant had paused)" : "";
  return [
    ...others,
    headers && `headers: ${names(was.headerNames)} → ${names(Object.keys(headers))}`,
    maxPerSecond !== undefined && `rate: ${rate(was.maxPerSecond)} → ${rate(maxPerSecond)}`,
    paused !== undefined && `${paused ? "paused" : "resumed"}${tenantsOwn}`,
  ]
    .filter(Boolean)
    .join("; ");
}

export const rotationSchema = z.object({ graceS: z.number() });

type Secrets = { inForce: string; announced: string | null };
export type Revealed = Secrets & { stamp: string };

/** By this a page notices that the secrets which it shows have changed. It is too short to give them away. */
export const stampOf = ({ inForce, announced }: Secrets) =>
  createHash("sha256")
    .update(JSON.stringify([inForce, announced]))
    .digest("hex")
    .slice(0, 6);
