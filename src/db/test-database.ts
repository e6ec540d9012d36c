// Databases for a host's tests. Migrating takes seconds, so each is a copy of a template that is migrated once.
import { createHash, randomBytes } from "node:crypto";
import type pg from "pg";
import { migrations } from "../generated/build.js";
import { DocsfraError } from "../values/errors.js";
import { readSettings } from "../values/settings.js";
import { migrate, withPool } from "./migrate.js";
import { only, queryOn, sql } from "./sql.js";

export type TestDatabase = {
  url: string;
  /** Drops the database, and ends its connections. It is safe to call again. */
  drop(): Promise<void>;
};

/** Long enough to wait for another process that is making the template on a busy machine. */
const TIMEOUT_MS = 300_000;

/** Replaces the database's name in a URL. `new URL` would refuse the URL of a Unix socket, which has no host. */
const urlOf = (serverUrl: string, database: string) =>
  serverUrl.replace(/^(\w+:\/\/[^/?]*)[^?]*/, `$1/${database}`);

/** A new, migrated database on the server of `serverUrl`. The URL's own database is only connected to. */
export async function createTestDatabase(serverUrl: string): Promise<TestDatabase> {
  const server = serverUrl?.trim();
  if (!/^postgres(ql)?:\/\//.test(server)) {
    throw new DocsfraError(
      "invalid_field",
      "serverUrl: must be a URL such as postgresql://user:password@localhost:5432/postgres",
    );
  }
  // This throws for a URL that is malformed, with advice and without its password.
  readSettings({ databaseUrl: server }, {});
  const onServer = (use: (pool: pg.Pool) => Promise<unknown>) => withPool(server, use, TIMEOUT_MS);
  const name = `docsfra_test_${randomBytes(8).toString("hex")}`;
  await onServer(async (pool) =>
    pool.query(`create database ${name} template ${await migratedTemplate(pool, server)}`),
  );
  return {
    url: urlOf(server, name),
    async drop() {
      await onServer((pool) => pool.query(`drop database if exists ${name} with (force)`));
    },
  };
}

/** Each role has its own template, since a copy's tables belong to the role that migrated it. */
async function migratedTemplate(pool: pg.Pool, server: string): Promise<string> {
  const client = await pool.connect();
  try {
    const query = queryOn(client);
    // The lock ends with the connection. It holds only within the database that we are connected to.
    const { role, database } = await only(
      query<{ role: string; database: string }>(sql`
        select current_user as role, current_database() as database, pg_advisory_lock(hashtext('docsfra template'))`),
    );
    const hash = createHash("sha256").update(JSON.stringify([role, database, migrations]));
    const template = `docsfra_template_${hash.digest("hex").slice(0, 16)}`;
    if ((await query(sql`select from pg_database where datname = ${template}`)).length > 0) return template;

    // The template gets its real name only after the migration, so a killed run leaves no half-migrated template.
    const draft = `${template}_draft`;
    await client.query(`drop database if exists ${draft} with (force)`);
    await client.query(`create database ${draft}`);
    await migrate(urlOf(server, draft));
    await client.query(`alter database ${draft} rename to ${template}`);
    return template;
  } finally {
    client.release(true);
  }
}
