/** Converts camelCase keys, at any depth, to the snake_case of the HTTP API and of the CLI's `--json`. */
export function snakeKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(snakeKeys);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [
      key.replace(/[A-Z]/g, "_$&").toLowerCase(),
      snakeKeys(inner),
    ]),
  );
}
