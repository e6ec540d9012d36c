import { type Query, sql } from "../db/sql.js";
import { queryIn, type Transact } from "../db/transaction.js";
import type { Jobs } from "./jobs.js";

const BATCH = 100;

const FAILURE = { code: "deadline_exceeded", message: "The document was not finished by its deadline." };

const OVERDUE = sql`from docsfra.jobs where deadline <= now() and finished_at is null order by deadline`;

export const ANY_OVERDUE = sql`exists (select ${OVERDUE})`;

/** Fails one batch of the jobs that are past their deadline, each with its webhook. Returns how many. */
export async function failOverdue(
  query: Query,
  transact: Transact,
  { failJob }: Pick<Jobs, "failJob">,
): Promise<number> {
  if ((await query(sql`select ${OVERDUE} limit 1`)).length === 0) return 0;
  return transact(async (tx) => {
    // Locked jobs are skipped, because the host may be finishing them just in time.
    const jobs = await queryIn(tx)<{ id: string }>(
      sql`select coalesce(host_id, id::text) as id ${OVERDUE} limit ${BATCH}::int for no key update skip locked`,
    );
    for (const { id } of jobs) await failJob(tx, id, FAILURE);
    return jobs.length;
  });
}
