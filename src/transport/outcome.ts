import { cutToBytes, storable } from "../values/text.js";
import { type AttemptError, OurFault } from "./blame.js";
import { hideLikelySecrets } from "./redact.js";

export const MAX_EXCERPT_BYTES = 1024;

/** The result of one request. `excerpt` is the start of the answer or, without one, the reason for the failure. */
export type Outcome = { statusCode: number | null; error: AttemptError | null; excerpt: string | null };

/** A request got no answer, and that counts as an attempt. Tenants read the message. */
export class Failure extends Error {
  readonly kind: AttemptError;

  constructor(kind: AttemptError, message: string) {
    super(message);
    this.kind = kind;
  }
}

const OUT_OF_RESOURCES = new Set(["EMFILE", "ENFILE", "ENOMEM", "ENOBUFS"]);

const BY_CODE: Record<string, AttemptError> = {
  ETIMEDOUT: "timeout",
  ECONNREFUSED: "connection_refused",
  EHOSTUNREACH: "connection_refused",
  ENETUNREACH: "connection_refused",
  EADDRNOTAVAIL: "connection_refused",
  EAFNOSUPPORT: "connection_refused",
  EACCES: "connection_refused",
  EPERM: "connection_refused",
  ECONNRESET: "connection_reset",
  ECONNABORTED: "connection_reset",
  EPIPE: "connection_reset",
  EPROTO: "tls",
};

/** Classifies a socket error. `otherwise` is the kind for an error code that is not known here. */
export function failureOf(error: NodeJS.ErrnoException, otherwise: AttemptError): Failure | OurFault {
  if (error instanceof Failure || error instanceof OurFault) return error;
  const { code = "", message } = error;
  if (OUT_OF_RESOURCES.has(code)) return new OurFault(`the worker is out of resources (${code})`);
  const kind = /^ERR_(TLS|SSL)_/.test(code) ? "tls" : (BY_CODE[code] ?? otherwise);
  return new Failure(kind, message.trim() || code);
}

/** Text that is fit to store and show: readable, short, and with no URL's password or query. Idempotent. */
export function excerptOf(text: string): string | null {
  if (text === "") return null;
  const readable = storable(text).replace(/[^\P{Cc}\t\r\n]/gu, "\uFFFD");
  return cutToBytes(hideLikelySecrets(readable), MAX_EXCERPT_BYTES);
}
