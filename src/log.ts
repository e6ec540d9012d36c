import { maskUrls } from "./text.js";

type LogMethod = (fields: object, message: string) => void;

/** The part of pino that we use, so that a host can pass its own logger. */
export type Logger = Record<"debug" | "info" | "warn" | "error", LogMethod>;

/**
 * One line that says what went wrong. Errors are never logged whole: those of got, pg and Prisma carry
 * URLs, rows and query arguments.
 */
export function describeError(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return describeError(error.errors[0]);
  const message = error instanceof Error ? error.message : String(error);
  // Prisma prints the call and its arguments first and the cause last.
  return maskUrls((message.trim().split("\n").at(-1) ?? "").slice(0, 500));
}
