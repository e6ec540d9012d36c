import type { Context } from "../context.js";
import { DocsfraError } from "../errors.js";
import type { AttemptError, Delivery, Job, Prisma } from "../generated/client.js";
import { isId } from "../ids.js";
import { deliveriesOf, describeDelivery } from "../webhooks/history.js";
import { workersOf } from "./status.js";

/** A whole batch. */
const MAX_MATCHES = 100;

type Needs = Pick<Context, "pool" | "prisma">;

const CAUSES: Record<AttemptError, string> = {
  http_status: "the receiver answered",
  timeout: "the receiver did not answer in time",
  dns: "the receiver's name did not resolve",
  connection_refused: "the receiver refused the connection",
  connection_reset: "the receiver dropped the connection",
  tls: "TLS with the receiver failed",
  blocked_destination: "the destination is not public https, so it was not called",
  invalid_response: "the receiver's answer was not HTTP",
};

function causeOf({ error, statusCode }: Delivery): string {
  if (error !== "http_status") return error ? `${CAUSES[error]} (${error})` : "";
  return `${CAUSES[error]} ${statusCode}${Math.floor(Number(statusCode) / 100) === 3 ? ", and redirects are not followed" : ""}`;
}

type Verdict = { verdict: string; summary: string; next_step: string };

function judge(job: Job, delivery: Delivery | undefined, workers: number, now: Date): Verdict {
  const say = (verdict: string, summary: string, next_step: string) => ({ verdict, summary, next_step });
  const replay = `docsfra deliveries replay ${job.id}`;
  if (!delivery) {
    return say(
      "unfinished",
      `The job is still ${job.status}, so there is no webhook yet.`,
      "Wait. If it stays so, see `docsfra status` for an upload, or the code that should finish the job.",
    );
  }
  const { state, phase, attemptCount, runAt, leaseUntil, finishedAt, fault } = delivery;
  if (state === "skipped") {
    return say(
      "no_destination",
      "Nothing was sent: the job had no callback_url, and its tenant had no default when it finished.",
      `Run \`docsfra tenant update ${job.tenantId} --default-callback-url URL\`, then \`${replay}\`.`,
    );
  }
  if (state === "delivered") {
    return say(
      "delivered",
      `The receiver answered ${delivery.statusCode} to attempt ${attemptCount} at ${finishedAt?.toISOString()}.`,
      `Have the tenant search its logs for webhook-id ${delivery.id}. To send it again, run \`${replay}\`.`,
    );
  }
  if (state === "exhausted") {
    return say(
      "exhausted",
      `All ${attemptCount} attempts failed. The last, at ${finishedAt?.toISOString()}: ${causeOf(delivery)}.`,
      `Have the tenant fix its endpoint, then run \`${replay}\`. Polling gives the payload meanwhile.`,
    );
  }
  const due = runAt?.toISOString();
  if (fault) {
    return say(
      "postponed",
      `A fault on our side keeps it from being sent: ${fault}.`,
      "Fix that. It is tried again every 30 s, and no attempt is spent.",
    );
  }
  if (runAt && runAt > now) {
    return say(
      "retrying",
      `Attempt ${attemptCount} failed: ${causeOf(delivery)}. Attempt ${attemptCount + 1} comes at ${due}.`,
      workers > 0
        ? "Have the tenant fix its endpoint before then."
        : "Start `docsfra serve`: no worker runs.",
    );
  }
  if (workers === 0) {
    return say(
      "overdue",
      `It has been due since ${due}, and no webhook worker runs.`,
      "Start `docsfra serve`, or the process that calls startWorker(). No attempt has been spent on the wait.",
    );
  }
  if (phase === "leased") {
    return say(
      "sending",
      `Attempt ${attemptCount + 1} is under way.`,
      `Wait. If its worker has died, another takes over at ${leaseUntil?.toISOString()}.`,
    );
  }
  return say(
    "waiting",
    `It has been due since ${due}, and waits for a slot behind other requests of its tenant.`,
    "Wait: this costs no attempt. For a fast receiver, raise WEBHOOK_MAX_PER_ORIGIN and WEBHOOK_MAX_PER_TENANT.",
  );
}

const describeJob = (job: Job & { tenant: { name: string } }) => ({
  id: job.id,
  tenant_id: job.tenantId,
  tenant_name: job.tenant.name,
  external_item_ref: job.externalItemRef,
  status: job.status,
  error_code: job.errorCode,
  created_at: job.createdAt.toISOString(),
  finished_at: job.finishedAt?.toISOString() ?? null,
});

/** What became of the webhook of the job with this id, delivery, batch or ref. Several matches are only listed. */
export async function explain(context: Needs, query: string, tenantId?: string) {
  const { prisma } = context;
  const jobs = await findJobs(context, query, tenantId);
  const [job] = jobs;
  if (!job) throw new DocsfraError("job_not_found", "no job, delivery or batch has this id or external ref");
  const { workers } = await workersOf(context, "webhooks");
  const [{ now }] = await prisma.$queryRaw<[{ now: Date }]>`select now()`;

  if (jobs.length > 1) {
    const matches = jobs.slice(0, MAX_MATCHES).map((match) => ({
      ...describeJob(match),
      verdict: judge(match, match.deliveries[0], workers, now).verdict,
    }));
    return { matches, more: jobs.length > MAX_MATCHES };
  }
  const deliveries = await deliveriesOf(prisma, job.id);
  return {
    ...judge(job, deliveries[0], workers, now),
    job: describeJob(job),
    deliveries: deliveries.map((delivery) => ({ ...describeDelivery(delivery), pruned: delivery.pruned })),
  };
}

async function findJobs({ prisma }: Needs, query: string, tenantId: string | undefined) {
  const find = (where: Prisma.JobWhereInput) =>
    prisma.job.findMany({
      where: { ...where, tenantId },
      include: { tenant: { select: { name: true } }, deliveries: { orderBy: { number: "desc" }, take: 1 } },
      orderBy: { createdAt: "desc" },
      take: MAX_MATCHES + 1,
    });
  const pasted = query.trim();
  // An id wins, so that no tenant can hide a job by using its id as a ref.
  if (isId(pasted)) {
    const delivery = await prisma.delivery.findUnique({ where: { id: pasted } });
    const byId = await find({ id: delivery?.jobId ?? pasted });
    if (byId.length > 0) return byId;
  }
  const refs = { in: [query, pasted] };
  const batches = await prisma.batch.findMany({
    where: { externalBatchRef: refs, tenantId },
    orderBy: { createdAt: "desc" },
    take: MAX_MATCHES + 1,
  });
  const batchIds = [...batches.map((batch) => batch.id), pasted].filter(isId);
  return find({ OR: [{ externalItemRef: refs }, { batchId: { in: batchIds } }] });
}
