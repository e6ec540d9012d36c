// What a webhook costs the transaction that writes it. No worker runs, so the callers have the cores to themselves.
import pg from "pg";
import type { Prisma } from "../../dist/generated/client.js";
import { createDocsfra, type Docsfra } from "../../dist/index.js";
import { inParallel } from "../harness/in-parallel.js";
import { EVENTS, type Stage } from "./rig.js";
import { inTransaction, startBoss } from "./senders.js";
import { median, now } from "./shared.js";
import { type Bench, percent, perSecond, type Sections, times } from "./table.js";
import { COMPLETION, completeWithoutOutbox, publishedEvent, saveEndpoints } from "./traffic.js";

/** The transactions of one turn. */
const TURN = 500;
const WARM_TURNS = 8;

type Work = (tx: Prisma.TransactionClient) => Promise<unknown>;

/** Prepares the database for `count` transactions, and returns what each of them does. */
type Prepare = (stage: Stage, docsfra: Docsfra<typeof EVENTS>, count: number) => Promise<Work>;

async function queuedJobs(stage: Stage, count: number): Promise<() => string> {
  const jobs = await stage.sql(
    `insert into docsfra.jobs (id, tenant_id, callback_url)
     select gen_random_uuid(), $1, $2 from generate_series(1, $3) returning id`,
    [stage.ids[0], stage.receiverUrl("/"), count],
  );
  return () => jobs.pop().id;
}

const KINDS = {
  async completeJob(stage, docsfra, count) {
    const next = await queuedJobs(stage, count);
    return (tx) => docsfra.completeJob(tx, next(), COMPLETION);
  },
  async "no outbox"(stage, _docsfra, count) {
    const next = await queuedJobs(stage, count);
    return (tx) => completeWithoutOutbox(tx, next());
  },
  async publish(stage, docsfra) {
    await saveEndpoints(stage, 1);
    const event = publishedEvent(String(stage.ids[0]));
    return (tx) => docsfra.publish(tx, event);
  },
  /** Its queue sends no NOTIFY, which is the faster way for its callers. */
  async "pg-boss"(stage) {
    const boss = await startBoss(stage);
    await boss.createQueue("send");
    const job = { url: stage.receiverUrl("/"), ...publishedEvent(String(stage.ids[0])) };
    return (tx) => boss.send("send", job, inTransaction(tx));
  },
} satisfies Record<string, Prepare>;
type Kind = keyof typeof KINDS;

/** Starts callers on a database of their own. The function that it returns runs one turn, and gives its rate. */
async function startCallers(stage: Stage, kind: Kind, callers: number, turns: number) {
  const docsfra = await createDocsfra({ ...stage.settings, events: EVENTS, databasePoolSize: callers });
  const work: Work = await KINDS[kind](stage, docsfra, turns * TURN);
  await stage.settle();
  // A NOTIFY costs more when a connection listens, as a worker's would.
  const listener = new pg.Client(stage.url);
  await listener.connect();
  await listener.query("listen docsfra_webhooks");
  stage.onClose(() => Promise.all([listener.end(), docsfra.close()]));
  return async () => {
    const start = now();
    await inParallel(TURN, callers, () => docsfra.prisma.$transaction(async (tx) => work(tx)));
    return (1000 * TURN) / (now() - start);
  };
}

/** The rate of our kind, and its ratio to the other's. They take short turns, because a machine's speed drifts. */
async function compare({ rig, rounds }: Bench, ours: Kind, other: Kind, callers: number, flushMs: number) {
  const turns = WARM_TURNS + 15 * rounds;
  const stages = [await rig.stage(1, { flushMs }), await rig.stage(1, { flushMs })] as const;
  const ourTurn = await startCallers(stages[0], ours, callers, turns);
  const otherTurn = await startCallers(stages[1], other, callers, turns);
  const rates: [number, number][] = [];
  for (let n = 0; n < turns; n++) rates.push([await ourTurn(), await otherTurn()]);
  await Promise.all(stages.map((stage) => stage.close()));
  const warm = rates.slice(WARM_TURNS);
  return { rate: median(warm.map(([rate]) => rate)), ratio: median(warm.map(([a, b]) => a / b)) };
}

const DISKS = [
  { name: "8 callers on this disk", callers: 8, flushMs: 0 },
  { name: "32 callers with a 3 ms flush", callers: 32, flushMs: 3 },
];

export const caller: Sections = {
  async publish(bench) {
    for (const { name, callers, flushMs } of DISKS) {
      const { rate, ratio } = await compare(bench, "publish", "pg-boss", callers, flushMs);
      bench.row(
        `publish, ${name}`,
        `${perSecond(rate)}, ${times(ratio)} pg-boss's send`,
        times(1),
        ratio >= 1,
      );
    }
  },

  async complete(bench) {
    for (const { name, callers, flushMs } of DISKS) {
      const { rate, ratio } = await compare(bench, "completeJob", "no outbox", callers, flushMs);
      bench.row(
        `completeJob, ${name}`,
        `${perSecond(rate)}, ${percent(ratio)} of no outbox`,
        "75%",
        ratio >= 0.75,
      );
    }
  },
};
