// The fields that a tenant's settings and a saved endpoint's share, and their descriptions in the audit log.
import { createHash } from "node:crypto";
import { z } from "zod";
import type { Tenant } from "../../index.js";
import { originOf } from "../web/origin.js";

export const commonChanges = z.strictObject({
  headers: z.record(z.string(), z.union([z.string(), z.literal(true)])).optional(),
  maxPerSecond: z.number().nullable().optional(),
  paused: z.boolean().optional(),
  /** The version that the page displayed. The save is refused if the settings have changed since. */
  version: z.string().optional(),
});

/** The audit log gets only a URL's origin, because its path or query may be a secret. */
export const describeUrl = (url: string | null | undefined) => originOf(url) ?? "none";

/** Lists `others` and then each setting's old and new value, for the audit log. Header values are never included. */
export function describeChanges(
  was: Pick<Tenant, "headerNames" | "maxPerSecond" | "pausedBy">,
  { headers, maxPerSecond, paused }: z.infer<typeof commonChanges>,
  others: (string | false | undefined)[],
): string {
  const rate = (limit: number | null) => (limit === null ? "no limit" : `${limit} a second`);
  // A header name that is not one word is often a whole pasted line with its secret, so it is left out.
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

/** A hash that a page polls to notice that the secrets it shows have changed. It is too short to reveal them. */
export const stampOf = ({ inForce, announced }: Secrets) =>
  createHash("sha256")
    .update(JSON.stringify([inForce, announced]))
    .digest("hex")
    .slice(0, 6);
