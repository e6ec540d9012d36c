import { describe, expect, test } from "vitest";
import { startNode } from "../../scripts/harness/processes.js";
import { deferred } from "../../src/async/deferred.js";
import { createLeases } from "../../src/documents/leases.js";
import { DocsfraError } from "../../src/values/errors.js";
import { COMPLETION, FAILURE } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";
import { hang, NEVER_MS, startUploads, textOf } from "./support.js";

test("processDocument gets the file and the host's id of its tenant, and the upload goes when its job ends", async () => {
  const [release, seen] = [deferred(), []];
  const app = await startUploads({});
  const tenantId = (await app.docsfra.createTenant({ id: "org_7", name: "own id" })).id;
  const worker = await app.instance({
    processDocument: (document) => seen.push(document) && release.promise,
  });
  await worker.startWorker();
  const [id] = await app.submitIds("any format", { tenantId });
  await expect.poll(() => seen.map(textOf)).toEqual(["any format"]);
  expect(seen[0]).toMatchObject({ id, tenantId: "org_7", filename: "a.txt" });
  expect(await app.docsfra.getJob(tenantId, id)).toMatchObject({ status: "processing", event: null });
  release.resolve(COMPLETION);
  await app.ended(id, tenantId);
  expect([await app.count("uploads"), await app.count("upload_chunks")]).toEqual([0, 0]);
  await expect.poll(() => app.logged("document processed")).toMatchObject([{ job: id, tenant: "org_7" }]);
});

describe("tries", () => {
  test.each([
    ["throws", () => Promise.reject(Object.assign(new Error("OCR is down"), { code: "ECONNREFUSED" }))],
    ["hangs", hang],
  ])("outlast five minutes in which the reader %s", async (_name, fail) => {
    const app = await startUploads({ processorTimeoutMs: 50 });
    const [id] = await app.submitIds("a");
    // Time moves on only when this test skips a delay.
    await app.sql(`create function docsfra.note() returns trigger language plpgsql as $$ begin
        new.filename = date_part('epoch', new.run_at - now()); new.run_at = 'infinity'; return new; end $$;
      create trigger note before update of try_count on docsfra.uploads for each row execute function docsfra.note()`);
    let elapsedS = 0;
    await app.process(() => (elapsedS <= 300 ? fail() : COMPLETION));
    const delays = [];
    while (elapsedS <= 300) {
      await expect
        .poll(() => app.sql("select from docsfra.uploads where run_at = 'infinity'"))
        .toHaveLength(1);
      delays.push(Number((await app.sql("select filename from docsfra.uploads"))[0].filename));
      elapsedS += delays.at(-1);
      await app.sql("update docsfra.uploads set run_at = now()");
    }
    expect((await app.ended(id)).status).toBe("completed");
    expect(delays).toEqual([5, 30, 120, 300]);
    expect(app.logged("a try at a document failed").map((line) => line.retry_in_s)).toEqual(delays);
  });

  test("are one more than the delays, and then the job fails with its webhook", async () => {
    const readers = {
      hangs: hang,
      throws: () => Promise.reject(new Error("NUL \0 and a secret")),
      nonsense: () => ({ pageCount: -1 }),
      nothing: () => undefined,
    };
    const app = await startUploads({ processorTimeoutMs: 100, processorRetryDelaysS: [0.01, 0.01] });
    const [receiver, tries] = [await startReceiver(), []];
    await app.docsfra.startWorker();
    await app.process((document) => tries.push(textOf(document)) && readers[textOf(document)]());
    const ids = await app.submitIds(Object.keys(readers), { callbackUrl: receiver.url });
    await expect.poll(() => receiver.requests).toHaveLength(4);
    const errors = ids.map((id) => receiver.requests.find(({ payload }) => payload.id === id).payload.error);
    expect(errors.map(({ code }) => code)).toEqual([
      "processing_timeout",
      ...Array(3).fill("processing_failed"),
    ]);
    expect(JSON.stringify(errors)).not.toContain("secret");
    expect(tries.sort()).toEqual(
      Object.keys(readers)
        .flatMap((name) => [name, name, name])
        .sort(),
    );
  });

  test("that follow an outage of the reader run side by side", async () => {
    const app = await startUploads({ processorConcurrency: 5, processorRetryDelaysS: [0.01] });
    const [failed, retrying] = [new Set(), []];
    await app.process(({ id }) => {
      if (failed.has(id)) return retrying.push(id) && hang();
      failed.add(id);
      throw new Error("OCR is down");
    });
    await app.submit(["a", "b", "c", "d"]);
    await expect.poll(() => retrying).toHaveLength(4);
  });

  test("are not spent by a fault of ours, before the reading or after it", async () => {
    const app = await startUploads();
    const [id] = await app.submitIds("a");
    const outage = new DocsfraError("unavailable", "the database is down");
    // A bug and an outage come before the first reading, and another outage after it.
    const faults = [new TypeError("a bug"), outage, undefined, outage];
    const transact = (work) => {
      const fault = faults.shift();
      return fault ? Promise.reject(fault) : app.docsfra.transaction(work);
    };
    let readings = 0;
    await app.process(() => ++readings && COMPLETION, { pauseS: 0.01 }, { transact });
    await app.ended(id);
    await expect.poll(() => app.logged("document processed")).toMatchObject([{ try: 1 }]);
    expect(readings).toBe(1);
    expect(app.logged("put off")).toMatchObject([{ level: "error", stack: expect.any(String) }]);
    expect(app.logged("will be tried again")).toHaveLength(2);
  });

  test("go on for uploads that have spent their three, or whose lease names no holder", async () => {
    const app = await startUploads({ processorRetryDelaysS: [0.01] });
    const ids = await app.submitIds(["spent", "leased", "both"]);
    await app.sql("update docsfra.uploads set try_count = 3 where job_id <> $1", [ids[1]]);
    await app.sql("update docsfra.uploads set lease_until = now() where job_id <> $1", [ids[0]]);
    await app.process(() => COMPLETION);
    for (const id of ids) expect((await app.ended(id)).status).toBe("completed");
  });
});

