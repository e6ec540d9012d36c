// Calls a host's hook that receives an event's data or a secret, and keeps those out of any error.
import { inTime } from "../async/in-time.js";
import { DocsfraError } from "../values/errors.js";
import { traced } from "./tracing.js";

/** A hook runs within a delivery's lease, and must leave enough of the lease to send the request. */
const TIMEOUT_MS = 5000;

/** The host's error message may quote the hook's arguments, so only the error's name and location are reported. */
function describe(error: unknown): string {
  if (error instanceof DocsfraError) return error.message;
  if (!(error instanceof Error)) return "it threw something that is no Error";
  // A stack starts with the original message, which the host may have changed since. So we skip the message's lines,
  // and also accept only a line that looks like a frame.
  const frames = error.stack?.split("\n").slice(error.message.split("\n").length);
  const place = frames?.find((line) => /^ +at .*:\d+:\d+\)?$/.test(line)) ?? "";
  return `it threw ${error.name} ${place.trim()}`;
}

/** If `hook` throws or takes too long, this throws an error that is safe to log. */
export function callHook<T>(name: string, hook: () => Promise<T>): Promise<T> {
  return inTime(TIMEOUT_MS, () =>
    traced(hook).catch((error) => Promise.reject(new Error(describe(error)))),
  ).catch(({ message }: Error) => Promise.reject(new Error(`${name} failed: ${message}`)));
}
