import { createServer } from "node:net";
import pg from "pg";
import { expect, inject, onTestFinished, test, vi } from "vitest";
import { applyScript } from "../../prisma/engine/deploy.js";
import { openSession } from "../../prisma/engine/session.js";
import { query } from "../../scripts/harness/database.js";
import { loopbackSettings, until } from "../../scripts/harness/processes.js";
import { migrate } from "../../src/db/migrate.js";
import { checkDatabase } from "../../src/db/readiness.js";
import { createDocsfra } from "../../src/index.js";
import { newDatabase } from "../support/app.js";
import { cli, prismaCli } from "../support/cli.js";
import { listen } from "../support/receiver.js";
import { newPool } from "./pools.js";

async function connect(url) {
  const client = new pg.Client({ connectionString: url, application_name: "reports" });
  await client.on("error", () => {}).connect();
  onTestFinished(() => client.end());
  return client;
}

test("a migration that was cut off works when it is run again", async () => {
  const { url } = await newDatabase("template0");
  // An index that is built concurrently waits for this snapshot, so the cut comes in the middle of a script.
  const reader = await connect(url);
  await reader.query("begin isolation level repeatable read; select");
  const first = migrate(url).catch((error) => error);
  const cut = `select pg_terminate_backend(pid) from pg_stat_activity
    where datname = current_database() and wait_event = 'virtualxid'`;
  await until("the index", async () => (await query(url, cut)).length > 0, 60_000);
  expect((await first).message).toContain("the migration failed");

  await reader.query("commit");
  await migrate(url);
  await checkDatabase(newPool(url).pool);
  expect(await query(url, "select from pg_index where not indisvalid")).toEqual([]);
});

test("a migration fails if Prisma reports success without having migrated", async () => {
  const { url } = await newDatabase("template0");
  vi.stubEnv("NODE_OPTIONS", "--import=data:text/javascript,process.exit(0)");
  await expect(migrate(url).finally(vi.unstubAllEnvs)).rejects.toThrow("without applying every migration");
});

test("a script that meets a lock is tried again, gives up naming the holder, and commits with its mark", async () => {
  const { url } = await newDatabase();
  const [deploy, holder] = [await connect(url), await connect(url)];
  const script = "set local lock_timeout = '20ms'; alter table docsfra.jobs add column later int; -- the end";
  const finished = "select from docsfra._prisma_migrations where id = 'later' and finished_at is not null";
  await deploy.query(
    "insert into docsfra._prisma_migrations (id, checksum, migration_name) values ('later', '', '')",
  );
  await holder.query("begin; select from docsfra.jobs");

  await expect(applyScript(deploy, script, 0)).rejects.toThrow(
    new RegExp(`lock on jobs, held by process ${holder.processID}, .*application reports`),
  );
  expect(await query(url, finished)).toEqual([]);

  const timedOut = new Promise((resolve) => deploy.connection.once("errorMessage", resolve));
  const applied = applyScript(deploy, script);
  await timedOut;
  await holder.query("commit");
  await applied;
  expect(await query(url, finished)).toHaveLength(1);
  // A database that is ahead of this build is still ready.
  await checkDatabase(newPool(url).pool);
});

test("the CLI names the cause of a failed migration", async () => {
  const { url } = await newDatabase("template0");
  await query(url, "create schema docsfra; create table docsfra.tenants ()");
  await query(
    url,
    `create table docsfra._prisma_migrations (id text primary key, checksum text, finished_at timestamptz,
       migration_name text, logs text, rolled_back_at timestamptz, started_at timestamptz default now(),
       applied_steps_count int default 0)`,
  );
  const { code, stderr } = await cli(["migrate"], { databaseUrl: url });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/_init.*relation "tenants" already exists/)]);
  expect(stderr).not.toMatch(/id#|schema_core|\.rs:/);
});

test("a migration is free of every timeout that the database sets", async () => {
  const { url, name } = await newDatabase();
  // PostgreSQL 17 has added transaction_timeout to these.
  const timeouts = `select name, setting from pg_settings
    where name like '%timeout' and context = 'user' and category like 'Client Connection Defaults%'`;
  for (const timeout of await query(url, timeouts))
    await query(url, `alter database ${name} set ${timeout.name} = '1min'`);
  const session = await openSession(url, "docsfra");
  onTestFinished(() => session.end());
  const { rows } = await session.query(timeouts);
  expect(rows).toContainEqual({ name: "statement_timeout", setting: "0" });
  expect(rows.filter(({ setting }) => setting !== "0")).toEqual([]);
});

test("a host's failed migration stays failed", async () => {
  const { url } = await newDatabase();
  await query(
    url,
    `create table public._prisma_migrations (like docsfra._prisma_migrations including all);
     insert into public._prisma_migrations (id, checksum, migration_name) values ('1', '', 'broken')`,
  );
  expect(await prismaCli("test/host", url, "migrate deploy")).toMatchObject({
    code: 1,
    output: expect.stringContaining("broken"),
  });
});

test("a database that cannot hold all text is refused by its encoding's name, before anything is made", async () => {
  const { url, name } = await newDatabase("template0");
  await query(inject("serverUrl"), `drop database ${name}`);
  await query(
    inject("serverUrl"),
    `create database ${name} template template0 encoding 'WIN1252' locale 'C'`,
  );
  const refusal = { code: "unsupported_database", message: expect.stringContaining("WIN1252") };
  await expect(migrate(url)).rejects.toMatchObject(refusal);
  await expect(checkDatabase(newPool(url).pool)).rejects.toMatchObject(refusal);
  expect(await prismaCli(".", url, "migrate deploy")).toMatchObject({ code: 1, output: refusal.message });
  expect(await query(url, "select from pg_namespace where nspname = 'docsfra'")).toEqual([]);
});

test("the member `migrate` works on an empty database, from two instances at once", async () => {
  const { url } = await newDatabase("template0");
  const instances = await Promise.all([1, 2].map(() => createDocsfra(loopbackSettings(url))));
  for (const { close } of instances) onTestFinished(close);
  expect(await instances[0].health()).toMatchObject({ database: "not_migrated" });
  await Promise.all(instances.map((docsfra) => docsfra.migrate()));
  expect(await instances[0].health()).toMatchObject({ ok: true });
});

test("a command that needs a shadow database is refused, makes none, and does not dial pg's default server", async () => {
  const { url } = await newDatabase();
  let dialled = 0;
  const decoy = await listen(createServer((socket) => socket.destroy(void dialled++)));
  vi.stubEnv("PGHOST", "127.0.0.1");
  vi.stubEnv("PGPORT", String(decoy.port));
  onTestFinished(() => void vi.unstubAllEnvs());

  const dev = await prismaCli(".", url, "migrate dev --create-only --name unwanted");
  expect(dialled).toBe(0);
  expect(dev).toMatchObject({ code: 1, output: expect.stringContaining("needs a shadow database") });
  expect(await query(url, "select from pg_database where datname like 'prisma_migrate_shadow%'")).toEqual([]);
});
