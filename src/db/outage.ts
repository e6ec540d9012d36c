// Tells a database outage from a bug. Errors are recognised by their fields and never by their class, because a host
// may have a second copy of pg or Prisma.

const SQL_STATES = [
  /^08/, // The connection failed.
  /^25(006|P03|P04)$/, // The database is read-only, or it ended a transaction that took too long.
  /^40(001|003|P01)$/, // A serialization failure, an unknown outcome or a deadlock.
  /^53/, // No room for a connection, or no memory or disk.
  /^55P03$/, // A lock timeout.
  /^57/, // A statement timeout, a shutdown or a start-up.
  /^58/, // An I/O error in the server.
];

/** The names that Prisma's pg adapter gives to network errors, whose codes it drops. */
const PRISMA_KINDS = ["DatabaseNotReachable", "ConnectionClosed", "SocketTimeout"];

/** The messages of outage errors that have no code of their own, from pg, its pool, Prisma and ./connection.ts. */
const MESSAGES = [
  /^Connection terminated/,
  /^Client has encountered a connection error/,
  /^Client network socket disconnected/,
  /^timeout (expired|exceeded when trying to connect)/,
  /^Query read timeout/,
  /^the database did not answer/,
  /Transaction API error: (Unable to start a transaction|A \w+ cannot be executed on an expired transaction)/,
];

const NETWORK_CODES = /^E(CONN(REFUSED|RESET|ABORTED)|PIPE|TIMEDOUT|(HOST|NET)(UNREACH|DOWN))$/;

type Fields = Partial<Record<"name" | "code" | "message" | "severity" | "syscall", string>> & {
  errors?: unknown[];
  cause?: unknown;
  /** Prisma's errors have this field, and its adapter's have the next two. */
  meta?: { driverAdapterError?: unknown };
  kind?: string;
  originalCode?: string;
};

/**
 * Whether the database is unavailable for now, so that the same statement may work later. Anything else is
 * a mistake in our SQL, our code or the set-up, and trying again would only hide it.
 */
export function isOutage(error: unknown): boolean {
  if (typeof error !== "object" || error === null) return false;
  const { name, code = "", message = "", severity, syscall, ...rest } = error as Fields;
  if (name === "DocsfraError") return code === "unavailable";
  const sqlState = rest.originalCode ?? (severity && code);
  // PgBouncer reports all its errors as a fatal 08P01, so only the message tells a refused login from an outage.
  // PostgreSQL gives the same code to a bad statement, but not as fatal.
  if (sqlState === "08P01")
    return severity === "FATAL" && !/authentication|no such|not allowed/i.test(message);
  if (sqlState) return SQL_STATES.some((pattern) => pattern.test(sqlState));
  return (
    syscall === "connect" ||
    syscall === "getaddrinfo" ||
    NETWORK_CODES.test(code) ||
    PRISMA_KINDS.includes(rest.kind ?? "") ||
    (typeof message === "string" && MESSAGES.some((pattern) => pattern.test(message))) ||
    isOutage(rest.meta?.driverAdapterError ?? rest.errors?.[0] ?? rest.cause)
  );
}
