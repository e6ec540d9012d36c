import { expect, onTestFinished } from "vitest";
import { query } from "../../scripts/harness/database.js";
import { createPool, createPrisma } from "../../src/db/pool.js";

/** By default Prisma gives a transaction 2 s to start and 5 s to end, which a loaded machine can miss. */
export const PATIENT = { maxWait: 30_000, timeout: 60_000 };

export function newPool(url, options = {}) {
  const pool = createPool({ url, size: 3, timeoutMs: 30_000, ...options });
  onTestFinished(() => pool.end());
  return { pool, prisma: createPrisma(pool) };
}

export const setOddDefaults = ({ url, name }) =>
  query(
    url,
    `alter database ${name} set default_transaction_isolation = serializable;
     alter database ${name} set timezone = 'Asia/Tokyo';
     alter database ${name} set datestyle = 'German'`,
  );

export async function expectOurSettings({ pool, prisma }) {
  const text = "select current_setting('transaction_isolation') as level, to_timestamp(0) as time";
  const rows = [{ level: "read committed", time: new Date(0) }];
  expect((await pool.query(text)).rows).toEqual(rows);
  expect(await prisma.$queryRawUnsafe(text)).toEqual(rows);
  expect(await prisma.$transaction((tx) => tx.$queryRawUnsafe(text), PATIENT)).toEqual(rows);
  expect(await prisma.$transaction([prisma.$queryRawUnsafe(text)], PATIENT)).toEqual([rows]);
  const chosen = await prisma.$transaction((tx) => tx.$queryRawUnsafe(text), {
    ...PATIENT,
    isolationLevel: "RepeatableRead",
  });
  expect(chosen).toEqual([{ ...rows[0], level: "repeatable read" }]);
}
