// Pagination for the audit log and the sign-ins, whose rows have time-ordered ids and may belong to a tenant.
import { z } from "zod";
import { allOf, type Page, type Paging, pageOf, pagingBy } from "../db/page.js";
import { type Query, type Sql, sql } from "../db/sql.js";
import { inScope, type Scope, scopeSchema } from "../tenants/lookup.js";
import { check } from "../values/errors.js";

const filterSchema = scopeSchema.extend(pagingBy(z.tuple([z.guid()])));

/**
 * Reads one page of `rows`, a SELECT that must end in its WHERE clause. When the list is filtered by tenant, `alsoOf`
 * gives a condition for further rows to include.
 */
export async function listNewest<Row extends { id: string }>(
  query: Query,
  rows: Sql,
  filter: Scope & Paging,
  alsoOf?: (tenantId: string) => Sql,
): Promise<Page<Row>> {
  const { tenantId, cursor, limit } = check(filterSchema, filter);
  const scope =
    tenantId && alsoOf ? sql`(${inScope({ tenantId })} or ${alsoOf(tenantId)})` : inScope({ tenantId });
  const found = await query<Row>(sql`
    ${rows} and ${allOf(scope, cursor && sql`id < ${cursor[0]}::uuid`)}
    order by id desc limit ${limit + 1}`);
  const { next } = pageOf(
    found.map(({ id }) => ({ position: id })),
    limit,
  );
  return { items: found.slice(0, limit), next };
}
