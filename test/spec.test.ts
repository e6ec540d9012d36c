// The public webhook page, statement by statement, through the API.
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { reservePort } from "../scripts/harness/ports.js";
import { newDatabase, pdf, startApp, startEverything, unsigned } from "./support/app.js";
import { hang, signatureOf, startReceiver } from "./support/receiver.js";

const batch = { path: "/v1/batches" };

describe("events", () => {
  test("a completed document gets a signed POST, whose links download the result and which equals the poll", async () => {
    const [app, receiver] = [await startEverything(), await startReceiver()];
    const accepted = await app.upload([
      pdf("One", "Two"),
      ["callback_url", receiver.url],
      ["external_item_ref", "çağrı 📄"],
    ]);
    expect(accepted.status).toBe(202);
    const { id } = accepted.body;
    expect(accepted.headers.get("location")).toBe(`/v1/jobs/${id}`);
    const shared = {
      id,
      batch_id: null,
      external_item_ref: "çağrı 📄",
      external_batch_ref: null,
      partial: false,
      error: null,
    };
    expect(accepted.body).toEqual({
      ...shared,
      event: null,
      status: "queued",
      page_count: null,
      result: null,
    });

    const { method, headers, body, payload } = await receiver.request();
    expect(method).toBe("POST");
    expect(headers).toMatchObject({
      "x-signature": signatureOf(body, app.tenant.webhookSecret),
      "content-type": "application/json",
      "x-webhook-attempt": "1",
      "user-agent": expect.stringMatching(/^DocsFra-Webhooks\/\d+\.\d+\.\d+$/),
    });
    expect(payload).toEqual({
      ...shared,
      event: "document.completed",
      status: "completed",
      page_count: 2,
      result: { markdown_url: expect.any(String), json_url: expect.any(String) },
    });
    expect(await (await fetch(payload.result.markdown_url)).text()).toBe("One\n\n---\n\nTwo\n");
    expect((await (await fetch(payload.result.json_url)).json()).pages[1]).toEqual({
      number: 2,
      read: true,
      text: "Two",
    });
    expect(unsigned((await app.api(`/v1/jobs/${id}`)).body)).toBe(unsigned(payload));
  });

  test("a failed document has an error and no result, with the same keys", async () => {
    const [app, receiver] = [await startEverything(), await startReceiver()];
    const { body: queued } = await app.upload([pdf(""), ["callback_url", receiver.url]]);
    const { payload } = await receiver.request();
    expect(payload).toMatchObject({
      event: "document.failed",
      status: "failed",
      result: null,
      partial: false,
    });
    expect(payload.error).toEqual({ code: "no_readable_pages", message: expect.any(String) });
    expect(Object.keys(payload)).toEqual(Object.keys(queued));
    expect((await app.api(`/v1/jobs/${queued.id}`)).body).toEqual(payload);
  });

  test("a document with a page that was not read is completed and partial", async () => {
    const [app, receiver] = [await startEverything(), await startReceiver()];
    await app.upload([pdf("Text", ""), ["callback_url", receiver.url]]);
    expect((await receiver.request()).payload).toMatchObject({
      status: "completed",
      partial: true,
      page_count: 2,
    });
  });

  test("each document of a batch gets its own webhook, and the batch gets none", async () => {
    const [app, receiver] = [await startEverything(), await startReceiver()];
    const refs = ["a", "b", "c"].map((ref) => ["external_item_ref", ref]);
    const { status, body } = await app.upload(
      [["external_batch_ref", "june"], pdf("A"), pdf(""), pdf("C"), ...refs, ["callback_url", receiver.url]],
      batch,
    );
    expect([status, body.external_batch_ref]).toEqual([202, "june"]);
    expect(body.documents.map((document) => document.external_item_ref)).toEqual(["a", "b", "c"]);
    await receiver.request(3);
    await app.drained();
    const seen = receiver.requests.map(({ payload }) => [
      payload.external_item_ref,
      payload.status,
      payload.batch_id,
      payload.external_batch_ref,
    ]);
    expect(seen.sort()).toEqual([
      ["a", "completed", body.id, "june"],
      ["b", "failed", body.id, "june"],
      ["c", "completed", body.id, "june"],
    ]);
  });
});

describe("the destination", () => {
  test("is the request's URL, else the tenant's default, and blank counts as empty", async () => {
    const [app, receiver] = [await startEverything(), await startReceiver()];
    await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: `${receiver.url}default` });
    const fields = [
      [["callback_url", `${receiver.url}a`]],
      [["callback_url", `${receiver.url}b`]],
      [["callback_url", " \n"]],
      [],
    ];
    for (const [at, field] of fields.entries()) {
      await app.upload([...field, pdf()]);
      await receiver.request(at + 1);
    }
    expect(receiver.requests.map(({ path }) => path)).toEqual(["/a", "/b", "/default", "/default"]);
  });

  test("is nowhere when both are empty, and polling still works", async () => {
    const app = await startEverything();
    const { id } = (await app.upload([pdf()])).body;
    expect(await app.settled(id)).toMatchObject({ state: "skipped", url: null, attempts: [] });
    expect((await app.api(`/v1/jobs/${id}`)).body.status).toBe("completed");
  });

  test("and the secret are set on the tenant by operations", async () => {
    const [app, receiver] = [await startEverything(), await startReceiver()];
    await app.docsfra.updateTenant(app.tenant.id, { webhookSecret: "the tenant's own ş" });
    await app.complete(receiver.url);
    const { headers, body } = await receiver.request();
    expect(headers["x-signature"]).toBe(signatureOf(body, "the tenant's own ş"));
  });
});

