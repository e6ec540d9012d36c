import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { encodingRefusal, explainConnectError, isPooled, poolerRefusal } from "./refusals.js";

/** The key of the advisory lock that Prisma takes while it changes a migration history. */
export const PRISMA_LOCK = 72707369;

const SETTINGS = `
  set default_transaction_isolation = 'read committed'; set datestyle = 'ISO';
  -- A migration may take long, and pauses between its tries. Only PostgreSQL 17 and later have the last of these.
  select set_config(name, '0', false) from pg_settings where name in ('statement_timeout', 'lock_timeout',
    'idle_session_timeout', 'idle_in_transaction_session_timeout', 'transaction_timeout');
  -- Cancels the statement of a killed deploy, which would keep the lock. Windows servers refuse this setting.
  do $$ begin set client_connection_check_interval = '1s'; exception when invalid_parameter_value then end $$`;

/**
 * Opens the single connection that a command uses, so that the search path and the lock apply to every statement.
 * @param {string} url @param {string} schema
 */
export async function openSession(url, schema) {
  const newClient = () =>
    new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000, keepAlive: true });
  let client;
  try {
    // A connection error also rejects the running statement, and is reported there.
    client = newClient().on("error", () => {});
    await client.connect();
  } catch (error) {
    throw explainConnectError(/** @type {Error} */ (error));
  }

  const { rows } = await client.query("show server_encoding");
  const refusal =
    ((await isPooled(client)) && (await poolerRefusal(client, newClient()))) ||
    (schema === "docsfra" && encodingRefusal(rows[0].server_encoding));
  if (refusal) throw new Error(refusal);

  await client.query(SETTINGS);
  const name = client.escapeIdentifier(schema);
  // CREATE SCHEMA IF NOT EXISTS can collide with a concurrent deploy, and needs the CREATE privilege even if the
  // schema exists. So we take a lock and look first.
  await client.query("begin; select pg_advisory_xact_lock(hashtext('create schema'))");
  const { rowCount } = await client.query("select from pg_namespace where nspname = $1", [schema]);
  if (!rowCount) await client.query(`create schema ${name}`);
  await client.query(`commit; set search_path to ${name}`);
  return client;
}

/**
 * Waits for other deploys by polling for the lock. Prisma would wait inside one statement, for 10 s at most, and that
 * statement deadlocks with a deploy that builds an index concurrently.
 * @param {pg.Client} client @param {string} schema
 */
export async function lockHistory(client, schema) {
  // Our history has a key of its own, so that a long migration of ours never fails the host's deploy.
  const key = schema === "docsfra" ? "hashtext('docsfra migrate')" : PRISMA_LOCK;
  while (!(await client.query(`select where pg_try_advisory_lock(${key})`)).rowCount) await sleep(200);
}
