import type { Docsfra } from "../docsfra.js";
import type { HandlerOptions } from "./options.js";
import type { Endpoint } from "./route.js";

/** The console and the portal have these paths and all below them, and check their own sign-ins. */
export const PAGE_ROOTS = ["/console", "/portal"];

type PageHandler = (request: Request, path: string) => Promise<Response>;

export function pagesEndpoint(docsfra: Docsfra, options: HandlerOptions) {
  // Loaded at the first request, so that a host that never opens them pays nothing.
  let loading: Promise<PageHandler> | undefined;
  const handle: PageHandler = async (request, path) => {
    loading ??= import("../console/handler.js").then((loaded) =>
      loaded.createConsoleHandler(docsfra, options),
    );
    return (await loading)(request, path);
  };

  return (path: string): Endpoint | undefined => {
    const root = PAGE_ROOTS.find((root) => path === root || path.startsWith(`${root}/`));
    if (!root) return undefined;
    return {
      name: root,
      async run(request, body) {
        const { url, method, headers } = request;
        // The body is read here, so that our limits on its size and time hold for the pages too.
        const whole = request.body
          ? new Request(url, { method, headers, body: await body.small() })
          : request;
        const response = await handle(whole, path);
        return { status: response.status, headers: new Headers(response.headers), body: response.body };
      },
    };
  };
}
