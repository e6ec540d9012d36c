// What we are measured against, each in a process of its own. All send the same headers and the same size of body.
import { Agent } from "node:http";
import { Agent as SecureAgent } from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import Fastify from "fastify";
import got from "got";
import pg from "pg";
import { PgBoss } from "pg-boss";
import { createPrisma } from "../../dist/db/pool.js";
import { signedHeaders } from "../../dist/transport/sign.js";
import { SECRET } from "./shared.js";

export type Ready = { id: string; url: string; body: string };

const connectionString = String(process.env.DATABASE_URL);
const pool = new pg.Pool({ connectionString });
const prisma = createPrisma(pool);
const client = got.extend({
  agent: {
    http: new Agent({ keepAlive: true }),
    // Used in turn, no idle connection is left to expire, and a burst does not end in a storm of handshakes.
    https: new SecureAgent({ keepAlive: true, maxFreeSockets: 2000, scheduling: "fifo" }),
  },
  method: "POST",
  followRedirect: false,
  throwHttpErrors: false,
  decompress: false,
});

function signed(id: string, text: string) {
  const body = Buffer.from(text);
  return { body, headers: signedHeaders(id, 1, body, [SECRET]) };
}

/** got as it is published, in its fastest form: the stream API, and a timeout only where receivers hang. */
const post = ({ id, url, body }: Ready, timeoutMs?: number) =>
  new Promise<number | undefined>((resolve, reject) => {
    const stream = client.stream(url, signed(id, body));
    if (timeoutMs) {
      const timer = setTimeout(() => stream.destroy(new Error("timeout")), timeoutMs);
      stream.on("response", () => clearTimeout(timer));
    }
    stream
      .on("error", reject)
      .on("end", () => resolve(stream.response?.statusCode))
      .resume();
  });

/** As many as our own default. */
const IN_FLIGHT = 2000;

async function deliver(request: Ready): Promise<void> {
  if ((await post(request, 10_000)) !== 200) throw new Error("refused");
}

const peers: Record<string, () => Promise<unknown>> = {
  /** Each job carries its finished body. A batch is sent at once and recorded with one insert. */
  async "pg-boss"() {
    const boss = await new PgBoss({ connectionString, useListenNotify: true }).start();
    const tuning = {
      batchSize: 100,
      localConcurrency: 2,
      burstWhenBatchFull: true,
      pollingIntervalSeconds: 0.5,
    };
    await boss.work<Ready>("send", tuning, async (jobs) => {
      const attempts = await Promise.all(
        jobs.map(async ({ data }) => {
          const at = Date.now();
          const status = await post(data);
          return { id: data.id, at, ms: Date.now() - at, status };
        }),
      );
      await pool.query(
        `insert into boss_attempts select id, 1, to_timestamp(at / 1000), ms, status
         from json_to_recordset($1) as (id uuid, at float8, ms int, status int)`,
        [JSON.stringify(attempts)],
      );
    });
  },

  /** `work` waits for a whole batch, so one request that hangs would hold it. This fetches whenever a slot is free. */
  async "pg-boss, never waiting"() {
    const boss = await new PgBoss({ connectionString }).start();
    const ended = { complete: [] as string[], fail: [] as string[] };
    let inFlight = 0;
    async function turn() {
      for (const how of ["complete", "fail"] as const)
        if (ended[how].length > 0) await boss[how]("send", ended[how].splice(0));
      const batchSize = Math.min(200, IN_FLIGHT - inFlight);
      const jobs = batchSize > 0 ? await boss.fetch<Ready>("send", { batchSize }) : [];
      inFlight += jobs.length;
      for (const { id, data } of jobs) {
        deliver(data)
          .then(
            () => ended.complete.push(id),
            () => ended.fail.push(id),
          )
          .finally(() => inFlight--);
      }
      if (jobs.length < 200) await sleep(50);
    }
    (async () => {
      for (;;) await turn();
    })();
  },

  /** A worker fetches one job for each round trip, so a lone one could not pass 500 a second. */
  async BullMQ() {
    const workers = 4;
    for (let n = 0; n < workers; n++) {
      await new Worker<Ready>("send", ({ data }) => deliver(data), {
        connection: { host: "127.0.0.1", port: Number(process.env.PORT) },
        concurrency: IN_FLIGHT / workers,
      }).waitUntilReady();
    }
  },

  /** The yardstick for polling: no key, no links. */
  bare: () =>
    Fastify()
      .get<{ Params: { id: string } }>("/v1/jobs/:id", ({ params }) =>
        prisma.job.findUnique({ where: { id: params.id } }),
      )
      .listen({ host: "127.0.0.1", port: Number(process.env.PORT) }),
};

await peers[String(process.argv[2])]?.();
process.on("disconnect", () => process.exit());
process.send?.("ready");
