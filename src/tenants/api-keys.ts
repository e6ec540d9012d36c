import { createHash, randomBytes } from "node:crypto";
import { type Query, sql } from "../db/sql.js";
import { ofTenant, tenantKey } from "./lookup.js";

export const newApiKey = () => `dfk_${randomBytes(32).toString("base64url")}`;

/** A key has 256 random bits, so a fast hash is as safe as a slow one. */
export const hashApiKey = (apiKey: string) => createHash("sha256").update(apiKey).digest("hex");

export const apiKeyMembers = (query: Query) => ({
  /** Makes a new API key, which cannot be read again. The old key stops working at once. */
  async rotateApiKey(id: string): Promise<{ id: string; apiKey: string }> {
    const apiKey = newApiKey();
    const tenant = await ofTenant(
      query<{ id: string }>(sql`
            update docsfra.tenants set api_key_hash = ${hashApiKey(apiKey)} where id = ${tenantKey(id)} and not erasing
            returning coalesce(host_id, id::text) as id`),
    );
    return { id: tenant.id, apiKey };
  },

  /** The id of the tenant that holds this API key, or null. */
  async authenticate(apiKey: string): Promise<string | null> {
    if (typeof apiKey !== "string") return null;
    const [tenant] = await query<{ id: string }>(sql`
          select coalesce(host_id, id::text) as id from docsfra.tenants where api_key_hash = ${hashApiKey(apiKey)}`);
    return tenant?.id ?? null;
  },
});
