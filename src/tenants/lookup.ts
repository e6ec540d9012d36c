// Between the ids that users give and the keys that tables hold.
import { z } from "zod";
import { type Query, type Sql, sql } from "../db/sql.js";
import { check, DocsfraError } from "../values/errors.js";
import { soughtId } from "../values/ids.js";

/** An expression: the key of the tenant with this id, or null. */
export const tenantKey = (id: string): Sql => sql`(select docsfra.tenant_key(${soughtId(id)}::text))`;

/** Expressions: the id and the name of the tenant with this key. */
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

/** The one row that a statement about a tenant gives, if that tenant exists. */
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

/** Null, as from a failed sign-in, matches no tenant. Only leaving it out matches all. */
export const tenantIdSchema = z.string().nullable().transform(soughtId).optional();

/** Strict, because a misspelt `tenantId` would open every tenant's rows. Compiled, because a caller's transaction waits for it. */
export const scopeSchema = z.compile(z.strictObject({ tenantId: tenantIdSchema }));

/** For a method with options: its scope may be one of them, or come after them as for every other method. */
export const eitherScope = (inOptions: Scope, after: Scope): Scope => ({
  tenantId: check(scopeSchema, after).tenantId ?? inOptions.tenantId,
});

/** A condition on the column `tenant_id`. */
export function inScope(scope: Scope): Sql {
  const { tenantId } = check(scopeSchema, scope);
  return tenantId === undefined ? sql`true` : sql`tenant_id = ${tenantKey(tenantId)}`;
}
