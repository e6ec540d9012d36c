import fc from "fast-check";
import { expect, test } from "vitest";
import { DocsfraError } from "../../src/index.js";
import { COMPLETION, FAILURE, startApp, UNKNOWN_ID, until } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";

test("a job finishes before any worker has ever run, and is sent when one does", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const id = await app.complete(receiver.url);
  expect(await app.sql("select from pg_namespace where nspname = 'docsfra_queue'")).toEqual([]);
  await app.docsfra.startWorker();
  expect((await receiver.request()).payload.id).toBe(id);
});

test("nothing is sent while the transaction is open, or after it rolls back", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  await app.docsfra.startWorker();
  const id = await app.newJob({ callbackUrl: receiver.url });
  const later = [];
  const rolledBack = app.transact(async (tx) => {
    expect(await app.docsfra.completeJob(tx, id, COMPLETION)).toEqual({ outcome: "enqueued" });
    later.push(await app.complete(receiver.url));
    await receiver.request(1);
    throw new Error("the business write failed");
  });
  await expect(rolledBack).rejects.toThrow("the business write failed");
  later.push(await app.complete(receiver.url));
  await app.drained();
  expect(receiver.requests.map(({ payload }) => payload.id)).toEqual(later);
  const job = await app.prisma.job.findUnique({ where: { id }, include: { result: true, deliveries: true } });
  expect(job).toMatchObject({ status: "queued", result: null, deliveries: [] });
});

test("of racing transitions one wins, and one webhook is sent", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  await app.docsfra.startWorker();
  const id = await app.newJob({ callbackUrl: receiver.url });
  const finish = (tx, n) =>
    n % 2 ? app.docsfra.failJob(tx, id, FAILURE) : app.docsfra.completeJob(tx, id, COMPLETION);
  const results = await Promise.all(
    Array.from({ length: 10 }, (_, n) => app.transact((tx) => finish(tx, n))),
  );
  const outcomes = results.map(({ outcome }) => outcome);
  expect(outcomes.toSorted()).toEqual([...Array(9).fill("already_final"), "enqueued"]);
  await app.drained();
  expect(receiver.requests.map(({ payload }) => payload.status)).toEqual([
    outcomes.indexOf("enqueued") % 2 ? "failed" : "completed",
  ]);
});

test.each([
  ["completeJob", [COMPLETION], "skipped", "completed"],
  ["startJob", [], "started", "processing"],
])("%s takes a job that is retried just after it found it failed", async (member, rest, outcome, status) => {
  const app = await startApp();
  const id = await app.newJob();
  await app.transact((tx) => app.docsfra.failJob(tx, id, FAILURE));
  // Holds an update of the jobs after it has matched nothing, until the retry has committed.
  await app.sql(`
    create function hold() returns trigger language plpgsql as 'begin perform pg_advisory_xact_lock(1); return null; end';
    create trigger hold after update on docsfra.jobs for each statement execute function hold()`);
  const { racing } = await app.transact(async (tx) => {
    await tx.$executeRaw`select pg_advisory_xact_lock(1)`;
    const racing = app.transact((other) => app.docsfra[member](other, id, ...rest));
    const waiting =
      "select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'";
    await until("the update", async () => (await app.sql(waiting)).length > 0);
    await app.docsfra.retryJob(tx, id);
    return { racing };
  });
  expect(await racing).toEqual({ outcome });
  expect(await app.prisma.job.findUnique({ where: { id } })).toMatchObject({ status });
});

test("the tenant's default is taken as it is when the job finishes", async () => {
  const app = await startApp();
  const [early, late] = [await app.newJob(), await app.newJob()];
  expect(await app.transact((tx) => app.docsfra.failJob(tx, early, FAILURE))).toEqual({ outcome: "skipped" });
  await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: "https://u:p@h.example:8443/a@b?c" });
  await app.transact((tx) => app.docsfra.failJob(tx, late, FAILURE));
  expect((await app.docsfra.getDeliveries(late))[0]).toMatchObject({
    url: "https://u:***@h.example:8443/a@b?c",
    origin: "https://h.example:8443",
  });
});

test("a job takes its batch's URL and ref, and cannot join another tenant's batch", async () => {
  const { docsfra, transact, tenant, newJob, prisma } = await startApp();
  const batch = { tenantId: tenant.id, callbackUrl: "https://h.example/batch", externalBatchRef: "june" };
  const { id: batchId } = await transact((tx) => docsfra.createBatch(tx, batch));
  const job = await prisma.job.findUnique({ where: { id: await newJob({ batchId }) } });
  expect(job).toMatchObject({ batchId, callbackUrl: batch.callbackUrl, externalBatchRef: "june" });
  const other = await docsfra.createTenant({ name: "other" });
  await expect(newJob({ batchId, tenantId: other.id })).rejects.toMatchObject({ code: "batch_not_found" });
  expect(await docsfra.getJob(other.id, job.id)).toBeNull();
  expect(await docsfra.getJob(undefined, job.id)).toBeNull();
});

