import type pg from "pg";
import { DocsfraError } from "../errors.js";
import { migrations } from "../generated/build.js";
import { only, queryOn, sql } from "./sql.js";

const UNDEFINED_TABLE = "42P01";

/** SQL_ASCII converts nothing, so it gives back the UTF-8 that it was given. */
const ENCODINGS = ["UTF8", "SQL_ASCII"];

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

export async function assertMigrated(pool: pg.Pool): Promise<void> {
  if (await isMigrated(pool)) return;
  throw new DocsfraError("not_migrated", "the database is not migrated: run `docsfra migrate`");
}

/** Throws unless the database can hold any text, and takes writes now. */
export async function assertWritable(pool: pg.Pool): Promise<void> {
  const { encoding, read_only } = await only(
    queryOn(pool)<{ encoding: string; read_only: boolean }>(sql`
      select current_setting('server_encoding') as encoding,
        current_setting('transaction_read_only')::boolean as read_only`),
  );
  if (!ENCODINGS.includes(encoding)) {
    throw new DocsfraError(
      "unsupported_database",
      `the database's encoding is ${encoding}, which cannot hold all text: use a database created with ENCODING 'UTF8'`,
    );
  }
  if (read_only) {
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
