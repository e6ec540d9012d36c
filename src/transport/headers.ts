import { z } from "zod";
import { because, type Cause } from "../values/errors.js";

const MAX_HEADERS = 20;
const MAX_HEADER_BYTES = 8192;

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

const RESERVED: [names: RegExp, reason: string][] = [
  [
    /^(accept|user-agent|x-signature|x-webhook-(attempt|test)|webhook-.*|content-.*)$/i,
    "is set by the sender",
  ],
  [/^(traceparent|tracestate|baggage)$/i, "belongs to tracing"],
  [
    /^(host|connection|keep-alive|te|trailers?|transfer-encoding|upgrade|http2-settings|expect|accept-encoding|proxy-.*)$/i,
    "controls the connection",
  ],
];

export const isReserved = (name: string) => RESERVED.some(([names]) => names.test(name));

/** A tenant's own headers, with their values trimmed. No message repeats a value, since most are secrets. */
export const headersSchema = z.record(z.string(), z.string().trim()).superRefine((headers, context) => {
  const fault = faultIn(Object.entries(headers));
  if (fault) context.addIssue(fault);
});

function faultIn(headers: [name: string, value: string][]): Cause | undefined {
  if (headers.length > MAX_HEADERS)
    return because("too_many", `must be at most ${MAX_HEADERS} headers`, { max: MAX_HEADERS });
  if (Buffer.byteLength(headers.flat().join("")) > MAX_HEADER_BYTES) {
    return because("too_many_bytes", `must have at most ${MAX_HEADER_BYTES} bytes of names and values`, {
      max: MAX_HEADER_BYTES,
    });
  }
  const seen = new Set<string>();
  for (const [index, [name, value]] of headers.entries()) {
    // The message gives the header's position, because a bad name is often a whole pasted line, secret included.
    if (!TOKEN.test(name)) {
      return because(
        "header_name",
        `the name of header ${index + 1} must be one word such as X-Api-Key, with no space or colon`,
        { position: index + 1 },
      );
    }
    const reserved = RESERVED.find(([names]) => names.test(name));
    if (reserved) return because("header_reserved", `${name} cannot be given: it ${reserved[1]}`, { name });
    if (seen.has(name.toLowerCase())) return because("header_repeated", `${name} is given twice`, { name });
    seen.add(name.toLowerCase());
    if (value === "") return because("header_empty", `${name} has no value`, { name });
    if (/[^ -~]/.test(value))
      return because("header_value", `the value of ${name} must be printable ASCII, on one line`, { name });
  }
  return undefined;
}
