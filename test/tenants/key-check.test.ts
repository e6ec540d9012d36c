import { expect, test } from "vitest";
import { newDatabase, startApp } from "../support/app.js";
import { dumpOf } from "../support/dump.js";
import { signatureOf, startReceiver } from "../support/receiver.js";

const OTHER_KEY = "a key that has written nothing to this database";
const callbackUrl = "https://h.example/?token=secret";

test("with no worker running, a wrong key stores nothing, and leaves the transaction usable", async () => {
  const app = await startApp();
  const { id } = app.tenant;
  const wrong = await app.instance({ secretKey: OTHER_KEY });
  const rows = () => dumpOf(app).match(/^COPY .*?^\\\.$/gms);
  const before = rows();
  await app.transact(async (tx) => {
    for (const write of [
      () => wrong.createTenant({ name: "new" }),
      () => wrong.updateTenant(id, { headers: { "x-token": "new" } }),
      () => wrong.rotateSecret(id),
      () => wrong.reencrypt(),
      () => wrong.upsertTenant(tx, { id: "new", name: "new" }),
      () => wrong.upsertTenant(tx, { id, name: "acme", webhookSecret: "new" }),
      () => wrong.createBatch(tx, { tenantId: id, callbackUrl }),
      () => wrong.createJobs(tx, [{ tenantId: id }, { tenantId: id, callbackUrl }]),
    ]) {
      await expect(write()).rejects.toMatchObject({
        code: "unreadable_secret",
        message: expect.stringContaining("DOCSFRA_SECRET_KEY"),
      });
    }
  });
  expect(rows()).toEqual(before);
  // A URL with no password or query is not encrypted.
  const plain = { tenantId: id, callbackUrl: "https://h.example/" };
  expect(await app.transact((tx) => wrong.createJob(tx, plain))).toMatchObject({ created: true });
});

test("a key that was tried on an empty database is refused once another has written there", async () => {
  const app = await startApp();
  const databaseUrl = (await newDatabase()).url;
  const [right, wrong] = [
    await app.instance({ databaseUrl }),
    await app.instance({ databaseUrl, secretKey: OTHER_KEY }),
  ];
  await wrong.reencrypt();
  await right.createTenant({ name: "first" });
  await expect(wrong.createTenant({ name: "second" })).rejects.toMatchObject({ code: "unreadable_secret" });
});

test("each step of a key's rotation works with no worker running", async () => {
  const app = await startApp();
  const old = app.settings.secretKey;
  for (const secretKey of [[old, OTHER_KEY], [OTHER_KEY, old], [OTHER_KEY]]) {
    const docsfra = await app.instance({ secretKey });
    await docsfra.createTenant({ name: "new" });
    await app.transact((tx) => docsfra.createJob(tx, { tenantId: app.tenant.id, callbackUrl }));
    expect(await docsfra.reencrypt()).toMatchObject({ unreadable: 0 });
  }
});

test("a lost key is replaced once a worker runs with the new one", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const replaced = await app.instance({ secretKey: OTHER_KEY });
  await replaced.startWorker();
  const job = { tenantId: app.tenant.id, callbackUrl: `${receiver.url}?token=secret` };
  const { id } = await app.transact((tx) => replaced.createJob(tx, job));
  await replaced.updateTenant(app.tenant.id, { webhookSecret: "new" });
  await app.transact((tx) => replaced.failJob(tx, id, { code: "x", message: "" }));
  const { headers, body } = await receiver.request();
  expect(headers["x-signature"]).toBe(signatureOf(body, "new"));

  await replaced.close();
  await (await app.instance({ secretKey: OTHER_KEY })).createTenant({ name: "with no worker" });
});

test("a job's URL is not stored under a new first key that the workers lack", async () => {
  const app = await startApp();
  await app.docsfra.startWorker();
  const early = await app.instance({
    secretKey: ["a new key that no worker has been given yet", app.settings.secretKey],
  });
  const job = { tenantId: app.tenant.id, callbackUrl: "https://h.example/?token=1" };
  await expect(app.transact((tx) => early.createJob(tx, job))).rejects.toMatchObject({
    code: "unreadable_secret",
  });
});
