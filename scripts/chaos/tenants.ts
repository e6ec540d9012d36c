// The run's tenants, and the destinations at which each of them receives.
import { createHash } from "node:crypto";
import type { Docsfra } from "../../dist/index.js";
import type { Calls } from "./calls.js";
import type { Books, Receivers } from "./receivers.js";

export const TENANT_IDS = Array.from({ length: 10 }, (_, n) => `tenant-${n}`);

export const PUBLISHED_TYPES = ["invoice.paid", "invoice.voided", "batch.completed"];
const DOCUMENT_TYPES = ["document.completed", "document.failed"];

/** The saved endpoints of each tenant. `gets` spells the filter out, so that the audit does not share our matching. */
const ENDPOINTS = [
  { events: ["*"], gets: [...DOCUMENT_TYPES, ...PUBLISHED_TYPES] },
  { events: ["invoice.*"], gets: ["invoice.paid", "invoice.voided"] },
  { events: ["document.failed", "batch.completed"], gets: ["document.failed", "batch.completed"] },
];

export type Destination = {
  /** The same for the like destinations of all tenants. The report has a row for each. */
  name: string;
  tenantId: string;
  url: string;
  gets: string[];
  books: Books;
  /** It was saved at some time between these two. */
  savedFrom: number;
  savedBy: number;
};

const secretFor = (name: string) => `whsec_${createHash("sha256").update(name).digest("base64")}`;

/** Makes the tenants, and gives their default URLs. */
export async function createTenants(docsfra: Docsfra, receivers: Receivers): Promise<Destination[]> {
  const destinations = [];
  for (const tenantId of TENANT_IDS) {
    const webhookSecret = secretFor(tenantId);
    const { url, books } = await receivers.start(tenantId, webhookSecret);
    await docsfra.createTenant({ id: tenantId, name: tenantId, webhookSecret, defaultCallbackUrl: url });
    const saved = { savedFrom: 0, savedBy: 0 };
    destinations.push({ name: "default URL", tenantId, url, gets: DOCUMENT_TYPES, books, ...saved });
  }
  return destinations;
}

/** Saves each tenant's endpoints, every one with a receiver and a secret of its own. */
export async function saveEndpoints(
  docsfra: Docsfra,
  receivers: Receivers,
  calls: Calls,
): Promise<Destination[]> {
  const destinations = [];
  for (const tenantId of TENANT_IDS) {
    for (const [n, { events, gets }] of ENDPOINTS.entries()) {
      const name = `endpoint for ${events.join(", ")}`;
      const secret = secretFor(`${tenantId} ${name}`);
      const { url, books } = await receivers.start(`${tenantId} ${name}`, secret);
      const savedFrom = Date.now();
      const endpoint = { id: `${tenantId}.${n}`, tenantId, url, events, secret };
      await calls.make("upsertEndpoint", () =>
        docsfra.transaction((tx) => docsfra.upsertEndpoint(tx, endpoint)),
      );
      destinations.push({ name, tenantId, url, gets, books, savedFrom, savedBy: Date.now() });
    }
  }
  return destinations;
}
