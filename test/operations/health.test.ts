import { createServer } from "node:net";
import { expect, inject, test } from "vitest";
import { query } from "../../scripts/harness/database.js";
import { reservePort } from "../../scripts/harness/ports.js";
import { newDatabase, startApp } from "../support/app.js";
import { startServe } from "../support/cli.js";
import { listen, startReceiver } from "../support/receiver.js";

/** Ends every connection and takes no new one, until the function that it returns is called. */
async function shutOut({ url }) {
  const name = new URL(url).pathname.slice(1);
  const allow = (yes) => query(inject("serverUrl"), `alter database ${name} allow_connections ${yes}`);
  await allow(false);
  await query(
    inject("serverUrl"),
    "select pg_terminate_backend(pid) from pg_stat_activity where datname = $1",
    [name],
  );
  return () => allow(true);
}

test("health follows the database and this process's workers, and no tenant's endpoint", async () => {
  const [app, receiver] = [await startApp(), await startReceiver(() => 500)];
  await app.docsfra.startWorker({ roles: ["webhooks", "processor"] });
  await app.attempted(await app.complete(receiver.url));
  await expect.poll(app.docsfra.health).toMatchObject({ ok: true, problems: [] });
  const letIn = await shutOut(app);
  await expect.poll(app.docsfra.health).toMatchObject({
    ok: false,
    problems: expect.arrayContaining(
      [/database cannot be reached/, /webhooks worker/, /processor worker/].map((text) =>
        expect.stringMatching(text),
      ),
    ),
  });
  await letIn();
  await expect.poll(app.docsfra.health).toMatchObject({ ok: true, problems: [] });
});

test("health answers for a database that is silent or not migrated, and after close", async () => {
  const [app, silent] = [await startApp(), await listen(createServer())];
  const on = (databaseUrl) => app.instance({ databaseUrl, databaseTimeoutMs: 3000 });
  const [unanswered, empty] = [
    await on(`postgresql://127.0.0.1:${silent.port}/x`),
    await on((await newDatabase("template0")).url),
  ];
  expect(await unanswered.health()).toMatchObject({
    ok: false,
    problems: [expect.stringContaining("no answer within")],
  });
  await expect
    .poll(empty.health)
    .toMatchObject({ ok: false, problems: [expect.stringContaining("docsfra migrate")] });
  await app.docsfra.close();
  expect((await app.docsfra.health()).ok).toBe(false);
});

test("a worker process with a PORT serves the probes and nothing else", async () => {
  const [app, port] = [await startApp(), await reservePort()];
  await startServe({ ...app.settings, port }, "webhooks");
  const statuses = () =>
    Promise.all(
      ["healthz", "readyz", "v1/jobs", "console"].map(
        async (path) => (await fetch(`http://127.0.0.1:${port}/${path}`)).status,
      ),
    );
  await expect.poll(statuses).toEqual([200, 200, 404, 404]);
  const letIn = await shutOut(app);
  await expect.poll(statuses).toEqual([200, 503, 404, 404]);
  await letIn();
  await expect.poll(statuses).toEqual([200, 200, 404, 404]);
});

test.each([
  ["no PORT", () => undefined, false],
  ["a PORT that is taken", (receiver) => String(receiver.port), true],
])("with %s, a worker process delivers and does not listen", async (_, portOf, warns) => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const { output } = await startServe(app.settings, "webhooks", { env: { PORT: portOf(receiver) } });
  expect((await app.settled(await app.complete(receiver.url))).state).toBe("delivered");
  expect([output.stdout.includes('"address"'), output.stdout.includes("serves no /healthz")]).toEqual([
    false,
    warns,
  ]);
});

test.each([{ roles: ["webhook"] }, { roles: "webhooks" }, { role: ["processor"] }])(
  "startWorker names what is wrong with %j",
  async (options) => {
    const { docsfra } = await startApp();
    await expect(docsfra.startWorker(options)).rejects.toMatchObject({
      code: "invalid_field",
      message: expect.stringContaining("role"),
    });
  },
);
