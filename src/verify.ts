// The receiver's side. It loads nothing but node:crypto.
import { createHmac, timingSafeEqual } from "node:crypto";
import type { NoEvents, PublishedPayload } from "./events/declaration.js";
import type { Payload } from "./jobs/payload.js";

type Event<Status extends "completed" | "failed", Fields> = Omit<Payload, "event" | "status" | keyof Fields> &
  Fields & { event: `document.${Status}`; status: Status };

/** The test webhook that a tenant or an operator can send to an endpoint. It describes no real document. */
export type TestPayload = Omit<Payload, "event" | "status" | "result" | "error"> & {
  event: "webhook.test";
  status: "queued";
  result: null;
  error: null;
};

/**
 * `Events` is either the type of the host's `events` option, or a map from each event's name to the type of its data.
 */
export type WebhookPayload<Events = NoEvents> =
  | PublishedPayload<Events>
  | Event<"completed", { page_count: number; result: NonNullable<Payload["result"]>; error: null }>
  | Event<"failed", { result: null; error: NonNullable<Payload["error"]> }>
  | TestPayload;

/** The request's body as it arrived. */
export type RawBody = string | Uint8Array | ArrayBuffer;

/** The `X-Signature` header as any framework gives it. */
export type Signature = string | string[] | null | undefined;

/** One secret, or several while one replaces another. */
export type Secrets = string | readonly string[];

/** Checks `X-Signature` in constant time. A bad signature gives false; only a mistake in the call throws. */
export function verifySignature(body: RawBody, signature: Signature, secrets: Secrets): boolean {
  const bytes = bytesOf(body);
  const keys = keysOf(secrets);
  const hex = typeof signature === "string" && /^sha256=([0-9a-f]{64})$/i.exec(signature.trim())?.[1];
  if (!hex) return false;
  const given = Buffer.from(hex, "hex");
  return keys.some((key) => timingSafeEqual(createHmac("sha256", key).update(bytes).digest(), given));
}

/** The payload if the signature is right, else false. */
export function verifyWebhook<Events = NoEvents>(
  body: RawBody,
  signature: Signature,
  secrets: Secrets,
): WebhookPayload<Events> | false {
  return verifySignature(body, signature, secrets) && JSON.parse(new TextDecoder().decode(bytesOf(body)));
}

/**
 * Reading a file or pasting can add white space or invisible characters to a secret, so both are stripped. The sender
 * refuses them in a new secret, but an older stored secret may hold an invisible character. So the secret is also
 * tried with those characters left in.
 */
function keysOf(secrets: Secrets): string[] {
  const keys = [secrets].flat().flatMap((secret) => {
    const given = typeof secret === "string" ? secret.trim() : "";
    return [given, given.replace(/[\p{Cf}\p{Default_Ignorable_Code_Point}]/gu, "").trim()];
  });
  if (keys.length === 0 || keys.includes("")) throw new TypeError("the webhook secret is missing or empty");
  return [...new Set(keys)];
}

function bytesOf(body: RawBody): Uint8Array {
  if (typeof body === "string") return Buffer.from(body);
  if (ArrayBuffer.isView(body)) return body;
  if (body instanceof ArrayBuffer) return new Uint8Array(body);
  throw new TypeError(
    "the signature covers the raw body: pass its bytes or text as they arrived, not a parsed object",
  );
}
