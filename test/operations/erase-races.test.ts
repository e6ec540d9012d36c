// An erasure waits for nothing but its own job, and what it could not remove is removed by the sweep.
import { expect, test } from "vitest";
import { queryOn } from "../../src/db/sql.js";
import { queryIn } from "../../src/db/transaction.js";
import { sweepErasures } from "../../src/operations/erase-jobs.js";
import { addNotes } from "../../src/operations/erasure-notes.js";
import { newPool, PATIENT } from "../db/pools.js";
import { COMPLETION, pdf, startApp } from "../support/app.js";
import { dumpOf } from "../support/dump.js";

async function start() {
  const app = await startApp();
  await app.serve();
  const query = queryOn(newPool(app.url).pool);
  return {
    ...app,
    erase: (tx, id) => app.docsfra.deleteJob(tx, id),
    sweep: () => sweepErasures(query),
    tablesWith: (marker) =>
      dumpOf(app)
        .split(/^COPY docsfra\./m)
        .filter((table) => table.includes(marker))
        .map((table) => table.split(" ")[0]),

    /** A transaction that fails rather than wait for a lock. */
    impatient: (work, isolationLevel = "ReadCommitted") =>
      app.prisma.$transaction(
        async (tx) => {
          await tx.$executeRaw`set local lock_timeout = '2s'`;
          return work(tx);
        },
        { ...PATIENT, isolationLevel },
      ),

    /** Two finished jobs that share a batch, an idempotency key, a lane and its alert, each named `marker`. */
    async pair(marker) {
      const origin = `https://${marker}.example`;
      const form = [pdf("a"), pdf("b"), ["external_batch_ref", marker], ["callback_url", origin]];
      const { body } = await app.upload(form, {
        path: "/v1/batches",
        headers: { "idempotency-key": marker },
      });
      const ids = body.documents.map(({ id }) => id);
      for (const id of ids) await app.transact((tx) => app.docsfra.completeJob(tx, id, COMPLETION));
      const lane = { tenantId: app.tenant.id, lane: origin, origin };
      await app.prisma.lane.create({ data: lane });
      await app.prisma.alert.create({
        data: { ...lane, type: "endpoint.failing", since: new Date(), createdAt: new Date(), count: 1 },
      });
      return ids;
    },
  };
}

test.each(["ReadCommitted", "RepeatableRead"])(
  "at %s, two erasures that cross in two batches do not wait, and after a sweep nothing is left",
  async (level) => {
    const { pair, erase, impatient, sweep, tablesWith, prisma } = await start();
    const [a, b] = [await pair("doomedone"), await pair("doomedtwo")];
    await pair("keptmark");
    const kept = tablesWith("keptmark");
    expect(kept).toEqual(expect.arrayContaining(["alerts", "batches", "idempotency_keys", "lanes"]));

    await impatient(async (first) => {
      await erase(first, a[0]);
      await impatient(async (second) => {
        await erase(second, b[0]);
        await erase(second, a[1]);
        await erase(first, b[1]);
      }, level);
      // The first has yet to commit, so this sweep must not be the last to look.
      await sweep();
    }, level);

    expect(await sweep()).toBe(false);
    expect(["doomed", ...a, ...b].flatMap(tablesWith)).toEqual([]);
    expect([tablesWith("keptmark"), await prisma.erasureNote.findMany()]).toEqual([kept, []]);
  },
);

test("when one of two racing erasures rolls back, its job keeps all that they shared", async () => {
  const { pair, erase, impatient, sweep, tablesWith } = await start();
  const [kept, erased] = await pair("keptmark");
  const before = tablesWith("keptmark");
  const undone = impatient(async (tx) => {
    await erase(tx, kept);
    await impatient((other) => erase(other, erased));
    throw new Error("undo");
  });
  await expect(undone).rejects.toThrow("undo");
  await sweep();
  expect([tablesWith("keptmark"), tablesWith(erased)]).toEqual([before, []]);
});

