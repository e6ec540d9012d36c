// What the measures share: finishing jobs as a host would, and watching them arrive.
import { setTimeout as sleep } from "node:timers/promises";
import type { Prisma } from "../../dist/generated/client.js";
import { until } from "../harness/processes.js";
import { SAMPLE_PAYLOAD } from "./body.js";
import type { Stage } from "./rig.js";
import { now, type Path, SECRET } from "./shared.js";

export const COMPLETION = {
  pageCount: 4,
  result: { markdown: "Lorem ipsum. ".repeat(80), json: { pages: [1, 2, 3, 4] } },
};

/** Its data is a document's payload, so its body is a little longer than the one that a peer sends. */
export const publishedEvent = (tenantId: string) =>
  ({ tenantId, type: "invoice.read", data: SAMPLE_PAYLOAD }) as const;

/** Gives each tenant `count` endpoints that take every event. */
export const saveEndpoints = ({ docsfra, ids, receiverUrl }: Stage, count: number) =>
  docsfra.transaction(async (tx) => {
    for (const tenantId of ids)
      for (let n = 0; n < count; n++)
        await docsfra.upsertEndpoint(tx, {
          tenantId,
          url: receiverUrl(`/${n}`),
          events: ["*"],
          secret: SECRET,
        });
  });

/** The same writes as `completeJob`, in one statement, but for the outbox row. */
export const completeWithoutOutbox = (tx: Prisma.TransactionClient, id: string) => tx.$queryRaw`
  with job as (
    update docsfra.jobs set status = 'completed', page_count = 4, result_stored = true, finished_at = now()
    where id = ${id}::uuid and finished_at is null returning id)
  insert into docsfra.results
  select id, convert_to(${COMPLETION.result.markdown}, 'UTF8'), convert_to(${JSON.stringify(COMPLETION.result.json)}, 'UTF8')
  from job returning job_id`;

/** Deliveries a second, from the first arrival to the last distinct one. */
export async function drained(
  stage: Stage,
  count: number,
  meanwhile?: (distinct: number) => void,
): Promise<number> {
  const done = async () => {
    await sleep(250);
    const report = await stage.report();
    meanwhile?.(report.distinct);
    return report.distinct >= count && report;
  };
  const { first, last } = await until("the backlog to drain", done, 1_800_000);
  return (1000 * count) / (last - first);
}

export type Enqueue = (tx: Prisma.TransactionClient, id: string) => Promise<unknown>;

/** The first tenant finishes `count` jobs, by default 50 a second. Gives when each COMMIT was sent, and its arrivals. */
export async function trickle(
  stage: Stage,
  count: number,
  path: Path,
  { enqueue, everyMs = 20 }: { enqueue?: Enqueue; everyMs?: number } = {},
) {
  const { docsfra, ids } = stage;
  const job = { tenantId: String(ids[0]), callbackUrl: stage.receiverUrl(path) };
  const start = now();
  const commits = await Promise.all(
    Array.from({ length: count }, async (_, n) => {
      await sleep(Math.max(0, start + everyMs * n - now()));
      return docsfra.prisma.$transaction(
        async (tx) => {
          const { id } = await docsfra.createJob(tx, job);
          await docsfra.completeJob(tx, id, COMPLETION);
          await enqueue?.(tx, id);
          return { id, sent: now() };
        },
        { maxWait: 30_000 },
      );
    }),
  );
  const attempts = path === "/fail-once" ? 2 : 1;
  const arrivals = await until(
    "the webhooks",
    async () => {
      const { arrivals } = await stage.report();
      return commits.every(({ id }) => Number(arrivals[id]?.length) >= attempts) && arrivals;
    },
    120_000,
  );
  return commits.map(({ id, sent }) => ({ sent, arrived: arrivals[id] as [number, number] }));
}

export const latenciesOf = (commits: Awaited<ReturnType<typeof trickle>>) =>
  commits.map(({ sent, arrived }) => arrived[0] - sent);

export const latencies = async (stage: Stage, count: number) =>
  latenciesOf(await trickle(stage, count, "/timed"));

/** The first second warms the sender up, and is left out. */
export const warmLatencies = async (stage: Stage, enqueue?: Enqueue) =>
  latenciesOf(await trickle(stage, 350, "/timed", { enqueue })).slice(50);
