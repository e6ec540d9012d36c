import { ClientRequest, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { urlToHttpOptions } from "node:url";
import got, { type Options, type RequestError } from "got";
import type { Agents, Trip } from "./agents.js";
import type { OurFault } from "./blame.js";
import { retire } from "./keep-alive.js";
import { Failure, failureOf, MAX_EXCERPT_BYTES } from "./outcome.js";
import { MAX_HEAD_BYTES, repairNextHead } from "./repair-head.js";
import { afterWaiting } from "./stalls.js";

/** A body is read this far so that its connection can be reused. Past either limit, the connection is closed. */
const DRAIN_BYTES = 64 * 1024;
export const DRAIN_MS = 1000;

/** We keep more of a body than an excerpt holds, so that a secret which crosses the excerpt's end is still recognised. */
const KEPT_BYTES = 4 * MAX_EXCERPT_BYTES;

export type Answer = { statusCode: number; headers: IncomingHttpHeaders; body: string };

/**
 * `at` is when the answer's headers came, or the request failed. `reused` is whether the connection was a kept-alive
 * one.
 */
export type Posted = { result: Answer | Failure | OurFault; at: number; reused: boolean };

const client = got.extend({
  method: "POST",
  followRedirect: false,
  throwHttpErrors: false,
  decompress: false,
  // Otherwise got refuses the host `unix`. No socket's path reaches Node, because `post` makes the request itself.
  enableUnixSockets: true,
});

/**
 * got builds Node's options for every request, although `makeRequest` does not use them. It does so by adding 30
 * fields to a spread object, which on Node 20 takes a quarter of a worker's processor time.
 */
const skipNativeOptions = (options: Options) =>
  Object.assign(options, { createNativeRequestOptions: () => ({}) });

/** Sends one POST. The answer's head (its status and headers) decides the outcome, and its body only adds an excerpt. */
export function post(
  agents: Agents,
  { url, headers, body }: { url: string; headers: Record<string, string>; body: Buffer },
  trip: Trip,
): Promise<Posted> {
  return new Promise((resolve) => {
    const { deadline } = trip;
    // We create the request ourselves, because got would put the header names in lower case. got would also call
    // `http.request`, which a host's tracing replaces with one that records the URL and sends trace headers.
    const makeRequest = (target: URL) => {
      const { protocol, hostname, port, path } = urlToHttpOptions(target);
      const options = {
        method: "POST",
        protocol,
        host: hostname,
        port,
        path,
        headers: { "Content-Length": body.length, ...headers },
        agent: protocol === "https:" ? agents.https : agents.http,
        // Node's 16 KiB would fail a 200 that sets many cookies.
        maxHeaderSize: MAX_HEAD_BYTES,
        trip,
      };
      return new ClientRequest(options);
    };
    const stream = client.stream(url, { body, request: makeRequest });
    skipNativeOptions(stream.options);
    const chunks: Buffer[] = [];
    let size = 0;
    let request: ClientRequest | undefined;
    let head: { response: IncomingMessage; at: number; stopDraining: () => void } | undefined;

    function settle(result: Posted["result"]) {
      deadline.unwatch();
      head?.stopDraining();
      resolve({ result, at: head?.at ?? performance.now(), reused: request?.reusedSocket ?? false });
    }
    function answer({ statusCode = 0, headers }: IncomingMessage) {
      settle({ statusCode, headers, body: Buffer.concat(chunks).toString() });
    }
    /** Closes the connection. If the answer's head has come, that answer is the result, and `reason` is ignored. */
    function abandon(reason?: Posted["result"]) {
      if (head) answer(head.response);
      else if (reason) settle(reason);
      trip.connecting?.cancel();
      stream.destroy();
    }

    // got's own timeout is not used, because it counts time when our event loop was blocked, and never fires after a
    // 101.
    deadline.watch((reason) => abandon((reason instanceof Failure && trip.connecting?.blame()) || reason));

    stream.on("request", (native: ClientRequest) => {
      request = native;
      // Node writes the request right after this event.
      native.once("socket", (socket) => {
        const tooLate = deadline.stepToWrite();
        if (tooLate) abandon(tooLate);
        else repairNextHead(socket);
      });
    });
    stream.on("upgrade", (_response: IncomingMessage, socket: IncomingMessage["socket"]) => {
      socket.destroy();
      abandon({ statusCode: 101, headers: {}, body: "" });
    });
    stream.on("response", (response: IncomingMessage) => {
      deadline.unwatch();
      // After a 5xx the connection is not reused. The name may now point elsewhere, or a new connection may reach a
      // healthy server.
      if (Number(response.statusCode) >= 500) retire(response.socket);
      head = { response, at: performance.now(), stopDraining: afterWaiting(DRAIN_MS, abandon) };
    });
    stream.on("data", (chunk: Buffer) => {
      if (size < KEPT_BYTES) chunks.push(chunk.subarray(0, KEPT_BYTES - size));
      size += chunk.length;
      if (size > DRAIN_BYTES) abandon();
    });
    stream.on("end", () => head && answer(head.response));
    stream.on("error", (error: RequestError) => {
      abandon(failureOf(error.cause instanceof Error ? error.cause : error, "invalid_response"));
    });
  });
}
