import { isFromOtherOrigin } from "../console/other-origin.js";
import type { Docsfra } from "../docsfra.js";
import { cutToBytes } from "../values/text.js";
import { HttpError } from "./errors.js";
import type { HandlerOptions } from "./options.js";

const unauthorized = (message: string) => new HttpError("unauthorized", message);

/** Authenticates a request, and returns its tenant's id. */
export async function tenantOf(docsfra: Docsfra, { authenticate }: HandlerOptions, request: Request) {
  if (!authenticate) return byApiKey(docsfra, request);
  if (mayBeForged(docsfra, request)) {
    throw new HttpError(
      "cross_site",
      "a page of another origin may make this request only if it sends the header X-Docsfra-Cross-Origin",
    );
  }
  const given = await authenticate(request);
  if (!given) throw unauthorized("the credentials are missing or wrong");
  // A host in plain JavaScript may give its numeric id as it is.
  const id = String(given);
  const tenant = await docsfra.getTenant(id);
  if (tenant && !tenant.erasing) return tenant.id;
  throw unauthorized(
    `the credentials are those of the tenant "${cutToBytes(id, 128)}", which DocsFra does not know; ` +
      "the application must create it with upsertTenant",
  );
}

/**
 * Detects a possible CSRF. A browser attaches cookies and logins whichever site makes the request, and a gateway may
 * have turned them into other headers. A request with our custom header is safe, because a page can add that header
 * only if the host's CORS policy allows it.
 */
function mayBeForged({ settings }: Docsfra, request: Request): boolean {
  const { method, headers } = request;
  if (method === "GET" || method === "HEAD" || headers.has("x-docsfra-cross-origin")) return false;
  return isFromOtherOrigin(request, settings);
}

async function byApiKey(docsfra: Docsfra, request: Request): Promise<string> {
  const key = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
  if (!key) throw unauthorized("send the header Authorization: Bearer <api key>");
  const tenantId = await docsfra.authenticate(key);
  if (!tenantId) throw unauthorized("the API key is not known");
  return tenantId;
}
