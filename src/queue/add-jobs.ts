import { raw, type Sql, sql } from "../db/sql.js";
import { QUEUE_SCHEMA } from "./schema.js";

const SCHEMA = raw(QUEUE_SCHEMA);

/**
 * An expression that adds a graphile-worker job for each row of `jobs`, in the statement that it is part of.
 * The rows have `task`, `payload`, `run_at`, `priority` and `key`; a job replaces a waiting one of the same key.
 * A job is tried once: it only wakes a worker, and the outbox makes up for one that is lost.
 */
export const addJobs = (jobs: Sql): Sql => sql`(
  select (select count(*)::int from ${SCHEMA}.add_jobs(specs))
  from (
    select array_agg(row(task, payload, null, run_at, 1, key, priority, null)::${SCHEMA}.job_spec order by key) as specs
    from (${jobs}) jobs
  ) listed
  where specs is not null)`;
