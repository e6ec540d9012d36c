// An origin is part of a URL, so the erasure of the last job that had it must remove it from `lanes` and `alerts` too.
// The default URL's lane and a saved endpoint's belong to no job, and stay.

import { empty, join, only, type Query, type Sql, sql } from "../db/sql.js";
import { uuidArray } from "../db/transaction.js";
import { PHASES } from "./phases.js";

/** Bounds one statement, since a tenant may have any number of origins. */
const BATCH = 1000;

export type LaneKey = { tenant: string; lane: string };

export const lanesOf = (query: Query, jobs: string[]) =>
  query<LaneKey>(sql`
    select distinct tenant_id::text as tenant, lane from docsfra.deliveries
    where subject_id = any (${uuidArray(jobs)}) and lane = origin`);

/**
 * Deletes those of these lanes that no delivery uses any more, with their alerts. Returns false if it had to skip a row
 * that another transaction has locked.
 */
export async function forgetUnused(query: Query, lanes: LaneKey[]): Promise<boolean> {
  if (lanes.length === 0) return true;
  const none = (kind: Sql) =>
    sql`not exists (select from docsfra.deliveries where ${kind} and tenant_id = k.tenant and lane = k.lane offset 0)`;
  const rowsOf = (table: Sql, lock = empty) => sql`
    select found.* from unused k, lateral (
      select * from ${table} where tenant_id = k.tenant and lane = k.lane offset 0 ${lock}) found`;
  const [lanesTable, alertsTable, free] = [
    sql`docsfra.lanes`,
    sql`docsfra.alerts`,
    sql`for update skip locked`,
  ];
  const { done } = await only(
    query<{ done: boolean }>(sql`
      with unused as materialized (
        select * from json_to_recordset(${JSON.stringify(lanes)}::json) as k (tenant uuid, lane text)
        where ${join([sql`finished_at is not null and origin = k.lane`, ...PHASES].map(none), " and ")}
      ),
      deleted_lanes as (
        delete from docsfra.lanes l using (${rowsOf(lanesTable, free)}) free
        where l.tenant_id = free.tenant_id and l.lane = free.lane returning 1
      ),
      deleted_alerts as (
        delete from docsfra.alerts a using (${rowsOf(alertsTable, free)}) free where a.id = free.id returning 1
      )
      select (select count(*) from deleted_lanes) = (select count(*) from (${rowsOf(lanesTable)}) lanes)
        and (select count(*) from deleted_alerts) = (select count(*) from (${rowsOf(alertsTable)}) alerts) as done`),
  );
  return done;
}

/** `forgetUnused` for every lane of a tenant. */
export async function forgetUnusedOf(query: Query, tenant: string): Promise<boolean> {
  const lanes = await query<LaneKey>(sql`
    select tenant_id::text as tenant, lane from docsfra.lanes where tenant_id = ${tenant}::uuid and lane = origin
    union select tenant_id::text, lane from docsfra.alerts where tenant_id = ${tenant}::uuid and lane = origin`);
  let done = true;
  for (let at = 0; at < lanes.length; at += BATCH) {
    if (!(await forgetUnused(query, lanes.slice(at, at + BATCH)))) done = false;
  }
  return done;
}

export async function forgetLanesOf(query: Query, tenant: string): Promise<void> {
  await query(sql`
    with alerts as (delete from docsfra.alerts where tenant_id = ${tenant}::uuid),
    windows as (delete from docsfra.alert_windows where tenant_id = ${tenant}::uuid)
    delete from docsfra.lanes where tenant_id = ${tenant}::uuid`);
}
