// A host's transaction through pg, Drizzle and Kysely. The two adapters are the manual's, run as printed.
import { readFileSync } from "node:fs";
import { sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/node-postgres";
import { CamelCasePlugin, CompiledQuery, Kysely, PostgresDialect } from "kysely";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { drain } from "../../src/testing/index.js";
import { COMPLETION, startApp } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";
import { events, useEveryMember } from "./every-member.js";

function fromManual(name) {
  const [definition] = new RegExp(`^const ${name} = .*?^}\\);$`, "ms").exec(
    readFileSync("docs/frameworks.md", "utf8"),
  );
  return new Function("sql", "CompiledQuery", `${definition} return ${name};`)(sql, CompiledQuery);
}

function newPool(connectionString, options = {}) {
  const pool = new pg.Pool({ connectionString, ...options });
  onTestFinished(() => pool.end());
  return pool;
}

/** A host that wants every value as text. */
const AS_TEXT = { types: { getTypeParser: () => String } };

async function inPg(pool, work) {
  const client = await pool.connect();
  try {
    await client.query("begin");
    return await work(client, (text) => client.query(text)).then(
      (result) => client.query("commit").then(() => result),
      (error) => client.query("rollback").then(() => Promise.reject(error)),
    );
  } finally {
    client.release();
  }
}

const kysely = (pool) =>
  new Kysely({ dialect: new PostgresDialect({ pool }), plugins: [new CamelCasePlugin()] });

/** Each runs `work(tx, ownStatement)` in a transaction. */
const HOSTS = {
  pg: inPg,
  "pg with other type parsers": inPg,
  Drizzle: (pool, work) =>
    drizzle(pool).transaction((tx) => work(fromManual("fromDrizzle")(tx), (text) => tx.execute(text))),
  Kysely: (pool, work) =>
    kysely(pool)
      .transaction()
      .execute((trx) =>
        work(fromManual("fromKysely")(trx), (text) => trx.executeQuery(CompiledQuery.raw(text))),
      ),
};

test.each(Object.keys(HOSTS))("through %s, our writes commit and roll back with the host's", async (name) => {
  const [app, receiver] = [await startApp({ events }), await startReceiver()];
  const { docsfra } = app;
  const pool = newPool(app.url, name.includes("parsers") ? AS_TEXT : {});
  const transaction = (work) => HOSTS[name](pool, work);
  await app.sql("create table invoices (id text)");
  const finish = (id, last) =>
    transaction(async (tx, own) => {
      await own(`insert into invoices values ('${id}')`);
      // A refusal leaves the transaction usable.
      await expect(docsfra.startJob(tx, id)).rejects.toMatchObject({ code: "job_not_found" });
      await docsfra.createJob(tx, { id, tenantId: app.tenant.id, callbackUrl: receiver.url });
      expect(await docsfra.completeJob(tx, id, COMPLETION)).toEqual({ outcome: "enqueued" });
      last();
    });

  await expect(finish("undone", () => expect.fail("changed its mind"))).rejects.toThrow("changed its mind");
  await finish("kept", () => {});
  await drain(docsfra);
  expect(receiver.requests.map(({ payload }) => payload.id)).toEqual(["kept"]);
  expect(await app.sql("select id from invoices")).toEqual([{ id: "kept" }]);
  expect(await docsfra.getJob(app.tenant.id, "undone")).toBeNull();

  await useEveryMember(docsfra, transaction);
});

test("what is in no transaction, or gives other rows, is refused with advice before anything is written", async () => {
  const app = await startApp();
  const [pool, idle] = [newPool(app.url, { max: 1 }), await newPool(app.url).connect()];
  onTestFinished(() => idle.release());
  const refused = (tx, advice) =>
    expect(app.docsfra.createJob(tx, { tenantId: app.tenant.id })).rejects.toMatchObject({
      code: "not_a_transaction",
      message: expect.stringContaining(advice),
    });

  await refused(pool, "not a pool");
  await refused(idle, "in no transaction");
  await idle.query("begin; commit");
  await refused(idle, "in no transaction");
  await refused(fromManual("fromDrizzle")(drizzle(pool)), "not a pool");
  await refused(fromManual("fromKysely")(kysely(pool)), "not a pool");
  await drizzle(pool).transaction((tx) => refused(tx, "docs/frameworks.md"));
  await kysely(pool)
    .transaction()
    .execute(async (trx) => {
      await refused(trx, "docs/frameworks.md");
      await refused(
        { query: (text, values) => trx.executeQuery(CompiledQuery.raw(text, values)) },
        "plugins",
      );
    });
  await HOSTS.Kysely(newPool(app.url, AS_TEXT), (tx) => refused(tx, "type parsers"));
  await refused({ query: async () => [] }, "{ rows }");
  await refused(
    { orm: {}, sql: {}, query: () => expect.fail("it takes a plan") },
    "Prisma 8 has no $queryRaw",
  );
  expect((await app.docsfra.listJobs()).items).toEqual([]);
});

test("through Drizzle, an error of ours has PostgreSQL's code and none of the document", async () => {
  const app = await startApp();
  const id = await app.newJob();
  const error = await HOSTS.Drizzle(newPool(app.url), async (tx, own) => {
    await own("set transaction isolation level repeatable read");
    await own("select");
    await app.transact((other) => app.docsfra.startJob(other, id));
    await app.docsfra.completeJob(tx, id, { pageCount: 1, result: { markdown: "confidential", json: {} } });
  }).catch((thrown) => thrown);
  expect(error.code).toBe("40001");
  expect(error.stack).not.toContain("confidential");
});

test("through Drizzle, an error that has no code has none of the document either", async () => {
  const app = await startApp();
  const id = await app.newJob();
  const completion = { pageCount: 1, result: { markdown: "confidential", json: {} } };
  let error = null;
  await app.transact(async (other) => {
    await app.docsfra.startJob(other, id);
    await HOSTS.Drizzle(newPool(app.url, { query_timeout: 1000 }), async (tx) => {
      error = await app.docsfra.completeJob(tx, id, completion).catch((thrown) => thrown);
    }).catch(() => {});
  });
  expect(error.message).toBe("Query read timeout");
});
