import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { expect, inject, onTestFinished, test } from "vitest";
import { query } from "../../scripts/harness/database.js";
import { reservePort } from "../../scripts/harness/ports.js";
import { isOutage } from "../../src/db/outage.js";
import { checkDatabase } from "../../src/db/readiness.js";
import { transactOn } from "../../src/db/transaction.js";
import { newDatabase, until } from "../support/app.js";
import { expectOurSettings, newPool, PATIENT, setOddDefaults } from "./pools.js";

test("our statements and transactions run at Read Committed and in UTC, whatever the database's defaults", async () => {
  const database = await newDatabase();
  await setOddDefaults(database);
  await expectOurSettings(newPool(database.url));
});

test("connections that were opened during a read-only spell read meanwhile, and are gone after it", async () => {
  const { url, name } = await newDatabase();
  const setReadOnly = (value) =>
    query(inject("serverUrl"), `alter database ${name} set default_transaction_read_only = ${value}`);
  const { pool, prisma } = newPool(url);
  await setReadOnly("on");
  const read = () =>
    Promise.all([1, 2, 3].map(() => prisma.$transaction((tx) => tx.tenant.count(), PATIENT)));
  const write = () =>
    Promise.all([1, 2, 3].map(() => prisma.$transaction((tx) => tx.tenant.deleteMany(), PATIENT)));
  expect(await read()).toEqual([0, 0, 0]);
  await expect(checkDatabase(pool)).rejects.toMatchObject({ code: "unavailable" });
  await expect(write()).rejects.toSatisfy(isOutage);

  await setReadOnly("off");
  // The polling keeps the connections busy, so none is closed for being idle.
  await expect.poll(write).toHaveLength(3);
  await checkDatabase(pool);
});

test("a host's global type parsers do not change our rows", async () => {
  const { BOOL, INT4, INT8, JSONB, TIMESTAMPTZ } = pg.types.builtins;
  for (const oid of [BOOL, INT4, INT8, JSONB, TIMESTAMPTZ]) {
    const before = pg.types.getTypeParser(oid);
    pg.types.setTypeParser(oid, () => "the host's");
    onTestFinished(() => pg.types.setTypeParser(oid, before));
  }
  const { pool, prisma } = newPool((await newDatabase()).url);
  const text = `select true as a, 1 as b, '{"c":1}'::jsonb as c, to_timestamp(0) as d, 2::int8 as e`;
  const row = { a: true, b: 1, c: { c: 1 }, d: new Date(0) };
  expect((await pool.query(text)).rows).toEqual([{ ...row, e: "2" }]);
  expect(await prisma.$queryRawUnsafe(text)).toEqual([{ ...row, e: 2n }]);
});

test("an outage is told from a bug, in the errors of pg and of Prisma", async () => {
  const { url } = await newDatabase();
  const errorsOf = ({ pool, prisma }, text) =>
    Promise.all(
      [
        pool.query(text),
        prisma.$queryRawUnsafe(text),
        prisma.$transaction((tx) => tx.$queryRawUnsafe(text), PATIENT),
      ].map((result) => result.then(() => "no error", isOutage)),
    );
  const raising = (code) => `do $$ begin raise using errcode = '${code}'; end $$`;
  const [outage, bug] = [Array(3).fill(true), Array(3).fill(false)];

  const live = newPool(url);
  for (const code of ["25006", "40001", "40P01", "53300", "55P03", "57014", "57P03"])
    expect(await errorsOf(live, raising(code)), code).toEqual(outage);
  expect(await errorsOf(live, "select pg_terminate_backend(pg_backend_pid())")).toEqual(outage);
  expect(await errorsOf(newPool(url, { timeoutMs: 300 }), "select 1 from pg_sleep(60)")).toEqual(outage);
  const nobody = newPool(`postgresql://docsfra@127.0.0.1:${await reservePort()}/none`);
  expect(await errorsOf(nobody, "select 1")).toEqual(outage);
  await expect(nobody.prisma.tenant.count()).rejects.toSatisfy(isOutage);

  const full = newPool(url, { size: 1, timeoutMs: 1000 });
  // The short timeout is meant for those that wait behind this connection, but it limits the login too.
  const held = await until("a connection", () => full.pool.connect().catch(() => undefined));
  expect(await errorsOf(full, "select 1")).toEqual(outage);
  held.release();
  const slow = live.prisma.$transaction((tx) => sleep(50).then(() => tx.tenant.count()), { timeout: 1 });
  await expect(slow).rejects.toSatisfy(isOutage);

  for (const text of ["selec", "select nothing", "select 1 / 0", "select $1::int", raising("23505")])
    expect(await errorsOf(live, text), text).toEqual(bug);
  expect([new TypeError("x is not a function"), "text", null].map(isOutage)).toEqual(bug);
});

test("one of our transactions is rolled back if it throws or loses its connection, and the next one works", async () => {
  const { pool, prisma } = newPool((await newDatabase()).url);
  const transact = transactOn(prisma, PATIENT.maxWait);
  await pool.query("create table notes (text text)");
  const write = (text, then) =>
    transact(async (tx) => {
      await tx.$queryRaw`insert into notes values (${text})`;
      await then(tx);
    });
  await expect(write("thrown", () => Promise.reject(new Error("a bug")))).rejects.toThrow("a bug");
  async function cutOff(tx) {
    const [{ pid }] = await tx.$queryRaw`select pg_backend_pid() as pid`;
    await pool.query("select pg_terminate_backend($1, 10000)", [pid]);
  }
  await expect(write("cut off", cutOff)).rejects.toSatisfy(isOutage);
  await write("kept", () => {});
  expect((await pool.query("select text from notes")).rows).toEqual([{ text: "kept" }]);
  expect(pool.idleCount).toBe(pool.totalCount);
});
