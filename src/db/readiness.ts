import { readdirSync } from "node:fs";
import type pg from "pg";
import { DocsfraError } from "../errors.js";

const UNDEFINED_TABLE = "42P01";

const migrations = readdirSync(new URL("../../prisma/migrations", import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

/** Throws if the database cannot be reached. */
export async function isMigrated(pool: pg.Pool): Promise<boolean> {
  try {
    const { rowCount } = await pool.query(
      `select distinct migration_name from docsfra._prisma_migrations
       where migration_name = any($1) and finished_at is not null and rolled_back_at is null`,
      [migrations],
    );
    return rowCount === migrations.length;
  } catch (error) {
    if ((error as pg.DatabaseError).code === UNDEFINED_TABLE) return false;
    throw error;
  }
}

export async function assertMigrated(pool: pg.Pool): Promise<void> {
  if (await isMigrated(pool)) return;
  throw new DocsfraError("not_migrated", "the database is not migrated: run `docsfra migrate`");
}
