import { type Query, sql } from "../db/sql.js";
import { NO_THROTTLE, setThrottle } from "./throttles.js";

/**
 * The first step of an erasure. Once this commits, the tenant has no API key, can create no job and is sent no webhook,
 * however long the rest takes.
 */
export async function closeTenant(query: Query, key: string): Promise<void> {
  await query(sql`update docsfra.tenants set erasing = true, api_key_hash = null where id = ${key}::uuid`);
  await setThrottle(query, { tenant: key }, { ...NO_THROTTLE, pausedBy: "operator" });
}

/** Waits for the transactions that are still adding rows for this tenant, and keeps further ones out. */
export const lockTenant = (query: Query, key: string) =>
  query(sql`select 1 from docsfra.tenants where id = ${key}::uuid for update`);

export const deleteTenantRow = (query: Query, key: string) =>
  query(sql`delete from docsfra.tenants where id = ${key}::uuid`);
