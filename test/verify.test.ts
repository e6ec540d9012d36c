import fc from "fast-check";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { signedHeaders } from "../src/transport/sign.js";
import { verifySignature, verifyWebhook } from "../src/verify.js";
import { startApp } from "./support/app.js";
import { startReceiver } from "./support/receiver.js";

// The example in GitHub's "Validating webhook deliveries".
const SECRET = "It's a Secret to Everybody";
const BODY = "Hello, World!";
const SIGNATURE = "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17";

test("a published vector verifies as text or bytes, with one secret or several", () => {
  const bytes = new TextEncoder().encode(BODY);
  for (const body of [BODY, Buffer.from(BODY), bytes, bytes.buffer])
    expect(verifySignature(body, SIGNATURE, SECRET)).toBe(true);
  expect(verifySignature(BODY, SIGNATURE, ["another", SECRET])).toBe(true);
  expect(verifySignature(BODY, SIGNATURE, ["another"])).toBe(false);
});

test("a missing or malformed signature gives false", () => {
  const malformed = [
    undefined,
    null,
    "",
    "sha256=",
    SIGNATURE.slice(0, -2),
    `${SIGNATURE}00`,
    SIGNATURE.slice(7),
    [SIGNATURE],
    42,
  ];
  for (const signature of [...malformed, `sha256=${"z".repeat(64)}`, `sha256=${"ş".repeat(64)}`]) {
    expect(verifyWebhook(BODY, signature, SECRET)).toBe(false);
  }
});

test("a parsed body or a missing secret throws, and says so", () => {
  expect(() => verifyWebhook({ id: 1 }, SIGNATURE, SECRET)).toThrow("not a parsed object");
  for (const secret of [undefined, "", [], [SECRET, undefined]]) {
    expect(() => verifyWebhook(BODY, SIGNATURE, secret)).toThrow("secret is missing");
  }
});

test("whatever we sign verifies, and no longer with one bit changed", () => {
  const secrets = fc.string({ unit: "binary", minLength: 1 });
  const property = fc.property(fc.uint8Array({ minLength: 1 }), secrets, fc.nat(), (bytes, secret, bit) => {
    const body = Buffer.from(bytes);
    const signature = signedHeaders("id", 1, body, [secret])["x-signature"];
    expect(verifySignature(body, signature, secret)).toBe(true);
    body[(bit >> 3) % body.length] ^= 1 << (bit % 8);
    expect(verifySignature(body, signature, secret)).toBe(false);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a real delivery passes our verifier and the official Standard Webhooks one, with either kind of secret", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  await app.docsfra.startWorker();
  const own = await app.docsfra.createTenant({ name: "own", webhookSecret: "gizli şifre" });
  const verifiers = [
    [app.tenant, new Webhook(app.tenant.webhookSecret)],
    [own, new Webhook(new TextEncoder().encode(own.webhookSecret), { format: "raw" })],
  ];
  for (const [at, [tenant, official]] of verifiers.entries()) {
    const id = await app.complete(receiver.url, { tenantId: tenant.id, externalItemRef: "çağrı 📄" });
    const { body, headers, payload } = await receiver.request(at + 1);
    expect(official.verify(body, headers)).toEqual(payload);
    expect(verifyWebhook(body, headers["x-signature"], tenant.webhookSecret)).toEqual(payload);
    expect(headers["webhook-id"]).toBe((await app.delivery(id)).id);
  }
});
