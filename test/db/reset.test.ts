import { expect, test } from "vitest";
import { startApp } from "../support/app.js";
import { cli } from "../support/cli.js";
import { startReceiver } from "../support/receiver.js";

test("reset asks first, leaves no tenant for a new account to inherit, and spares the host's tables and its worker", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const { docsfra } = app;
  const reset = (args, options = {}) => cli(["reset", ...args], { databaseUrl: app.url }, options);
  const signUp = (fields) => app.transact((tx) => docsfra.upsertTenant(tx, { id: "1", ...fields }));
  const name = new URL(app.url).pathname.slice(1);
  await app.sql("create table public.accounts as select 1 as id");
  await signUp({ name: "Old", defaultCallbackUrl: "https://old.example/" });
  await docsfra.startWorker();
  await app.settled(await app.complete(receiver.url));

  const [unconfirmed, production] = await Promise.all([
    reset([], { input: "yes\n" }),
    reset(["--yes"], { env: { NODE_ENV: "production" } }),
  ]);
  expect(unconfirmed).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`${name} on ${new URL(app.url).host}, for good`),
  });
  expect(production).toMatchObject({ code: 1, stderr: expect.stringContaining("NODE_ENV") });

  await app.sql(`create table docsfra.strays (); create view docsfra.totals as select 1; create sequence docsfra.numbers;
    create view public.report as select id from docsfra.jobs;
    create table public.notes (job uuid references docsfra.jobs, status docsfra.job_status)`);
  const { code, stderr } = await reset(["--yes"]);
  expect(code).toBe(1);
  for (const dependent of [
    "docsfra.strays",
    "docsfra.totals",
    "docsfra.numbers",
    "public.report",
    "notes_job_fkey",
    "public.notes.status",
  ])
    expect(stderr).toContain(dependent);
  expect(await docsfra.getTenant("1")).toMatchObject({ name: "Old" });

  await app.sql(
    "drop view report, docsfra.totals; drop sequence docsfra.numbers; drop table notes, docsfra.strays",
  );
  expect(await reset([], { input: `${name}\n` })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(name),
  });
  expect(await signUp({ name: "New" })).toEqual({ id: "1", created: true });
  expect((await docsfra.listTenants()).items).toMatchObject([{ name: "New", defaultCallbackUrl: null }]);
  expect(await app.sql("select id from public.accounts")).toEqual([{ id: 1 }]);
  const id = await app.complete(receiver.url, { tenantId: "1" });
  expect((await receiver.request(2)).payload.id).toBe(id);
});
