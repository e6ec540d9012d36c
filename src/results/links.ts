import { z } from "zod";
import { check, DocsfraError } from "../errors.js";
import type { PayloadSource } from "../jobs/payload.js";
import type { Keyring } from "../keyring.js";

export type Links = { markdownUrl: string; jsonUrl: string };
export type MakeLinks = (job: PayloadSource) => Links | Promise<Links>;

/** Makes the two links for a host that keeps results in its own storage. */
export type ResultLinks = (job: {
  id: string;
  tenantId: string;
  batchId: string | null;
  externalItemRef: string | null;
  /** When the links should stop working, by `RESULT_LINK_TTL_S`. */
  expiresAt: Date;
}) => Links | Promise<Links>;

/** Must leave time to send within a delivery's lease. */
const HOST_TIMEOUT_MS = 5000;

const signedText = (id: string, file: string, expires: string) => `${id}/${file}?${expires}`;

/** Links to the results that we store. */
export function signedLinks(keyring: Keyring, publicUrl: string, ttlS: number): MakeLinks {
  return ({ id, resultStored }) => {
    if (!resultStored) {
      throw new DocsfraError(
        "no_result_links",
        "the job's result is in the host's storage, and this process has no resultLinks option",
      );
    }
    const expires = String(Math.ceil(Date.now() / 1000) + ttlS);
    const link = (file: string) =>
      `${publicUrl}/v1/results/${id}/${file}?expires=${expires}&signature=${keyring.sign(signedText(id, file, expires))}`;
    return { markdownUrl: link("document.md"), jsonUrl: link("document.json") };
  };
}

export function checkLink(
  keyring: Keyring,
  link: { id: string; file: string; expires?: unknown; signature?: unknown },
): "valid" | "altered" | "expired" {
  const { id, file, expires, signature } = link;
  if (typeof expires !== "string" || typeof signature !== "string") return "altered";
  if (!keyring.verify(signedText(id, file, expires), signature)) return "altered";
  return Date.now() < Number(expires) * 1000 ? "valid" : "expired";
}

const linksSchema = z.object({ markdownUrl: z.url(), jsonUrl: z.url() });

/** The host's links, checked: a wrong one would be stored in the body and sent on every retry. */
export function hostLinks(resultLinks: ResultLinks, ttlS: number): MakeLinks {
  return async ({ id, tenantId, batchId, externalItemRef }) => {
    const expiresAt = new Date(Date.now() + ttlS * 1000);
    let timer: NodeJS.Timeout | undefined;
    const tooSlow = new Promise((_, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer within ${HOST_TIMEOUT_MS} ms`)), HOST_TIMEOUT_MS);
    });
    try {
      const links = resultLinks({ id, tenantId, batchId, externalItemRef, expiresAt });
      return check(linksSchema, await Promise.race([links, tooSlow]));
    } catch (cause) {
      throw new Error(`resultLinks failed: ${cause instanceof Error ? cause.message : cause}`, { cause });
    } finally {
      clearTimeout(timer);
    }
  };
}
