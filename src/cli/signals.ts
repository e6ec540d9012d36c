import { constants } from "node:os";
import { leaveLocalMode } from "./session.js";

let onStop: (() => void) | undefined;

/** At a signal, a short command exits, after stopping the local database if no other command is using it. */
export function handleSignals(): void {
  const end = (code: number) => leaveLocalMode().finally(() => process.exit(code));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    // The handler stays installed, because under npm one Ctrl-C arrives twice.
    process.on(signal, () => (onStop ? onStop() : end(128 + constants.signals[signal])));
  }
  // The pipe has closed, as in `docsfra deliveries list | head`. A short command exits, and a server keeps running.
  process.stdout.on("error", () => onStop || end(128 + constants.signals.SIGPIPE));
  process.stderr.on("error", () => {});
}

/** Resolves at the next signal. A long-running command calls this to shut itself down instead of exiting at once. */
export function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    onStop = resolve;
  });
}
