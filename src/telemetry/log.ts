import { pino } from "pino";
import { isOutage } from "../db/outage.js";
import { maskUrls } from "../values/text.js";
import { logOutput } from "./log-output.js";

type LogMethod = (fields: object, message: string) => void;

/** The part of pino that we use, so that a host can pass its own logger. */
export type Logger = Record<"debug" | "info" | "warn" | "error", LogMethod>;

/**
 * One line that says what went wrong. Errors are never logged whole: those of got, pg and Prisma carry
 * URLs, rows and query arguments.
 */
export function describeError(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return describeError(error.errors[0]);
  // A host's callback may throw anything, even an object that `String` refuses.
  const given = error instanceof Error ? error.message : error;
  const message = Object(given) === given ? "an object was thrown in place of a message" : String(given);
  // Prisma prints the call and its arguments first and the cause last.
  return maskUrls((message.trim().split("\n").at(-1) ?? "").slice(0, 500));
}

/**
 * An error's fields for a log line. Only a bug gets a stack, because the cause is enough for an outage or a refusal.
 */
export function errorFields(error: unknown): { cause: string; stack?: string } {
  const cause = describeError(error);
  if (!(error instanceof Error) || typeof error.message !== "string") return { cause };
  if (error.name === "DocsfraError" || isOutage(error)) return { cause };
  // A stack starts with the whole message, whose lines can hold anything, even what looks like a frame.
  const frames = (error.stack ?? "").replace(error.message, "").match(/(?<=^ {4})at .*/gm);
  return frames ? { cause, stack: maskUrls(frames.join("\n")) } : { cause };
}

/** All loggers share one output, so that their lines never interleave. */
const output = logOutput();

/**
 * Logs JSON lines to standard output, and drops them when it is full, closed or unread. Await `flush` before
 * `process.exit`: it waits for a slow reader, but not for one that has stopped.
 */
export function createLogger(level: string): Logger & { flush(): Promise<void> } {
  return Object.assign(pino({ name: "docsfra", level }, { write: output.write }), { flush: output.flush });
}
