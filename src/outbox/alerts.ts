// The alerts that `note_lanes` has written and nobody has been handed yet.
import { type Query, sql } from "../db/sql.js";
import type { AttemptError } from "../transport/blame.js";

export type AlertType = "endpoint.failing" | "endpoint.recovered" | "deliveries.exhausted";

export type AlertRow = {
  id: string;
  type: AlertType;
  tenantKey: string;
  origin: string;
  since: Date;
  statusCode: number | null;
  error: AttemptError | null;
  count: number;
  subjects: string[];
  tries: number;
  ageS: number;
};

/**
 * Takes due alerts for `leaseS`, after which another worker may. A lane's alerts go one at a time and in order,
 * so that "recovered" never overtakes "failing".
 */
export const takeAlerts = (query: Query, count: number, leaseS: number) =>
  query<AlertRow>(sql`
    update docsfra.alerts set tries = tries + 1, run_at = now() + make_interval(secs => ${leaseS})
    where id = any (array(
      select id from docsfra.alerts a
      where run_at <= now() and not exists (
        select from docsfra.alerts where tenant_id = a.tenant_id and origin = a.origin and created_at < a.created_at)
      order by run_at limit ${count} for no key update skip locked))
    returning id, type, tenant_id as "tenantKey", origin, since, status_code as "statusCode", error, count,
      subject_ids::text[] as subjects, tries, date_part('epoch', now() - created_at) as "ageS"`);

export const deleteAlert = (query: Query, id: string) =>
  query(sql`delete from docsfra.alerts where id = ${id}`);

export const postponeAlert = (query: Query, id: string, delayS: number) =>
  query(sql`update docsfra.alerts set run_at = now() + make_interval(secs => ${delayS}) where id = ${id}`);

/** Writes the alerts for exhaustions whose hour has passed with no further one. */
export const alertExhausted = (query: Query) =>
  query(sql`
    select docsfra.alert_exhausted()::text
    where exists (select from docsfra.lanes where exhausted_since is not null and exhausted_alert_at <= now() - interval '1 hour')`);
