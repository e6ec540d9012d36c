import { sql } from "../db/sql.js";

/**
 * The version of the rows that a worker understands. Raise it, and `oldest_sender` in a migration, when an older
 * worker would send something wrong. See prisma/sql/refuse_old_worker.sql.
 */
export const SENDER_VERSION = sql`3`;

/** SQL that is true of a heartbeat whose worker the database no longer lets send. */
export const IS_SHUT_OUT = sql`(role = 'webhooks' and coalesce(version, 0) < (select coalesce(max(version), 0) from docsfra.oldest_sender))`;
