import { constants, fstatSync, openSync, writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** Up to this many bytes are buffered for a slow reader. Further lines are dropped. */
const BACKLOG_BYTES = 16 * 2 ** 20;

/** A reader that has taken nothing for this long no longer keeps the process from ending. */
const PATIENCE_MS = 1000;

const RETRY_MS = 10;

/**
 * A write to a paused terminal blocks, and so does a write to a pipe that a child process has inherited. On Linux we
 * reopen either one in non-blocking mode. A file or a socket is used as it is.
 */
function openOutput(): number {
  try {
    if (fstatSync(1).isFile()) return 1;
    return openSync("/proc/self/fd/1", constants.O_WRONLY | constants.O_NONBLOCK | constants.O_NOCTTY);
  } catch {
    return 1;
  }
}

/**
 * Writes log lines to standard output, and drops lines instead of blocking. pino's own destination retries a full
 * disk or pipe for ever, and an error on `process.stdout` ends the process unless it has a handler.
 */
export function logOutput() {
  let descriptor: number | undefined;
  let backlog: Buffer[] = [];
  let backlogBytes = 0;
  let stalledSince: number | undefined;
  let retry: NodeJS.Timeout | undefined;
  const isBeingRead = () => performance.now() - (stalledSince ?? 0) < PATIENCE_MS;

  /** Tries one write. Returns how many bytes were consumed, which includes any that an error has lost. */
  function offer(bytes: Buffer): number {
    // Wait for the host's buffered output, so as not to split its line. Reading `process.stdout` also has the effect
    // of making a socket non-blocking.
    if (process.stdout.writableLength > 0) return 0;
    try {
      descriptor ??= openOutput();
      return writeSync(descriptor, bytes);
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "EAGAIN" ? 0 : bytes.length;
    }
  }

  function drain() {
    retry = undefined;
    for (const [at, line] of backlog.entries()) {
      const taken = offer(line);
      backlogBytes -= taken;
      if (taken > 0) stalledSince = undefined;
      if (taken === line.length) continue;
      backlog.splice(0, at + 1, line.subarray(taken));
      stalledSince ??= performance.now();
      retry = isBeingRead() ? setTimeout(drain, RETRY_MS) : setTimeout(drain, PATIENCE_MS).unref();
      return;
    }
    backlog = [];
  }

  return {
    write(line: string): void {
      if (backlogBytes > BACKLOG_BYTES) return;
      const bytes = Buffer.from(line);
      backlog.push(bytes);
      backlogBytes += bytes.length;
      if (!retry) drain();
    },
    async flush(): Promise<void> {
      clearTimeout(retry);
      drain();
      while (retry && isBeingRead()) await sleep(RETRY_MS);
    },
  };
}
