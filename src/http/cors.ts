// A result link is its own credential, so a page of any origin may fetch it.
import type { Answer } from "./answer.js";

const ALLOW_ORIGIN = "access-control-allow-origin";

export function allowAnyOrigin({ headers }: Answer): void {
  headers.set(ALLOW_ORIGIN, "*");
  headers.set("access-control-expose-headers", "content-disposition");
}

/** A browser asks first if the page adds a header of its own. The wildcard does not cover Authorization. */
export const preflight = (): Answer => ({
  status: 204,
  headers: new Headers({ "access-control-allow-headers": "*, authorization" }),
  body: null,
});

/** Where the host's middleware has allowed the page by name, that stays: a browser takes no `*` with cookies. */
export function keepHostsOrigin(
  { headers }: Answer,
  origin: string | undefined,
  response: { getHeader(name: string): unknown },
): void {
  if (origin && response.getHeader(ALLOW_ORIGIN) === origin) headers.delete(ALLOW_ORIGIN);
}
