// Receivers in trouble, and workers that die.
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../harness/processes.js";
import { onStage, type Stage } from "./rig.js";
import { median, now } from "./shared.js";
import { interleaved, percent, type Sections, seconds, spread, times } from "./table.js";
import { latencies, latenciesOf, trickle } from "./traffic.js";

const pendingOf = async (stage: Stage, tenantId: string) =>
  (await stage.docsfra.listDeliveries({ tenantId, state: "pending", limit: 1 })).items.length;

/** From the commit of 100 webhooks to a receiver that takes 0.2 to 2 s, to the record of the last. */
async function timeOfHundred(stage: Stage, tenant: string): Promise<number> {
  await stage.seed(100, [tenant], { url: stage.receiverUrl("/slow", { https: true }) });
  const start = now();
  await until(
    "the healthy tenant",
    async () => (await sleep(30, await pendingOf(stage, tenant))) === 0,
    120_000,
  );
  return now() - start;
}

export const trouble: Sections = {
  /** With the spec's own schedule, until 99% have arrived, which at best takes 100 s. */
  async limited({ rig, row }) {
    const receivers = [
      ["takes 5 a second", "/limit/5"],
      ["works on 2 at once", "/limit/two-at-once"],
    ] as const;
    await onStage(rig, receivers.length, async (stage) => {
      for (const [at, [, path]] of receivers.entries())
        await stage.seed(500, [String(stage.ids[at])], { url: stage.receiverUrl(path) });
      await stage.startWorker();
      const start = now();
      await Promise.all(
        receivers.map(async ([name, path], at) => {
          const tenantId = String(stage.ids[at]);
          const countOf = (state: "delivered" | "exhausted") =>
            stage.docsfra.prisma.delivery.count({ where: { tenantId, state } });
          await until(
            "the backlog",
            async () => (await sleep(500, await countOf("delivered"))) >= 495,
            1_200_000,
          );
          const [tookMs, refused] = [now() - start, (await stage.report()).refused[path] ?? 0];
          const [share, exhausted] = [refused / (refused + 495), await countOf("exhausted")];
          row(
            `500 to a receiver that ${name}`,
            `${exhausted} exhausted, ${percent(share)} refused, 99% in ${seconds(tookMs)}`,
            "0, 24%, 195 s",
            exhausted === 0 && share < 0.24 && tookMs < 195_000,
          );
        }),
      );
    });
  },

  /** For 90 s, so that the refused webhooks come back once for their retry. */
  async refusing({ rig, row }) {
    await onStage(rig, 1, async (stage) => {
      await stage.startWorker();
      await stage.seed(100, stage.ids, { url: stage.receiverUrl("/refuse") });
      const commits = await trickle(stage, 18, "/timed", { everyMs: 5000 });
      const longest = Math.max(...latenciesOf(commits));
      row(
        "The longest wait of one per 5 s, behind 100 to a path that refuses",
        seconds(longest),
        "100 s",
        longest < 100_000,
      );
    });
  },

  /** Three tenants that have never had a webhook: one alone, one in the first wave of hangs, and one after it. */
  async hanging({ rig, row }) {
    const [hanging, all] = [1500, 5000];
    await onStage(rig, all + 3, async (stage) => {
      const [first = "", second = "", third = "", ...others] = stage.ids;
      await stage.startWorker();
      const alone = await timeOfHundred(stage, first);
      await stage.seed(all - hanging, others.slice(hanging));
      await stage.seed(50 * hanging, others.slice(0, hanging), { url: stage.receiverUrl("/hang") });
      const [early, late] = await Promise.all([
        sleep(3000).then(() => timeOfHundred(stage, second)),
        sleep(16_000).then(() => timeOfHundred(stage, third)),
      ]);
      const worst = Math.max(early, late);
      const name = `100 healthy, while ${hanging.toLocaleString("en")} of ${all.toLocaleString("en")} tenants hang`;
      row(
        name,
        `${seconds(worst)}, ${times(worst / alone)} its ${seconds(alone)} alone`,
        "2x",
        worst <= 2 * alone,
      );
    });
  },

  /** The runs with hangs last 12 s, so that they span a wave of timeouts. */
  async fairness(bench) {
    const cases = {
      "A live origin beside its tenant's 200 dead": (stage: Stage) =>
        stage.seed(2000, stage.ids.slice(0, 1), { url: stage.receiverUrl("/hang"), origins: 200 }),
      "A healthy tenant, 20 others hang": (stage: Stage) =>
        stage.seed(20 * 500, stage.ids.slice(1), { url: stage.receiverUrl("/hang") }),
      "A healthy tenant, one has 100,000 due": (stage: Stage) => stage.seed(100_000, stage.ids.slice(1, 2)),
    };
    const names = Object.keys(cases) as (keyof typeof cases)[];
    const runs = await interleaved(bench, names, (name) =>
      onStage(bench.rig, 21, async (stage) => {
        await stage.startWorker();
        await latencies(stage, 50);
        await cases[name](stage);
        const measured = await latencies(stage, name === names[2] ? 300 : 600);
        if ((await stage.report()).distinct === 100_000)
          throw new Error("the backlog ended before the measurement");
        return measured;
      }),
    );
    for (const name of names) {
      const { p99, text } = spread(runs(name));
      bench.row(name, text, "p99 100 ms", p99 < 100);
    }
  },

  /** From the kill of the scheduler, which holds 8 requests, to the last of them being sent again by the other worker. */
  async recovery(bench) {
    const runs = await interleaved(bench, ["kill"], () =>
      onStage(bench.rig, 1, async (stage) => {
        const doomed = await stage.startWorker();
        await stage.seed(8, stage.ids, { url: stage.receiverUrl("/hang-once") });
        const requests = async () => Object.values((await stage.report()).arrivals).flat();
        await until("the requests", async () => (await requests()).length === 8);
        await stage.startWorker();
        const killedAt = now();
        await doomed.kill();
        await until("the recovery", async () => (await requests()).length === 16);
        return Math.max(...(await requests())) - killedAt;
      }),
    );
    bench.row(
      "Recovery from a killed scheduler",
      seconds(median(runs("kill"))),
      "5 s",
      median(runs("kill")) < 5000,
    );
  },
};
