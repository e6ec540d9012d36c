import { expect, test } from "vitest";
import { drain } from "../../src/testing/index.js";
import { COMPLETION, FAILURE, startApp } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";

const finishedAt = "2020-02-02T10:00:00.000Z";

async function setUp(options = {}) {
  const app = await startApp(options);
  const old = (id, fields = {}) => ({ id, tenantId: app.tenant.id, finishedAt, ...fields });
  return {
    ...app,
    completed: (id, fields = {}) => old(id, { status: "completed", ...COMPLETION, ...fields }),
    failed: (id, fields = {}) => old(id, { status: "failed", ...FAILURE, ...fields }),
    run: (jobs) => app.transact((tx) => app.docsfra.importJobs(tx, jobs)),
  };
}

test("imported jobs can be polled and downloaded, send nothing, and stay as they are at a second run", async () => {
  const [app, receiver] = [await setUp(), await startReceiver()];
  const { docsfra, tenant, completed, failed } = app;
  await app.serve();
  await docsfra.updateTenant(tenant.id, { defaultCallbackUrl: receiver.url });
  await app.transact((tx) =>
    docsfra.createBatch(tx, { id: "b", tenantId: tenant.id, externalBatchRef: "May" }),
  );
  await app.newJob({ id: "running" });
  const createdAt = new Date("2020-01-01");
  // Together these are too large for one statement.
  const large = ["ç", "ğ", "ü"].map((letter) => ({ markdown: letter.repeat(5_000_000), json: [letter] }));
  const jobs = [
    completed("1", { batchId: "b", externalItemRef: "çağrı", partial: true, createdAt, deadline: createdAt }),
    failed("2", { message: "a\0b", callbackUrl: `${receiver.url}?token` }),
    failed("1"),
    completed("running"),
    ...large.map((result, at) => completed(`large-${at}`, { result })),
  ];

  expect((await app.run(jobs)).map(({ created }) => created)).toEqual([
    true,
    true,
    false,
    false,
    true,
    true,
    true,
  ]);
  expect(await app.run(jobs.map(({ id }) => failed(id)))).toEqual(
    jobs.map(({ id }) => ({ id, created: false })),
  );

  const poll = async (id) => (await app.api(`/v1/jobs/${id}`)).body;
  const first = await poll("1");
  expect(first).toMatchObject({
    ...{ event: "document.completed", status: "completed", page_count: 4, partial: true, error: null },
    ...{ batch_id: "b", external_batch_ref: "May", external_item_ref: "çağrı" },
  });
  expect(await (await fetch(first.result.markdown_url)).text()).toBe(COMPLETION.result.markdown);
  for (const [at, { markdown, json }] of large.entries()) {
    const { result } = await poll(`large-${at}`);
    expect((await (await fetch(result.markdown_url)).text()) === markdown).toBe(true);
    expect(await (await fetch(result.json_url)).json()).toEqual(json);
  }
  expect(await poll("2")).toMatchObject({ result: null, error: { code: FAILURE.code, message: "a\uFFFDb" } });
  expect((await poll("running")).status).toBe("queued");
  expect((await docsfra.listJobs({ until: "2021-01-01" })).items.slice(-2)).toMatchObject([
    { id: "2", createdAt: finishedAt, finishedAt },
    { id: "1", createdAt: createdAt.toISOString(), finishedAt },
  ]);

  expect(await app.transact((tx) => docsfra.completeJob(tx, "2", COMPLETION))).toEqual({
    outcome: "already_final",
  });
  await drain(docsfra);
  expect([receiver.requests, (await docsfra.listDeliveries()).items]).toEqual([[], []]);

  expect((await docsfra.listEvents()).items).toEqual([]);
  expect(await docsfra.explain("1")).toMatchObject({ verdict: "imported", actions: [], deliveries: [] });
  await expect(docsfra.replay("1")).rejects.toMatchObject({ code: "event_not_found" });
  const replayed = await app.api("/v1/jobs/1/deliveries", { method: "POST" });
  expect(replayed).toMatchObject({ status: 404, body: { error: { message: "no such event" } } });

  // A failed one can be run again, and that ending is news.
  await app.transact(async (tx) => {
    await docsfra.retryJob(tx, "2");
    await docsfra.completeJob(tx, "2", COMPLETION);
  });
  await drain(docsfra);
  expect(receiver.requests).toMatchObject([{ path: "/?token", payload: { id: "2" } }]);
});

test("one bad job is named, imports none, and leaves the transaction usable", async () => {
  const { docsfra, transact, completed, failed, newJob } = await setUp();
  await newJob({ id: "theirs", tenantId: (await docsfra.createTenant({ name: "other" })).id });
  await transact(async (tx) => {
    for (const [bad, code, message] of [
      [completed("2", { status: "queued" }), "invalid_field", /^1\.status: .*createJob/],
      [completed("2", { finishedAt: undefined }), "invalid_field", /^1\.finishedAt/],
      [completed("2", { finishedAt: "2999-01-01" }), "invalid_field", /^1\.finishedAt: must be in the past/],
      [completed("2", { pageCount: 0 }), "invalid_field", /^1\.pageCount/],
      [completed("2", { result: undefined }), "invalid_field", /^1\.result: is required/],
      [completed("2", { result: { markdown: "", json: new Map() } }), "invalid_field", /^1\.result\.json/],
      [completed("2", { code: "x" }), "invalid_field", /^1: .*code/],
      [failed("2", { partial: true }), "invalid_field", /^1: .*partial/],
      [failed("2", { constructor: 1 }), "invalid_field", /^1: .*constructor/],
      [failed(2), "invalid_field", /^1\.id: .*String\(id\)/],
      [null, "invalid_field", /^1: /],
      [failed("2", { tenantId: "nobody" }), "tenant_not_found", /job 1/],
      [failed("theirs"), "id_taken", /job 1/],
    ]) {
      await expect(docsfra.importJobs(tx, [completed("1"), bad])).rejects.toMatchObject({
        code,
        message: expect.stringMatching(message),
      });
    }
    const many = Array.from({ length: 1001 }, (_, at) => completed(`${at}`));
    await expect(docsfra.importJobs(tx, many)).rejects.toMatchObject({ code: "too_large" });
    expect(await docsfra.importJobs(tx, [])).toEqual([]);
    expect((await docsfra.importJobs(tx, many.slice(1))).filter(({ created }) => created)).toHaveLength(1000);
  });
});

test("a host with its own storage imports no result", async () => {
  const resultLinks = ({ id }) => ({
    markdownUrl: `https://h.example/${id}.md`,
    jsonUrl: "https://h.example/j",
  });
  const { docsfra, tenant, completed, run } = await setUp({ resultLinks });
  await run([completed("1", { result: undefined })]);
  expect((await docsfra.getJob(tenant.id, "1")).result.markdown_url).toBe("https://h.example/1.md");
});
