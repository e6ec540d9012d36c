// A callback URL's credentials and query are secrets. A URL that has either is stored as its origin and path, then
// "#", then the whole URL encrypted. SQL can still read the origin, and the "#" is unambiguous because a callback URL
// never has a fragment.

import { maskPasswords } from "../values/text.js";
import type { Keyring } from "./keyring.js";

/** All URLs share one owner, because SQL copies a URL from a tenant or a batch to a job, and on to a delivery. */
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

/** The URL to display: with its password masked, or only its origin and path if no key decrypts it. */
export function shownUrl(keyring: Keyring, stored: string): string {
  try {
    return maskPasswords(openUrl(keyring, stored));
  } catch {
    return stored.slice(0, stored.indexOf("#"));
  }
}

/** Takes a plain or a sealed URL, since both start with the same origin. */
export const originOf = (url: string) => new URL(url).origin;
