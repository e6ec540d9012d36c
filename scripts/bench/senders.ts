import { runMigrations } from "graphile-worker";
import { PgBoss } from "pg-boss";
import type { Job, Prisma } from "../../dist/generated/client.js";
import { onExit } from "../harness/cleanup.js";
import { bodyOf } from "./body.js";
import type { Ready } from "./peers.js";
import type { Stage } from "./rig.js";
import type { Enqueue } from "./traffic.js";

type Started = {
  /** Runs inside the transaction that has just finished the job. */
  enqueue?: Enqueue;
  stop?(): Promise<unknown>;
};

export const ready = async (job: Job): Promise<Ready> => ({
  id: job.id,
  url: String(job.callbackUrl),
  body: await bodyOf(job),
});
const backlog = async (stage: Stage) => Promise.all((await stage.docsfra.prisma.job.findMany()).map(ready));
const one = async (tx: Prisma.TransactionClient, id: string) =>
  ready(await tx.job.findUniqueOrThrow({ where: { id } }));

/** pg-boss's option for sending within a Prisma transaction. */
export const inTransaction = (tx: Prisma.TransactionClient) => ({
  db: {
    executeSql: async (text: string, values: unknown[] = []) => ({
      rows: await tx.$queryRawUnsafe<object[]>(text, ...values),
    }),
  },
});

/** Each takes the stage's seeded jobs into its own queue, and then starts sending. */
export const SENDERS: Record<string, (stage: Stage) => Promise<Started>> = {
  async docsfra(stage) {
    await stage.settle();
    await stage.startWorker();
    return {};
  },

  async textbook(stage) {
    await runMigrations({ connectionString: stage.url });
    await stage.sql(
      "select from docsfra.jobs, graphile_worker.add_job('send', json_build_object('id', jobs.id))",
    );
    await stage.settle();
    await stage.program("peers.ts", ["textbook"]);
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
    await stage.program("peers.ts", ["pg-boss"]);
    return {
      enqueue: async (tx, id) => boss.send("send", await one(tx, id), inTransaction(tx)),
      stop,
    };
  },

  async "got alone"(stage) {
    await stage.settle();
    const { child } = await stage.program("peers.ts", ["got"]);
    child.send(await backlog(stage));
    return { enqueue: async (tx, id) => child.send([await one(tx, id)]) };
  },
};
