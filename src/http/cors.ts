// A result link is its own credential, so a page of any origin may fetch it.
import type { Answer } from "./answer.js";

const ALLOW_ORIGIN = "access-control-allow-origin";

export function allowAnyOrigin({ headers }: Answer): void {
  headers.set(ALLOW_ORIGIN, "*");
  headers.set("access-control-expose-headers", "content-disposition");
}

/** A browser sends a preflight if the page adds a header. The wildcard does not cover Authorization, so it is named. */
export const preflight = (): Answer => ({
  status: 204,
  headers: new Headers({ "access-control-allow-headers": "*, authorization" }),
  body: null,
});

/**
 * If the host's middleware has already allowed this origin, keep its header: browsers refuse `*` on a request with
 * cookies.
 */
export function keepHostsOrigin(
  { headers }: Answer,
  origin: string | undefined,
  response: { getHeader(name: string): unknown },
): void {
  if (origin && response.getHeader(ALLOW_ORIGIN) === origin) headers.delete(ALLOW_ORIGIN);
}
