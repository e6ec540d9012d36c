import { z } from "zod";

/** Lets a schema also accept its value as text, as it comes from an environment variable or a query string. */
export const fromText = <Schema extends z.ZodType>(read: (text: string) => unknown, schema: Schema) =>
  z.preprocess((value) => (typeof value === "string" ? read(value.trim()) : value), schema);

/** Replaces NUL, which PostgreSQL's `text` refuses, and lone surrogates, which UTF-8 cannot encode. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

/** Cuts to at most `limit` bytes of UTF-8, between characters. */
export function cutToBytes(text: string, limit: number): string {
  if (Buffer.byteLength(text) <= limit) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(limit)).read);
}

/** Escapes the characters that can move a terminal's cursor, start an escape sequence or reverse the text. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Hides the password of each URL in `text`. A user name that stands alone is a token, and is hidden too. */
export function maskPasswords(text: string): string {
  return text.replace(/(:\\*\/\\*\/)([^\s/?#:@]*:)?[^\s/?#]*@/g, "$1$2***@");
}

/** Hides passwords and query strings, which often hold tokens or signatures. */
export function maskUrls(text: string): string {
  return maskPasswords(text).replace(/(:\/\/[^\s?]{0,2048}\?)\S+/g, "$1***");
}
