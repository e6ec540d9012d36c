import { createHmac } from "node:crypto";
import { version } from "../values/version.js";

/** The secret in force, then one that a rotation has announced. */
export type SigningSecrets = [string, ...string[]];

const STANDARD_SECRET = /^whsec_([A-Za-z0-9+/]{2,}={0,2})$/;

function standardKey(secret: string): Buffer | string {
  const encoded = STANDARD_SECRET.exec(secret)?.[1];
  return encoded ? Buffer.from(encoded, "base64") : secret;
}

const USER_AGENT = `DocsFra-Webhooks/${version}`;

/** The headers of an unsigned request. Some firewalls refuse a request that has no `Accept`. */
export function plainHeaders(): Record<string, string> {
  return { "Content-Type": "application/json", "User-Agent": USER_AGENT, Accept: "*/*" };
}

/**
 * The headers of one attempt: `X-Signature`, and Standard Webhooks beside it. Each name is spelled as its own
 * specification has it, because some gateways hand names to a function as they came.
 */
export function signedHeaders(
  webhookId: string,
  attempt: number,
  body: Buffer,
  secrets: SigningSecrets,
): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const standard = secrets.map((secret) =>
    createHmac("sha256", standardKey(secret))
      .update(`${webhookId}.${timestamp}.`)
      .update(body)
      .digest("base64"),
  );
  return Object.assign(plainHeaders(), {
    "X-Signature": `sha256=${createHmac("sha256", secrets[0]).update(body).digest("hex")}`,
    "X-Webhook-Attempt": String(attempt),
    "webhook-id": webhookId,
    "webhook-timestamp": timestamp,
    "webhook-signature": standard.map((signature) => `v1,${signature}`).join(" "),
  });
}
