import { expect, test } from "vitest";
import { COMPLETION, FAILURE, startApp, until } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";

const refusal = (promise) =>
  promise.then(
    () => "not refused",
    ({ code }) => code,
  );

test("a host's ids are the ones in the payload, the routes, the links, the lists and the log", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const { docsfra } = app;
  const [tenantId, batchId, id] = ["org_Ab.1", "run:7", `${"J".repeat(120)}-9.a_b:c`];
  await app.transact(async (tx) => {
    await docsfra.upsertTenant(tx, { id: tenantId, name: "Own", defaultCallbackUrl: receiver.url });
    expect(await docsfra.createBatch(tx, { id: batchId, tenantId })).toEqual({ id: batchId, created: true });
    expect(await docsfra.createJob(tx, { id, tenantId, batchId })).toEqual({ id, created: true });
    await docsfra.startJob(tx, id);
    await docsfra.completeJob(tx, id, COMPLETION);
  });
  await app.serve();
  await docsfra.startWorker();

  const { payload } = await receiver.request();
  expect(payload).toMatchObject({
    id,
    batch_id: batchId,
    result: { json_url: expect.stringContaining(`/results/${id}/`) },
  });
  expect(await (await fetch(payload.result.markdown_url)).text()).toBe("# Text\n");
  const { apiKey: key } = await docsfra.rotateApiKey(tenantId);
  expect([await docsfra.authenticate(key), (await app.api(`/v1/jobs/${id}`, { key })).body.id]).toEqual([
    tenantId,
    id,
  ]);
  expect((await docsfra.listJobs({ batchId })).items).toMatchObject([{ id, tenantId, batchId }]);
  expect((await docsfra.listDeliveries({ tenantId })).items).toMatchObject([{ jobId: id, tenantId }]);
  expect((await docsfra.explain(batchId)).job.id).toBe(id);
  expect(await until("the log", () => app.logs.find(({ job }) => job))).toMatchObject({
    job: id,
    tenant: tenantId,
  });

  const { id: ourKey } = await app.prisma.job.findFirst();
  for (const other of [id.toLowerCase(), ourKey]) expect(await docsfra.getJob(tenantId, other)).toBeNull();
});

test("an id that the tenant has changes nothing, another tenant's is refused, and the transaction stays usable", async () => {
  const { docsfra, transact, tenant, newJob } = await startApp();
  const other = await docsfra.createTenant({ name: "other" });
  const generated = await newJob({ externalItemRef: "first" });
  await transact(async (tx) => {
    for (const create of [docsfra.createJob, docsfra.createBatch]) {
      await create(tx, { id: "42", tenantId: tenant.id });
      expect(await create(tx, { id: "42", tenantId: tenant.id, callbackUrl: "https://h.example/" })).toEqual({
        id: "42",
        created: false,
      });
      expect(await refusal(create(tx, { id: "42", tenantId: other.id }))).toBe("id_taken");
      for (const id of ["", "-a", "a b", "a/b", "ş", "a\0", "a\n", "x".repeat(129), 42]) {
        expect(await refusal(create(tx, { id, tenantId: tenant.id })), String(id)).toBe("invalid_field");
      }
    }
    expect(await docsfra.createJob(tx, { id: generated, tenantId: tenant.id })).toEqual({
      id: generated,
      created: false,
    });
    expect(await refusal(docsfra.createJob(tx, { id: generated, tenantId: other.id }))).toBe("id_taken");
    expect(await docsfra.completeJob(tx, "42", COMPLETION)).toEqual({ outcome: "skipped" });
  });
  expect((await docsfra.listJobs()).items.map(({ externalItemRef }) => externalItemRef)).toEqual([
    null,
    "first",
  ]);
});

test("of transactions that race for one id, one creates it", async () => {
  const { docsfra, transact, tenant } = await startApp();
  for (const create of [
    (tx) => docsfra.createJob(tx, { id: "1", tenantId: tenant.id }),
    (tx) => docsfra.createBatch(tx, { id: "1", tenantId: tenant.id }),
    (tx) => docsfra.upsertTenant(tx, { id: "1", name: "raced" }),
  ]) {
    const results = await Promise.all(Array.from({ length: 8 }, () => transact(create)));
    expect(results.filter(({ created }) => created)).toHaveLength(1);
  }
});

