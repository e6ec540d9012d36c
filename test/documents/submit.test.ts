import { describe, expect, onTestFinished, test, vi } from "vitest";
import { forgetTenantKeys } from "../../src/documents/idempotency.js";
import { createRoom } from "../../src/documents/room.js";
import { readUpload } from "../../src/documents/uploads.js";
import { sweepErasures } from "../../src/operations/erase-jobs.js";
import { UNKNOWN_ID } from "../support/app.js";
import { file, startUploads } from "./support.js";

const MIB = 2 ** 20;
const keyed = { idempotencyKey: "order-1" };
const stored = (app) => Promise.all(["jobs", "batches", "uploads", "idempotency_keys"].map(app.count));

test("a bad submission is refused by the name of its field, and stores nothing", async () => {
  const app = await startUploads();
  for (const [message, fields] of [
    ["file: is required", { files: [] }],
    ["file: is repeated", { files: [file("a"), file("b")] }],
    ["file: file 2 is empty", { batch: {}, files: [file("a"), file("")] }],
    [
      "file: does not have the 1 bytes",
      { batch: {}, files: [file("a"), file("abc", { size: 1 })], ...keyed },
    ],
    ["file: does not have the 9 bytes", { files: [file("abc", { size: 9 })] }],
    ["sha256: must be", { files: [file("a", { sha256: "" })] }],
    ["callback_url: has no scheme", { callbackUrl: "example.com" }],
    ["external_batch_ref: must not contain a NUL", { batch: { externalBatchRef: "\0" } }],
    [
      "external_item_ref: must have at most 255",
      { files: [file("a", { externalItemRef: "x".repeat(256) })] },
    ],
    ["Idempotency-Key: must have at most 255", { idempotencyKey: "k".repeat(256) }],
    ["Idempotency-Key: must not contain a NUL", { idempotencyKey: "\0" }],
  ]) {
    const refusal = { code: "invalid_field", message: expect.stringContaining(message) };
    await expect(app.submit("a", fields)).rejects.toMatchObject(refusal);
  }
  for (const tenantId of [UNKNOWN_ID, "\0"]) {
    await expect(app.submit("a", { tenantId, ...keyed })).rejects.toMatchObject({ code: "tenant_not_found" });
  }
  expect(await stored(app)).toEqual([0, 0, 0, 0]);
});

describe("an Idempotency-Key", () => {
  const erase = (app, [id]) => app.docsfra.transaction((tx) => app.docsfra.deleteJob(tx, id));
  const deleteByHand = (app, ids) => app.sql("delete from docsfra.jobs where id = any($1)", [ids]);

  test.each([
    ["erased", erase],
    ["deleted with plain SQL", deleteByHand],
  ])("makes anew only the jobs that were %s", async (_how, remove) => {
    const app = await startUploads();
    const first = await app.submitIds("a", keyed);
    await remove(app, first);
    // With no job left the key is free, for any request.
    const texts = ["x", "y", "z"];
    const batch = await app.submit(texts, keyed);
    await remove(app, [batch[1].id]);
    await expect(app.submit("a", keyed)).rejects.toMatchObject({ code: "idempotency_conflict" });

    const [again, ...others] = await Promise.all([1, 2, 3].map(() => app.submit(texts, keyed)));
    expect(again).toEqual([batch[0], { ...batch[1], id: expect.not.stringMatching(batch[1].id) }, batch[2]]);
    expect(others).toEqual([again, again]);
    expect(String(await readUpload(app.query, again[1].id))).toBe("y");
    expect(await stored(app)).toEqual([3, 1, 3, 1]);
  });

  test("is erased with the last of its jobs, or with its tenant", async () => {
    const app = await startUploads();
    const ids = await app.submitIds(["a", "b", "c", "d"], keyed);
    await erase(app, [ids[0]]);
    await deleteByHand(app, [ids[1]]);
    expect(await app.count("idempotency_keys")).toBe(1);
    await Promise.all([erase(app, [ids[2]]), erase(app, [ids[3]])]);
    await sweepErasures(app.query);
    expect(await app.count("idempotency_keys")).toBe(0);

    const tenantId = (await app.docsfra.createTenant({ name: "other" })).id;
    await app.submit("a", { tenantId, idempotencyKey: "1" });
    for (const idempotencyKey of ["1", "2", "3"]) await app.submit("a", { idempotencyKey });
    const forget = () => forgetTenantKeys(app.query, app.tenant.id, 2);
    expect([await forget(), await forget(), await forget()]).toEqual([2, 1, 0]);
    expect(await app.count("idempotency_keys")).toBe(1);
  });

  test("matches the fingerprints that release 0.1.0 stored", async () => {
    const app = await startUploads();
    const files = [file("a", { externalItemRef: "é 1" }), file("b", { externalItemRef: " " })];
    const callbackUrl = " https://u:p@H.example:443?q=1#f";
    await app.submit("a", { idempotencyKey: "1" });
    await app.submit([], { idempotencyKey: "2", callbackUrl, batch: { externalBatchRef: "run" }, files });
    await app.submit(["a"], { idempotencyKey: "3" });
    const rows = await app.sql("select fingerprint from docsfra.idempotency_keys order by key");
    expect(rows.map(({ fingerprint }) => fingerprint)).toEqual([
      "99326d25c2c822410c81fedf92a2dff9e3fcb429e7519d9013be8b9bafb906b5",
      "ee52ea073d6403c42acaaea169883300bf95aaf942832c0c66aa0b81f603e659",
      "80a528ae51ee2139c590eab983ca64c54a770a60ba7fae03f3b6b2515e551e28",
    ]);
  });
});

