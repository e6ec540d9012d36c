// Checks for databases and connections that we cannot use, shared by the library and ../schema-engine.mjs. This is
// plain JavaScript because `prisma migrate deploy` must work before anything is built.
/** @import pg from "pg" */

/** SQL_ASCII converts nothing, so it gives back the UTF-8 that it was given. */
const ENCODINGS = ["UTF8", "SQL_ASCII"];

/** @param {string} encoding */
export function encodingRefusal(encoding) {
  if (ENCODINGS.includes(encoding)) return undefined;
  return `the database's encoding is ${encoding}, which cannot hold all text: use a database created with ENCODING 'UTF8'`;
}

/** @param {pg.Client} client @returns {Promise<number>} */
const backendOf = async (client) => (await client.query("select pg_backend_pid() as pid")).rows[0].pid;

/**
 * A pooler makes up the process id that it sends at connection time, so that id differs from the real backend's.
 * @param {pg.Client & { processID?: number }} client
 */
export async function isPooled(client) {
  return (await backendOf(client)) !== client.processID;
}

/**
 * Refuses a pooler in transaction mode, where our settings, locks and LISTENs would stay on a connection that the
 * host uses next. In that mode, one client sees two PostgreSQL backends or two clients see the same one.
 * @param {pg.Client} client @param {pg.Client} other Another client of the same URL, not yet connected.
 */
export async function poolerRefusal(client, other) {
  await other.on("error", () => {}).connect();
  try {
    const backends = new Set();
    const pairs = new Set();
    // Each client asks twice in a row. If they alternated, a pooler that rotates two connections would always give
    // each client the same one.
    for (let turn = 0; turn < 12; turn++) {
      const isOther = turn % 4 >= 2;
      const backend = await backendOf(isOther ? other : client);
      backends.add(backend);
      pairs.add(`${isOther} ${backend}`);
    }
    if (backends.size === 2 && pairs.size === 2) return undefined;
    return "the database URL leads to a pooler in transaction mode, but workers and migrations need a session of their own: set DATABASE_DIRECT_URL to PostgreSQL itself, or to a pooler in session mode";
  } finally {
    await other.end();
  }
}

/**
 * Rewords a TLS error. The messages of Node, pg and PostgreSQL say neither that the connection was to the database
 * nor how to fix it.
 * @param {Error & { code?: string, syscall?: string }} error From making a client, or connecting it.
 */
export function explainConnectError(error) {
  // Prisma 6 tries TLS without being asked and goes on without it, so a URL that works there may fail here.
  if (/no encryption|SSL off|SSL required/.test(error.message)) {
    // Prisma's adapter replaces the message of any error that has a PostgreSQL code, so this is a new error without
    // one.
    return new Error(
      `${error.message}: if the server takes only TLS, add sslmode=verify-full to the database URL`,
    );
  }
  if (error.message === "The server does not support SSL connections") {
    error.message =
      "the database server has no TLS, which its URL asks for: turn TLS on there, or write sslmode=disable";
  } else if (error.syscall === "open") {
    error.message = `a file that the database URL names cannot be read: ${error.message}`;
  } else if (error.code === "ERR_TLS_CERT_ALTNAME_INVALID") {
    error.message = `the database's certificate is for another host: ${error.message}`;
  } else if (/SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)/.test(error.code ?? "")) {
    error.message = `the database's certificate is not trusted (${error.message}): add sslrootcert=<its authority's file> to the database URL`;
  } else if (/^CERT_/.test(error.code ?? "")) {
    error.message = `the database's certificate is not valid: ${error.message}`;
  }
  return error;
}
