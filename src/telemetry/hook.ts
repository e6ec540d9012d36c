// Calls one of the host's functions that is given an event's data or a secret.
import { inTime } from "../async/in-time.js";
import { DocsfraError } from "../values/errors.js";
import { traced } from "./tracing.js";

/** It must leave time to send within a delivery's lease. */
const TIMEOUT_MS = 5000;

/** The host's own message may quote what the function was given, so only the error's kind and place are told. */
function describe(error: unknown): string {
  if (error instanceof DocsfraError) return error.message;
  if (!(error instanceof Error)) return "it threw something that is no Error";
  // The stack begins with the message as it was at first, which the host may have changed since.
  const frames = error.stack?.split("\n").slice(error.message.split("\n").length);
  const place = frames?.find((line) => /^ +at .*:\d+:\d+\)?$/.test(line)) ?? "";
  return `it threw ${error.name} ${place.trim()}`;
}

/** Throws an error that is fit for the log if `hook` throws, or takes too long. */
export function callHook<T>(name: string, hook: () => Promise<T>): Promise<T> {
  return inTime(TIMEOUT_MS, () =>
    traced(hook).catch((error) => Promise.reject(new Error(describe(error)))),
  ).catch(({ message }: Error) => Promise.reject(new Error(`${name} failed: ${message}`)));
}