describe("the limit on a tenant's waiting uploads", () => {
  const full = { code: "too_many_uploads", retryAfterS: 30 };
  const mib = "x".repeat(MIB);

  test.each([
    ["count", { uploadMaxWaiting: 3 }, "x"],
    ["bytes", { uploadMaxWaitingMb: 3 }, mib],
  ])("by %s refuses what does not fit, but no retry and no other tenant", async (_by, limit, text) => {
    const app = await startUploads(limit);
    const { checkUploadRoom } = app.docsfra;
    await expect(app.submit([text, text, text, "x"], keyed)).rejects.toMatchObject({ code: "too_large" });
    const accepted = await app.submit([text, text], keyed);
    await expect(app.submit([text, "x"], { idempotencyKey: "new" })).rejects.toMatchObject(full);
    await checkUploadRoom(app.tenant.id, {});
    const [last] = await app.submitIds(text);
    await expect(app.submit("x")).rejects.toMatchObject(full);
    await expect(checkUploadRoom(app.tenant.id, { idempotencyKey: "new" })).rejects.toMatchObject(full);
    expect(await stored(app)).toEqual([3, 1, 3, 1]);

    await checkUploadRoom(app.tenant.id, keyed);
    expect(await app.submit([text, text], keyed)).toEqual(accepted);
    await app.submit(text, { tenantId: (await app.docsfra.createTenant({ name: "other" })).id });
    await app.docsfra.transaction((tx) => app.docsfra.failJob(tx, last, { code: "x", message: "" }));
    await expect.poll(() => app.submit(text)).toHaveLength(1);
  });

  test("is passed by no more than the submissions that are being stored at once", async () => {
    const app = await startUploads({ uploadMaxWaiting: 10 });
    const instances = [app.docsfra, await app.instance()];
    const submission = { tenantId: app.tenant.id, batch: null, files: [file("a")] };
    const answers = await Promise.allSettled(
      Array.from({ length: 60 }, (_, n) => instances[n % 2].submitUpload(submission)),
    );
    expect(new Set(answers.map(({ reason }) => reason?.code))).toEqual(new Set([undefined, full.code]));
    // Each process stores three of a tenant's submissions at a time.
    expect(await app.count("uploads")).toSatisfy((count) => count >= 10 && count < 10 + 2 * 3);
  });

  test("counts a large backlog once for each 1% of the limit, and seldom while it is full", async () => {
    const app = await startUploads();
    vi.useFakeTimers({ toFake: ["performance"] });
    onTestFinished(() => void vi.useRealTimers());
    const query = vi.fn(app.query);
    const room = createRoom(query, { uploadMaxWaiting: 2000, uploadMaxWaitingMb: 100 });
    async function admit(count) {
      const take = () => room.take(app.tenant.id, { uploads: 1, bytes: 1 });
      return (await Promise.all(Array.from({ length: count }, take))).filter((refusal) => !refusal).length;
    }
    await app.fill(1000);
    expect([await admit(90), query.mock.calls.length]).toEqual([90, 5]);
    // Other processes fill the rest, which this one learns at its next count.
    await app.fill(1000);
    expect([await admit(500), query.mock.calls.length]).toEqual([10, 6]);
    await app.sql("delete from docsfra.uploads");
    vi.advanceTimersByTime(1000);
    expect(await admit(1)).toBe(1);
  });
});
