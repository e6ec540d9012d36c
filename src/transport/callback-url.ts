import { isIP } from "node:net";
import { z } from "zod";
import { because, type Cause } from "../values/errors.js";
import { type DestinationPolicy, isLocalhost } from "./address-guard.js";

export const MAX_URL_LENGTH = 2048;
const MAX_HOST_LENGTH = 253;

/** Gives the URL in normal form, or null for a blank one. No error message quotes the URL, which may hold a password. */
export function callbackUrlSchema(policy: DestinationPolicy) {
  return z
    .string()
    .nullish()
    .transform((given, context) => {
      const text = given?.trim();
      if (!text) return null;
      const cause = faultIn(text, policy);
      if (cause) {
        context.addIssue(cause);
        return z.NEVER;
      }
      const url = new URL(text);
      url.hash = "";
      return url.href;
    });
}

function faultIn(text: string, policy: DestinationPolicy): Cause | undefined {
  if (text.length > MAX_URL_LENGTH)
    return because("too_long", `must have at most ${MAX_URL_LENGTH} characters`, { max: MAX_URL_LENGTH });
  // The URL parser would drop or encode these in silence, and the tenant cannot see them.
  const hidden = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/u.exec(text)?.[0].codePointAt(0);
  if (hidden !== undefined) {
    const character = `U+${hidden.toString(16).toUpperCase().padStart(4, "0")}`;
    return because("hidden_character", `contains the control or invisible character ${character}`, {
      character,
    });
  }
  const scheme = /^([a-z][a-z\d+.-]*):\/\//i.exec(text)?.[1]?.toLowerCase();
  if (!scheme) return because("url_no_scheme", "has no scheme; start it with https://");
  if (scheme !== "https" && scheme !== "http")
    return because("url_scheme", `must use https, not the scheme ${scheme}`, { scheme });
  if (text.includes("\\")) return because("url_backslash", "contains a backslash; write / or %5C");
  // `user:123#abc@host` and `user:/abc@host` would parse, as the host `user`.
  if (/^\w+:\/\/[^/?#@]*:(\d*#|[/?])[^/]*@/.test(text) || !URL.canParse(text))
    return because("url_host", "has an invalid host or port; percent-encode any # / ? in a password");

  const { hostname, port, username, password } = new URL(text);
  if (port === "0") return because("url_port_zero", "has the port 0");
  if (hostname.length > MAX_HOST_LENGTH)
    return because("url_long_host", `has a host of more than ${MAX_HOST_LENGTH} characters`, {
      max: MAX_HOST_LENGTH,
    });
  if (/%(?![\da-f]{2})/i.test(`${username}:${password}`)) {
    return because("url_percent", "has a % in its user name or password that starts no escape; write %25");
  }
  const host = hostname.replace(/^\[|\]$/g, "");
  if (scheme === "http" && !policy.allowsHttp(host))
    return because("url_scheme", "must use https, not the scheme http", { scheme });
  // Other names are judged by what they resolve to when they are dialled.
  const address = isLocalhost(host) ? "127.0.0.1" : host;
  if (isIP(address) && !policy.allowsAddress(address))
    return because("url_not_public", "must be a public address");
  return undefined;
}
