// A callback URL's credentials and query are secrets. A URL that has either is stored as its origin and path,
// then "#", then all of it encrypted. SQL can still read its origin, and no callback URL has a fragment of its own.

import { maskPasswords } from "../values/text.js";
import type { Keyring } from "./keyring.js";

/** Not a row's key, because SQL copies a URL from a tenant or a batch to a job, and on to a delivery. */
const OWNER = "url";

export function sealUrl(keyring: Keyring, url: string): string {
  if (!/[@?]/.test(url)) return url;
  const { origin, pathname } = new URL(url);
  return `${origin}${pathname}#${keyring.encryptComparably(url, OWNER)}`;
}

export function openUrl(keyring: Keyring, stored: string): string {
  const [plain = "", sealed] = stored.split("#");
  return sealed ? keyring.decrypt(sealed, OWNER, "the callback URL") : plain;
}

/** For a listing: with its password masked, or only its origin and path if no key opens it. */
export function shownUrl(keyring: Keyring, stored: string): string {
  try {
    return maskPasswords(openUrl(keyring, stored));
  } catch {
    return stored.slice(0, stored.indexOf("#"));
  }
}

/** Of a URL in clear or as it is stored, since both begin alike. */
export const originOf = (url: string) => new URL(url).origin;
