// Long polling, for the routes that take `wait`.
import type { Server } from "node:net";
import { fromText } from "../values/text.js";
import { waitSecondsSchema } from "../values/wait.js";
import type { Call } from "./route.js";

const SHUTDOWN_CHECK_MS = 250;

export const waitSchema = (what: string) =>
  fromText(Number, waitSecondsSchema).optional().describe(`How many seconds to wait for ${what}.`);

/** Runs `work` with a signal that aborts when the client leaves, or when the server that has the request is closed. */
export async function whileAwaited<T>(
  { request, response }: Call,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  if (!response) return work(request.signal);

  const controller = new AbortController();
  const abort = () => controller.abort();
  response.once("close", abort);
  if (response.destroyed) abort();

  // A server emits no event when it starts closing, and its `close` would wait for this request. So we poll
  // `listening`.
  const { server } = (response.req.socket ?? {}) as { server?: Server };
  const isClosing = () => server?.listening === false;
  const check = setInterval(() => isClosing() && abort(), SHUTDOWN_CHECK_MS);
  try {
    return await work(controller.signal);
  } finally {
    clearInterval(check);
    response.off("close", abort);
    // The client would ask again on the same connection, and so keep the server open for ever.
    if (isClosing() && response.req.httpVersionMajor === 1 && !response.headersSent)
      response.setHeader("connection", "close");
  }
}
