import { constants } from "node:os";
import { leaveLocalMode } from "./session.js";

let onStop: (() => void) | undefined;

/** A short command ends at a signal, and takes a local database that it started with it. */
export function handleSignals(): void {
  const end = (code: number) => leaveLocalMode().finally(() => process.exit(code));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    // Not `once`: under npm, one Ctrl-C arrives twice.
    process.on(signal, () => (onStop ? onStop() : end(128 + constants.signals[signal])));
  }
  // The reader has gone, as in `docsfra deliveries list | head`. Only a short command ends for that.
  process.stdout.on("error", () => onStop || end(128 + constants.signals.SIGPIPE));
  process.stderr.on("error", () => {});
}

/** For a command that runs until it is told to stop, and then stops by itself. */
export function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    onStop = resolve;
  });
}
