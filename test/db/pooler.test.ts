import { expect, onTestFinished, test, vi } from "vitest";
import { query } from "../../scripts/harness/database.js";
import { startPgBouncer } from "../../scripts/harness/pgbouncer.js";
import { migrate } from "../../src/db/migrate.js";
import { isOutage } from "../../src/db/outage.js";
import { createWorkerPool } from "../../src/queue/runner.js";
import { newDatabase, startApp } from "../support/app.js";
import { prismaCli } from "../support/cli.js";
import { startReceiver } from "../support/receiver.js";
import { expectOurSettings, newPool, setOddDefaults } from "./pools.js";

async function behindPgBouncer(database, ...settings) {
  const { url, stop } = await startPgBouncer(database.url, settings);
  onTestFinished(stop);
  return url;
}

/** All that a client can find on its connection. */
const sessionOf = (url) =>
  query(
    url,
    `select pg_backend_pid() as pid,
      (select json_object_agg(name, setting) from pg_settings where name !~ '^plpgsql') as settings,
      array(select name from pg_prepared_statements) as prepared,
      array(select pg_listening_channels()) as channels,
      array(select objid from pg_locks where locktype = 'advisory' and pid = pg_backend_pid()) as locks`,
  );

test("in transaction mode the library works, workers and migrations refuse, and nothing of ours stays behind", async () => {
  const database = await newDatabase();
  await setOddDefaults(database);
  const url = await behindPgBouncer(database, "pool_mode = transaction", "default_pool_size = 1");
  const before = await sessionOf(url);

  const ours = newPool(url);
  await expectOurSettings(ours);
  await expect(ours.pool.query("select 1 / 0")).rejects.toThrow("division by zero");
  const [app, receiver] = [await startApp({ databaseUrl: url }), await startReceiver()];
  const id = await app.complete(receiver.url);
  const undone = app.transact((tx) =>
    tx.tenant.updateMany({ data: { name: "x" } }).then(() => Promise.reject("no")),
  );
  await expect(undone).rejects.toBe("no");
  expect((await app.prisma.tenant.findFirst()).name).toBe("acme");

  await app.docsfra.startWorker({ roles: ["webhooks", "processor"] });
  await expect.poll(() => JSON.stringify(app.logs)).toContain("DATABASE_DIRECT_URL");
  await expect(migrate(url)).rejects.toThrow("DATABASE_DIRECT_URL");
  expect(await prismaCli(".", url, "migrate deploy")).toMatchObject({
    code: 1,
    output: expect.stringContaining("DATABASE_DIRECT_URL"),
  });
  expect(receiver.requests).toEqual([]);

  const databaseDirectUrl = database.url;
  vi.stubEnv("DATABASE_DIRECT_URL", databaseDirectUrl);
  expect(await prismaCli(".", url, "migrate deploy").finally(vi.unstubAllEnvs)).toMatchObject({ code: 0 });
  await (await app.instance({ databaseDirectUrl })).startWorker();
  expect((await receiver.request()).payload.id).toBe(id);
  expect(await sessionOf(url)).toEqual(before);
});

test.each([0, 1])(
  "transaction mode is refused with two connections and server_round_robin = %i",
  async (rotates) => {
    const url = await behindPgBouncer(
      await newDatabase(),
      ...["pool_mode = transaction", "default_pool_size = 2", `server_round_robin = ${rotates}`],
    );
    await Promise.all([1, 2].map(() => query(url, "select pg_sleep(0.2)")));
    const pool = createWorkerPool({ databaseUrl: url, databaseTimeoutMs: 30_000 }, 2);
    onTestFinished(() => pool.end());
    await expect(pool.query("select")).rejects.toMatchObject({ code: "unsupported_database" });
  },
);

test("a pooler that has changed to transaction mode is refused when a worker connects again", async () => {
  const database = await newDatabase();
  const url = await behindPgBouncer(
    database,
    "pool_mode = session",
    `admin_users = ${new URL(database.url).username}`,
  );
  const pool = createWorkerPool({ databaseUrl: url, databaseTimeoutMs: 30_000 }, 1);
  onTestFinished(() => pool.end());
  const client = await pool.connect();
  await query(Object.assign(new URL(url), { pathname: "pgbouncer" }).href, "set pool_mode = 'transaction'");
  await client.end();
  client.release();
  await expect(pool.query("select")).rejects.toMatchObject({ code: "unsupported_database" });
});

test("a pooler that has no connection to give is an outage, and a wrong password is not", async () => {
  const settings = ["pool_mode = transaction", "default_pool_size = 1", "query_wait_timeout = 0.3"];
  const url = await behindPgBouncer(await newDatabase(), ...settings);
  const { pool, prisma } = newPool(url);
  await prisma.$transaction(
    async () => {
      for (const error of [pool.query("select"), prisma.tenant.count()].map((result) =>
        result.catch((error) => error),
      ))
        expect(await error).toSatisfy(isOutage);
    },
    { timeout: 60_000, maxWait: 30_000 },
  );
  const stranger = newPool(Object.assign(new URL(url), { password: "wrong" }).href);
  await expect(stranger.pool.query("select")).rejects.not.toSatisfy(isOutage);
});

test("in session mode, migrations and workers need no setting", async () => {
  const url = await behindPgBouncer(
    await newDatabase("template0"),
    "pool_mode = session",
    "default_pool_size = 40",
  );
  await migrate(url);
  const [app, receiver] = [await startApp({ databaseUrl: url }), await startReceiver()];
  await app.docsfra.startWorker();
  expect(await app.settled(await app.complete(receiver.url))).toMatchObject({ state: "delivered" });
});
