import { expect, test } from "vitest";
import { COMPLETION, pdf, startApp, until } from "../support/app.js";
import { dumpOf } from "../support/dump.js";
import { startReceiver } from "../support/receiver.js";

/** Leaves `marker` in every place that a job can put one: an upload that waits, and a failing webhook's traces. */
async function plant(app, receiver, marker, { id: tenantId, apiKey }) {
  const { docsfra } = app;
  const callbackUrl = `http://user:${marker}@${marker}.localhost:${receiver.port}/${marker}?token=${marker}`;
  const form = [
    pdf(marker),
    ["external_item_ref", marker],
    ["external_batch_ref", marker],
    ["callback_url", callbackUrl],
  ];
  const { documents } = (
    await app.upload(form, { path: "/v1/batches", key: apiKey, headers: { "idempotency-key": marker } })
  ).body;
  const id = `id-${marker}`;
  await app.transact(async (tx) => {
    await docsfra.createJob(tx, { id, tenantId, callbackUrl, externalItemRef: marker });
    await docsfra.completeJob(tx, id, { pageCount: 1, result: { markdown: marker, json: { marker } } });
  });
  await app.attempted(id, 3);
  return { ids: [id, documents[0].id], link: (await docsfra.getJob(tenantId, id)).result.markdown_url };
}

const untilOneWaits = (app) =>
  until(
    "a lock to be waited for",
    async () =>
      (
        await app.sql(
          "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'",
        )
      ).length,
  );

async function startPlanted() {
  const app = await startApp({
    webhookRetryDelaysS: "0.02,0.02,600",
    onAlert: () => Promise.reject(new Error("keep it")),
  });
  const receiver = await startReceiver(({ body }, response) => void response.writeHead(500).end(body));
  await app.serve();
  await app.docsfra.startWorker();
  const neighbour = await app.docsfra.createTenant({ name: "neighbour" });
  const [doomed, kept] = [
    await plant(app, receiver, "doomedmark", app.tenant),
    await plant(app, receiver, "keptmark", neighbour),
  ];
  const rowsWith = (marker) =>
    dumpOf(app)
      .split(/^COPY /m)
      .filter((table) => table.includes(marker))
      .map((table) => table.split(" ")[0]);
  return { app, receiver, doomed, kept, rowsWith };
}

test("after deleteJob no table holds anything of the job, its links are dead, and nothing more is sent", async () => {
  const { app, receiver, doomed, kept, rowsWith } = await startPlanted();
  const tables = rowsWith("doomedmark");
  const holders = "alerts batches deliveries events idempotency_keys jobs lanes results upload_chunks".split(
    " ",
  );
  expect(tables.toSorted()).toEqual(holders.map((table) => `docsfra.${table}`));
  const undone = app.transact((tx) =>
    app.docsfra.deleteJob(tx, doomed.ids[0]).then(() => Promise.reject(new Error("undo"))),
  );
  await expect(undone).rejects.toThrow("undo");
  expect((await fetch(doomed.link)).status).toBe(200);

  for (const id of doomed.ids) await app.transact((tx) => app.docsfra.deleteJob(tx, id));
  expect([rowsWith("doomedmark"), rowsWith("keptmark")]).toEqual([[], tables]);
  await app.makeRetriesDue();
  await app.attempted(kept.ids[0], 4);
  expect(receiver.requests.filter(({ payload }) => payload.id === doomed.ids[0])).toHaveLength(3);

  // Not even when its id is given to a new job.
  await app.complete(undefined, { id: doomed.ids[0] });
  expect([(await fetch(doomed.link)).status, (await fetch(kept.link)).status]).toEqual([404, 200]);
});

