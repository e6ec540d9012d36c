import { expect, test } from "vitest";
import { COMPLETION, FAILURE, pdf, startApp } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";

test("retryJob cancels the pending webhook of a failure, and the next ending has a webhook of its own", async () => {
  const [app, receiver] = [await startApp(), await startReceiver(() => 500)];
  const { docsfra, transact } = app;
  await docsfra.startWorker();
  const id = await app.newJob({ callbackUrl: receiver.url });
  const retry = () => transact((tx) => docsfra.retryJob(tx, id));
  await transact((tx) => docsfra.failJob(tx, id, { ...FAILURE, pageCount: 3 }));
  await app.attempted(id);

  expect([await retry(), await retry()]).toEqual([{ outcome: "queued" }, { outcome: "already_unfinished" }]);
  expect(await docsfra.getJob(app.tenant.id, id)).toMatchObject({
    status: "queued",
    event: null,
    error: null,
    page_count: null,
  });
  expect((await docsfra.explain(id)).verdict).toBe("unfinished");
  await expect(docsfra.replay(id)).rejects.toMatchObject({ code: "job_unfinished" });
  expect((await docsfra.replayAll({ state: "cancelled" })).replayed).toBe(0);

  receiver.answer = () => 200;
  await transact((tx) => docsfra.completeJob(tx, id, COMPLETION));
  await app.settled(id);
  expect(receiver.requests.map(({ payload }) => payload.status)).toEqual(["failed", "completed"]);
  expect(new Set(receiver.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(2);
  expect(await docsfra.getDeliveries(id)).toMatchObject([
    { state: "delivered" },
    { state: "cancelled", resolved: true },
  ]);
  await expect(retry()).rejects.toMatchObject({ code: "job_not_retryable" });
});

test("a failed upload cannot be retried, since its file is gone", async () => {
  const app = await startApp();
  await app.serve();
  const { id } = (await app.upload([pdf()])).body;
  await app.transact(async (tx) => {
    await app.docsfra.failJob(tx, id, FAILURE);
    await expect(app.docsfra.retryJob(tx, id)).rejects.toThrow("its file is gone");
  });
  expect(await app.prisma.upload.count()).toBe(0);
});

test("a job that is unfinished at its deadline fails with its webhook, and a retry drops that deadline", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const { docsfra, transact } = app;
  const [past, future] = [new Date(Date.now() - 1000), new Date(Date.now() + 3600_000)];
  const inTime = await app.complete(undefined, { deadline: past });
  const [patient, overdue] = [
    await app.newJob({ deadline: future }),
    await app.newJob({ deadline: past, callbackUrl: receiver.url }),
  ];
  await transact((tx) => docsfra.startJob(tx, overdue));
  expect((await docsfra.status()).oldestUnfinishedJob).toEqual({ id: patient, ageS: expect.any(Number) });

  await docsfra.startWorker();
  expect((await receiver.request()).payload).toMatchObject({
    id: overdue,
    status: "failed",
    error: { code: "deadline_exceeded" },
  });
  expect(await transact((tx) => docsfra.completeJob(tx, overdue, COMPLETION))).toEqual({
    outcome: "already_final",
  });

  await transact((tx) => docsfra.retryJob(tx, overdue));
  await app.settled(await app.newJob({ deadline: past }));
  const statuses = await Promise.all(
    [inTime, patient, overdue].map((id) => docsfra.getJob(app.tenant.id, id)),
  );
  expect(statuses.map(({ status }) => status)).toEqual(["completed", "queued", "queued"]);
});

test("a job's links go to where its result is, whatever the options are now", async () => {
  const app = await startApp();
  const stored = await app.complete(undefined);
  const resultLinks = ({ id }) => ({
    markdownUrl: `https://files.example/${id}`,
    jsonUrl: "https://files.example/",
  });
  const [host, withoutRoutes] = [
    await app.instance({ resultLinks }),
    await app.instance({ resultLinks, publicUrl: "" }),
  ];
  const [kept, both] = [await app.newJob(), await app.newJob()];
  await app.transact((tx) => host.completeJob(tx, kept, { pageCount: 1 }));
  await app.transact((tx) => withoutRoutes.completeJob(tx, both, COMPLETION));

  const linkOf = async (id, docsfra = host) => (await docsfra.getJob(app.tenant.id, id)).result.markdown_url;
  expect(await linkOf(stored)).toContain(`${app.base}/v1/results/`);
  for (const id of [kept, both]) expect(await linkOf(id)).toBe(`https://files.example/${id}`);
  await expect(linkOf(stored, withoutRoutes)).rejects.toThrow("PUBLIC_URL");
});