describe("the response", () => {
  test("succeeds for 200 to 299 only, whatever its body says", async () => {
    const app = await startEverything();
    const receiver = await startReceiver(({ path }, response) => {
      response.writeHead(Number(path.slice(1)), { "retry-after": "1" }).end('{"ok":false}');
    });
    for (const status of [200, 202, 204, 299, 300, 400, 404, 410, 429, 500]) {
      const { state, runAt, attempts } = await app.attempted(await app.complete(receiver.url + status));
      expect([state, attempts[0].statusCode]).toEqual([status < 300 ? "delivered" : "pending", status]);
      if (runAt) expect(runAt - attempts[0].startedAt).toBeGreaterThanOrEqual(60_000);
    }
  });

  test("fails for a connection error, and is retried", async () => {
    const app = await startEverything();
    const delivery = await app.attempted(await app.complete(`http://127.0.0.1:${await reservePort()}/`));
    expect(delivery).toMatchObject({ state: "pending", phase: "scheduled", error: "connection_refused" });
  });

  test("must come within 10 s: a slow one is one POST with two workers, and never is a timeout", async () => {
    const app = await startEverything();
    await (await app.instance()).startWorker();
    const [slow, silent] = [await startReceiver(hang), await startReceiver(hang)];
    const silentJob = await app.complete(silent.url);
    await silent.request();
    await new Promise((resolve) => setTimeout(resolve, 6000));
    // It waits for its answer until the other has timed out, which leaves it 6 s to spare.
    const slowJob = await app.complete(slow.url);
    const timedOut = await app.attempted(silentJob);
    (await slow.request()).response.end();
    expect(timedOut).toMatchObject({ state: "pending", phase: "scheduled", error: "timeout" });
    expect(timedOut.attempts[0].durationMs).toBeGreaterThanOrEqual(9990);
    expect((await app.attempted(slowJob)).state).toBe("delivered");
    expect(slow.requests).toHaveLength(1);
  });
});

describe("retries", () => {
  test.each(["UTC", "Europe/Istanbul", "America/Los_Angeles"])(
    "come after 1 min, 5 min, 30 min and 2 h with the same bytes, then end; database in %s",
    async (zone) => {
      const database = await newDatabase();
      const app = await startApp({ databaseUrl: database.url });
      await app.sql(`alter database ${database.name} set timezone = '${zone}'`);
      await app.sql(
        "select pg_terminate_backend(pid) from pg_stat_activity where datname = $1 and pid <> pg_backend_pid()",
        [database.name],
      );
      await app.serve();
      await app.docsfra.startWorker();
      const receiver = await startReceiver(() => 500);
      const id = await app.complete(receiver.url);

      for (const [before, offsetS] of [60, 300, 1800, 7200].entries()) {
        await app.attempted(id, before + 1);
        const recordedBy = Date.now();
        const [{ run_at }] = await app.sql(
          "select run_at from docsfra_queue.jobs where task_identifier = 'retry' order by id desc",
        );
        const [delivery] = (await app.api(`/v1/jobs/${id}/deliveries`)).body.deliveries;
        const failedAt = run_at.getTime() - 1000 * offsetS;
        expect(failedAt).toBeGreaterThanOrEqual(Date.parse(delivery.attempts[before].started_at));
        expect(failedAt).toBeLessThanOrEqual(recordedBy);
        expect(delivery.next_attempt_at).toBe(run_at.toISOString());
        expect(receiver.requests).toHaveLength(before + 1);
        await app.makeRetriesDue();
      }

      expect(await app.settled(id)).toMatchObject({ state: "exhausted", attemptCount: 5, runAt: null });
      expect(receiver.requests.map(({ headers }) => headers["x-webhook-attempt"])).toEqual([
        "1",
        "2",
        "3",
        "4",
        "5",
      ]);
      expect(new Set(receiver.requests.map(({ body }) => body.toString("hex"))).size).toBe(1);
      expect((await app.api(`/v1/jobs/${id}`)).body.status).toBe("completed");
    },
  );

  test("repeat the id and status, and reuse links that may have expired; a poll gives fresh ones", async () => {
    const [app, receiver] = [await startEverything(), await startReceiver(() => 500)];
    const id = await app.complete(receiver.url);
    await app.attempted(id);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 25 * 3600_000, shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    await app.makeRetriesDue();
    const [first, second] = [await receiver.request(1), await receiver.request(2)];
    expect(second.payload).toEqual(first.payload);
    expect((await fetch(second.payload.result.markdown_url)).status).toBe(410);
    expect((await fetch((await app.api(`/v1/jobs/${id}`)).body.result.markdown_url)).status).toBe(200);
  });
});

test("a receiver that polls inside its handler sees the final status", async () => {
  const app = await startEverything();
  const polled = [];
  const receiver = await startReceiver(async ({ payload }) => {
    polled.push((await app.api(`/v1/jobs/${payload.id}`)).body.status);
    return 200;
  });
  await app.settled((await app.upload([pdf(), ["callback_url", receiver.url]])).body.id);
  expect(polled).toEqual(["completed"]);
});
