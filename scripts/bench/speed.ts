// How fast we are when nothing is in the way, beside the peers.
import pg from "pg";
import { createDocsfra } from "../../dist/index.js";
import { inParallel } from "../harness/in-parallel.js";
import { onStage, type Rig, type Stage } from "./rig.js";
import { SENDERS } from "./senders.js";
import { median, now } from "./shared.js";
import { type Bench, interleaved, percent, perSecond, type Sections, spread, times } from "./table.js";
import {
  COMPLETION,
  completeWithoutOutbox,
  drained,
  latenciesOf,
  trickle,
  warmLatencies,
  warmTrickle,
} from "./traffic.js";

export const drain = (rig: Rig, sender: string) =>
  onStage(rig, 10, async (stage) => {
    await stage.seed(20_000, stage.ids);
    const started = await SENDERS[sender]?.(stage);
    return drained(stage, 20_000).finally(started?.stop);
  });

const latency = (rig: Rig, sender: string) =>
  onStage(rig, 1, async (stage) => {
    const started = await SENDERS[sender]?.(stage);
    return warmLatencies(stage, started?.enqueue).finally(started?.stop);
  });

/** `no webhook` is `completeJob` for a job with no callback URL. `no outbox` writes only the job and its result. */
type Kind = "a webhook" | "no webhook" | "no outbox";

const SLICE = 500;
const WARM_SLICES = 8;

/**
 * Callers on a database of their own. `slice` gives the rate of their next transactions. No worker competes for
 * the cores, but a connection listens like one.
 */
async function startCallers(stage: Stage, kind: Kind, callers: number, slices: number) {
  const docsfra = await createDocsfra({ ...stage.settings, databasePoolSize: callers });
  const jobs = await stage.sql(
    `insert into docsfra.jobs (id, tenant_id, callback_url)
     select gen_random_uuid(), $1, $2 from generate_series(1, ${slices * SLICE}) returning id`,
    [stage.ids[0], kind === "no webhook" ? null : stage.receiverUrl("/")],
  );
  await stage.settle();
  const listener = new pg.Client(stage.url);
  await listener.connect();
  await listener.query("listen docsfra_webhooks");
  return {
    async slice() {
      const start = now();
      await inParallel(SLICE, callers, () => {
        const { id } = jobs.pop();
        return docsfra.prisma.$transaction(async (tx) =>
          kind === "no outbox" ? completeWithoutOutbox(tx, id) : docsfra.completeJob(tx, id, COMPLETION),
        );
      });
      return (1000 * SLICE) / (now() - start);
    },
    close: () => Promise.all([listener.end(), docsfra.close()]).then(stage.close),
  };
}

/** The rate with a webhook, and its share of each other kind's. They take short turns, since a machine's speed drifts. */
async function transactions({ rig, rounds }: Bench, callers: number, flushMs: number) {
  const slices = WARM_SLICES + 15 * rounds;
  const start = async (kind: Kind) => startCallers(await rig.stage(1, { flushMs }), kind, callers, slices);
  const all = [await start("a webhook"), await start("no outbox"), await start("no webhook")] as const;
  const turns: [number, number, number][] = [];
  for (let n = 0; n < slices; n++)
    turns.push([await all[0].slice(), await all[1].slice(), await all[2].slice()]);
  await Promise.all(all.map(({ close }) => close()));
  const warm = turns.slice(WARM_SLICES);
  const shareOf = (other: 1 | 2) => median(warm.map((rates) => rates[0] / rates[other]));
  return { rate: median(warm.map(([rate]) => rate)), ofNoOutbox: shareOf(1), ofNoWebhook: shareOf(2) };
}

