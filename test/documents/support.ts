import { createHash } from "node:crypto";
import pg from "pg";
import { onTestFinished } from "vitest";
import { queryOn } from "../../src/db/sql.js";
import { startProcessor } from "../../src/documents/processor.js";
import { createWorkerPool } from "../../src/queue/runner.js";
import { readSettings } from "../../src/values/settings.js";
import { startApp, until } from "../support/app.js";

/** Longer than any test, for an interval that must play no part. */
export const NEVER_MS = 3_600_000;

export const textOf = ({ bytes }) => Buffer.from(bytes).toString();
export const hang = () => new Promise(() => {});

export const file = (text, fields = {}) => ({
  filename: "a.txt",
  size: Buffer.byteLength(text),
  sha256: createHash("sha256").update(text).digest("hex"),
  async *chunks() {
    yield Buffer.from(text);
  },
  ...fields,
});

export async function startUploads(options = {}) {
  const app = await startApp(options);
  const { docsfra, tenant, sql } = app;
  const keep = (level) => (fields, message) => app.logs.push({ level, message, ...fields });
  const log = { debug: keep("debug"), info: keep("info"), warn: keep("warn"), error: keep("error") };
  const settings = readSettings(app.settings, {});
  // A worker's pool, since the planner's settings on it decide what a claim costs.
  const pool = createWorkerPool(settings, 1);
  onTestFinished(() => pool.end());

  /** One document for a text, a batch for a list of them. */
  const submit = (texts, fields = {}) =>
    docsfra.submitUpload({
      tenantId: tenant.id,
      batch: Array.isArray(texts) ? {} : null,
      files: [texts].flat().map((text) => file(text)),
      ...fields,
    });
  const row = async (id) =>
    (
      await sql(
        `select try_count as tries, deaths, lease, lease_until, date_part('epoch', run_at - now()) as due_in_s
         from docsfra.uploads where job_id = $1`,
        [id],
      )
    )[0];

  return {
    ...app,
    ...{ log, pool, submit, row, parsedSettings: settings, query: queryOn(pool) },
    submitIds: async (texts, fields = {}) => (await submit(texts, fields)).map(({ id }) => id),
    count: async (table) => (await sql(`select count(*)::int from docsfra.${table}`))[0].count,
    logged: (words) => app.logs.filter(({ message }) => message.includes(words)),
    ended: (id, tenantId = tenant.id) =>
      until("the job's end", async () => {
        const job = await docsfra.getJob(tenantId, id);
        return job.event && job;
      }),
    /** The upload's row, once it has been handed back with this many failed tries. */
    handedBack: (id, tries) =>
      until("the hand-back", async () => {
        const upload = await row(id);
        return upload.lease === null && upload.tries === tries && upload;
      }),

    /** A processor with short intervals. */
    async process(processDocument, timings = {}, needs = {}) {
      const processor = await startProcessor({
        ...{ settings, log, processDocument, jobs: docsfra, transact: docsfra.transaction, ...needs },
        timings: { pollMs: 20, renewMs: 20, leaseMs: NEVER_MS, settleMs: 0, stopGraceMs: 0, ...timings },
      });
      let stopped: Promise<void> | undefined;
      const stop = () => (stopped ??= processor.stop());
      onTestFinished(stop);
      return { ...processor, stop };
    },

    /** Adds uploads of one byte with no content, far faster than submitting them. */
    fill: (count, { tenantId = tenant.id, dueIn = "-1 minute" } = {}) =>
      sql(
        `with jobs as (
           insert into docsfra.jobs (id, tenant_id, uploaded)
           select gen_random_uuid(), $1, true from generate_series(1, $2)
           returning id, tenant_id)
         insert into docsfra.uploads (job_id, tenant_id, filename, size, run_at)
         select id, tenant_id, '', 1, now() + $3 from jobs`,
        [tenantId, count, dueIn],
      ),

    /** Runs a statement in a transaction that stays open until the returned function is called. */
    async leaveOpen(text, values = []) {
      const client = new pg.Client(app.url).on("error", () => {});
      await client.connect();
      onTestFinished(() => client.end());
      await client.query("begin");
      await client.query(text, values);
      return () => client.query("commit");
    },
  };
}

/** The pages that PostgreSQL touches for `work`, whose changes are rolled back. */
export async function pagesRead(pool, work) {
  const client = await pool.connect();
  let pages = 0;
  try {
    await client.query("begin");
    const result = await work(async ({ text, values }) => {
      await client.query("savepoint measured");
      const { rows } = await client.query(`explain (analyze, buffers, format json) ${text}`, values);
      const [{ Plan }] = rows[0]["QUERY PLAN"];
      pages += Plan["Shared Hit Blocks"] + Plan["Shared Read Blocks"];
      await client.query("rollback to measured");
      return (await client.query(text, values)).rows;
    });
    return { pages, result };
  } finally {
    await client.query("rollback");
    client.release();
  }
}
