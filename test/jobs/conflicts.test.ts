// Callers at Serializable, with the manual's retry as it is printed.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PATIENT } from "../db/pools.js";
import { COMPLETION, startApp } from "../support/app.js";

const [, printed] = /```js\n(\/\/ retry\.mjs\n.*?)```/s.exec(readFileSync("docs/guarantees.md", "utf8"));
const { retryOnConflict } = await import(`data:text/javascript;base64,${btoa(printed)}`);

async function start() {
  const app = await startApp();
  const serializable = (work) =>
    app.prisma.$transaction(work, { ...PATIENT, isolationLevel: "Serializable" });
  return { ...app, serializable, tenantId: app.tenant.id };
}

test("the manual's retry catches each form of a conflict, and no other error", async () => {
  const { docsfra, prisma, sql, transact, newJob, tenantId } = await start();
  const id = await newJob();
  await sql(`
    create table public.invoices (id int);
    create function fail() returns trigger language plpgsql as
      $$ begin raise using errcode = current_setting('test.code'); end $$;
    create trigger at_once before update on docsfra.jobs execute function fail();
    create constraint trigger at_commit after insert on public.invoices initially deferred for each row execute function fail()`);
  const failing = (work) => (code) =>
    transact(async (tx) => {
      await tx.$queryRaw`select set_config('test.code', ${code}, true)`;
      await work(tx);
    });
  const forms = {
    ours: failing((tx) => docsfra.completeJob(tx, id, COMPLETION, { tenantId })),
    model: failing((tx) => tx.job.updateMany({ data: { partial: false } })),
    raw: failing((tx) => tx.$executeRaw`update docsfra.jobs set partial = false`),
    commit: failing((tx) => tx.$executeRaw`insert into public.invoices values (1)`),
    pg: (code) => sql(`set test.code = '${code}'; insert into public.invoices values (1)`),
  };
  for (const [form, fail] of Object.entries(forms)) {
    const codes = ["40001", "40P01", "23514", "40001"];
    await expect(retryOnConflict(() => fail(codes.shift()))).rejects.toThrow();
    expect(codes, form).toEqual(["40001"]);
  }
  expect(await prisma.delivery.count()).toBe(0);
});

test("with that retry, eight Serializable callers each commit every job once", async () => {
  const { docsfra, prisma, sql, serializable, tenantId } = await start();
  await sql("create table public.invoices as select id, 0 as jobs from generate_series(0, 7) id");
  async function caller(_, invoice) {
    for (let n = 0; n < 5; n++) {
      const id = `job-${n}-${invoice}`;
      await retryOnConflict(() =>
        serializable(async (tx) => {
          await docsfra.createJob(tx, { id, tenantId });
          await docsfra.completeJob(tx, id, COMPLETION);
          await tx.$executeRaw`update public.invoices set jobs = jobs + 1 where id = ${invoice}`;
        }),
      );
    }
  }
  await Promise.all(Array.from({ length: 8 }, caller));
  expect(await sql("select distinct jobs from public.invoices")).toEqual([{ jobs: 5 }]);
  expect(await prisma.delivery.count()).toBe(40);
});

test("Serializable callers that create or erase different jobs and batches do not conflict", async () => {
  const { docsfra, prisma, complete, serializable, tenantId } = await start();
  const callbackUrl = "https://h.example/?token";
  // PostgreSQL reads a tiny table whole, which conflicts with every write to it.
  await serializable((tx) => docsfra.createJobs(tx, Array(1000).fill({ tenantId })));
  for (const id of ["old-a", "old-b"]) await complete(callbackUrl, { id });
  for (const call of [
    (tx, id) => docsfra.createJob(tx, { id, tenantId, callbackUrl }),
    (tx, id) => docsfra.createBatch(tx, { id, tenantId, callbackUrl }),
  ]) {
    await serializable(async (first) => {
      await call(first, "a");
      await serializable((second) => call(second, "b"));
    });
  }
  await serializable(async (first) => {
    await docsfra.deleteJob(first, "old-a");
    await serializable((second) => docsfra.deleteJob(second, "old-b"));
  });
  expect([await prisma.job.count(), await prisma.batch.count()]).toEqual([1002, 2]);
});
