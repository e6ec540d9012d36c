import { z } from "zod";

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

function faultIn(headers: [name: string, value: string][]): string | undefined {
  if (headers.length > MAX_HEADERS) return `must be at most ${MAX_HEADERS} headers`;
  if (Buffer.byteLength(headers.flat().join("")) > MAX_HEADER_BYTES) {
    return `must have at most ${MAX_HEADER_BYTES} bytes of names and values`;
  }
  const seen = new Set<string>();
  for (const [index, [name, value]] of headers.entries()) {
    // Named by position: a bad name is often a whole pasted line, secret included.
    if (!TOKEN.test(name)) {
      return `the name of header ${index + 1} must be one word such as X-Api-Key, with no space or colon`;
    }
    const reserved = RESERVED.find(([names]) => names.test(name));
    if (reserved) return `${name} cannot be given: it ${reserved[1]}`;
    if (seen.has(name.toLowerCase())) return `${name} is given twice`;
    seen.add(name.toLowerCase());
    if (value === "") return `${name} has no value`;
    if (/[^ -~]/.test(value)) return `the value of ${name} must be printable ASCII, on one line`;
  }
  return undefined;
}
