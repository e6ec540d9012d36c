// Every read from the server goes through `useLive`, which polls and tracks whether its data is stale.
import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { call, isRefusal } from "./api.js";
import { createStore } from "./store.js";

const POLL_MS = 5000;

/** After this long without a reply, the data is marked as stale, though the request continues. */
const SLOW_MS = 4000;

export type Live<T> = {
  data: T | undefined;
  error: Error | null;
  /** The last read failed or hangs, so `data` may no longer be true. */
  old: boolean;
  refetch(): void;
};

/** For each stale answer on the page, the time when it was fetched. */
export const oldAnswers = createStore<{ readAt: number }[]>([]);

type Options<T> = {
  /** The polling interval. With false, the data is refetched after an action but not on a timer. */
  pollMs?: number | false | ((data: T) => number | false);
  /** Builds the URL for each request, if it depends on the current time. `path` is then only the cache key. */
  address?(): string;
};

/** Reads `path`, and again every few seconds while the tab is visible. With no path it reads nothing. */
export function useLive<T>(
  path: string | undefined,
  { pollMs = POLL_MS, address }: Options<T> = {},
): Live<T> {
  const query = useQuery({
    queryKey: [path],
    queryFn: () => call<T>(address?.() ?? String(path)),
    enabled: path !== undefined,
    refetchInterval({ state: { data, error } }) {
      if (error) return isRefusal(error) ? false : POLL_MS;
      return typeof pollMs === "function" ? data !== undefined && pollMs(data) : pollMs;
    },
  });
  const { isFetching, dataUpdatedAt: readAt } = query;
  const error = query.error ?? query.failureReason;
  const refused = error !== null && isRefusal(error);
  const data = refused ? undefined : query.data;

  const [slow, setSlow] = useState(false);
  useEffect(() => {
    if (!isFetching || !path) return;
    const timer = setTimeout(setSlow, SLOW_MS, true);
    return () => {
      clearTimeout(timer);
      setSlow(false);
    };
  }, [isFetching, path]);

  const old = !refused && (error !== null || slow);
  useEffect(() => {
    if (!old || !readAt) return;
    const answer = { readAt };
    oldAnswers.set([...oldAnswers.get(), answer]);
    return () => oldAnswers.set(oldAnswers.get().filter((other) => other !== answer));
  }, [old, readAt]);

  return { data, error, old, refetch: () => void query.refetch() };
}