test("with onlyUploads, deleteJob erases an upload and refuses a job that the host made", async () => {
  const app = await startApp();
  const made = await app.complete(undefined);
  const uploaded = await app.complete(undefined);
  await app.sql("update docsfra.jobs set uploaded = true where id = $1", [uploaded]);
  await app.transact(async (tx) => {
    const erase = (id) => app.docsfra.deleteJob(tx, id, { onlyUploads: true });
    await expect(erase(made)).rejects.toMatchObject({ code: "job_not_erasable" });
    await erase(uploaded);
  });
  expect((await app.docsfra.listJobs()).items.map(({ id }) => id)).toEqual([made]);
});

test("deleteTenant closes the tenant at once, can be interrupted, and then leaves nothing of it", async () => {
  const { app, rowsWith } = await startPlanted();
  const { docsfra, tenant } = app;
  await docsfra.updateTenant(tenant.id, {
    name: "doomedmark",
    headers: { "X-doomedmark": "x" },
    maxPerSecond: 5,
  });
  await docsfra.checkRateLimit(tenant.id, "test");
  await app.transact((tx) =>
    docsfra.createBatch(tx, { tenantId: tenant.id, externalBatchRef: "doomedmark" }),
  );
  await app.completeMany(98);
  const kept = rowsWith("keptmark");
  expect(await docsfra.deleteTenant(tenant.id, { dryRun: true })).toEqual({ jobs: 100 });
  expect(await docsfra.authenticate(tenant.apiKey)).toBe(tenant.id);

  const interruption = new AbortController();
  await expect(
    docsfra.deleteTenant(tenant.id, { signal: interruption.signal, onProgress: () => interruption.abort() }),
  ).rejects.toThrow("aborted");
  expect([await docsfra.authenticate(tenant.apiKey), await docsfra.getTenant(tenant.id)]).toMatchObject([
    null,
    { erasing: true, paused: true },
  ]);
  await expect(app.newJob()).rejects.toMatchObject({ code: "tenant_not_found" });

  const progress = [];
  expect(await docsfra.deleteTenant(tenant.id, { onProgress: ({ jobs }) => progress.push(jobs) })).toEqual({
    jobs: 80,
  });
  expect([progress.length > 1, progress.at(-1)]).toEqual([true, 80]);
  expect([rowsWith("doomedmark"), rowsWith(tenant.id), rowsWith("keptmark")]).toEqual([[], [], kept]);
});

test("a job that an open transaction adds during deleteTenant is erased too", async () => {
  const app = await startApp();
  const [erasing] = await app.transact(async (tx) => {
    await app.docsfra.createJob(tx, { tenantId: app.tenant.id });
    const started = app.docsfra.deleteTenant(app.tenant.id);
    await untilOneWaits(app);
    return [started];
  });
  expect([await erasing, await app.prisma.tenant.count()]).toEqual([{ jobs: 1 }, 0]);
});

test("a key is rotated, and an erasure begun, while a transaction that has made a job stays open", async () => {
  const { docsfra, transact, tenant, completeMany } = await startApp();
  await completeMany(1);
  await transact(async (tx) => {
    await docsfra.createJob(tx, { tenantId: tenant.id });
    expect(await docsfra.authenticate((await docsfra.rotateApiKey(tenant.id)).apiKey)).toBe(tenant.id);
    const onProgress = () => expect.fail("the first batch is done");
    await expect(docsfra.deleteTenant(tenant.id, { onProgress })).rejects.toThrow("the first batch is done");
  });
  await expect(docsfra.sendTest(tenant.id)).rejects.toMatchObject({ code: "tenant_not_found" });
});

test("a misspelt option erases and replays nothing", async () => {
  const { docsfra, tenant } = await startApp();
  await expect(docsfra.deleteTenant(tenant.id, { dry_run: true })).rejects.toThrow("dry_run");
  await expect(docsfra.replayAll({}, { tenantId: tenant.id })).rejects.toThrow("tenantId");
  expect((await docsfra.getTenant(tenant.id)).erasing).toBe(false);
});

