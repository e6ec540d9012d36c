import { describeError } from "../../src/telemetry/log.js";

const pending = new Set<() => Promise<unknown>>();

/** Returns `undo` as a function that runs once. If nobody calls it, the end of the script does. */
export function onExit(undo: () => Promise<unknown>): () => Promise<unknown> {
  let done: Promise<unknown> | undefined;
  const once = () => (done ??= undo().finally(() => pending.delete(once)));
  pending.add(once);
  return once;
}

/** Undoes everything that is left, last made first. */
export async function cleanUp(): Promise<void> {
  while (pending.size > 0)
    await [...pending]
      .at(-1)?.()
      .catch(() => {});
}

/** Runs a script so that it leaves no process or database behind, however it ends. */
export async function runScript(script: () => Promise<void>): Promise<void> {
  let ending = false;
  async function end(code: number, error?: unknown) {
    if (ending) return;
    ending = true;
    if (error) console.error(`FAILED: ${describeError(error)}`);
    await cleanUp();
    process.exit(code);
  }
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => end(130));
  process.on("uncaughtException", (error) => end(1, error));
  await script().then(
    () => end(0),
    (error) => end(1, error),
  );
}
