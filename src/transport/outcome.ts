import type { TLSSocket } from "node:tls";
import type { RequestError } from "got";
import { cutToBytes, storable } from "../text.js";
import { type AttemptError, OurFault } from "./blame.js";
import { hideLikelySecrets } from "./redact.js";

export const MAX_EXCERPT_BYTES = 1024;

/** What one request came to. `excerpt` is the start of the answer or, without one, the reason. */
export type Outcome = { statusCode: number | null; error: AttemptError | null; excerpt: string | null };

const OUT_OF_RESOURCES = new Set(["EMFILE", "ENFILE", "ENOMEM", "ENOBUFS"]);

const BY_CODE: Record<string, AttemptError> = {
  BLOCKED: "blocked_destination",
  DNS: "dns",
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

export function excerptOf(text: string): string | null {
  if (text === "") return null;
  const readable = storable(text).replace(/[^\P{Cc}\t\r\n]/gu, "\uFFFD");
  return cutToBytes(hideLikelySecrets(readable), MAX_EXCERPT_BYTES);
}

export function answered(statusCode: number, location: string | undefined, body: string): Outcome {
  const redirect = statusCode >= 300 && statusCode < 400 && location ? `Location: ${location}\n` : "";
  return {
    statusCode,
    error: statusCode >= 200 && statusCode < 300 ? null : "http_status",
    excerpt: redirect + body,
  };
}

export function unanswered(error: AttemptError, reason: string): Outcome {
  return { statusCode: null, error, excerpt: reason };
}

export function fromError({ code, message }: RequestError, socket: unknown): Outcome | OurFault {
  if (OUT_OF_RESOURCES.has(code)) return new OurFault(`the worker is out of resources (${code})`);
  const tls = /^ERR_(TLS|SSL)_/.test(code) || (socket as TLSSocket | undefined)?.authorizationError;
  return unanswered(tls ? "tls" : (BY_CODE[code] ?? "invalid_response"), message.trim() || code);
}
