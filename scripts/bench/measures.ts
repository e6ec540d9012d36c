// One function for each thing measured. Each makes one run on a fresh database.
import { execFileSync } from "node:child_process";
import { Agent, get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { Prisma } from "../../dist/generated/client.js";
import { freePort } from "../../src/local/free-port.js";
import { inParallel } from "../harness/in-parallel.js";
import { until } from "../harness/processes.js";
import type { Rig, Stage } from "./rig.js";
import { SENDERS, startOurs } from "./senders.js";
import { now } from "./shared.js";

const COMPLETION = {
  pageCount: 4,
  result: { markdown: "Lorem ipsum. ".repeat(80), json: { pages: [1, 2, 3, 4] } },
};

async function onStage<T>(rig: Rig, tenants: number, measure: (stage: Stage, ids: string[]) => Promise<T>) {
  const stage = await rig.stage(tenants);
  return measure(
    stage,
    stage.tenants.map(({ id }) => id),
  ).finally(() => stage.close());
}

/** Deliveries a second, from the first arrival to the last distinct one. */
async function drained(stage: Stage, count: number, meanwhile?: (distinct: number) => void): Promise<number> {
  const done = async () => {
    await sleep(250);
    const report = await stage.report();
    meanwhile?.(report.distinct);
    return report.distinct === count && report;
  };
  const { first, last } = await until("the backlog to drain", done, 600_000);
  return (1000 * count) / (last - first);
}

/** Finishes `count` jobs at 50 a second, and gives the time of each commit and of its arrivals. */
async function trickle(
  stage: Stage,
  count: number,
  path: string,
  enqueue?: (tx: Prisma.TransactionClient, id: string) => Promise<unknown>,
) {
  const { docsfra, tenants } = stage;
  const job = { tenantId: String(tenants[0]?.id), callbackUrl: stage.receiverUrl(path) };
  const start = now();
  const commits = await Promise.all(
    Array.from({ length: count }, async (_, n) => {
      await sleep(Math.max(0, start + 20 * n - now()));
      return docsfra.prisma.$transaction(async (tx) => {
        const { id } = await docsfra.createJob(tx, job);
        await docsfra.completeJob(tx, id, COMPLETION);
        await enqueue?.(tx, id);
        // COMMIT has yet to be sent, so its own time counts too.
        return { id, at: now() };
      });
    }),
  );
  const attempts = path === "/fail-once" ? 2 : 1;
  const arrivals = await until("the webhooks", async () => {
    const { arrivals } = await stage.report();
    return commits.every(({ id }) => Number(arrivals[id]?.length) >= attempts) && arrivals;
  });
  return commits.map(({ id, at }) => ({ committed: at, arrived: arrivals[id] as [number, number] }));
}

const latencies = async (...args: Parameters<typeof trickle>) =>
  (await trickle(...args)).map(({ committed, arrived }) => arrived[0] - committed);

export const drain = (rig: Rig, sender: string) =>
  onStage(rig, 10, async (stage, tenants) => {
    await stage.seed(20_000, tenants);
    const started = await SENDERS[sender]?.(stage);
    return drained(stage, 20_000).finally(started?.stop);
  });

/** The first second warms the sender up, and is left out. */
export const latency = (rig: Rig, sender: string) =>
  onStage(rig, 1, async (stage) => {
    const started = await SENDERS[sender]?.(stage);
    return (await latencies(stage, 350, "/timed", started?.enqueue).finally(started?.stop)).slice(50);
  });

/** Transactions a second, 8 at a time. No worker competes for the cores, but a connection listens like one. */
export const transactions = (rig: Rig, outbox: boolean) =>
  onStage(rig, 1, async (stage, [tenant]) => {
    const { docsfra } = stage;
    const jobs = await stage.sql(
      `insert into docsfra.jobs (id, tenant_id, callback_url)
       select gen_random_uuid(), $1, $2 from generate_series(1, 7000) returning id`,
      [tenant, stage.receiverUrl("/")],
    );
    await stage.settle();
    const listener = new pg.Client(stage.url);
    await listener.connect();
    await listener.query("listen docsfra_webhooks");
    const { markdown, json } = COMPLETION.result;
    const withoutOutbox = (tx: Prisma.TransactionClient, id: string) => tx.$queryRaw`
      with job as (
        update docsfra.jobs set status = 'completed', page_count = 4, result_stored = true, finished_at = now()
        where id = ${id}::uuid and finished_at is null returning id)
      insert into docsfra.results select id, convert_to(${markdown}, 'UTF8'), convert_to(${JSON.stringify(json)}, 'UTF8')
      from job returning job_id`;
    const finish = (count: number) =>
      inParallel(count, 8, () => {
        const { id } = jobs.pop();
        return docsfra.prisma.$transaction(async (tx) =>
          outbox ? docsfra.completeJob(tx, id, COMPLETION) : withoutOutbox(tx, id),
        );
      });
    await finish(2000);
    const start = now();
    await finish(5000);
    const rate = (1000 * 5000) / (now() - start);
    await listener.end();
    return rate;
  });

/** A healthy tenant's latencies. The hanging run lasts 12 s, so that it spans a wave of timeouts. */
export const beside = (rig: Rig, others: "hanging" | "backlog") =>
  onStage(rig, others === "hanging" ? 21 : 2, async (stage, [, ...tenants]) => {
    if (others === "hanging") await stage.seed(20 * 500, tenants, { path: "/hang" });
    else await stage.seed(50_000, tenants);
    await startOurs(stage);
    const times = await latencies(stage, others === "hanging" ? 600 : 300, "/timed");
    if ((await stage.report()).distinct === 50_000)
      throw new Error("the backlog ended before the measurement");
    return times;
  });

/** How long after its delay each retry arrives, counted from the arrival of the attempt that failed. */
export const retries = (rig: Rig) =>
  onStage(rig, 1, async (stage) => {
    await startOurs(stage, { webhookRetryDelaysS: 2 });
    return (await trickle(stage, 50, "/fail-once")).map(({ arrived }) => arrived[1] - arrived[0] - 2000);
  });

/** The rate, and the worker's peak resident memory in MB during each half of the drain. */
export const large = (rig: Rig, origins: number) =>
  onStage(rig, 10, async (stage, tenants) => {
    await stage.seed(1_000_000, tenants, { origins, delivered: true });
    await stage.seed(200_000, tenants, { origins });
    const { child } = await startOurs(stage);
    const memory = { firstHalf: 0, secondHalf: 0 };
    const rate = await drained(stage, 200_000, (distinct) => {
      const half = distinct < 100_000 ? "firstHalf" : "secondHalf";
      const kib = Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)]));
      memory[half] = Math.max(memory[half], (kib * 1024) / 1e6);
    });
    return { rate, ...memory };
  });

