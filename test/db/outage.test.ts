import { existsSync, openSync } from "node:fs";
import { connect, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { ownServer } from "../../scripts/harness/database.js";
import { reservePort } from "../../scripts/harness/ports.js";
import { asEnvironment, CLI, startNode } from "../../scripts/harness/processes.js";
import { migrate } from "../../src/db/migrate.js";
import { newDatabase, pdf, startApp, startEverything } from "../support/app.js";
import { needsPrograms, startServe } from "../support/cli.js";
import { hang, listen, startReceiver } from "../support/receiver.js";

async function expectUnavailable(app, id) {
  const answers = await Promise.all([app.api("/readyz"), app.api(`/v1/jobs/${id}`), app.upload([pdf()])]);
  expect(answers.map(({ status, body }) => [status, body.error.code])).toEqual(
    Array(3).fill([503, "unavailable"]),
  );
  expect((await app.api("/healthz")).status).toBe(200);
}

test("through a crash of PostgreSQL the process lives, answers 503, and then carries on", async (context) => {
  needsPrograms(context);
  const server = await ownServer();
  onTestFinished(server.stop);
  await migrate(server.url);
  const [app, receiver] = [
    await startApp({ databaseUrl: server.url, webhookTimeoutMs: 300_000 }),
    await startReceiver(hang),
  ];
  const serve = await startServe({ ...app.settings, port: app.port }, "api,webhooks,processor");
  const id = await app.complete(receiver.url);
  const inFlight = await receiver.request();

  await server.crash();
  inFlight.response.end();
  receiver.answer = () => 200;
  await expectUnavailable(app, id);
  await server.start();

  // The answer that came during the outage is recorded, not sent again.
  expect(await app.settled(id)).toMatchObject({ state: "delivered", attemptCount: 1 });
  const next = await app.upload([pdf(), ["callback_url", receiver.url]]);
  await app.settled(next.body.id);
  expect(receiver.requests.map(({ payload }) => payload.id)).toEqual([id, next.body.id]);
  expect(serve.child.exitCode).toBeNull();
  expect(serve.output.stdout + serve.output.stderr).not.toContain(new URL(server.url).password);
});

test("connections that die in silence give 503 and are replaced", async () => {
  const direct = new URL((await newDatabase()).url);
  const pairs = [];
  let silent = false;
  const proxy = await listen(
    createServer((client) => {
      if (silent) return;
      const upstream = connect(Number(direct.port || 5432), direct.hostname).on("error", () => {});
      client.pipe(upstream).pipe(client);
      pairs.push([client, upstream]);
    }),
  );
  const databaseUrl = Object.assign(new URL(direct), { host: `127.0.0.1:${proxy.port}` }).href;
  const [app, receiver] = [
    await startEverything({ databaseUrl, databaseTimeoutMs: 2000 }),
    await startReceiver(),
  ];
  const id = await app.complete(receiver.url);
  await app.settled(id);

  silent = true;
  for (const [client, upstream] of pairs) {
    client.unpipe().pause();
    upstream.unpipe().destroy();
  }
  await expectUnavailable(app, id);
  silent = false;

  await expect.poll(async () => (await app.upload([pdf(), ["callback_url", receiver.url]])).status).toBe(202);
  expect((await receiver.request(2)).payload.status).toBe("completed");
});

test("a process that starts and stops while the database is down does both cleanly", async () => {
  const { settings } = await startApp();
  const databaseUrl = `postgresql://docsfra@127.0.0.1:${await reservePort()}/none`;
  const serve = await startServe({ ...settings, databaseUrl }, "webhooks,processor");
  expect(serve.output.stdout).toContain("ECONNREFUSED");
  serve.child.kill("SIGTERM");
  expect(await serve.exited).toBe(0);
});

test.runIf(existsSync("/dev/full"))(
  "a server whose output is full delivers, and stops at SIGTERM",
  async () => {
    const [app, receiver] = [await startApp(), await startReceiver()];
    const serve = startNode([CLI, "serve", "--roles", "webhooks"], asEnvironment(app.settings), {
      stdio: ["ignore", openSync("/dev/full", "w"), "inherit"],
    });
    onTestFinished(serve.kill);
    expect(await app.settled(await app.complete(receiver.url))).toMatchObject({ state: "delivered" });
    serve.child.kill("SIGTERM");
    expect(await serve.exited).toBe(0);
  },
);

test("statements that we give up on behind a lock do not pile up in PostgreSQL", async () => {
  const app = await startApp();
  const impatient = await app.instance({ databaseTimeoutMs: 1000 });
  await app.transact(async (tx) => {
    await tx.$executeRaw`lock docsfra.tenants`;
    await expect(impatient.authenticate("key")).rejects.toThrow();
    const blocked =
      "select pid from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
    await expect.poll(() => app.sql(blocked), { interval: 250 }).toEqual([]);
  });
});
