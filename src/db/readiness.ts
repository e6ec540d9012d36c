import type pg from "pg";
import { encodingRefusal } from "../../prisma/engine/refusals.js";
import { migrations } from "../generated/build.js";
import { DocsfraError } from "../values/errors.js";
import { only, queryOn, sql } from "./sql.js";

const UNDEFINED_TABLE = "42P01";

/** Whether every migration of this build is applied. Those of a later build may be there too. */
export async function isMigrated(pool: pg.Pool): Promise<boolean> {
  try {
    const applied = await queryOn(pool)(sql`
      select distinct migration_name from docsfra._prisma_migrations
      where migration_name = any(${migrations}) and finished_at is not null and rolled_back_at is null`);
    return applied.length === migrations.length;
  } catch (error) {
    if ((error as pg.DatabaseError).code === UNDEFINED_TABLE) return false;
    throw error;
  }
}

async function assertMigrated(pool: pg.Pool): Promise<void> {
  if (await isMigrated(pool)) return;
  throw new DocsfraError("not_migrated", "the database is not migrated: run `docsfra migrate`");
}

/** Whether a write would be refused, as on a standby. */
export async function isReadOnly(db: pg.Pool | pg.Client): Promise<boolean> {
  const { transaction_read_only } = await only(
    queryOn(db)<{ transaction_read_only: string }>(sql`show transaction_read_only`),
  );
  return transaction_read_only === "on";
}

/** Throws unless the database's encoding can hold any text, and the database accepts writes now. */
export async function assertWritable(pool: pg.Pool): Promise<void> {
  const { server_encoding } = await only(
    queryOn(pool)<{ server_encoding: string }>(sql`show server_encoding`),
  );
  const refusal = encodingRefusal(server_encoding);
  if (refusal) throw new DocsfraError("unsupported_database", refusal);
  if (await isReadOnly(pool)) {
    throw new DocsfraError(
      "unavailable",
      "the database is read-only: it is a standby, or default_transaction_read_only is on",
    );
  }
}

/** Throws unless we can work on this database now: a DocsfraError with the cause, or the connection's error. */
export async function checkDatabase(pool: pg.Pool): Promise<void> {
  await assertWritable(pool);
  await assertMigrated(pool);
}
