import { QueryClient } from "@tanstack/react-query";
import { createContext, use } from "react";
import type { Fault } from "../../values/errors.js";
import type { Session } from "../routes/session.js";
import { basePath } from "./place.js";

/** A request is given up after this long, so that a page recovers from a connection that hangs. */
const PATIENCE_MS = 60_000;

export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message = "",
    readonly faults: Fault[] = [],
  ) {
    super(message);
  }
}

export type Params = Record<string, string | undefined>;

export function withParams(path: string, params: Params): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // Requests are made even if the browser believes that it is offline: the server may be on this machine.
      networkMode: "always",
      retry: (tries, error) => tries < 1 && !isRefusal(error),
      // Nothing is cached after its page unmounts, so a page never opens with stale data.
      gcTime: 0,
    },
  },
});

export const isRefusal = (error: Error) => error instanceof ApiError && error.status < 500;

/** Sends a GET, or a POST if there is a body. Pages use `useLive` and `useAction` instead of calling this. */
export async function call<T>(path: string, body?: object): Promise<T> {
  const response = await fetch(`${basePath}/api${path}`, {
    method: body ? "POST" : "GET",
    headers: { "x-docsfra-console": "1", ...(body && { "content-type": "application/json" }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => undefined);
  // A proxy's error page is not JSON.
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  const error = answer?.error;
  // If no reply came from our own server, a POST may or may not have taken effect.
  if (!response || !error?.code) throw new ApiError(503, body ? "no_answer" : "unavailable");
  // Recheck the session: the sign-in may have ended, or another tab may have opened another tenant's portal.
  if ([401, 404].includes(response.status) && path !== "/session") {
    queryClient.invalidateQueries({ queryKey: ["/session"] });
  }
  throw new ApiError(response.status, error.code, error.message, error.faults);
}

export const SessionContext = createContext<Session | null>(null);
export const useSession = () => use(SessionContext) as Session;
