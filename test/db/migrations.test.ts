import { execFileSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { query } from "../../scripts/harness/database.js";
import { startServer } from "../../src/http/server.js";
import { newDatabase, startApp } from "../support/app.js";
import { cli, prismaCli } from "../support/cli.js";

test("`prisma migrate deploy` sets up an empty database, thrice at once, with no drift from the schema", async () => {
  const { url } = await newDatabase("template0");
  const deploys = await Promise.all([1, 2, 3].map(() => prismaCli(".", url, "migrate deploy")));
  expect(deploys.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(await query(url, "select tablename from pg_tables where schemaname = 'public'")).toEqual([]);

  const diff = () =>
    prismaCli(".", url, "migrate diff --from-config-datasource --to-schema prisma/schema.prisma --exit-code");
  expect((await diff()).code).toBe(0);
  await query(url, "alter table docsfra.jobs add column stray int");
  expect(await diff()).toMatchObject({ code: 2, output: expect.stringContaining("stray") });
});

test("an unmigrated database is named as the cause, and a worker starts by itself once it is migrated", async () => {
  const { url: databaseUrl } = await newDatabase("template0");
  const app = await startApp();
  const docsfra = await app.instance({ databaseUrl });
  const server = await startServer(docsfra, { host: "127.0.0.1", port: 0 });
  onTestFinished(server.close);
  const ready = () => fetch(`${server.address}/readyz`);
  await docsfra.startWorker();
  await expect.poll(() => JSON.stringify(app.logs)).toContain("docsfra migrate");
  expect((await (await ready()).json()).error.code).toBe("not_migrated");
  expect(await cli(["status"], { databaseUrl })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("docsfra migrate"),
  });

  const urls = { databaseUrl: app.url, databaseDirectUrl: `${databaseUrl}?schema=public` };
  expect((await cli(["migrate"], urls)).code).toBe(0);
  await expect.poll(async () => (await ready()).status).toBe(200);
  await expect.poll(() => docsfra.prisma.heartbeat.count()).toBe(1);
});

test("constraints refuse impossible states", async () => {
  const app = await startApp();
  await app.complete("https://h.example/");
  for (const statement of [
    "update docsfra.jobs set finished_at = null",
    "update docsfra.jobs set error_code = 'x'",
    "update docsfra.jobs set page_count = null",
    "update docsfra.jobs set status = 'failed'",
    "update docsfra.deliveries set state = 'delivered'",
    "update docsfra.deliveries set url = null",
    "update docsfra.deliveries set phase = 'leased'",
    "update docsfra.deliveries set lane = null",
    "update docsfra.events set ending = null",
    "update docsfra.tenants set next_secret = 'x'",
    "insert into docsfra.attempts select id, 1, now(), 1, 500, null from docsfra.deliveries",
    "insert into docsfra.scheduler (id, term, worker_id, version) values (false, gen_random_uuid(), gen_random_uuid(), 3)",
  ]) {
    await expect(app.sql(statement), statement).rejects.toMatchObject({ code: "23514" });
  }
});

test("the URL that Prisma passes to its engine as an argument has no password", () => {
  const script = `const { datasource } = (await import("./prisma.config.ts")).default;
    console.log(datasource.url, process.env.PGPASSWORD);`;
  const env = { ...process.env, DATABASE_URL: "postgresql://u:p%23w@h.example/d?sslmode=require" };
  const printed = execFileSync(
    process.execPath,
    ["--import", "tsx", "--input-type=module", "--eval", script],
    { env },
  );
  expect(String(printed)).toBe("postgresql://u@h.example/d?sslmode=require&schema=docsfra p#w\n");
});
