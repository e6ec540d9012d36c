// Production's conditions. Callers commit while a worker delivers. The database is 2 ms away, with a 1 ms flush.
// 200 tenants answer over HTTPS in about 200 ms, but 10 of them hang, and one takes 1 a second.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import type { Job } from "../../dist/generated/client.js";
import { createDocsfra, type Docsfra } from "../../dist/index.js";
import { freePort } from "../../src/local/free-port.js";
import { onExit } from "../harness/cleanup.js";
import { onStage, type Rig, type Stage } from "./rig.js";
import { inTransaction, ready, startBoss } from "./senders.js";
import { median, now, percentile } from "./shared.js";
import { interleaved, perSecond, type Sections, times } from "./table.js";
import { COMPLETION, completeWithoutOutbox } from "./traffic.js";

const [TENANTS, HANGING, CALLERS] = [200, 10, 32];

/** Each rate runs for longer than a timeout. The rates rise until one fails, and the gap is then halved twice. */
const STEP_S = 12;
const FIRST_RATE = 375;
const RISE = 1.5;

type Far = { databaseUrl: string; redisPort: number };
/** Finishes a job in a caller's transaction, and has its webhook sent. */
type Finish = (job: Job) => Promise<unknown>;

const WAITING = { maxWait: 60_000, timeout: 60_000 };

const SENDERS: Record<string, (stage: Stage, far: Far, callers: Docsfra) => Promise<Finish>> = {
  async docsfra(stage, { databaseUrl }, callers) {
    await stage.startWorker({ databaseUrl });
    return ({ id }) => callers.prisma.$transaction((tx) => callers.completeJob(tx, id, COMPLETION), WAITING);
  },

  async "pg-boss"(stage, { databaseUrl }, { prisma }) {
    const boss = await startBoss(stage, databaseUrl);
    await boss.createQueue("send", { retryLimit: 4, retryDelay: 60, retryBackoff: true });
    await stage.program("peers.ts", ["pg-boss, never waiting"], { DATABASE_URL: databaseUrl });
    return (job) =>
      prisma.$transaction(async (tx) => {
        await completeWithoutOutbox(tx, job.id);
        await boss.send("send", await ready(job), inTransaction(tx));
      }, WAITING);
  },

  /** Its enqueue follows the commit, so a crash between the two loses the webhook. */
  async BullMQ(stage, { redisPort }, { prisma }) {
    const queue = new Queue("send", { connection: { host: "127.0.0.1", port: redisPort } });
    await stage.program("peers.ts", ["BullMQ"], { PORT: String(redisPort) });
    const options = { attempts: 5, backoff: { type: "exponential", delay: 60_000 }, removeOnComplete: true };
    stage.onClose(() => queue.close());
    return async (job) => {
      await prisma.$transaction((tx) => completeWithoutOutbox(tx, job.id), WAITING);
      await queue.add("send", await ready(job), options);
    };
  },
};

/** Set up as BullMQ's guide for production says: an append-only file, and no eviction. */
async function startRedis(folder: string) {
  const port = await freePort();
  const flags = `--port ${port} --bind 127.0.0.1 --appendonly yes --maxmemory-policy noeviction --appenddirname aof-${port}`;
  const redis = spawn("redis-server", [...flags.split(" "), "--dir", folder, "--save", ""], {
    stdio: "ignore",
  });
  return { port, stop: onExit(async () => redis.kill("SIGKILL") && once(redis, "exit")) };
}

