import { runMigrations } from "graphile-worker";
import { PgBoss } from "pg-boss";
import type { Job, Prisma } from "../../dist/generated/client.js";
import { onExit } from "../harness/cleanup.js";
import { until } from "../harness/processes.js";
import { bodyOf } from "./body.js";
import type { Ready } from "./peers.js";
import type { Stage } from "./rig.js";

type Started = {
  /** Runs inside the transaction that has just finished the job. */
  enqueue?(tx: Prisma.TransactionClient, id: string): Promise<unknown>;
  stop?(): Promise<unknown>;
};

const ready = async (job: Job): Promise<Ready> => ({
  id: job.id,
  url: String(job.callbackUrl),
  body: await bodyOf(job),
});
const backlog = async (stage: Stage) => Promise.all((await stage.docsfra.prisma.job.findMany()).map(ready));
const one = async (tx: Prisma.TransactionClient, id: string) =>
  ready(await tx.job.findUniqueOrThrow({ where: { id } }));

export async function startOurs(stage: Stage, settings?: Record<string, unknown>) {
  await stage.settle();
  const node = stage.serve("webhooks", settings);
  await until("the worker", () => stage.docsfra.prisma.heartbeat.count());
  return node;
}

/** Each takes the stage's seeded jobs into its own queue, and then starts sending. */
export const SENDERS: Record<string, (stage: Stage) => Promise<Started>> = {
  docsfra: (stage) => startOurs(stage).then(() => ({})),

  async textbook(stage) {
    await runMigrations({ connectionString: stage.url });
    await stage.sql(
      "select from docsfra.jobs, graphile_worker.add_job('send', json_build_object('id', jobs.id))",
    );
    await stage.settle();
    await stage.peer("textbook");
    return {
      enqueue: (tx, id) =>
        tx.$executeRaw`select from graphile_worker.add_job('send', ${JSON.stringify({ id })}::json)`,
    };
  },

  async "pg-boss"(stage) {
    const boss = await new PgBoss({ connectionString: stage.url, supervise: false, schedule: false }).start();
    const stop = onExit(() => boss.stop({ graceful: false }));
    await boss.createQueue("send", { notify: true });
    await stage.sql(`create table boss_attempts (
      id uuid, number int, started_at timestamptz, duration_ms int, status_code int, primary key (id, number))`);
    await boss.insert(
      "send",
      (await backlog(stage)).map((data) => ({ data })),
    );
    await stage.settle();
    await stage.peer("pg-boss");
    return {
      async enqueue(tx, id) {
        const executeSql = async (text: string, values: unknown[] = []) => ({
          rows: await tx.$queryRawUnsafe<object[]>(text, ...values),
        });
        return boss.send("send", await one(tx, id), { db: { executeSql } });
      },
      stop,
    };
  },

  async "got alone"(stage) {
    await stage.settle();
    const { child } = await stage.peer("got");
    child.send(await backlog(stage));
    return { enqueue: async (tx, id) => child.send([await one(tx, id)]) };
  },
};
