// From the result that a host gives to the two files that are stored.
import { DocsfraError } from "../values/errors.js";
import { storable } from "../values/text.js";

/** A result is held in memory while it is written. */
const MAX_RESULT_MIB = 64;

export type Files = { markdown: string; json: string };

export function filesOf(result: { markdown: string; json: unknown }): Files {
  const markdown = limited("markdown", storable(result.markdown));
  const json = limited("json", toJson(result.json));
  // A second pass is slow, so it is made only if there is a sign of what it looks for.
  if (json.includes("{}") || isPromise(result.json)) JSON.stringify(result.json, refuseHidden);
  return { markdown, json };
}

function limited(name: keyof Files, text: string): string {
  if (Buffer.byteLength(text) <= MAX_RESULT_MIB * 2 ** 20) return text;
  throw new DocsfraError("too_large", `result.${name}: must have at most ${MAX_RESULT_MIB} MiB`);
}

function toJson(value: unknown): string {
  try {
    const text = JSON.stringify(value);
    if (text !== undefined) return text;
  } catch {
    // A cycle or a BigInt.
  }
  throw new DocsfraError("invalid_field", "result.json: must be a value that JSON.stringify can write");
}

/** Prisma's are no instances of `Promise`. */
const isPromise = (value: unknown) => typeof (value as PromiseLike<unknown> | null)?.then === "function";

const isCollection = (value: unknown) =>
  typeof value === "object" &&
  value !== null &&
  !Array.isArray(value) &&
  Symbol.iterator in value &&
  JSON.stringify(value) === "{}";

/** `JSON.stringify` drops what these hold, and a completed job can never be mended. */
function refuseHidden(_key: string, value: unknown): unknown {
  const cause = isPromise(value)
    ? "a promise; await it"
    : isCollection(value) && "a Map, a Set or an iterator; make it an object or an array";
  if (cause) throw new DocsfraError("invalid_field", `result.json: holds ${cause}`);
  return value;
}
