import { constants, fstatSync, openSync, writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** Lines wait for a slow reader up to this many bytes. Later ones are dropped. */
const BACKLOG_BYTES = 16 * 2 ** 20;

/** A reader that has taken nothing for this long no longer keeps the process from ending. */
const PATIENCE_MS = 1000;

const RETRY_MS = 10;

/**
 * A write to a paused terminal blocks, and so does one to a pipe that a child process has inherited. Linux
 * lets us open either again, in a mode of our own that does not. A file or a socket is used as it is.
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
 * Standard output, for lines that may be lost but must never hold us up. pino's own destination retries a
 * full disk or pipe for ever, and `process.stdout` ends the process at an error unless it is given a handler.
 */
export function logOutput() {
  let descriptor: number | undefined;
  let backlog: Buffer[] = [];
  let backlogBytes = 0;
  let stalledSince: number | undefined;
  let retry: NodeJS.Timeout | undefined;
  const isBeingRead = () => performance.now() - (stalledSince ?? 0) < PATIENCE_MS;

  /** How many of the bytes are done with, whether written or lost. */
  function offer(bytes: Buffer): number {
    // A line that the host has begun goes first. Reading `process.stdout` also makes a socket non-blocking.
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
