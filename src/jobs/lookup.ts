import { empty, type Query, type Sql, sql } from "../db/sql.js";
import { inScope, type Scope } from "../tenants/lookup.js";
import { DocsfraError } from "../values/errors.js";
import { soughtId } from "../values/ids.js";
import type { JobStatus } from "./payload.js";

/** SQL expressions for the key of the job or batch with this id, or null if there is none. */
export const jobKey = (id: string): Sql => sql`(select docsfra.job_key(${soughtId(id)}::text))`;
export const batchKey = (id: string): Sql => sql`(select docsfra.batch_key(${soughtId(id)}::text))`;

export const noJob = () => new DocsfraError("job_not_found", "no job has this id");

export type FoundJob = { key: string; status: JobStatus; uploaded: boolean };

/**
 * Finds the job whose key the expression `key` gives, and throws unless it is in the scope. With `lock`, no other
 * transaction can change the job until this one ends.
 */
export async function findJob(
  query: Query,
  key: Sql,
  scope: Scope,
  { lock = false } = {},
): Promise<FoundJob> {
  const [job] = await query<FoundJob>(sql`
    select id::text as key, status::text, uploaded from docsfra.jobs where id = ${key} and ${inScope(scope)}
    ${lock ? sql`for no key update` : empty}`);
  if (!job) throw noJob();
  return job;
}

export const isFinished = ({ status }: { status: JobStatus }) =>
  status === "completed" || status === "failed";
