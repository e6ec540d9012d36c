// The one way to change or reveal something.
import { useEffect, useRef, useState } from "react";
import { call, queryClient } from "./api.js";
import { unsettle } from "./steady.js";
import { createStore } from "./store.js";

/** An action stays busy while the page is read again, but not for longer than this. */
const REFRESH_MS = 2000;

const started = createStore(0);

export type Action<T> = {
  /** Does nothing while the last run is under way. */
  run(body?: object): void;
  busy: boolean;
  answer?: T;
  error?: Error;
  /** Forgets the answer and the error. */
  reset(): void;
};

/** Posts to `path`, and then reads again all that is on the page. */
export function useAction<T>(path: string, onDone?: (answer: T) => void): Action<T> {
  const [outcome, setOutcome] = useState<{ answer?: T; error?: Error }>({});
  const [busy, setBusy] = useState(false);
  // Two presses can come before React has drawn `busy`.
  const running = useRef(false);
  // An error is about the last thing that the reader did, so any other action takes it away.
  useEffect(() => started.subscribe(() => setOutcome((last) => (last.error ? {} : last))), []);

  async function run(body: object = {}): Promise<void> {
    if (running.current) return;
    running.current = true;
    started.set(started.get() + 1);
    setOutcome({});
    setBusy(true);
    await call<T>(path, body).then(
      (answer) => {
        setOutcome({ answer });
        onDone?.(answer);
      },
      (error) => setOutcome({ error }),
    );
    await Promise.race([queryClient.invalidateQueries(), new Promise((end) => setTimeout(end, REFRESH_MS))]);
    unsettle();
    running.current = false;
    setBusy(false);
  }

  return { ...outcome, busy, run, reset: () => setOutcome({}) };
}
