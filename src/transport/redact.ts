// A receiver may echo its request, and read-only users see what it answered. This file takes the secrets out.
import querystring from "node:querystring";
import { maskPasswords } from "../values/text.js";

/** A secret that was echoed only in part is hidden too, if at least this many of its first characters match. */
const TELLING_LENGTH = 12;

/** A shorter secret, such as the 1 of `?v=1`, is hidden only where it is not part of a longer word. */
const SHORT_LENGTH = 6;

// These match the character itself, and its JSON, URL and HTML escapes.
const SLASH = /\/|\\u002f|%2f|&#x2f;|&#0?47;/i;
const QUESTION_MARK = /\?|\\u003f|%3f|&#x3f;|&#0?63;/i;
const ESCAPE =
  /\\+u([\da-f]{4})|%([\da-f]{2})|&#x([\da-f]{1,4});|&#(\d{1,5});|&(amp|lt|gt|quot|apos);|\\+(["'/\\])/gi;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Hides what is secret by its form: a URL's password and query, and an Authorization header's credentials. */
export function hideLikelySecrets(text: string): string {
  return text
    .replace(/[^\s"<>]{4,}/g, (word) => hideQuery(maskPasswords(word)))
    .replace(/(authorization\W{1,12}(?:basic|bearer) +)[^\s"'<>]+/gi, "$1***");
}

function hideQuery(word: string): string {
  const mark = QUESTION_MARK.exec(word);
  if (!mark) return word;
  const start = mark.index + mark[0].length;
  return start < word.length && SLASH.test(word.slice(0, start)) ? `${word.slice(0, start)}***` : word;
}

/** The strings to hide in the answer to a request: its URL's credentials and query values, and these header values. */
export function secretsOf(url: string, headerValues: string[]): string[] {
  const secrets = headerValues.filter(Boolean).flatMap(partsOf);
  if (/[?@]/.test(url)) {
    const { search, username, password } = new URL(url);
    const values = search
      .slice(1)
      .split("&")
      .map((pair) => pair.slice(pair.indexOf("=") + 1));
    // A user name that stands alone is a token.
    for (const value of [...values, password || username]) secrets.push(value, querystring.unescape(value));
  }
  return secrets.filter(Boolean);
}

/** A header's value, and the pieces that a receiver may show alone: a bearer token, a cookie, a Basic password. */
function partsOf(value: string): string[] {
  const [, scheme, token] = /^([\w-]+) +(\S+)$/.exec(value) ?? [];
  if (!token)
    return [value, ...Array.from(value.matchAll(/="?([^\s";,=][^\s";,]*)/g), ([, part = ""]) => part)];
  if (scheme?.toLowerCase() !== "basic") return [value, token];
  const [user = "", ...password] = Buffer.from(token, "base64").toString().split(":");
  return [value, token, password.join(":") || user];
}

/** Replaces each of `secrets` in `text` with `***`, also where it is escaped or cut short. */
export function hideSecrets(text: string, secrets: string[]): string {
  if (secrets.length === 0) return text;
  const hidden = new Uint8Array(text.length);
  const { plain, offsets } = unescaped(text);
  for (const secret of new Set(secrets)) {
    for (const [start, end] of occurrences(text, secret)) hidden.fill(1, start, end);
    if (plain === text) continue;
    for (const [start, end] of occurrences(plain, secret)) hidden.fill(1, offsets[start], offsets[end]);
  }
  let shown = "";
  let from = 0;
  for (let start = hidden.indexOf(1); start >= 0; start = hidden.indexOf(1, from)) {
    shown += `${text.slice(from, start)}***`;
    from = hidden.indexOf(0, start);
    if (from < 0) return shown;
  }
  return shown + text.slice(from);
}

function occurrences(original: string, wanted: string): [start: number, end: number][] {
  // Form encoding writes a space as a plus, and decoding does the reverse.
  const [text, secret] = [original.replaceAll("+", " "), wanted.replaceAll("+", " ")];
  const found: [number, number][] = [];
  const opening = secret.slice(0, TELLING_LENGTH);
  for (let start = text.indexOf(opening), end = 0; start >= 0; start = text.indexOf(opening, end)) {
    end = start + opening.length;
    while (end < text.length && text[end] === secret[end - start]) end++;
    const inWord = /[a-z\d]/i.test(text.charAt(start - 1) + text.charAt(end));
    if (secret.length >= SHORT_LENGTH || !inWord) found.push([start, end]);
  }
  // The text may have been cut off within the first characters of a secret.
  for (let length = 4; length < opening.length; length++) {
    if (text.endsWith(opening.slice(0, length))) found.push([text.length - length, text.length]);
  }
  return found;
}

/** Returns `text` with its escapes decoded, and the offset in `text` of each decoded character. */
function unescaped(text: string): { plain: string; offsets: number[] } {
  const offsets: number[] = [];
  let next = 0;
  const plain = text.replace(ESCAPE, (whole: string, json, url, hex, decimal, entity, quoted, at: number) => {
    while (next <= at) offsets.push(next++);
    next = at + whole.length;
    if (quoted || entity) return quoted ?? ENTITIES[entity.toLowerCase()];
    return String.fromCharCode(decimal ? Number(decimal) : Number.parseInt(json ?? url ?? hex, 16));
  });
  while (plain !== text && next <= text.length) offsets.push(next++);
  return { plain, offsets };
}
