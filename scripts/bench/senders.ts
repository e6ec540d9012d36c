// Starting each sender on a stage, with the stage's seeded jobs as its backlog.
import { PgBoss } from "pg-boss";
import type { Job, Prisma } from "../../dist/generated/client.js";
import { bodyOf } from "./body.js";
import type { Ready } from "./peers.js";
import type { Stage } from "./rig.js";
import type { Enqueue } from "./traffic.js";

export const ready = async (job: Job): Promise<Ready> => ({
  id: job.id,
  url: String(job.callbackUrl),
  body: await bodyOf(job),
});

/** pg-boss's option for sending within a Prisma transaction. */
export const inTransaction = (tx: Prisma.TransactionClient) => ({
  db: {
    executeSql: async (text: string, values: unknown[] = []) => ({
      rows: await tx.$queryRawUnsafe<object[]>(text, ...values),
    }),
  },
});

/** pg-boss for a caller, which only sends. */
export async function startBoss(stage: Stage, connectionString = stage.url): Promise<PgBoss> {
  const boss = await new PgBoss({ connectionString, supervise: false, schedule: false }).start();
  stage.onClose(() => boss.stop({ graceful: false }));
  return boss;
}

export type SenderName = "docsfra" | "pg-boss";

/** A peer returns the function that puts a finished job into its queue. */
export const SENDERS: Record<SenderName, (stage: Stage) => Promise<Enqueue | undefined>> = {
  async docsfra(stage) {
    await stage.settle();
    await stage.startWorker();
    return undefined;
  },

  async "pg-boss"(stage) {
    const boss = await startBoss(stage);
    await boss.createQueue("send", { notify: true });
    await stage.sql(`create table boss_attempts (
      id uuid, number int, started_at timestamptz, duration_ms int, status_code int, primary key (id, number))`);
    const backlog = await Promise.all((await stage.docsfra.prisma.job.findMany()).map(ready));
    await boss.insert(
      "send",
      backlog.map((data) => ({ data })),
    );
    await stage.settle();
    await stage.program("peers.ts", ["pg-boss"]);
    return async (tx, id) =>
      boss.send("send", await ready(await tx.job.findUniqueOrThrow({ where: { id } })), inTransaction(tx));
  },
};