test("each refusal is a typed error that leaves the caller's transaction usable", async () => {
  const { docsfra, transact, tenant, newJob } = await startApp();
  const id = await newJob();
  await transact(async (tx) => {
    const refusals = [
      ["job_not_found", () => docsfra.completeJob(tx, UNKNOWN_ID, COMPLETION)],
      ["job_not_found", () => docsfra.failJob(tx, "'; drop table jobs", FAILURE)],
      ["job_not_found", () => docsfra.startJob(tx, UNKNOWN_ID)],
      ["tenant_not_found", () => docsfra.createJob(tx, { tenantId: UNKNOWN_ID })],
      ["tenant_not_found", () => docsfra.createBatch(tx, { tenantId: "acme" })],
      ["invalid_field", () => docsfra.createJob(tx, { tenantId: tenant.id, externalItemRef: "a\0" })],
      [
        "invalid_field",
        () => docsfra.createJob(tx, { tenantId: tenant.id, callbackURL: "https://h.example" }),
      ],
      ["invalid_field", () => docsfra.completeJob(tx, id, { ...COMPLETION, pageCount: 0 })],
      ["invalid_field", () => docsfra.completeJob(tx, id, { ...COMPLETION, pageCount: 2 ** 31 })],
      ["invalid_field", () => docsfra.completeJob(tx, id, { pageCount: 1 })],
      [
        "invalid_field",
        () => docsfra.completeJob(tx, id, { pageCount: 1, result: { markdown: "", json: undefined } }),
      ],
      [
        "invalid_field",
        () => docsfra.completeJob(tx, id, { pageCount: 1, result: { markdown: "", json: 1n } }),
      ],
      [
        "too_large",
        () =>
          docsfra.completeJob(tx, id, {
            pageCount: 1,
            result: { markdown: "x".repeat(2 ** 26 + 1), json: 1 },
          }),
      ],
      ...[
        Promise.resolve(1),
        tx.$queryRaw`select 1`,
        { pages: [Promise.resolve(1)] },
        new Map([[1, 2]]),
        [new Set([1]).values()],
      ].map((json) => [
        "invalid_field",
        () => docsfra.completeJob(tx, id, { pageCount: 1, result: { markdown: "", json } }),
      ]),
      ["not_a_transaction", () => docsfra.completeJob(id, COMPLETION)],
      ["not_a_transaction", () => docsfra.completeJob(docsfra.prisma, id, COMPLETION)],
      ["not_a_transaction", () => docsfra.createJob(docsfra.prisma.$extends({}), { tenantId: tenant.id })],
    ];
    for (const [code, call] of refusals) {
      const error = await call().catch((caught) => caught);
      expect(error).toBeInstanceOf(DocsfraError);
      expect(error.code).toBe(code);
    }
    await docsfra.completeJob(tx, id, { pageCount: 1, result: { markdown: "", json: [{}, "{}", null] } });
  });
  expect((await docsfra.getJob(tenant.id, id)).status).toBe("completed");
});

test("NUL, half a surrogate pair or great length in an engine's output does not stop the webhook", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  await app.serve();
  await app.docsfra.startWorker();
  const bad = "a\0b\ud83dc";
  const [failed, completed] = [
    await app.newJob({ callbackUrl: receiver.url }),
    await app.newJob({ callbackUrl: receiver.url }),
  ];
  await app.transact((tx) => app.docsfra.failJob(tx, failed, { code: bad, message: bad + "📄".repeat(1e6) }));
  const { error } = (await receiver.request(1)).payload;
  expect(error.code).toBe("a\uFFFDb\uFFFDc");
  expect(error.message).toMatch(/^a\uFFFDb\uFFFDc(📄){1021}$/u);
  await app.transact((tx) =>
    app.docsfra.completeJob(tx, completed, {
      pageCount: 1,
      result: { markdown: bad, json: { z: bad, a: 1 } },
    }),
  );
  const { result } = (await receiver.request(2)).payload;
  expect(await (await fetch(result.markdown_url)).text()).toBe("a\uFFFDb\uFFFDc");
  expect(await (await fetch(result.json_url)).text()).toBe(JSON.stringify({ z: bad, a: 1 }));
});

test("in any order of transitions and rollbacks, the first committed ending stands, with one delivery", async () => {
  const { docsfra, transact, newJob, prisma } = await startApp();
  const calls = {
    processing: (tx, id) => docsfra.startJob(tx, id),
    completed: (tx, id) => docsfra.completeJob(tx, id, COMPLETION),
    failed: (tx, id) => docsfra.failJob(tx, id, FAILURE),
  };
  const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(calls)), fc.boolean()), { maxLength: 6 });
  const property = fc.asyncProperty(steps, async (plan) => {
    const id = await newJob({ callbackUrl: "https://h.example/" });
    let status = "queued";
    const final = () => status === "completed" || status === "failed";
    for (const [target, commits] of plan) {
      const outcome = await transact(async (tx) => {
        const { outcome } = await calls[target](tx, id);
        return commits ? outcome : Promise.reject(outcome);
      }).catch((thrown) => thrown);
      const started = status === "queued" ? "started" : "already_started";
      expect(outcome).toBe(final() ? "already_final" : target === "processing" ? started : "enqueued");
      if (commits && !final()) status = target;
    }
    const job = await prisma.job.findUnique({ where: { id }, include: { result: true, deliveries: true } });
    expect([job.status, job.deliveries.length, job.result !== null]).toEqual([
      status,
      Number(final()),
      status === "completed",
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a transaction of many jobs reads no whole table, although the statistics say that the tables are empty", async () => {
  const app = await startApp();
  const first = await app.complete("http://127.0.0.1:1/");
  const { tenantId } = await app.prisma.job.findUniqueOrThrow({ where: { id: first } });
  await app.sql("vacuum analyze");
  const read = await app.transact(async (tx) => {
    for (let n = 0; n < 40; n++) {
      const job = { id: `job-${n}`, tenantId, callbackUrl: "http://127.0.0.1:1/" };
      await app.docsfra.createJob(tx, job);
      await app.docsfra.completeJob(tx, job.id, COMPLETION);
    }
    return tx.$queryRaw`select relname::text from pg_stat_xact_user_tables where seq_tup_read > 400`;
  });
  expect(read).toEqual([]);
});
