import { setTimeout as sleep } from "node:timers/promises";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { verifySignature } from "../../src/verify.js";
import { startApp } from "../support/app.js";
import { cli, cliJson, startCli } from "../support/cli.js";
import { signatureOf, startReceiver } from "../support/receiver.js";

test("create shows the key and secret once; neither is stored or listed; update changes only what it is given", async () => {
  const app = await startApp();
  const tenant = (args, options = {}) => cliJson(["tenant", ...args], app.settings, options);
  const made = await tenant(
    ["create", "--name", "Örnek", "--secret-stdin", "--default-callback-url", "https://u:hunter2@h.example"],
    {
      input: "their own secret\r\n",
    },
  );
  expect(made).toEqual({
    id: expect.any(String),
    name: "Örnek",
    api_key: expect.any(String),
    webhook_secret: "their own secret",
  });
  const visible = JSON.stringify([await app.sql("select * from docsfra.tenants"), await tenant(["list"])]);
  for (const secret of [made.api_key, made.webhook_secret]) expect(visible).not.toContain(secret);

  expect(await tenant(["update", made.id, "--name", "New"])).toMatchObject({
    name: "New",
    default_callback_url: "https://u:***@h.example/",
  });
  expect(await tenant(["update", made.id, "--default-callback-url", ""])).toMatchObject({
    name: "New",
    default_callback_url: null,
  });
  expect((await cli(["tenant", "update", made.id, "--secret-stdin"], app.settings)).code).toBe(1);

  const { api_key } = await tenant(["rotate-api-key", made.id]);
  expect([await app.docsfra.authenticate(made.api_key), await app.docsfra.authenticate(api_key)]).toEqual([
    null,
    made.id,
  ]);
});

test("empty input removes no header or rate, and a command says when a new origin has removed the headers", async () => {
  const app = await startApp();
  const { id } = app.tenant;
  const stored = { defaultCallbackUrl: "https://old.example/", headers: { "X-Key": "k" }, maxPerSecond: 5 };
  const update = (...args) => cli(["tenant", "update", id, ...args], app.settings, { input: " \r\n" });
  await app.docsfra.updateTenant(id, stored);
  expect(await Promise.all([update("--headers-stdin"), update("--max-per-second", "")])).toMatchObject([
    { code: 1, stderr: expect.stringContaining("--remove-headers") },
    { code: 1, stderr: expect.stringContaining("none") },
  ]);
  expect(await app.docsfra.getTenant(id)).toMatchObject({ headerNames: ["X-Key"], maxPerSecond: 5 });

  expect(await update("--remove-headers")).toMatchObject({ code: 0, stderr: "" });
  expect((await app.docsfra.getTenant(id)).headerNames).toEqual([]);

  await app.docsfra.updateTenant(id, stored);
  const moved = await update("--default-callback-url", "https://new.example/");
  expect(moved).toMatchObject({ code: 0, stderr: expect.stringContaining("headers were removed: X-Key") });
});

test("a secret is rotated under traffic with no failed delivery, and both sign during the grace period", async () => {
  const app = await startApp();
  const secrets = [app.tenant.webhookSecret];
  const receiver = await startReceiver(({ body, headers }) =>
    verifySignature(body, headers["x-signature"], secrets) ? 200 : 401,
  );
  await app.docsfra.startWorker();
  let flowing = true;
  const traffic = (async () => {
    while (flowing)
      await app
        .complete(receiver.url)
        .then(app.settled)
        .then(() => sleep(50));
  })();
  /** Skips one request, which may already be in flight, and returns the one after it. */
  const next = () => receiver.request(receiver.requests.length + 2);
  const signers = ({ body, headers }) => ({
    inForce: secrets.findIndex((secret) => headers["x-signature"] === signatureOf(body, secret)),
    standard: headers["webhook-signature"].split(" ").length,
  });

  const rotation = await cliJson(["tenant", "rotate-secret", app.tenant.id], app.settings);
  expect((Date.parse(rotation.active_at) - Date.now()) / 3600_000).toBeCloseTo(24, 1);
  const during = await next();
  secrets.push(rotation.webhook_secret);
  expect(signers(during)).toEqual({ inForce: 0, standard: 2 });
  for (const secret of secrets)
    expect(new Webhook(secret).verify(during.body, during.headers)).toEqual(during.payload);

  await app.sql("update docsfra.tenants set next_secret_at = now()");
  expect(signers(await next())).toEqual({ inForce: 1, standard: 1 });
  secrets.push(
    (await cliJson(["tenant", "rotate-secret", app.tenant.id, "--grace", "1h"], app.settings)).webhook_secret,
  );
  expect(signers(await next())).toEqual({ inForce: 1, standard: 2 });

  secrets.push("chosen in a hurry");
  await cli(["tenant", "rotate-secret", app.tenant.id, "--now", "--secret-stdin"], app.settings, {
    input: secrets[3],
  });
  expect(signers(await next())).toEqual({ inForce: 3, standard: 1 });
  flowing = false;
  await traffic;
  expect(await app.prisma.attempt.count({ where: { error: { not: null } } })).toBe(0);
});

