// How fast a backlog reaches receivers that answer at once, beside pg-boss.
import { onStage, type Rig, type Stage } from "./rig.js";
import { SENDERS, type SenderName } from "./senders.js";
import { median } from "./shared.js";
import { interleaved, perSecond, type Sections, times } from "./table.js";
import { drained, publishedEvent, saveEndpoints } from "./traffic.js";

const WEBHOOKS = 20_000;

async function publishBacklog(stage: Stage, endpoints: number): Promise<void> {
  const { docsfra, ids } = stage;
  await saveEndpoints(stage, endpoints);
  const page = Array.from({ length: 1000 }, (_, n) => publishedEvent(String(ids[n % ids.length])));
  for (let made = 0; made < WEBHOOKS; made += endpoints * page.length)
    await docsfra.transaction((tx) => docsfra.publishAll(tx, page));
}

const seedDocuments = (stage: Stage) => stage.seed(WEBHOOKS, stage.ids);

const BACKLOGS = {
  "pg-boss": { sender: "pg-boss", fill: seedDocuments },
  published: { sender: "docsfra", fill: (stage) => publishBacklog(stage, 1) },
  "five endpoints": { sender: "docsfra", fill: (stage) => publishBacklog(stage, 5) },
  documents: { sender: "docsfra", fill: seedDocuments },
} satisfies Record<string, { sender: SenderName; fill(stage: Stage): Promise<void> }>;
type Backlog = keyof typeof BACKLOGS;

/** Webhooks a second, for a backlog that is spread over ten tenants. */
export const drainRate = (rig: Rig, backlog: Backlog) =>
  onStage(rig, 10, async (stage) => {
    const { sender, fill } = BACKLOGS[backlog];
    await fill(stage);
    await SENDERS[sender](stage);
    return drained(stage, WEBHOOKS);
  });

export const drain: Sections = {
  async drain(bench) {
    const runs = await interleaved(bench, Object.keys(BACKLOGS) as Backlog[], (name) =>
      drainRate(bench.rig, name),
    );
    const rate = (backlog: Backlog) => median(runs(backlog));
    function row(name: string, backlog: Backlog, yardstick: Backlog, target: number) {
      const ratio = rate(backlog) / rate(yardstick);
      const of = yardstick === "pg-boss" ? `pg-boss's ${perSecond(rate(yardstick))}` : "one endpoint";
      bench.row(name, `${perSecond(rate(backlog))}, ${times(ratio)} ${of}`, times(target), ratio >= target);
    }
    row("Drain published events", "published", "pg-boss", 1);
    const faster = rate("published") > rate("pg-boss") ? "published" : "pg-boss";
    row("Drain events that each go to five endpoints", "five endpoints", faster, 1);
    row("Drain documents' webhooks", "documents", "pg-boss", 0.85);
  },
};
