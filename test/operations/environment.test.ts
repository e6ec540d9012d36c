// A dump of production, restored elsewhere.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { readLibrarySettings } from "../../src/values/settings.js";
import { bareOutbox } from "../dispatch/support.js";
import { newDatabase, startApp, until } from "../support/app.js";
import { cli, cliJson } from "../support/cli.js";
import { startReceiver } from "../support/receiver.js";

const PRODUCTION = { publicUrl: "https://api.example.com/docs" };
const STAGING = { publicUrl: "https://staging.example.com/docs" };

/** The dump has a retry, a delivery that waits, one whose job is in the queue, an alert, and a fresh heartbeat. */
async function restoredAs(settings) {
  const [original, receiver, chat] = [
    await startApp(PRODUCTION),
    await startReceiver(() => 500),
    await startReceiver(),
  ];
  const worker = await original.instance();
  await worker.startWorker();
  const ids = [await original.complete(receiver.url)];
  await original.attempted(ids[0]);
  await worker.close();
  ids.push(await original.complete(receiver.url));
  await (await bareOutbox(original)).leaseAll({ inQueue: true });
  ids.push(await original.complete(receiver.url));
  await original.makeRetriesDue();
  await original.sql(`
    insert into docsfra.alerts (type, tenant_id, lane, origin, since, count, subjects, created_at)
    select 'endpoint.failing', tenant_id, lane, origin, now(), 1, '{}', now() from docsfra.lanes;
    insert into docsfra.heartbeats (id, role, version, environment, seen_at, worked_at)
    values (gen_random_uuid(), 'webhooks', 3, 'api.example.com', now(), now())`);

  const { url } = await newDatabase("template0");
  const input = execFileSync("pg_dump", ["--no-owner", original.url]);
  execFileSync("psql", ["--set=ON_ERROR_STOP=1", "--no-psqlrc", url], { input });
  receiver.requests.length = 0;
  receiver.answer = () => 200;
  const app = await startApp({ databaseUrl: url, alertUrl: chat.url, ...settings });
  await app.docsfra.startWorker();
  return { app, ids, receiver, chat, tenantId: original.tenant.id };
}

const WHY = expect.stringMatching(
  /belongs to the environment "api.example.com", so "staging.example.com" sends nothing.*adopt/,
);

test("under another name nothing is sent, and the log, status and explain say why; after `adopt --moved` all is delivered", async () => {
  const { app, ids, receiver, chat, tenantId } = await restoredAs(STAGING);
  const { docsfra } = app;
  ids.push(await app.complete(receiver.url, { tenantId }));
  await expect(docsfra.sendTest(tenantId, { url: receiver.url })).rejects.toMatchObject({ message: WHY });
  await expect(docsfra.runDueWork()).rejects.toMatchObject({ code: "wrong_environment", message: WHY });
  expect(app.logs).toContainEqual({ level: "error", message: "nothing is sent", cause: WHY });
  expect(await docsfra.explain(ids[2])).toMatchObject({ verdict: "overdue", summary: WHY });
  expect(await cli(["status"], { databaseUrl: app.url })).toMatchObject({ code: 1, stderr: WHY });
  expect((await docsfra.health()).ok).toBe(true);
  const beatAt = async () => (await app.prisma.heartbeat.findFirst({ orderBy: { seenAt: "desc" } })).seenAt;
  const first = await beatAt();
  await until("two more heartbeats", async () => (await beatAt()) - first > 1900);
  expect([receiver.requests, chat.requests]).toEqual([[], []]);

  expect(await cliJson(["adopt", "--moved"], app.settings)).toMatchObject({
    environment: "staging.example.com",
    previous: "api.example.com",
  });
  await app.drained();
  expect(receiver.requests.map(({ payload }) => payload.id).sort()).toEqual(ids.sort());
  expect((await docsfra.status()).problems).toEqual([]);
});

test("under the same name, what was pending is delivered", async () => {
  const { app, ids, receiver, chat } = await restoredAs(PRODUCTION);
  await app.drained();
  await chat.request();
  expect(receiver.requests.map(({ payload }) => payload.id).sort()).toEqual(ids.sort());
});

test("`adopt --copy` cancels what was pending and pauses the tenants that came with the dump", async () => {
  const { app, receiver, chat, tenantId } = await restoredAs(STAGING);
  expect(await cli(["adopt"], app.settings)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--moved or --copy"),
  });
  expect(await cliJson(["adopt", "--copy"], app.settings)).toMatchObject({ cancelled: 3, paused: 2 });
  const old = await app.complete(receiver.url, { tenantId });
  const { id } = await app.docsfra.createTenant({ name: "made on staging" });
  const fresh = await app.complete(receiver.url, { tenantId: id });
  await app.settled(fresh);
  expect([receiver.requests.map(({ payload }) => payload.id), chat.requests]).toEqual([[fresh], []]);
  expect((await app.docsfra.explain(old)).verdict).toBe("paused");
});

test("on the live database, a shell without its settings can send a test, and cannot adopt it", async () => {
  const [app, receiver] = [await startApp(PRODUCTION), await startReceiver()];
  await app.docsfra.startWorker();
  const shell = await app.instance({ publicUrl: "" });
  expect((await shell.sendTest(app.tenant.id, { url: receiver.url })).statusCode).toBe(200);
  expect(await shell.status()).toMatchObject({ stalled: false, notices: [] });
  for (const how of ["moved", "copy"]) await expect(shell.adopt(how)).rejects.toThrow("with their settings");
  await expect(app.docsfra.adopt("copy")).rejects.toThrow("no copy");
  expect((await app.docsfra.getTenant(app.tenant.id)).paused).toBe(false);
});

test("rows of production that are loaded into a staging database which has a name already are not sent", async () => {
  const [original, receiver] = [await startApp(PRODUCTION), await startReceiver()];
  await original.docsfra.adopt("moved");
  await original.complete(receiver.url);
  const staging = await startApp(STAGING);
  await staging.docsfra.adopt("moved");
  const flags = ["--data-only", "--exclude-table=docsfra._prisma_migrations"];
  execFileSync("psql", ["--no-psqlrc", staging.url], {
    input: execFileSync("pg_dump", [...flags, original.url]),
  });

  await expect(staging.docsfra.runDueWork()).rejects.toMatchObject({ message: WHY });
  expect(await staging.docsfra.adopt("copy")).toMatchObject({ previous: "api.example.com", cancelled: 1 });
  await staging.docsfra.runDueWork();
  expect(receiver.requests).toEqual([]);
});

test("a worker that was running when the database was replaced claims nothing", async () => {
  const app = await startApp();
  await app.complete("https://h.example/");
  await (await app.instance(PRODUCTION)).adopt("moved");
  expect(await (await bareOutbox(app)).leaseAll()).toMatchObject({ ids: [expect.any(String)], held: [] });
});

test.each([
  [{ DOCSFRA_ENVIRONMENT: " blue ", PUBLIC_URL: "https://a.example" }, "blue"],
  [{ PUBLIC_URL: "https://API.Example.com.:8443/docs", NODE_ENV: "production" }, "api.example.com"],
  ...["localhost:3000", "127.0.0.1:4000", "[::1]", "app.localhost", "0.0.0.0"].map((host) => [
    { PUBLIC_URL: `http://${host}` },
    "localhost",
  ]),
  [{ NODE_ENV: "production" }, "production"],
  [{}, "development"],
])("the environment of %o is %s", (env, name) => {
  expect(readLibrarySettings({}, env).environment).toBe(name);
});
