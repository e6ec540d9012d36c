import { DocsfraError } from "./errors.js";

/** `JSON.stringify`, for a value that can never be mended once it is stored. `field` names it in a refusal. */
export function toJson(field: string, value: unknown): string {
  const refuse = (cause: string) => new DocsfraError("invalid_field", `${field}: ${cause}`);
  const json = stringify(value);
  if (json === undefined) throw refuse("must be a value that JSON.stringify can write");
  // A second pass is slow, so it is made only if there is a sign of what it looks for.
  if (json.includes("{}") || isPromise(value)) {
    JSON.stringify(value, (_key, inner) => {
      if (isPromise(inner)) throw refuse("holds a promise; await it");
      if (isCollection(inner))
        throw refuse("holds a Map, a Set or an iterator; make it an object or an array");
      return inner;
    });
  }
  return json;
}

function stringify(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch {
    // A cycle or a BigInt.
    return undefined;
  }
}

/** Prisma's are no instances of `Promise`. */
const isPromise = (value: unknown) => typeof (value as PromiseLike<unknown> | null)?.then === "function";

/** `JSON.stringify` drops what these hold. */
const isCollection = (value: unknown) =>
  typeof value === "object" &&
  value !== null &&
  !Array.isArray(value) &&
  Symbol.iterator in value &&
  JSON.stringify(value) === "{}";
