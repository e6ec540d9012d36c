// Translates between the tenant ids that users give and the keys (our UUIDs) that tables hold, and limits calls to a
// tenant.
import { z } from "zod";
import { type Query, type Sql, sql } from "../db/sql.js";
import { check, DocsfraError } from "../values/errors.js";
import { soughtId } from "../values/ids.js";

/** An SQL expression for the key of the tenant with this id, or null. */
export const tenantKey = (id: string): Sql => sql`(select docsfra.tenant_key(${soughtId(id)}::text))`;

/** SQL expressions for the id and the name of the tenant with this key. */
export const publicTenantId = (key: Sql): Sql =>
  sql`(select coalesce(host_id, id::text) from docsfra.tenants where id = ${key})`;
export const tenantName = (key: Sql): Sql => sql`(select name from docsfra.tenants where id = ${key})`;

/** The id and name of each of these tenants that still exists. */
export async function namesOf(query: Query, keys: string[]) {
  const rows = await query<{ key: string; tenantId: string; tenantName: string }>(sql`
    select id as key, coalesce(host_id, id::text) as "tenantId", name as "tenantName"
    from docsfra.tenants where id = any (${keys}::uuid[])`);
  return new Map(rows.map(({ key, ...names }) => [key, names]));
}

export const hasDefaultUrl = async (query: Query, key: string): Promise<boolean> =>
  (await query(sql`select where docsfra.default_url(${key}::uuid) is not null`)).length > 0;

export const noTenant = () => new DocsfraError("tenant_not_found", "no tenant has this id");

/** The first row of a statement about a tenant. Throws `tenant_not_found` if there is no row. */
export async function ofTenant<Row>(rows: Promise<Row[]>): Promise<Row> {
  const [row] = await rows;
  if (!row) throw noTenant();
  return row;
}

/** The key of the tenant with this id, even one that is being erased. Throws if there is none. */
export const keyOfTenant = async (query: Query, id: string): Promise<string> =>
  (
    await ofTenant(
      query<{ key: string }>(sql`select id as key from docsfra.tenants where id = ${tenantKey(id)}`),
    )
  ).key;

/** Limits a call to one tenant. Another tenant's row is then not found. */
export type Scope = { tenantId?: string };

/** A null id, as from a failed sign-in, matches no tenant. Only an omitted id matches all tenants. */
export const tenantIdSchema = z.string().nullable().transform(soughtId).optional();

/**
 * The schema is strict, because a misspelt `tenantId` would open every tenant's rows. It is compiled for speed, because
 * a caller's transaction stays open during the check.
 */
export const scopeSchema = z.compile(z.strictObject({ tenantId: tenantIdSchema }));

/** A method with options takes `tenantId` either among them or in a scope argument after them. The argument wins. */
export const eitherScope = (inOptions: Scope, after: Scope): Scope => ({
  tenantId: check(scopeSchema, after).tenantId ?? inOptions.tenantId,
});

/** An SQL condition that limits the column `tenant_id` to the scope. */
export function inScope(scope: Scope): Sql {
  const { tenantId } = check(scopeSchema, scope);
  return tenantId === undefined ? sql`true` : sql`tenant_id = ${tenantKey(tenantId)}`;
}