test("createJobs makes up to 1,000 in one statement, and all or none", async () => {
  const { docsfra, transact, tenant, prisma } = await startApp();
  const other = await docsfra.createTenant({ name: "other" });
  const jobs = Array.from({ length: 1000 }, (_, n) => ({ id: String(n % 999), tenantId: tenant.id }));
  await transact(async (tx) => {
    let statements = 0;
    const counted = { $queryRaw: (...given) => ++statements && tx.$queryRaw(...given) };
    const made = await docsfra.createJobs(counted, jobs);
    expect([statements, made[998], made[999]]).toEqual([
      1,
      { id: "998", created: true },
      { id: "0", created: false },
    ]);
    const mixed = [
      { id: "new", tenantId: other.id },
      { id: "7", tenantId: other.id },
    ];
    await expect(docsfra.createJobs(tx, mixed)).rejects.toMatchObject({
      code: "id_taken",
      message: expect.stringContaining("job 1"),
    });
    expect(await refusal(docsfra.createJobs(tx, [...jobs, jobs[0]]))).toBe("too_large");
    expect(await docsfra.createJobs(tx, [])).toEqual([]);
  });
  expect(await prisma.job.count()).toBe(999);
});

test("under another tenant's scope, every member that takes an id finds nothing and changes nothing", async () => {
  const app = await startApp();
  const { docsfra, transact } = app;
  const { id: batchId } = await transact((tx) =>
    docsfra.createBatch(tx, { tenantId: app.tenant.id, externalBatchRef: "june" }),
  );
  const [queued, failed] = [
    await app.newJob(),
    await app.newJob({ callbackUrl: "https://h.example/", externalItemRef: "ref", batchId }),
  ];
  await transact((tx) => docsfra.failJob(tx, failed, FAILURE));
  const delivery = await app.delivery(failed);
  const everything = () =>
    app.sql("select to_json(j) from docsfra.jobs j union all select to_json(d) from docsfra.deliveries d");
  const before = await everything();

  for (const tenantId of [(await docsfra.createTenant({ name: "other" })).id, "nobody", "", null]) {
    const scope = { tenantId };
    for (const call of [
      () => transact((tx) => docsfra.startJob(tx, queued, scope)),
      () => transact((tx) => docsfra.completeJob(tx, queued, COMPLETION, scope)),
      () => transact((tx) => docsfra.completeJob(tx, failed, COMPLETION, scope)),
      () => transact((tx) => docsfra.failJob(tx, queued, FAILURE, scope)),
      () => transact((tx) => docsfra.retryJob(tx, failed, scope)),
      () => transact((tx) => docsfra.deleteJob(tx, failed, scope)),
      () => transact((tx) => docsfra.retryJob(tx, failed, { deadline: null }, scope)),
      () => transact((tx) => docsfra.deleteJob(tx, failed, { onlyFinished: true }, scope)),
      () => docsfra.explain(failed, { as: "job" }, scope),
      () => docsfra.getDeliveries(failed, scope),
      () => docsfra.replay(failed, scope),
      ...[failed, delivery.id, "ref", batchId, "june"].map((sought) => () => docsfra.explain(sought, scope)),
    ]) {
      expect(await refusal(call()), String(call)).toBe("job_not_found");
    }
    for (const member of [docsfra.sendNow, docsfra.cancelDelivery])
      expect(await refusal(member(delivery.id, scope))).toBe("delivery_not_found");
    expect(await docsfra.getJob(tenantId, failed)).toBeNull();
    for (const page of [
      docsfra.listJobs(scope),
      docsfra.listJobs({ ...scope, batchId }),
      docsfra.listJobs({ ...scope, ref: "ref" }),
      docsfra.listPayloads(scope),
      docsfra.listDeliveries(scope),
      docsfra.listDeliveries({ ...scope, origin: "https://h.example" }),
      docsfra.listEndpoints(scope),
    ]) {
      expect(await page).toEqual({ items: [], next: null });
    }
  }
  expect(await refusal(docsfra.replay(failed, { tenant_id: "other" }))).toBe("invalid_field");
  expect(await everything()).toEqual(before);
});

test.each(["RepeatableRead", "Serializable"])(
  "the loser of a race at %s gets the error that Prisma's usual retry catches",
  async (isolationLevel) => {
    const { docsfra, prisma, newJob, transact, tenant } = await startApp();
    const id = await newJob();
    for (const write of [
      (tx) => docsfra.failJob(tx, id, FAILURE),
      (tx) => docsfra.createJob(tx, { id: "1", tenantId: tenant.id }),
    ]) {
      const loser = prisma.$transaction(
        async (tx) => {
          await tx.$queryRaw`select 1 from docsfra.jobs`;
          await transact(write);
          return write(tx);
        },
        { isolationLevel, maxWait: 30_000, timeout: 60_000 },
      );
      await expect(loser).rejects.toMatchObject({ name: "PrismaClientKnownRequestError", code: "P2034" });
    }
  },
);