test("a document that kills its process fails with its webhook, and those read beside it complete", async () => {
  const app = await startUploads({ processorRetryDelaysS: [0.001] });
  const receiver = await startReceiver();
  const ids = await app.submitIds(["innocent", "lethal"], { callbackUrl: receiver.url });
  // In the first process the innocent document never finishes, so it is still being read when the lethal one starts.
  const script = `import { createDocsfra } from "docsfra";
    const processDocument = ({ bytes }) => String(bytes) === "lethal"
      ? process.kill(process.pid, "SIGKILL")
      : new Promise((resolve) => process.env.FIRST || setTimeout(resolve, 100, ${JSON.stringify(COMPLETION)}));
    const docsfra = await createDocsfra({ ...${JSON.stringify(app.settings)}, processDocument });
    await docsfra.startWorker({ roles: ["processor"] });`;
  const leases = createLeases({ ...app, retryDelaysS: [0.001], leaseMs: NEVER_MS, settleMs: 0 });
  for (const deaths of [1, 2, 3]) {
    await startNode(["--input-type=module", "--eval", script], deaths === 1 ? { FIRST: "1" } : {}).exited;
    await app.sql("update docsfra.uploads set lease_until = now() where lease is not null");
    await leases.tend();
    expect((await app.row(ids[1])).deaths).toBe(deaths);
  }
  const read = [];
  await app.docsfra.startWorker();
  await app.process((document) => read.push(textOf(document)) && COMPLETION);
  await expect.poll(() => receiver.requests).toHaveLength(2);
  const payloads = ids.map((id) => receiver.requests.find(({ payload }) => payload.id === id).payload);
  expect(payloads).toMatchObject([{ status: "completed" }, { error: { code: "processing_failed" } }]);
  expect(read).not.toContain("lethal");
});

test("a tenant's slow documents leave a slot for others", async () => {
  const [app, started] = [await startUploads(), []];
  await app.process((document) => (textOf(document) === "slow" ? started.push(1) && hang() : COMPLETION));
  await app.submit(Array(5).fill("slow"));
  await expect.poll(() => started.length).toBe(2);
  const tenantId = (await app.docsfra.createTenant({ name: "other" })).id;
  await app.ended((await app.submitIds("quick", { tenantId }))[0], tenantId);
  expect(started).toHaveLength(2);
});

