// What must not grow with the size of the tables. Each of these takes minutes, so they run once.
import { execFileSync } from "node:child_process";
import { Agent, get } from "node:http";
import pg from "pg";
import { Registry } from "prom-client";
import { createDocsfra } from "../../dist/index.js";
import { freePort } from "../../src/local/free-port.js";
import { inParallel } from "../harness/in-parallel.js";
import { until } from "../harness/processes.js";
import { drainRate } from "./drain.js";
import { onStage, type Stage } from "./rig.js";
import { median, now } from "./shared.js";
import { interleaved, percent, perSecond, type Sections, seconds, spread, times } from "./table.js";
import { drained, latencies, warmLatencies } from "./traffic.js";

const residentMb = (pid: number | undefined) =>
  (Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) * 1024) / 1e6;

async function medianMs(call: () => Promise<unknown>): Promise<number> {
  const took = [];
  for (let n = 0; n < 15; n++) {
    const start = now();
    await call();
    took.push(now() - start);
  }
  return median(took);
}

async function scrapeMs({ settings }: Stage): Promise<number> {
  const registry = new Registry();
  const docsfra = await createDocsfra({ ...settings, registry });
  return medianMs(() => registry.metrics()).finally(docsfra.close);
}

/** Pages of every kind. The first tenant has no rows at all, which is the worst case for a wrong index. */
async function pageTimes({ docsfra, ids: [none, tenantId], receiverUrl }: Stage) {
  const [since, until] = [new Date(Date.now() - 3600_000), new Date(Date.now() - 1800_000)];
  const { next: cursor } = await docsfra.listDeliveries({ until });
  const pages: Record<string, () => Promise<unknown>> = {
    jobs: () => docsfra.listJobs(),
    "a tenant's jobs": () => docsfra.listJobs({ tenantId, until }),
    "jobs of a tenant with none": () => docsfra.listJobs({ tenantId: none }),
    "failed jobs": () => docsfra.listJobs({ status: "failed" }),
    "jobs by ref": () => docsfra.listJobs({ tenantId, ref: "invoice-100" }),
    "a later page of deliveries": () => docsfra.listDeliveries({ cursor }),
    "deliveries of a tenant with none": () => docsfra.listDeliveries({ tenantId: none }),
    "a tenant's open failures": () => docsfra.listDeliveries({ tenantId, unresolved: true, limit: 20 }),
    "a tenant's failures of an hour": () => docsfra.listDeliveries({ tenantId, state: "exhausted", since }),
    "an origin's deliveries": () => docsfra.listDeliveries({ origin: receiverUrl("/") }),
    "an unknown origin's": () => docsfra.listDeliveries({ origin: "https://unknown.example" }),
    events: () => docsfra.listEvents(),
    "a tenant's events": () => docsfra.listEvents({ tenantId, until }),
    "events of a tenant with none": () => docsfra.listEvents({ tenantId: none }),
    "deliveries of a type that has none": () => docsfra.listDeliveries({ event: "document.failed" }),
    endpoints: () => docsfra.listEndpoints(),
    explain: () => docsfra.explain("invoice-100"),
    status: () => docsfra.status(),
  };
  const took = new Map<string, number>();
  for (const [name, page] of Object.entries(pages)) took.set(name, await medianMs(page));
  return took;
}

