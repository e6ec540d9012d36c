import type { Context } from "../context.js";
import { leaseMs } from "../webhooks/admit.js";

/** Workers beat every second. */
const ALIVE = "seen_at > now() - interval '10 seconds'";

/** Time for a restarted worker to come up. */
const NO_WORKER_GRACE_S = 5;

type Workers = { workers: number; idle_s: number | null };

export async function workersOf({ pool }: Pick<Context, "pool">, role: string): Promise<Workers> {
  const { rows } = await pool.query(
    `select count(*)::int as workers, date_part('epoch', now() - max(worked_at)) as idle_s
     from docsfra.heartbeats where role = $1 and ${ALIVE}`,
    [role],
  );
  return rows[0];
}

type Counts = Record<
  "waiting" | "sending" | "retrying" | "postponed" | "oldest_due_s" | "uploads" | "oldest_upload_s",
  number
>;

// Each phase is read through its own index, so finished deliveries cost nothing.
const COUNTS = `
with pending as (
  select phase, run_at, fault from docsfra.deliveries where phase = 'waiting'
  union all select phase, run_at, fault from docsfra.deliveries where phase = 'leased'
  union all select phase, run_at, fault from docsfra.deliveries where phase = 'scheduled'
)
select count(*) filter (where phase <> 'leased' and run_at <= now() and fault is null)::int as waiting,
  count(*) filter (where phase = 'leased' and fault is null)::int as sending,
  count(*) filter (where run_at > now() and fault is null)::int as retrying,
  count(fault)::int as postponed,
  greatest(0, date_part('epoch', now() - min(run_at))) as oldest_due_s,
  (select count(*)::int from docsfra.uploads) as uploads,
  (select greatest(0, date_part('epoch', now() - min(created_at))) from docsfra.uploads) as oldest_upload_s
from pending`;

/** The backlog, and each way in which we have stalled. A receiver that is down is none: its attempts go on. */
export async function readStatus(context: Pick<Context, "pool" | "settings">) {
  const { pool, settings } = context;
  const counts = (await pool.query<Counts>(COUNTS)).rows[0] as Counts;
  const senders = await workersOf(context, "webhooks");
  const processors = await workersOf(context, "processor");

  /** `longestS` is the most that one piece of work can take, a crash included. */
  function stall(
    work: string,
    role: string,
    oldestS: number,
    { workers, idle_s }: Workers,
    longestS: number,
  ) {
    const waited = `${work} have waited for up to ${Math.round(oldestS)} s`;
    if (workers === 0 && oldestS > NO_WORKER_GRACE_S) return `${waited} and no ${role} worker runs`;
    if (Math.min(oldestS, idle_s ?? 0) > longestS) return `${waited} and the ${role} workers finish nothing`;
    return [];
  }
  const problems = [
    stall("due webhooks", "webhooks", counts.oldest_due_s, senders, (2 * leaseMs(settings)) / 1000),
    stall(
      "uploads",
      "processor",
      counts.oldest_upload_s,
      processors,
      settings.processorTimeoutMs / 1000 + 30,
    ),
    counts.postponed > 0
      ? `${counts.postponed} webhooks are postponed by a fault on our side; \`docsfra explain\` names it`
      : [],
  ].flat();

  return {
    stalled: problems.length > 0,
    problems,
    webhook_workers: senders.workers,
    processor_workers: processors.workers,
    ...counts,
  };
}
