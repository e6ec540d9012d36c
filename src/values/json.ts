import { DocsfraError } from "./errors.js";

/**
 * A strict `JSON.stringify`, for values that cannot be corrected once stored. It refuses promises and collections,
 * which would silently become `{}`. `field` names the value in the error.
 */
export function toJson(field: string, value: unknown): string {
  const refuse = (cause: string) => new DocsfraError("invalid_field", `${field}: ${cause}`);
  const json = stringify(value);
  if (json === undefined) throw refuse("must be a value that JSON.stringify can write");
  // The second pass is slow, so it runs only if the output suggests a promise or a collection.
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

/** Tests for `then`, because Prisma's promises are not instances of `Promise`. */
const isPromise = (value: unknown) => typeof (value as PromiseLike<unknown> | null)?.then === "function";

/** An iterable, such as a Map or a Set, whose contents `JSON.stringify` would drop. */
const isCollection = (value: unknown) =>
  typeof value === "object" &&
  value !== null &&
  !Array.isArray(value) &&
  Symbol.iterator in value &&
  JSON.stringify(value) === "{}";
