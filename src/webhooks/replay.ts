import type { Context } from "../context.js";
import { DocsfraError } from "../errors.js";
import { isId, newId } from "../ids.js";
import { describeDelivery } from "./history.js";

/** A job's last delivery, and the job's destination as it is now. */
export type Replayable = { jobId: string; tenantId: string; number: number; url: string };

/**
 * Adds the delivery that follows each one given, and returns the new ones. Of concurrent replays of a job,
 * all ask for the same number and one gets it.
 */
export async function addReplays({ pool }: Pick<Context, "pool">, latest: Replayable[]) {
  const { rows } = await pool.query<{ id: string; runAt: Date }>(
    `insert into docsfra.deliveries (id, job_id, tenant_id, number, url, origin, state, phase, run_at)
     select id, "jobId", "tenantId", number + 1, url, docsfra.origin_of(url), 'pending', 'waiting', now()
     from json_to_recordset($1) as (id uuid, "jobId" uuid, "tenantId" uuid, number int, url text)
     order by "jobId"
     on conflict (job_id, number) do nothing
     returning id, run_at as "runAt", pg_notify('docsfra_webhooks', '')`,
    [JSON.stringify(latest.map((delivery) => ({ ...delivery, id: newId() })))],
  );
  return rows;
}

/** Sends a job's webhook again: a new delivery, with fresh links and the full schedule. */
export async function replayJob(context: Pick<Context, "pool" | "prisma">, jobId: string, tenantId?: string) {
  const job = isId(jobId)
    ? await context.prisma.job.findUnique({
        where: { id: jobId, tenantId },
        include: { tenant: true, deliveries: { orderBy: { number: "desc" }, take: 1 } },
      })
    : null;
  if (!job) throw new DocsfraError("job_not_found", "no job has this id");

  const pending = new DocsfraError("delivery_pending", "a delivery of this job is still pending");
  const [last] = job.deliveries;
  if (!last) throw new DocsfraError("job_unfinished", "the job has not finished, so it has no webhook yet");
  if (last.state === "pending") throw pending;
  const url = job.callbackUrl ?? job.tenant.defaultCallbackUrl;
  if (!url)
    throw new DocsfraError("no_destination", "the job has no callback_url and its tenant has no default");

  const [added] = await addReplays(context, [{ jobId, tenantId: job.tenantId, number: last.number, url }]);
  if (!added) throw pending;
  return describeDelivery({ ...added, state: "pending", url, attempts: [] });
}
