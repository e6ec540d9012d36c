import { expect, onTestFinished, test, vi } from "vitest";
import { startApp } from "../support/app.js";
import { dumpOf } from "../support/dump.js";
import { signatureOf } from "../support/receiver.js";
import { recordOf, upgradedFrom, withoutLinks } from "./restore.js";

const old = recordOf("0.1.0");
const { acme, plain, jobs } = old;

test("keys, secrets, links, idempotency keys and history of 0.1.0 work, and its unfinished work is finished", async () => {
  const { app, requestFor } = await upgradedFrom("0.1.0");
  const { docsfra } = app;
  const key = acme.apiKey;
  expect(await docsfra.authenticate(plain.apiKey)).toBe(plain.id);
  expect(await docsfra.getWebhookSecrets(plain.id)).toEqual({
    inForce: plain.webhookSecret,
    announced: plain.announced,
  });

  const verdicts = {};
  for (const [name, id] of Object.entries(jobs)) verdicts[name] = (await docsfra.explain(id)).verdict;
  expect(verdicts).toMatchObject({
    ...{
      queued: "unfinished",
      processing: "unfinished",
      upload: "unfinished",
      waiting: "overdue",
      leased: "overdue",
    },
    ...{ delivered: "delivered", failed: "delivered", pruned: "delivered", madeGood: "delivered" },
    ...{ skipped: "no_destination", exhausted: "exhausted" },
  });
  const types = {};
  for (const { jobId, type } of (await docsfra.listEvents()).items) {
    const name = Object.keys(jobs).find((name) => jobs[name] === jobId);
    types[name] = [...(types[name] ?? []), type];
  }
  const [completed, failed] = [["document.completed"], ["document.failed"]];
  expect(types).toEqual({
    ...{ delivered: completed, skipped: completed, exhausted: completed, pruned: completed },
    ...{ retrying: completed, leased: completed, waiting: completed, failed, failedUpload: failed },
    // A replay of 0.1.0 had a `webhook-id` of its own, so it is an event of its own.
    madeGood: [...completed, ...completed],
  });
  const open = await docsfra.listDeliveries({ state: "exhausted", unresolved: true });
  expect(open.items.map(({ jobId }) => jobId)).toEqual([jobs.exhausted]);

  vi.useFakeTimers({ toFake: ["Date"], now: new Date(old.writtenAt), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  expect(await (await fetch(old.link.replace(/^https:\/\/[^/]+/, app.base))).text()).toBe(
    "# delivered çağrı\n",
  );
  vi.useRealTimers();

  const parts = [
    ["file", Buffer.from(old.uploadBase64, "base64")],
    ["external_item_ref", "upload"],
  ];
  const repeated = await app.upload(parts, { key, headers: { "idempotency-key": "order-1" } });
  expect([repeated.status, repeated.body.id]).toEqual([202, jobs.upload]);

  await app.makeRetriesDue();
  await docsfra.startWorker({ roles: ["webhooks", "processor"] });
  for (const [name, attempt] of [
    ["retrying", "4"],
    ["leased", "1"],
  ]) {
    const { body, headers } = await requestFor(jobs[name]);
    expect([
      String(body),
      headers["webhook-id"],
      headers["x-webhook-attempt"],
      headers["x-signature"],
    ]).toEqual([
      old.sent[name].body,
      old.sent[name].webhookId,
      attempt,
      signatureOf(body, acme.webhookSecret),
    ]);
  }
  const waiting = await requestFor(jobs.waiting);
  expect(waiting.headers["x-signature"]).toBe(signatureOf(waiting.body, plain.webhookSecret));
  const { payload, path } = await requestFor(jobs.upload);
  expect([path, await (await fetch(payload.result.markdown_url)).text()]).toEqual([
    "/default?token=old-query",
    "Queued before the upgrade\n",
  ]);

  await docsfra.replay(jobs.exhausted);
  const replayed = await requestFor(jobs.exhausted);
  expect([replayed.headers["webhook-id"], withoutLinks(replayed.body)]).toEqual([
    old.sent.exhausted.webhookId,
    withoutLinks(old.sent.exhausted.body),
  ]);
  const retry = (id) => app.transact((tx) => docsfra.retryJob(tx, id));
  expect(await retry(jobs.failed)).toEqual({ outcome: "queued" });
  await expect(retry(jobs.failedUpload)).rejects.toMatchObject({ code: "job_not_retryable" });
  expect(await app.transact((tx) => docsfra.upsertTenant(tx, { id: acme.id, name: "Acme" }))).toEqual({
    id: acme.id,
    created: false,
  });
});

test("what 0.1.0 stored in clear is encrypted by a worker, and still works; its pending retry follows the default", async () => {
  const { app, receiver, requestFor } = await upgradedFrom("0.1.0");
  const secrets = /old-password|old-query|signature=[0-9a-f]{20}/;
  expect(dumpOf(app)).toMatch(secrets);
  await app.sql("update docsfra.deliveries set run_at = now() + interval '1 hour' where phase = 'scheduled'");
  await app.docsfra.startWorker();
  await expect.poll(() => app.prisma.reseal.count({ where: { dueAt: { lte: new Date() } } })).toBe(0);
  expect(dumpOf(app)).not.toMatch(secrets);

  await app.transact((tx) => app.docsfra.failJob(tx, jobs.processing, { code: "x", message: "y" }));
  expect(await requestFor(jobs.processing)).toMatchObject({
    path: "/ok?token=old-query",
    headers: { authorization: `Basic ${btoa("user:old-password")}` },
  });
  await app.docsfra.updateTenant(acme.id, { defaultCallbackUrl: `${receiver.url}moved` });
  await app.makeRetriesDue();
  const { path, body } = await requestFor(jobs.retrying);
  expect([path, String(body)]).toEqual(["/moved", old.sent.retrying.body]);
});

test("the statements by which 0.1.0 ends a job, sends a webhook and takes an upload all fail on the new schema", async () => {
  const app = await startApp();
  for (const statement of [
    "select docsfra.finish_job(null, null, null, null, null, null, null, null, null)",
    "select pass from docsfra.relay",
    "select job_id from docsfra.deliveries",
    "update docsfra.uploads set tries = tries + 1",
  ]) {
    await expect(app.sql(statement), statement).rejects.toThrow("does not exist");
  }
});
