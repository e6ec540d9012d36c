import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  hkdfSync,
  randomBytes,
  timingSafeEqual,
} from "node:crypto";
import { DocsfraError } from "../values/errors.js";

const PREFIX = "v1.";
const IV_BYTES = 12;
const TAG_BYTES = 16;

export type Keyring = ReturnType<typeof createKeyring>;

export const isEncrypted = (stored: string) => stored.startsWith(PREFIX);

/**
 * Encrypts and signs with the first key, and decrypts and verifies with any of them. A ciphertext is bound to an
 * `owner`, such as its row's key, so that it cannot be decrypted when copied to another row.
 */
export function createKeyring([first, ...others]: [string, ...string[]]) {
  const derive = (key: string, purpose: string) =>
    createSecretKey(Buffer.from(hkdfSync("sha256", key, "docsfra", purpose, 32)));
  const subkeys = (key: string) => ({ secrets: derive(key, "secrets"), links: derive(key, "links") });
  const writer = subkeys(first);
  const readers = [writer, ...others.map(subkeys)];
  const ivKey = derive(first, "ivs");
  const idOf = (key: string) => derive(key, "id").export().toString("hex", 0, 8);
  const sign = (text: string, keys = writer) => createHmac("sha256", keys.links).update(text).digest("hex");

  function encrypt(text: string, owner: string, iv: Buffer): string {
    const cipher = createCipheriv("aes-256-gcm", writer.secrets, iv).setAAD(Buffer.from(owner));
    const [sealed, rest] = [cipher.update(text), cipher.final()];
    return PREFIX + Buffer.concat([iv, cipher.getAuthTag(), sealed, rest]).toString("base64url");
  }

  function decryptWith(keys: typeof writer, stored: string, owner: string): string | undefined {
    const bytes = Buffer.from(stored.slice(PREFIX.length), "base64url");
    try {
      const decipher = createDecipheriv("aes-256-gcm", keys.secrets, bytes.subarray(0, IV_BYTES), {
        authTagLength: TAG_BYTES,
      })
        .setAAD(Buffer.from(owner))
        .setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
      return Buffer.concat([
        decipher.update(bytes.subarray(IV_BYTES + TAG_BYTES)),
        decipher.final(),
      ]).toString();
    } catch {
      // Authentication failed, usually because another key encrypted the value.
      return undefined;
    }
  }

  return {
    /** Fingerprints that show whether two processes have the same key, and reveal nothing else about it. */
    keyIds: [idOf(first), ...others.map(idOf)] as [string, ...string[]],

    encrypt: (text: string, owner: string) => encrypt(text, owner, randomBytes(IV_BYTES)),

    /** Gives the same ciphertext for the same text, so that SQL can tell whether a value has changed. */
    encryptComparably(text: string, owner: string): string {
      const iv = createHmac("sha256", ivKey).update(`${owner} ${text}`).digest().subarray(0, IV_BYTES);
      return encrypt(text, owner, iv);
    },

    /** `what` names the value in the error. */
    decrypt(stored: string, owner: string, what: string): string {
      for (const keys of readers) {
        const text = decryptWith(keys, stored, owner);
        if (text !== undefined) return text;
      }
      throw new DocsfraError("unreadable_secret", `no key in DOCSFRA_SECRET_KEY opens ${what}`);
    },

    opens: (stored: string, owner: string) =>
      readers.some((keys) => decryptWith(keys, stored, owner) !== undefined),

    isByFirstKey: (stored: string, owner: string) => decryptWith(writer, stored, owner) !== undefined,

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