export const speed: Sections = {
  async drain(bench) {
    const rates = await interleaved(bench, Object.keys(SENDERS), (name) => drain(bench.rig, name));
    const targets: Record<string, number> = { textbook: 6, "pg-boss": 1.05, "got alone": 0.9 };
    for (const name of Object.keys(SENDERS)) {
      const [rate, target] = [median(rates(name)), targets[name]];
      const ratio = median(rates("docsfra")) / rate;
      if (target)
        bench.row(
          `Drain 20,000: ${name}`,
          `${perSecond(rate)}, we ${times(ratio)}`,
          times(target),
          ratio >= target,
        );
      else bench.row(`Drain 20,000: ${name}`, perSecond(rate));
    }
  },

  async latency(bench) {
    const [ours, ...peers] = Object.keys(SENDERS);
    const runs = await interleaved(bench, Object.keys(SENDERS), (name) => latency(bench.rig, name));
    const { p50, text } = spread(runs(String(ours)));
    const ratio = p50 / spread(runs("pg-boss")).p50;
    bench.row(`Commit to receiver: ${ours}`, `${text}, ${times(ratio)} pg-boss`, "2x", ratio <= 2);
    for (const name of peers) bench.row(`Commit to receiver: ${name}`, spread(runs(name)).text);
  },

  async transaction(bench) {
    for (const [callers, flushMs] of [
      [8, 0],
      [32, 3],
    ] as const) {
      const { rate, ofNoOutbox, ofNoWebhook } = await transactions(bench, callers, flushMs);
      const name = `Transaction, ${callers} callers, ${flushMs ? `${flushMs} ms flush` : "this disk"}`;
      bench.row(name, `${perSecond(rate)}, ${percent(ofNoOutbox)} of no outbox`, "85%", ofNoOutbox >= 0.85);
      bench.row(name, `${percent(ofNoWebhook)} of jobs with no webhook`, "80%", ofNoWebhook >= 0.8);
    }
    const idle = await interleaved(bench, ["idle"], () =>
      onStage(
        bench.rig,
        1,
        async (stage) => {
          await SENDERS.docsfra?.(stage);
          return warmTrickle(stage);
        },
        { flushMs: 3 },
      ),
    );
    for (const from of ["sent", "answered"] as const) {
      const { p50, text } = spread(idle("idle").map((commits) => latenciesOf(commits, from)));
      bench.row(`Commit to receiver, 3 ms flush, from COMMIT ${from}`, text, "p50 10 ms", p50 < 10);
    }
  },

  /** How long after its delay each retry arrives, counted from the arrival of the attempt that failed. */
  async retry({ rig, row }) {
    const late = await onStage(rig, 1, async (stage) => {
      await stage.startWorker({ webhookRetryDelaysS: 2 });
      return (await trickle(stage, 50, "/fail-once")).map(({ arrived }) => arrived[1] - arrived[0] - 2000);
    });
    const [least, most] = [Math.min(...late), Math.max(...late)];
    row(
      "Retry, late by",
      `${least.toFixed(0)} to ${most.toFixed(0)} ms`,
      "0 to 500 ms",
      least >= 0 && most <= 500,
    );
  },

  /** A cold process is slow, so they first send 15,000 for each worker. */
  async workers(bench) {
    const runs = await interleaved(bench, [1, 4, 8], (count) =>
      onStage(bench.rig, 10, async (stage) => {
        for (let n = 0; n < count; n++) await stage.startWorker();
        const warmUp = 15_000 * count;
        await stage.seed(warmUp, stage.ids);
        await drained(stage, warmUp);
        const pause = (paused: boolean) =>
          stage.docsfra.transaction((tx) =>
            Promise.all(stage.ids.map((id) => stage.docsfra.upsertTenant(tx, { id, name: id, paused }))),
          );
        await pause(true);
        await stage.seed(40_000, stage.ids);
        await stage.settle();
        const written = async () =>
          Number((await stage.sql("select pg_current_xact_id()::text as id"))[0].id);
        const [before, start] = [await written(), now()];
        await pause(false);
        await drained(stage, warmUp + 40_000);
        return {
          rate: 40e6 / ((await stage.report()).last - start),
          commits: ((await written()) - before) / 40,
        };
      }),
    );
    const of = (count: 1 | 4 | 8, key: "rate" | "commits") => median(runs(count).map((run) => run[key]));
    for (const count of [1, 4, 8] as const) {
      const result = `${perSecond(of(count, "rate"))}, ${of(count, "commits").toFixed(0)} commits for 1,000`;
      bench.row(`Drain with ${count} ${count === 1 ? "worker" : "workers"}`, result);
    }
  },
};
