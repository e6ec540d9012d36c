import { QueryClient, useMutation, useQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import type { Session } from "../routes/session.js";
import { basePath } from "./place.js";

export const POLL_MS = 5000;

export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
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
    // Requests are made even if the browser believes that it is offline: the server may be on this machine.
    queries: { networkMode: "always", retry: (tries, error) => tries < 1 && !isRefusal(error) },
    // An answer may hold a secret, which should not outlive the part of the page that showed it.
    mutations: { networkMode: "always", gcTime: 0 },
  },
});

export const isRefusal = (error: Error) => error instanceof ApiError && error.status < 500;

/** A GET, or a POST if there is a body. */
export async function call<T>(path: string, body?: object): Promise<T> {
  const response = await fetch(`${basePath}/api${path}`, {
    method: body ? "POST" : "GET",
    headers: { "x-docsfra-console": "1", ...(body && { "content-type": "application/json" }) },
    body: body && JSON.stringify(body),
  });
  if (response.ok) return response.json();
  // A proxy's error page is not JSON.
  const { error } = await response.json().catch(() => ({}));
  // The sign-in has ended, or another tab has opened the portal of another tenant.
  if (["signed_out", "tenant_not_found"].includes(error?.code) && path !== "/session") {
    queryClient.invalidateQueries({ queryKey: ["/session"] });
  }
  throw new ApiError(response.status, error?.code ?? "unavailable", error?.message ?? "");
}

/** Reads `path`, and again every few seconds while the tab is visible. */
export const useLive = <T>(path: string, pollMs: number | false = POLL_MS) =>
  useQuery({
    queryKey: [path],
    queryFn: () => call<T>(path),
    refetchInterval: ({ state }) => (state.error && isRefusal(state.error) ? false : pollMs),
  });

/** Posts to `path`, and then reads again all that is on the page. */
export const useChange = <T, Body extends object = object>(
  path: string | ((body: Body) => string),
  onSuccess?: (answer: T) => void,
) =>
  useMutation({
    mutationFn: (body: Body) => call<T>(typeof path === "string" ? path : path(body), body),
    onSuccess: (answer) => onSuccess?.(answer),
    onSettled: () => queryClient.invalidateQueries(),
  });

export const SessionContext = createContext<Session | null>(null);
export const useSession = () => use(SessionContext) as Session;
