// For the console's tables, whose rows have an id that is ordered by time and may belong to a tenant.
import { z } from "zod";
import { allOf, type Page, type Paging, pageOf, pagingBy } from "../db/page.js";
import { type Query, type Sql, sql } from "../db/sql.js";
import { inScope, type Scope, scopeSchema } from "../tenants/lookup.js";
import { check } from "../values/errors.js";

const filterSchema = scopeSchema.extend(pagingBy(z.tuple([z.guid()])));

/** One page of `rows`, a select that ends in its `where` clause. */
export async function listNewest<Row extends { id: string }>(
  query: Query,
  rows: Sql,
  filter: Scope & Paging,
): Promise<Page<Row>> {
  const { tenantId, cursor, limit } = check(filterSchema, filter);
  const found = await query<Row>(sql`
    ${rows} and ${allOf(inScope({ tenantId }), cursor && sql`id < ${cursor[0]}::uuid`)}
    order by id desc limit ${limit + 1}`);
  const { next } = pageOf(
    found.map(({ id }) => ({ position: id })),
    limit,
  );
  return { items: found.slice(0, limit), next };
}
