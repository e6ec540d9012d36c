import { useLocation } from "wouter";
// The router's own `useSearch` decodes the query once too often, which breaks a ref with a % in it.
import { useSearch } from "wouter/use-browser-location";
import { type Params, useSession, withParams } from "./api.js";

const PERIOD_MS: Record<string, number> = { hour: 3_600_000, day: 86_400_000, week: 604_800_000 };

/** The page's filters. They are kept in the URL, so that sharing, reloading and the Back button preserve them. */
export function useFilters() {
  const [path, navigate] = useLocation();
  const filters: Params = Object.fromEntries(new URLSearchParams(useSearch()));
  return {
    filters,
    tenantId: useSession().tenantId ?? filters.tenant,
    /** Any change starts again at the first page. */
    setFilters: (changes: Params, options?: { replace?: boolean; state?: unknown }) =>
      navigate(withParams(path, { ...filters, cursor: undefined, ...changes }), options),
  };
}

/** Converts a period such as "hour" to a `since` that is relative to now. */
export function timesOf({ period = "", since, until }: Params): Params {
  const length = PERIOD_MS[period];
  return length ? { since: new Date(Date.now() - length).toISOString() } : { since, until };
}
