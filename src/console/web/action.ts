// Every request that changes or reveals something goes through `useAction`.
import { useEffect, useRef, useState } from "react";
import { call, queryClient } from "./api.js";
import { unsettle } from "./steady.js";
import { createStore } from "./store.js";

/** After an action, its button stays busy while the page's data is refetched, for at most this long. */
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

/** Posts to `path`, and then refetches all of the page's data. */
export function useAction<T>(path: string, onDone?: (answer: T) => void): Action<T> {
  const [outcome, setOutcome] = useState<{ answer?: T; error?: Error }>({});
  const [busy, setBusy] = useState(false);
  // A ref guards against a second press that comes before React has rendered `busy`.
  const running = useRef(false);
  // An error refers to the user's last action, so starting any other action clears it.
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
