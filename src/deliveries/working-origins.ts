// Origins that have worked before. A sender tries them to tell an outage of our resolver or proxy from a tenant's bad
// URL.
import { type Query, sql } from "../db/sql.js";

/** More than a sender tries, because it cannot use every origin: an IP address says nothing about DNS. */
const ORIGINS = 10;

/**
 * Each tenant's origin with the latest success, newest first, and each origin once. An origin is left out if it had
 * already had no usable address for an hour when another succeeded, since its failure is then not our outage. Nothing
 * here depends on the present time, so the answer stays the same through an outage of any length.
 */
export const workingOrigins = (query: Query) =>
  query<{ tenant: string; origin: string }>(sql`
    with of_each_tenant as (
      select distinct on (tenant_id) tenant_id, origin, succeeded_at from docsfra.lanes
      where succeeded_at is not null
        and (error in ('dns', 'blocked_destination')
          and failing_since < (select max(succeeded_at) from docsfra.lanes) - interval '1 hour') is not true
      order by tenant_id, succeeded_at desc
    ),
    each_once as (select distinct on (origin) * from of_each_tenant order by origin, succeeded_at desc)
    select tenant_id as tenant, origin from each_once order by succeeded_at desc limit ${ORIGINS}`);
