import { inject, onTestFailed, onTestFinished } from "vitest";
import { z } from "zod";
import { createDatabase, query } from "../../scripts/harness/database.js";
import { reservePort } from "../../scripts/harness/ports.js";
import { loopbackSettings, until } from "../../scripts/harness/processes.js";
import { startServer } from "../../src/http/server.js";
import { createDocsfra } from "../../src/index.js";
import { samplePdf } from "../../src/local/sample-pdf.js";

export { until };

export const COMPLETION = { pageCount: 4, result: { markdown: "# Text\n", json: { pages: [1] } } };
export const FAILURE = { code: "corrupt_document", message: "It is damaged." };
export const UNKNOWN_ID = "00000000-0000-7000-8000-000000000000";

export async function newDatabase(template = inject("template")) {
  const database = await createDatabase(inject("serverUrl"), template);
  onTestFinished(database.drop);
  return database;
}

/** An instance with one tenant, on a database of its own unless `databaseUrl` is given. No worker runs yet. */
export async function startApp({ databaseUrl = undefined, ...options } = {}) {
  const url = databaseUrl ?? (await newDatabase()).url;
  const port = await reservePort();
  const base = `http://127.0.0.1:${port}`;
  const settings = { ...loopbackSettings(url), publicUrl: base, ...options };
  const logs = [];
  const keep = (level) => (fields, message) => logs.push({ level, message, ...fields });
  onTestFailed(() => console.error(logs.filter(({ level }) => level === "error").slice(0, 5)));
  const logger = { debug: keep("debug"), info: keep("info"), warn: keep("warn"), error: keep("error") };

  /** Another instance on the same database, as another process would have. */
  async function instance(overrides = {}) {
    const docsfra = await createDocsfra({ logger, ...settings, ...overrides });
    onTestFinished(docsfra.close);
    return docsfra;
  }
  const docsfra = await instance();
  const { prisma } = docsfra;
  const tenant = await docsfra.createTenant({ name: "acme" });
  const transact = (work) => prisma.$transaction(work, { maxWait: 30_000, timeout: 60_000 });

  const app = {
    ...{ url, base, port, settings, logs, instance, docsfra, prisma, tenant, transact },
    sql: (text, values = undefined) => query(url, text, values),

    newJob: async (fields = {}) =>
      (await transact((tx) => docsfra.createJob(tx, { tenantId: tenant.id, ...fields }))).id,

    /** Creates and completes `count` jobs in one transaction. */
    completeMany: (count, fields = {}) =>
      transact(async (tx) => {
        const jobs = await docsfra.createJobs(tx, Array(count).fill({ tenantId: tenant.id, ...fields }));
        for (const { id } of jobs) await docsfra.completeJob(tx, id, COMPLETION);
        return jobs.map(({ id }) => id);
      }),
    complete: async (callbackUrl, fields = {}) => (await app.completeMany(1, { callbackUrl, ...fields }))[0],

    /** A job's last delivery with its attempts, once it satisfies `wanted`. */
    delivery: (jobId, wanted = (_delivery) => true) =>
      until("the delivery", async () => {
        const delivery = await prisma.delivery.findFirst({
          where: { job: z.guid().safeParse(jobId).success ? { id: jobId } : { hostId: jobId } },
          orderBy: [{ createdAt: "desc" }, { number: "desc" }],
          include: { attempts: { orderBy: { number: "asc" } } },
        });
        return delivery && wanted(delivery) && delivery;
      }),
    attempted: (jobId, count = 1) => app.delivery(jobId, ({ attemptCount }) => attemptCount >= count),
    settled: (jobId) => app.delivery(jobId, ({ state }) => state !== "pending"),
    drained: () =>
      until("the outbox", async () => (await prisma.delivery.count({ where: { state: "pending" } })) === 0),

    /** Moves time on, for retries and for leases. */
    makeRetriesDue: () =>
      app.sql(`update docsfra.deliveries set run_at = now() where phase = 'scheduled';
        do $$ begin perform docsfra_queue.add_job('retry', max_attempts => 1);
        exception when invalid_schema_name then end $$`),
    expireLeases: () => app.sql("update docsfra.deliveries set lease_until = now() where phase = 'leased'"),

    async serve() {
      const server = await startServer(docsfra, { host: "127.0.0.1", port });
      onTestFinished(() => server.close());
      return server;
    },
    async api(path, { key = tenant.apiKey, headers = {}, ...init } = {}) {
      const response = await fetch(base + path, {
        ...init,
        headers: { authorization: `Bearer ${key}`, ...headers },
      });
      return { status: response.status, headers: response.headers, body: await response.json() };
    },
    /** `parts` are [name, value] in order; bytes are sent as a file. */
    upload(parts, { path = "/v1/documents", ...init } = {}) {
      const body = new FormData();
      for (const [name, value] of parts)
        body.append(name, typeof value === "string" ? value : new Blob([value]));
      return app.api(path, { method: "POST", body, ...init });
    },
  };
  return app;
}

/** With the API, the webhook worker and the processor running. */
export async function startEverything(options = {}) {
  const app = await startApp(options);
  await app.serve();
  await app.docsfra.startWorker({ roles: ["webhooks", "processor"] });
  return app;
}

export const pdf = (...pages) => ["file", samplePdf(pages.length > 0 ? pages : ["Hello"])];

/** Only a link's expiry and signature may differ between two payloads. */
export const unsigned = (payload) => JSON.stringify(payload).replace(/\?expires=[^"]*/g, "");