describe("with no polling, the claimer", () => {
  const still = { pollMs: NEVER_MS, renewMs: NEVER_MS };

  test("is woken by each upload's commit", async () => {
    const [app, started] = [await startUploads({ processorConcurrency: 4 }), []];
    await app.process(() => started.push(1) && hang(), { ...still, lookAgainMs: NEVER_MS });
    for (const count of [1, 2, 3]) {
      await app.submit("a");
      await expect.poll(() => started.length).toBe(count);
    }
  });

  test("looks again after a wake, for an upload that it could not see at first", async () => {
    const app = await startUploads();
    await app.process(() => COMPLETION, { ...still, lookAgainMs: 600 });
    for (const _ of [1, 2]) {
      await app.fill(1, { dueIn: "300 ms" });
      await expect.poll(() => app.count("uploads")).toBe(0);
    }
  });
});

test("a lease is renewed while its document is read", async () => {
  const app = await startUploads();
  await app.process(hang);
  const [id] = await app.submitIds("a");
  await expect.poll(async () => (await app.row(id)).lease).not.toBeNull();
  const first = await app.row(id);
  await expect.poll(async () => (await app.row(id)).lease_until > first.lease_until).toBe(true);
});

test("a job that is erased or ended while it is read is let go, with no error", async () => {
  const app = await startUploads({ processorConcurrency: 4 });
  const [release, started] = [deferred(), []];
  const [erased, failed, byHand] = await app.submitIds(["a", "b", "c"]);
  await app.process(() => started.push(1) && release.promise);
  await expect.poll(() => started.length).toBe(3);
  await app.sql("delete from docsfra.jobs where id = $1", [erased]);
  await app.docsfra.transaction((tx) => app.docsfra.failJob(tx, failed, FAILURE));
  await app.sql(
    "update docsfra.jobs set status = 'failed', finished_at = now(), error_code = 'x', error_message = '' where id = $1",
    [byHand],
  );
  release.resolve(COMPLETION);
  await expect.poll(() => app.logged("had ended or been erased")).toHaveLength(3);
  expect([await app.count("uploads"), (await app.ended(failed)).error.code]).toEqual([0, FAILURE.code]);
  expect(app.logs.filter(({ level }) => level === "error")).toEqual([]);
});

test.each([
  ["job", "select from docsfra.jobs where id = any($1) for update"],
  ["upload", "select from docsfra.uploads where job_id = any($1) for update"],
])("a locked %s, waiting or being read, holds up no other and spends no try", async (_name, lock) => {
  const app = await startUploads({ processorConcurrency: 1 });
  const [release, started] = [deferred(), []];
  const [inFlight, waiting, other] = await app.submitIds(["in flight", "waiting", "other"]);
  await app.process((document) => started.push(textOf(document)) && release.promise, { pauseS: 0.01 });
  await expect.poll(() => started.length).toBe(1);
  const commit = await app.leaveOpen(lock, [[inFlight, waiting]]);
  release.resolve(COMPLETION);
  await app.ended(other);
  expect(started).toEqual(["in flight", "other"]);
  expect(app.logged("put off")).toMatchObject([{ level: "warn", job: inFlight }]);
  await commit();
  await expect.poll(() => app.logged("document processed")).toMatchObject(Array(3).fill({ try: 1 }));
});

describe("stop()", () => {
  test("waits for a document that is being read", async () => {
    const [app, release, started] = [await startUploads(), deferred(), deferred()];
    const processor = await app.process(() => started.resolve() ?? release.promise, {
      stopGraceMs: NEVER_MS,
    });
    expect(processor.isUp()).toBe(true);
    const [id] = await app.submitIds("a");
    await started.promise;
    const stopped = processor.stop();
    setTimeout(release.resolve, 100, COMPLETION);
    await stopped;
    expect((await app.docsfra.getJob(app.tenant.id, id)).status).toBe("completed");
    expect(processor.isUp()).toBe(false);
  });

  test("hands back one that outlasts its patience, at no try", async () => {
    const [app, started] = [await startUploads(), deferred()];
    const processor = await app.process(({ signal }) => started.resolve(signal) ?? hang());
    const [id] = await app.submitIds("a");
    const signal = await started.promise;
    await processor.stop();
    expect([signal.aborted, await app.row(id)]).toMatchObject([true, { tries: 0, deaths: 0, lease: null }]);
  });

  test("logs a hand-back that it cannot write, and still ends", async () => {
    const [app, started] = [await startUploads(), deferred()];
    const processor = await app.process(() => started.resolve() ?? hang());
    await app.submit("a");
    await started.promise;
    await app.sql("alter table docsfra.uploads add check (lease is not null)");
    await processor.stop();
    expect(app.logged("could not hand back")).toMatchObject([{ level: "error" }]);
  });
});