/** Polls a second over 32 connections, for our route and the bare one in turn. */
export const polling = (rig: Rig, rounds: number) =>
  onStage(rig, 1, async (stage, tenants) => {
    await stage.seed(1_000_000, tenants, { delivered: true });
    await stage.settle();
    const jobs = await stage.sql("select id from docsfra.jobs order by random() limit 100000");
    const ports = { ours: await freePort(), bare: await freePort() };
    stage.serve("api", { port: ports.ours });
    await stage.peer("bare", { PORT: String(ports.bare) });
    await until("the API", () => fetch(`http://127.0.0.1:${ports.ours}/readyz`).catch(() => false));
    const options = { host: "127.0.0.1", headers: { authorization: `Bearer ${stage.tenants[0]?.apiKey}` } };

    async function rate(port: number, count: number): Promise<number> {
      const agent = new Agent({ keepAlive: true });
      const poll = (path: string) =>
        new Promise((resolve, reject) =>
          get({ ...options, agent, port, path }, (response) =>
            response.statusCode === 200
              ? response.resume().on("end", resolve)
              : reject(new Error("a poll failed")),
          ).on("error", reject),
        );
      const start = now();
      await inParallel(count, 32, () => poll(`/v1/jobs/${jobs[Math.floor(Math.random() * jobs.length)].id}`));
      agent.destroy();
      return (1000 * count) / (now() - start);
    }
    const rates = { ours: [] as number[], bare: [] as number[] };
    for (const port of Object.values(ports)) await rate(port, 3000);
    for (let round = 0; round < rounds; round++) {
      for (const name of ["ours", "bare"] as const) rates[name].push(await rate(ports[name], 15_000));
    }
    return rates;
  });
