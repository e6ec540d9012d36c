// The two links in a payload: signed by us for a result that we store, or made by the host for one that it keeps.
import { z } from "zod";
import { inTime } from "../async/in-time.js";
import type { Keyring } from "../encryption/keyring.js";
import { traced } from "../telemetry/tracing.js";
import { check, DocsfraError } from "../values/errors.js";

export type Links = { markdownUrl: string; jsonUrl: string };

type LinkedJob = { id: string; tenantId: string; batchId: string | null; externalItemRef: string | null };

export type MakeLinks = (job: LinkedJob & { key: string; resultStored: boolean }) => Links | Promise<Links>;

/** Makes the two links for a host that keeps results in its own storage. */
export type ResultLinks = (
  job: LinkedJob & {
    /** When the links should stop working, by `RESULT_LINK_TTL_S`. */
    expiresAt: Date;
  },
) => Links | Promise<Links>;

/** The parts of one of our links. `file` is document.md or document.json. */
export type Link = { id: string; file: string; expires?: string; signature?: string };

/** The limit on the host's `resultLinks`. It must leave time to send the webhook before the delivery's lease ends. */
const HOST_TIMEOUT_MS = 5000;

const HMAC_LENGTH = 64;

// A host may erase a job and give its id to another job, which the old links must not open. So when the id is the
// host's own, the job's key is signed too, and follows the HMAC in the link. For any other job the id is the key.
const signedText = (id: string, file: string, expires: string, key: string) =>
  `${id}/${file}?${expires}${key && `&${key}`}`;

type Needs = { keyring: Keyring; publicUrl(): string; ttlS: number; resultLinks?: ResultLinks };

export function linkMaker({ keyring, publicUrl, ttlS, resultLinks }: Needs): MakeLinks {
  return ({ key, resultStored, id, tenantId, batchId, externalItemRef }) => {
    if (resultStored) {
      const expires = String(Math.ceil(Date.now() / 1000) + ttlS);
      const suffix = key === id ? "" : key;
      const link = (file: string) =>
        `${publicUrl()}/v1/results/${id}/${file}?expires=${expires}&signature=${keyring.sign(signedText(id, file, expires, suffix))}${suffix}`;
      return { markdownUrl: link("document.md"), jsonUrl: link("document.json") };
    }
    if (!resultLinks) {
      throw new DocsfraError(
        "no_result_links",
        "the job's result is in the host's storage, and this process has no resultLinks option",
      );
    }
    const expiresAt = new Date(Date.now() + ttlS * 1000);
    return askHost(() => resultLinks({ id, tenantId, batchId, externalItemRef, expiresAt }));
  };
}

/** Checks a link's signature and expiry, and returns the key of its job. */
export function checkLink(keyring: Keyring, link: Link): string {
  const [id, file, expires, signature] = [link.id, link.file, String(link.expires), String(link.signature)];
  const key = signature.slice(HMAC_LENGTH);
  if (
    !/^\d+$/.test(expires) ||
    !keyring.verify(signedText(id, file, expires, key), signature.slice(0, HMAC_LENGTH))
  ) {
    throw new DocsfraError("invalid_link", "the link has been altered");
  }
  if (Date.now() >= Number(expires) * 1000) {
    throw new DocsfraError("link_expired", "the link has expired; GET /v1/jobs/{id} gives a fresh one");
  }
  return key || id;
}

const linksSchema = z.object({ markdownUrl: z.url(), jsonUrl: z.url() });

/** The host's links are checked, because a wrong one would be stored in the body and sent on every retry. */
async function askHost(makeLinks: () => Links | Promise<Links>): Promise<Links> {
  try {
    return check(linksSchema, await inTime(HOST_TIMEOUT_MS, () => traced(makeLinks)));
  } catch (cause) {
    throw new Error(`resultLinks failed: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}
