import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { encodingRefusal, explainConnectError, isPooled, poolerRefusal } from "./refusals.js";

/** The key of Prisma's own lock on a history. */
export const PRISMA_LOCK = 72707369;

const SETTINGS = `
  set default_transaction_isolation = 'read committed'; set datestyle = 'ISO';
  -- A migration may take long, and pauses between its tries. Only PostgreSQL 17 and later have the last of these.
  select set_config(name, '0', false) from pg_settings where name in ('statement_timeout', 'lock_timeout',
    'idle_session_timeout', 'idle_in_transaction_session_timeout', 'transaction_timeout');
  -- Ends the statement of a deploy that was killed, which would keep the lock. Not on Windows.
  do $$ begin set client_connection_check_interval = '1s'; exception when invalid_parameter_value then end $$`;

/**
 * The one connection of a command, so that the search path and the lock hold for every statement.
 * @param {string} url @param {string} schema
 */
export async function openSession(url, schema) {
  const newClient = () =>
    new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000, keepAlive: true });
  let client;
  try {
    // An error also fails the statement, which is where it is reported.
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
  // IF NOT EXISTS neither waits for a concurrent deploy nor spares a role that may not create schemas.
  await client.query("begin; select pg_advisory_xact_lock(hashtext('create schema'))");
  const { rowCount } = await client.query("select from pg_namespace where nspname = $1", [schema]);
  if (!rowCount) await client.query(`create schema ${name}`);
  await client.query(`commit; set search_path to ${name}`);
  return client;
}

/**
 * Waits for other deploys by asking again and again. Prisma waits inside one statement, for 10 s at most,
 * and that statement deadlocks with a deploy that builds an index concurrently.
 * @param {pg.Client} client @param {string} schema
 */
export async function lockHistory(client, schema) {
  // Our history has a key of its own, so that a long migration of ours never fails the host's deploy.
  const key = schema === "docsfra" ? "hashtext('docsfra migrate')" : PRISMA_LOCK;
  while (!(await client.query(`select where pg_try_advisory_lock(${key})`)).rowCount) await sleep(200);
}
