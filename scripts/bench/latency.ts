// How soon a webhook arrives when nothing is in its way.
import { onStage, type Rig } from "./rig.js";
import { SENDERS, type SenderName } from "./senders.js";
import { interleaved, type Sections, spread, times } from "./table.js";
import { trickle, warmLatencies } from "./traffic.js";

const latenciesOf = (rig: Rig, sender: SenderName, flushMs = 0) =>
  onStage(rig, 1, async (stage) => warmLatencies(stage, await SENDERS[sender](stage)), { flushMs });

export const latency: Sections = {
  async latency(bench) {
    const runs = await interleaved(bench, ["docsfra", "pg-boss"] as const, (name) =>
      latenciesOf(bench.rig, name),
    );
    const [ours, peers] = [spread(runs("docsfra")), spread(runs("pg-boss"))];
    const ratio = ours.p50 / peers.p50;
    const result = `${ours.text}; a median of ${times(ratio)} pg-boss's ${peers.p50.toFixed(1)} ms`;
    bench.row("Commit to receiver", result, "2x, p99 20 ms", ratio <= 2 && ours.p99 < 20);

    const slow = await interleaved(bench, ["docsfra"] as const, (name) => latenciesOf(bench.rig, name, 3));
    const { p50, text } = spread(slow("docsfra"));
    bench.row("Commit to receiver, with a 3 ms flush", text, "p50 10 ms", p50 < 10);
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
};
