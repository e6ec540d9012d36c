import type { ClientRequest, IncomingHttpHeaders, IncomingMessage } from "node:http";
import got, { type BeforeRequestHook, type Got, type Options, type RequestError } from "got";
import type { Agents, Trip } from "./agents.js";
import type { OurFault } from "./blame.js";
import { Failure, failureOf, MAX_EXCERPT_BYTES } from "./outcome.js";
import { MAX_HEAD_BYTES, repairNextHead } from "./repair-head.js";
import { afterWaiting } from "./stalls.js";

/** A body is read this far so that its connection can be used again. Past either limit it is closed. */
const DRAIN_BYTES = 64 * 1024;
export const DRAIN_MS = 1000;

/** More than an excerpt holds, so that a secret across its end is still recognised. */
const KEPT_BYTES = 4 * MAX_EXCERPT_BYTES;

export type Answer = { statusCode: number; headers: IncomingHttpHeaders; body: string };

/** `at` is when the head came, or the request failed. `reused` is whether the connection had served before. */
export type Posted = { result: Answer | Failure | OurFault; at: number; reused: boolean };

/** got hands Node some thirty options, nearly all undefined. Copying those is a fifth of a request's cost. */
export const fewNativeOptions: BeforeRequestHook = (options) => {
  const { method, headers, maxHeaderSize, agent, url, context } = options;
  const native = {
    method,
    headers,
    maxHeaderSize,
    agent: (url as URL).protocol === "https:" ? agent.https : agent.http,
    trip: context.trip,
  };
  // Named first: V8 treats a function written straight into a property as long-lived, and all that it refers to.
  const create = () => native as object as ReturnType<Options["createNativeRequestOptions"]>;
  options.createNativeRequestOptions = create;
};

export const clientOn = (agent: Agents): Got =>
  got.extend({
    agent,
    method: "POST",
    isStream: true,
    followRedirect: false,
    throwHttpErrors: false,
    decompress: false,
    // Node's 16 KiB would fail a 200 that sets many cookies.
    maxHeaderSize: MAX_HEAD_BYTES,
    hooks: { beforeRequest: [fewNativeOptions] },
  });

/** One POST. The answer's head decides the outcome; its body only adds an excerpt. */
export function post(
  client: Got,
  { url, headers, body }: { url: string; headers: Record<string, string>; body: Buffer },
  trip: Trip,
): Promise<Posted> {
  return new Promise((resolve) => {
    const { deadline } = trip;
    const stream = client.stream(url, { headers, body, context: { trip } });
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
    /** Closes the connection. If the head has come, it stands, and `reason` does not matter. */
    function abandon(reason?: Posted["result"]) {
      if (head) answer(head.response);
      else if (reason) settle(reason);
      trip.connecting?.cancel();
      stream.destroy();
    }

    // Not got's timeout, which knows nothing of stalls and never fires after a 101.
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
