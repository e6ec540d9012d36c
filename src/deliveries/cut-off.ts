// Tells a fault in our own network from receivers that are down.
import { only, type Query, sql } from "../db/sql.js";
import { ATTEMPT_ERRORS, blameOf } from "../transport/blame.js";

/** The servers of this many tenants seldom go down together by chance. */
const MANY_TENANTS = 5;

/**
 * The number of tenants whose failures suggest a fault in our own network, or 0 if they are too few. Their origins were
 * healthy, have all begun to fail in a way that our network could cause, and no webhook has arrived anywhere since.
 *
 * One server may be behind all of a tenant's origins, and one origin may serve many tenants. So each tenant is
 * represented by its least shared origin, and each origin counts once.
 */
export async function tenantsCutOff(query: Query): Promise<number> {
  const unsure = ATTEMPT_ERRORS.filter((error) => blameOf(error) === "unsure");
  const { count } = await only(
    query<{ count: number }>(sql`
      with suspects as materialized (
        select tenant_id, origin, failing_since, failed_at from docsfra.lanes
        where failing_since is not null and error = any (${unsure}::docsfra.attempt_error[])
          and succeeded_at > failing_since - interval '1 day' and failed_at > now() - interval '3 hours'
      ),
      last_arrival as materialized (
        select coalesce((
          select finished_at from docsfra.deliveries
          where finished_at is not null and not pruned and state = 'delivered'
            and finished_at > (select min(failing_since) from suspects)
          order by finished_at desc limit 1), '-infinity') as at
      ),
      one_each as (
        select distinct on (tenant_id) origin from suspects, last_arrival
        -- The first failures may come a little before the last success.
        where failed_at > at and failing_since > at - interval '1 minute'
        order by tenant_id, count(*) over (partition by origin), origin
      )
      select count(distinct origin)::int from one_each`),
  );
  return count >= MANY_TENANTS ? count : 0;
}