test("after reencrypt the old key can be dropped; a secret that no key opens is reported", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const newKey = "the key that replaces the old one for good";
  await app.docsfra.rotateSecret(app.tenant.id);
  const reencrypt = (secretKey) => cli(["tenant", "reencrypt"], { ...app.settings, secretKey });
  await app.docsfra.createTenant({ id: "acct_1", name: "known by its own id" });
  await (await app.instance({ secretKey: [newKey, app.settings.secretKey] })).createTenant({ name: "new" });
  const { code, stderr } = await reencrypt(newKey);
  expect([code, stderr.includes(app.tenant.id), stderr.includes("acct_1")]).toEqual([1, true, true]);
  expect((await reencrypt(`${newKey},${app.settings.secretKey}`)).code).toBe(0);

  await (await app.instance({ secretKey: newKey })).startWorker();
  await app.complete(receiver.url);
  const { headers, body } = await receiver.request();
  expect(headers["x-signature"]).toBe(signatureOf(body, app.tenant.webhookSecret));
});

test("a key that no worker has stores nothing, and a lost one can still be replaced", async () => {
  const app = await startApp();
  const { id } = app.tenant;
  const stored = () => app.sql("select * from docsfra.tenants");
  const before = await stored();
  const quoted = `"${app.settings.secretKey}"`;
  const rotation = await cli(["tenant", "rotate-secret", id], { ...app.settings, secretKey: quoted });
  expect(rotation).toMatchObject({ code: 1, stderr: expect.stringContaining("DOCSFRA_SECRET_KEY") });

  const worker = await app.instance();
  await worker.startWorker();
  const early = await app.instance({ secretKey: [quoted, app.settings.secretKey] });
  for (const write of [
    () => early.rotateSecret(id),
    () => early.createTenant({ name: "new" }),
    () => early.updateTenant(id, { webhookSecret: "new" }),
    () => early.updateTenant(id, { headers: { "x-token": "new" } }),
    () => early.updateTenant(id, { defaultCallbackUrl: "https://h.example/?token" }),
    () => early.reencrypt(),
    () => app.transact((tx) => early.upsertTenant(tx, { id: "new", name: "new" })),
    () => app.transact((tx) => early.upsertTenant(tx, { id, name: "acme", webhookSecret: "new" })),
  ])
    await expect(write()).rejects.toMatchObject({ code: "unreadable_secret" });
  expect(await stored()).toEqual(before);
  expect(await early.updateTenant(id, { paused: true, headers: {} })).toMatchObject({ paused: true });

  await worker.close();
  const replaced = await app.instance({ secretKey: quoted });
  await replaced.startWorker();
  await replaced.updateTenant(id, { webhookSecret: "new" });
  expect(await replaced.getWebhookSecret(id)).toBe("new");
});

test("listen verifies, prints and answers with the chosen status", async () => {
  const app = await startApp();
  await app.docsfra.startWorker();
  const listener = startCli(
    ["listen", "--port", "0", "--status", "503"],
    {},
    { env: { WEBHOOK_SECRET: app.tenant.webhookSecret } },
  );
  const [url] = await listener.printed(/http:\S+/);
  const id = await app.complete(url);
  expect((await app.attempted(id)).statusCode).toBe(503);
  await listener.printed(new RegExp(`verified document.completed, attempt 1.*${id}`, "s"));
  expect((await fetch(url, { method: "POST", body: "{}" })).status).toBe(401);
  listener.child.kill("SIGINT");
  expect(await listener.exited).toBe(0);
});