export const size: Sections = {
  async scale({ rig, row }) {
    const origins = 10_000;
    const small = await drainRate(rig, "documents");
    await onStage(rig, 10, async (stage) => {
      await stage.seed(1_000_000, stage.ids, { origins, finished: true });
      await stage.seed(200_000, stage.ids, { origins });
      await stage.settle();
      const { child } = await stage.startWorker();
      let peak = 0;
      const rate = await drained(stage, 200_000, () => {
        peak = Math.max(peak, residentMb(child.pid));
      });
      row(
        "Drain 200,000 to 10,000 origins, beside 1,000,000 finished",
        `${perSecond(rate)}, ${percent(rate / small)} of the small drain, ${peak.toFixed(0)} MB`,
        "90%, 300 MB",
        rate / small >= 0.9 && peak < 300,
      );
    });
  },

  /** It also times `status` and a scrape on the way, since a million pending take a while to make. */
  async snapshot({ rig, row }) {
    const small = await drainRate(rig, "documents");
    await onStage(rig, 10, async (stage) => {
      const took: Record<string, number[]> = { status: [], "A scrape": [] };
      for (const count of [10_000, 990_000]) {
        await stage.seed(count, stage.ids);
        await stage.settle();
        took.status?.push(await medianMs(stage.docsfra.status));
        took["A scrape"]?.push(await scrapeMs(stage));
      }
      for (const [name, [few = 0, many = 0]] of Object.entries(took)) {
        const result = `${many.toFixed(1)} ms, ${times(many / few)} that with 10,000`;
        row(`${name} with 1,000,000 pending`, result, "2x", many <= 2 * few);
      }

      const dump = new pg.Client(stage.url);
      await dump.connect();
      await dump.query("begin isolation level repeatable read; select from docsfra.tenants");
      await stage.startWorker();
      const rate = await drained(stage, 1_000_000);
      row(
        "Drain 1,000,000 under an open snapshot",
        `${perSecond(rate)}, ${percent(rate / small)} of the small drain`,
        "50%",
        rate >= small / 2,
      );
      const { p50, text } = spread([await warmLatencies(stage)]);
      row("Commit to receiver after that", text, "p50 50 ms", p50 < 50);
      await dump.end();
    });
  },

  async lists({ rig, row }) {
    const timesAt = (count: number) =>
      onStage(rig, 11, async (stage) => {
        await stage.seed(count, stage.ids.slice(1), { finished: true, withHistory: false });
        await stage.settle();
        return pageTimes(stage);
      });
    const [small, large] = [await timesAt(50_000), await timesAt(5_000_000)];
    const ratios = [...large].map(([name, ms]) => ({ name, ms, ratio: ms / Number(small.get(name)) }));
    for (const { name, ms, ratio } of ratios)
      console.error(`  ${name}: ${ms.toFixed(1)} ms, ${times(ratio)}`);
    const worst = Math.max(...ratios.map(({ ratio }) => ratio));
    const slowest = Math.max(...large.values());
    row(
      `${ratios.length} kinds of page among 5,000,000`,
      `at most ${slowest.toFixed(1)} ms, and ${times(worst)} that among 50,000`,
      "2x",
      worst <= 2,
    );
  },

  /** The erasure runs in this process, beside a worker that delivers for another tenant. */
  async erasure({ rig, row }) {
    await onStage(rig, 2, async (stage) => {
      await stage.seed(1_000_000, stage.ids.slice(1), { finished: true });
      await stage.settle();
      await stage.startWorker();
      const [start, residents] = [now(), [] as number[]];
      const onProgress = () => residents.push(process.memoryUsage.rss() / 1e6);
      const [tookMs, others] = await Promise.all([
        stage.docsfra.deleteTenant(String(stage.ids[1]), { onProgress }).then(() => now() - start),
        latencies(stage, 1500),
      ]);
      const [halfway, peak] = [Math.max(...residents.slice(0, residents.length / 2)), Math.max(...residents)];
      const { p99, text } = spread([others]);
      row(
        "Another tenant, while 1,000,000 jobs are erased",
        `${text}; the erasure took ${seconds(tookMs)}, with ${halfway.toFixed(0)} MB halfway and ${peak.toFixed(0)} MB at the end`,
        "p99 1000 ms",
        p99 < 1000,
      );
    });
  },

  /** Polls a second over 32 connections, for our route and a bare one in turn. */
  async polling(bench) {
    await onStage(bench.rig, 1, async (stage) => {
      await stage.seed(1_000_000, stage.ids, { finished: true, withHistory: false });
      await stage.settle();
      const jobs = await stage.sql("select id from docsfra.jobs order by random() limit 100000");
      const ports = { ours: await freePort(), bare: await freePort() };
      stage.serve(["--roles", "api"], { port: ports.ours });
      await stage.program("peers.ts", ["bare"], { PORT: String(ports.bare) });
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
        await inParallel(count, 32, () =>
          poll(`/v1/jobs/${jobs[Math.floor(Math.random() * jobs.length)].id}`),
        );
        agent.destroy();
        return (1000 * count) / (now() - start);
      }
      for (const port of Object.values(ports)) await rate(port, 3000);
      const rates = await interleaved(bench, ["ours", "bare"] as const, (name) => rate(ports[name], 15_000));
      const [ours, bare] = [median(rates("ours")), median(rates("bare"))];
      bench.row(
        "Poll among 1,000,000",
        `${perSecond(ours)}, ${percent(ours / bare)} of a bare route`,
        "70%",
        ours >= 0.7 * bare,
      );
    });
  },
};
