import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  hkdfSync,
  randomBytes,
  timingSafeEqual,
} from "node:crypto";
import { DocsfraError } from "./errors.js";

const IV_BYTES = 12;
const TAG_BYTES = 16;

export type Keyring = ReturnType<typeof createKeyring>;

/** Encrypts and signs with the first key, and reads with any of them. */
export function createKeyring([first, ...others]: [string, ...string[]]) {
  const derive = (key: string, purpose: string) =>
    createSecretKey(Buffer.from(hkdfSync("sha256", key, "docsfra", purpose, 32)));
  const subkeys = (key: string) => ({ secrets: derive(key, "secrets"), links: derive(key, "links") });
  const writer = subkeys(first);
  const readers = [writer, ...others.map(subkeys)];
  const sign = (text: string, keys = writer) => createHmac("sha256", keys.links).update(text).digest("hex");

  return {
    /** Binds the ciphertext to its tenant, so that it is useless in another tenant's row. */
    encrypt(secret: string, tenantId: string): string {
      const iv = randomBytes(IV_BYTES);
      const cipher = createCipheriv("aes-256-gcm", writer.secrets, iv).setAAD(Buffer.from(tenantId));
      const sealed = Buffer.concat([cipher.update(secret), cipher.final()]);
      return `v1.${Buffer.concat([iv, cipher.getAuthTag(), sealed]).toString("base64url")}`;
    },

    decrypt(stored: string, tenantId: string): string {
      const bytes = Buffer.from(stored.slice("v1.".length), "base64url");
      for (const keys of readers) {
        try {
          const decipher = createDecipheriv("aes-256-gcm", keys.secrets, bytes.subarray(0, IV_BYTES), {
            authTagLength: TAG_BYTES,
          })
            .setAAD(Buffer.from(tenantId))
            .setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
          const sealed = bytes.subarray(IV_BYTES + TAG_BYTES);
          return Buffer.concat([decipher.update(sealed), decipher.final()]).toString();
        } catch {
          // Written with another key.
        }
      }
      throw new DocsfraError(
        "unreadable_secret",
        `no key in DOCSFRA_SECRET_KEY opens the webhook secret of tenant ${tenantId}`,
      );
    },

    sign: (text: string) => sign(text),

    verify(text: string, signature: string): boolean {
      const given = Buffer.from(signature);
      return readers.some((keys) => {
        const expected = Buffer.from(sign(text, keys));
        return given.length === expected.length && timingSafeEqual(given, expected);
      });
    },
  };
}
