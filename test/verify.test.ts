import fc from "fast-check";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { secretSchema } from "../src/tenants/secrets.js";
import { signedHeaders } from "../src/transport/sign.js";
import { verifySignature, verifyWebhook } from "../src/verify.js";
import { startApp } from "./support/app.js";
import { signatureOf, startReceiver } from "./support/receiver.js";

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
  for (const secret of [undefined, "", "\n", "\u200b", [], [SECRET, undefined]]) {
    expect(() => verifyWebhook(BODY, SIGNATURE, secret)).toThrow("secret is missing");
  }
});

test("whatever we sign verifies, and no longer with one bit changed", () => {
  const secrets = fc
    .string({ unit: "binary", minLength: 1 })
    .map((given) => secretSchema.safeParse(given).data)
    .filter(Boolean);
  const property = fc.property(fc.uint8Array({ minLength: 1 }), secrets, fc.nat(), (bytes, secret, bit) => {
    const body = Buffer.from(bytes);
    const signature = signedHeaders("id", 1, body, [secret])["X-Signature"];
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

test("a secret verifies with what a file or a paste adds to it", () => {
  for (const secret of [`${SECRET}\n`, `\ufeff${SECRET}\r\n`, ` ${SECRET} \u200b`, `\u200e${SECRET}`]) {
    expect(verifySignature(BODY, SIGNATURE, secret)).toBe(true);
  }
});

test("a stored secret that holds an invisible character still verifies", () => {
  const signature = signatureOf(BODY, "old\u200bsecret");
  expect(verifySignature(BODY, signature, "old\u200bsecret\n")).toBe(true);
});

test("a secret that the two sides would read differently is refused wherever one is set, with the cause", async () => {
  const { docsfra, tenant, transact } = await startApp();
  const setters = [
    (webhookSecret) => docsfra.createTenant({ name: "new", webhookSecret }),
    (webhookSecret) => docsfra.updateTenant(tenant.id, { webhookSecret }),
    (webhookSecret) => transact((tx) => docsfra.upsertTenant(tx, { id: "new", name: "new", webhookSecret })),
    (secret) => docsfra.rotateSecret(tenant.id, { secret }),
  ];
  for (const [secret, cause] of [
    ["hunter2\u200b", "U+200B"],
    ["hunter2\u00a0too", "U+00A0"],
    ["hunter2\ufe0f", "U+FE0F"],
    [`whsec_${"hunter2".padEnd(43, "A")}`, "base64"],
    ["whsec_hunter2-", "base64"],
    ["whsec_", "base64"],
  ]) {
    for (const set of setters) {
      const { code, message } = await set(secret).catch((error) => error);
      expect([code, message]).toEqual(["invalid_field", expect.stringContaining(cause)]);
      expect(message).not.toContain("hunter2");
    }
  }
});

test("every whsec_ secret that we take works in the official verifier", () => {
  const tails = fc.stringMatching(/^[AQgw9z+/_-]{0,9}={0,2}$/);
  const taken = tails
    .map((tail) => `whsec_${tail}`)
    .filter((secret) => secretSchema.safeParse(secret).success);
  const property = fc.property(taken, (secret) => {
    expect(new Webhook(secret).verify("{}", signedHeaders("id", 1, Buffer.from("{}"), [secret]))).toEqual({});
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
