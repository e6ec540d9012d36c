import { z } from "zod";
import {
  AGE_POSITION,
  allOf,
  leadingColumn,
  olderThan,
  type Paging,
  pageOf,
  pagingByAge,
  type Time,
  timeSchema,
} from "../db/page.js";
import { empty, join, type Query, type Sql, sql } from "../db/sql.js";
import { type DeliveryState, lastStateOf } from "../deliveries/list.js";
import { inScope, type Scope, tenantIdSchema, tenantKey, tenantName } from "../tenants/lookup.js";
import { check } from "../values/errors.js";
import { storable } from "../values/text.js";
import { batchKey } from "./lookup.js";
import { JOB_STATUSES, type JobStatus, PAYLOAD_SOURCE, type PayloadSource } from "./payload.js";

export type Job = Omit<PayloadSource, "key" | "resultStored"> & {
  tenantName: string;
  deadline: string | null;
  createdAt: string;
  finishedAt: string | null;
  /** The state of the job's last delivery. A delivery that has not yet arrived at a saved endpoint takes precedence. */
  deliveryState: DeliveryState | null;
};

/** `ref` is a job's `externalItemRef`. `since` and `until` apply to the time when the job was created. */
export type JobFilter = {
  tenantId?: string;
  status?: JobStatus;
  batchId?: string;
  ref?: string;
  since?: Time;
  until?: Time;
};

export type JobRow = Pick<Job, "tenantName" | "deliveryState"> & {
  source: PayloadSource;
  deadline: Date | null;
  createdAt: Date;
  finishedAt: Date | null;
  position: string;
};

export function describeJob({
  source,
  tenantName,
  deadline,
  createdAt,
  finishedAt,
  deliveryState,
}: JobRow): Job {
  const { key: _key, resultStored: _stored, ...fields } = source;
  return {
    ...fields,
    tenantName,
    deadline: deadline?.toISOString() ?? null,
    createdAt: createdAt.toISOString(),
    finishedAt: finishedAt?.toISOString() ?? null,
    deliveryState,
  };
}

/** The newest `count` jobs of all `selections`, each of which is a query for rows of `jobs`. */
const newest = (query: Query, selections: Sql[], count: number) =>
  query<JobRow>(sql`
    select ${PAYLOAD_SOURCE} as source, ${tenantName(sql`j.tenant_id`)} as "tenantName", deadline, created_at as "createdAt",
      finished_at as "finishedAt", ${lastStateOf(sql`j.id`)} as "deliveryState", ${AGE_POSITION}
    from (select * from (${join(selections, " union all ")}) all_of order by created_at desc, id desc limit ${count}) j
    order by created_at desc, id desc`);

/** The jobs with the keys that this array expression gives. */
export const jobsByKeys = (query: Query, keys: Sql, scope: Scope, count: number) =>
  newest(query, [sql`select * from docsfra.jobs where id = any (${keys}) and ${inScope(scope)}`], count);

const filterSchema = z.strictObject({
  tenantId: tenantIdSchema,
  status: z.enum(JOB_STATUSES).optional(),
  batchId: z.string().optional(),
  ref: z.string().transform(storable).optional(),
  since: timeSchema.optional(),
  until: timeSchema.optional(),
  ...pagingByAge,
});

export async function jobPage(query: Query, filter: JobFilter & Paging) {
  const { tenantId, status, batchId, ref, since, until, cursor, limit } = check(filterSchema, filter);
  const tenant = tenantId === undefined ? undefined : tenantKey(tenantId);
  // A batch belongs to one tenant, so checking the batch's tenant covers its jobs too.
  const batch =
    batchId === undefined
      ? undefined
      : sql`(select id from docsfra.batches where id = ${batchKey(batchId)} and ${inScope({ tenantId })})`;
  const lead = batch ? leadingColumn("batch_id", batch) : tenant && leadingColumn("tenant_id", tenant);
  const where = allOf(
    lead?.where,
    since && sql`created_at >= ${since}`,
    until && sql`created_at < ${until}`,
    olderThan(cursor),
  );

  // Each status is read separately, in index order, so listing a rare status costs no more than a common one.
  const ofStatus = (one: JobStatus) => sql`(
    select * from docsfra.jobs where ${where} and status = ${one}::docsfra.job_status
    order by ${lead?.order ?? empty} created_at desc, id desc limit ${limit + 1})`;
  // Few jobs share a ref, so `offset 0` makes the planner use the ref's index before the other conditions.
  const ofRef = sql`
    select * from (select * from docsfra.jobs where external_item_ref = ${ref} offset 0) named
    where ${allOf(where, status && sql`status = ${status}::docsfra.job_status`)}`;
  const selections = ref === undefined ? (status ? [status] : JOB_STATUSES).map(ofStatus) : [ofRef];
  return pageOf(await newest(query, selections, limit + 1), limit);
}

/** The ids of the newest batches with this ref. */
export async function batchesByRef(
  query: Query,
  ref: string,
  scope: Scope,
  count: number,
): Promise<string[]> {
  const rows = await query<{ id: string }>(sql`
    select coalesce(host_id, id::text) as id from docsfra.batches
    where external_batch_ref = ${storable(ref)} and ${inScope(scope)} order by created_at desc limit ${count}`);
  return rows.map(({ id }) => id);
}

export async function oldestUnfinished(query: Query): Promise<{ id: string; ageS: number } | null> {
  const oldest = (status: Sql) =>
    sql`(select * from docsfra.jobs where status = ${status} order by created_at limit 1)`;
  const [job] = await query<{ id: string; ageS: number }>(sql`
    select coalesce(host_id, id::text) as id, greatest(0, date_part('epoch', now() - created_at)) as "ageS"
    from (${oldest(sql`'queued'`)} union all ${oldest(sql`'processing'`)}) oldest order by created_at limit 1`);
  return job ?? null;
}
