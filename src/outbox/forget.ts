// An origin is part of a URL, so an erasure must remove it from `lanes` and `alerts` too.
import { type Query, type Sql, sql } from "../db/sql.js";
import { uuidArray } from "../db/transaction.js";

export type LaneKey = { tenant: string; origin: string };

export const lanesOf = (query: Query, subjects: string[]) =>
  query<LaneKey>(sql`
    select distinct tenant_id::text as tenant, origin from docsfra.deliveries
    where subject_id = any (${uuidArray(subjects)})
      and origin is not null`);

/** Forgets those of these lanes that no delivery uses now. An erasure must, since an origin is part of a URL. */
export async function forgetUnused(query: Query, lanes: LaneKey[]): Promise<void> {
  const none = (kind: Sql) =>
    sql`not exists (select from docsfra.deliveries where ${kind} and tenant_id = k.tenant and origin = k.origin offset 0)`;
  await query(sql`
    with unused as materialized (
      select * from json_to_recordset(${JSON.stringify(lanes)}::json) as k (tenant uuid, origin text)
      where ${none(sql`finished_at is not null`)} and ${none(sql`phase = 'waiting'`)}
        and ${none(sql`phase = 'scheduled'`)} and ${none(sql`phase = 'leased'`)}
    ),
    alerts as (delete from docsfra.alerts a using unused k where a.tenant_id = k.tenant and a.origin = k.origin)
    delete from docsfra.lanes l using unused k where l.tenant_id = k.tenant and l.origin = k.origin`);
}

export async function forgetLanesOf(query: Query, tenant: string): Promise<void> {
  await query(sql`
    with alerts as (delete from docsfra.alerts where tenant_id = ${tenant}::uuid)
    delete from docsfra.lanes where tenant_id = ${tenant}::uuid`);
}