test("JOB_RETENTION_DAYS erases old finished jobs with no pending delivery, and without it nothing is erased", async () => {
  const app = await startApp();
  const failing = (await startReceiver(() => 500)).url;
  const jobs = {
    old: await app.complete(undefined),
    recent: await app.complete(undefined),
    pending: await app.complete(failing),
    unfinished: await app.newJob(),
  };
  await app.sql(
    `update docsfra.jobs set created_at = created_at - interval '99 days',
       finished_at = finished_at - case id when $1 then interval '9 days' else interval '11 days' end`,
    [jobs.recent],
  );
  const left = async () => (await app.docsfra.listJobs()).items.map(({ id }) => id).sort();
  const keeping = await app.instance();
  await keeping.startWorker();
  await app.settled(await app.newJob({ id: "chores-have-run", deadline: new Date(0) }));
  await keeping.close();
  expect(await left()).toHaveLength(5);

  await (await app.instance({ jobRetentionDays: 10 })).startWorker();
  await expect.poll(left).toEqual([jobs.recent, jobs.pending, jobs.unfinished, "chores-have-run"].sort());
});

test("a dump shows no URL's password or query, header value or link, and after a key rotation the old key is not needed", async () => {
  const app = await startApp({ webhookRetryDelaysS: "600" });
  const { docsfra, tenant } = app;
  const receiver = await startReceiver(
    ({ body, headers, path }, response) =>
      void response.writeHead(500).end(JSON.stringify([path, headers, String(body)]).slice(-1000)),
  );
  const urlFor = (name) => `http://user:hunter2@127.0.0.1:${receiver.port}/${name}?token=opensesame`;
  await docsfra.updateTenant(tenant.id, {
    defaultCallbackUrl: urlFor("default"),
    headers: { "X-Key": "swordfish" },
  });
  await docsfra.rotateSecret(tenant.id);
  const batch = await app.transact((tx) =>
    docsfra.createBatch(tx, { tenantId: tenant.id, callbackUrl: urlFor("batch") }),
  );
  const unfinished = await app.newJob({ callbackUrl: urlFor("own") });
  const retried = await app.complete(undefined);
  await docsfra.runDueWork();
  const [{ payload, body }] = receiver.requests;
  const dump = dumpOf(app);
  expect(dump).toContain("/batch");
  const signature = new URL(payload.result.json_url).searchParams.get("signature");
  for (const secret of [
    "hunter2",
    btoa("user:hunter2"),
    "opensesame",
    "swordfish",
    signature,
    tenant.webhookSecret,
  ])
    expect(dump).not.toContain(secret);

  const newKey = "the key that replaces the old one for good";
  const rotating = await app.instance({ secretKey: [newKey, app.settings.secretKey] });
  const early = await app.instance({ secretKey: newKey });
  await expect(early.reencrypt()).rejects.toMatchObject({ code: "unreadable_secret" });
  await rotating.createTenant({ name: "written with the new key" });
  expect(await early.reencrypt()).toMatchObject({ reencrypted: 0, unreadable: 8 });
  expect([(await rotating.reencrypt()).reencrypted, (await rotating.reencrypt()).reencrypted]).toEqual([
    8, 0,
  ]);

  receiver.answer = () => 200;
  await app.transact((tx) => rotating.completeJob(tx, unfinished, COMPLETION));
  await app.complete(undefined, { batchId: batch.id });
  await (await app.instance({ secretKey: newKey })).runDueWork({ skipDelays: true });
  const after = receiver.requests
    .slice(1)
    .map(({ path, headers }) => [path, headers.authorization, headers["x-key"]]);
  expect(after.sort()).toEqual(
    ["batch", "default", "own"].map((name) => [
      `/${name}?token=opensesame`,
      `Basic ${btoa("user:hunter2")}`,
      "swordfish",
    ]),
  );
  expect(receiver.requests.findLast(({ payload }) => payload.id === retried).body).toEqual(body);
});