/** Offers `rate` a second whether or not the callers keep up. A latency runs from when its job was due to finish. */
async function offer(stage: Stage, finish: Finish, rate: number, forS: number) {
  const urls = stage.ids.map((_, n) =>
    stage.receiverUrl(n < HANGING ? "/hang" : n === HANGING ? "/limit/1" : "/usual", { https: true }),
  );
  const rows = await stage.sql(
    `insert into docsfra.jobs (id, tenant_id, callback_url)
     select gen_random_uuid(), ($1::uuid[])[1 + n * 37 % ${TENANTS}], ($2::text[])[1 + n * 37 % ${TENANTS}] from generate_series(1, $3) n
     returning id, callback_url`,
    [stage.ids, urls, Math.round(rate * forS)],
  );
  const completed = {
    status: "completed",
    pageCount: 4,
    partial: false,
    resultStored: true,
    errorCode: null,
  };
  const jobs = rows.map(({ id, callback_url }) => ({ id, callbackUrl: callback_url, ...completed }) as Job);
  const [refusedBefore, start] = [(await stage.report()).refused["/limit/1"] ?? 0, now()];
  const dueAt = (n: number) => start + (1000 * n) / rate;

  const underWay = new Set<Promise<unknown>>();
  // Callers that are two seconds behind have failed the step already.
  for (let n = 0; n < jobs.length && underWay.size < 2 * rate; await sleep(2)) {
    for (; n < jobs.length && dueAt(n) <= now(); n++) {
      const finishing: Promise<unknown> = finish(jobs[n] as Job).finally(() => underWay.delete(finishing));
      underWay.add(finishing);
    }
  }
  await Promise.all([...underWay, sleep(1500)]);

  const { arrivals, refused } = await stage.report();
  const waits = jobs.flatMap(({ id, callbackUrl }, n) =>
    callbackUrl?.endsWith("/usual") ? (arrivals[id]?.[0] ?? Number.POSITIVE_INFINITY) - dueAt(n) : [],
  );
  const delivered = jobs.filter(({ id }) => arrivals[id]).length / jobs.length;
  return {
    rate,
    p99: percentile(waits, 0.99),
    delivered,
    refused: (refused["/limit/1"] ?? 0) - refusedBefore,
  };
}

type Step = Awaited<ReturnType<typeof offer>>;

const highestRate = (rig: Rig, name: string) =>
  onStage(
    rig,
    TENANTS,
    async (stage) => {
      const [direct, redis] = [new URL(stage.url), await startRedis(stage.folder)];
      const [port, redisPort] = (await stage.program("distance.ts", [direct.port, String(redis.port)]))
        .greeting;
      const databaseUrl = Object.assign(direct, { port }).href;
      const callers = await createDocsfra({
        ...stage.settings,
        databaseUrl,
        databasePoolSize: CALLERS,
        databaseTimeoutMs: 60_000,
      });
      const finish = (await SENDERS[name]?.(stage, { databaseUrl, redisPort }, callers)) as Finish;
      stage.onClose(callers.close);
      stage.onClose(redis.stop);
      await offer(stage, finish, FIRST_RATE / 6, 3);
      let best = { ...(await offer(stage, finish, FIRST_RATE / RISE, 3)), rate: 0 };
      for (let [rate, failed, halvings] = [FIRST_RATE, 0, 0]; halvings <= 2; ) {
        // A rise in the rate opens connections, which is not what is measured.
        await offer(stage, finish, rate, 2);
        const step = await offer(stage, finish, rate, STEP_S);
        console.error(`  ${name} at ${perSecond(rate)}: p99 ${step.p99.toFixed(0)} ms`);
        if (step.p99 < 1000) best = step;
        else failed = await sleep(3000, rate);
        if (failed) halvings++;
        rate = failed ? (best.rate + failed) / 2 : RISE * rate;
      }
      return best;
    },
    { flushMs: 1 },
  );

export const production: Sections = {
  async production(bench) {
    if (spawnSync("redis-server", ["--version"]).error)
      throw new Error("BullMQ needs Redis: run `apt install redis-server`");
    const runs = await interleaved(bench, Object.keys(SENDERS), (name) => highestRate(bench.rig, name));
    function summary(name: string) {
      const rate = median(runs(name).map((run) => run.rate));
      const { p99, delivered, refused } = runs(name).find((run) => run.rate === rate) as Step;
      const rounds = runs(name).map((run) => Math.round(run.rate));
      console.error(
        `  ${name}: ${rounds.join(", ")} a second. The median round had a p99 of ${p99.toFixed(0)} ms, delivered ${(100 * delivered).toFixed(1)}% and was refused ${refused} times`,
      );
      return { rate, text: `${name} ${perSecond(rate)}` };
    }
    const [ours, peers] = [summary("docsfra"), [summary("pg-boss"), summary("BullMQ")]];
    const ratio = ours.rate / Math.max(...peers.map(({ rate }) => rate));
    bench.row(
      "Production's conditions",
      `${perSecond(ours.rate)}, ${times(ratio)} the better of ${peers.map(({ text }) => text).join(" and ")}`,
      times(1.5),
      ratio >= 1.5,
    );
  },
};