test.each(["alerts", "batches", "idempotency_keys", "lanes"])(
  "a locked row of %s holds up neither an erasure nor the sweep, and goes once it is free",
  async (table) => {
    const { pair, erase, impatient, transact, sweep, tablesWith } = await start();
    const ids = await pair("doomedmark");
    await transact(async (holder) => {
      await holder.$queryRawUnsafe(`select 1 from docsfra.${table} for no key update`);
      for (const id of ids) await impatient((tx) => erase(tx, id));
      await sweep();
    });
    expect(tablesWith("doomedmark")).toEqual([table]);
    await sweep();
    expect(tablesWith("doomedmark")).toEqual([]);
  },
);

test("an open erasure lets jobs join its batch, and the sweep spares a batch that has had no job yet", async () => {
  const { docsfra, tenant, prisma, pair, erase, impatient, sweep } = await start();
  const [id] = await pair("mark");
  const { batchId } = await prisma.job.findUnique({ where: { id } });
  await impatient((tx) => docsfra.createBatch(tx, { tenantId: tenant.id }));
  await impatient(async (tx) => {
    await erase(tx, id);
    await impatient((other) => docsfra.createJob(other, { tenantId: tenant.id, batchId }));
  });
  await sweep();
  expect([await prisma.batch.count(), await prisma.job.count()]).toEqual([2, 2]);
});

test("at Repeatable Read, an erasure commits although a job has joined its batch since the snapshot", async () => {
  const { docsfra, tenant, prisma, newJob, erase, impatient, sweep } = await start();
  const { id: batchId } = await impatient((tx) => docsfra.createBatch(tx, { tenantId: tenant.id }));
  const id = await newJob({ batchId });
  await impatient(async (tx) => {
    await tx.job.count();
    await newJob({ batchId });
    await erase(tx, id);
  }, "RepeatableRead");
  await sweep();
  expect([await prisma.batch.count(), await prisma.job.count()]).toEqual([1, 1]);
});

test("the sweep says when more is left, and covers a tenant with more origins than one statement takes", async () => {
  const { tenant, prisma, sql, newJob, erase, transact, sweep } = await start();
  await sql(
    "insert into docsfra.lanes (tenant_id, lane, origin) select $1, origin, origin from generate_series(1, 2500) n, format('https://%s.example', n) origin",
    [tenant.id],
  );
  const id = await newJob();
  await transact(async (tx) => {
    await erase(tx, id);
    await addNotes(queryIn(tx), Array(1000).fill({ tenant: tenant.id, job: null, batch: null }));
  });
  expect([await sweep(), await prisma.lane.count(), await sweep()]).toEqual([true, 0, false]);
});

test("a batch whose last job is erased is gone for new jobs, even before a sweep has removed it", async () => {
  const { docsfra, tenant, erase, impatient, sweep, delivery } = await start();
  const batch = { id: "b", tenantId: tenant.id };
  const job = { tenantId: tenant.id, batchId: "b" };
  await impatient(async (tx) => {
    await docsfra.createBatch(tx, { ...batch, callbackUrl: "https://old.example/", externalBatchRef: "old" });
    await docsfra.createJob(tx, { ...job, id: "first" });
  });
  await impatient((tx) => erase(tx, "first"), "RepeatableRead");

  await impatient(async (tx) => {
    await expect(docsfra.createJob(tx, job)).rejects.toMatchObject({ code: "batch_not_found" });
    const anew = { ...batch, callbackUrl: "https://new.example/", externalBatchRef: "new" };
    expect(await docsfra.createBatch(tx, anew)).toEqual({ id: "b", created: true });
  });
  await sweep();
  await impatient(async (tx) => {
    await docsfra.createJob(tx, { ...job, id: "second" });
    await docsfra.completeJob(tx, "second", COMPLETION);
  });
  expect((await docsfra.getJob(tenant.id, "second")).external_batch_ref).toBe("new");
  expect((await delivery("second")).origin).toBe("https://new.example");
});
