import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { check } from "../values/errors.js";
import type { WebhookPayload } from "../verify.js";

export type Received = {
  payload: WebhookPayload;
  headers: IncomingHttpHeaders;
  /** The raw body, exactly as it was signed. */
  body: string;
  /** The request's path and query. */
  path: string;
};

export type Answer = number | { status?: number; headers?: Record<string, string | number>; body?: string };

export type Receiver = {
  url: string;
  /** Every request so far, in order of arrival, whatever its answer was. */
  received: Received[];
  /** Throws the first error that `answer` threw, which the sender saw only as a 500. */
  close(): Promise<void>;
};

// biome-ignore lint/suspicious/noConfusingVoidType: a function that only makes assertions returns nothing
type Answerer = (request: Received) => Answer | void | Promise<Answer | void>;

const STATUS = "must be a status from 200 to 599";
const answerSchema = z.object({
  answer: z.preprocess(
    (given = {}) => (typeof given === "object" ? given : { status: given }),
    z.strictObject({
      status: z.int(STATUS).min(200, STATUS).max(599, STATUS).default(200),
      headers: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
      body: z.string().optional(),
    }),
  ),
});

/** Stands in for a tenant's server, on loopback. It answers 200 unless `answer` says otherwise. */
export async function startReceiver({ answer }: { answer?: Answer | Answerer } = {}): Promise<Receiver> {
  if (typeof answer !== "function") check(answerSchema, { answer });
  const received: Received[] = [];
  const errors: unknown[] = [];

  async function answerTo(incoming: IncomingMessage) {
    const body = await text(incoming);
    const request = {
      payload: JSON.parse(body),
      headers: incoming.headers,
      body,
      path: String(incoming.url),
    };
    received.push(request);
    return check(answerSchema, { answer: typeof answer === "function" ? await answer(request) : answer })
      .answer;
  }

  const server = createServer(async (incoming, response) => {
    try {
      const { status, headers, body } = await answerTo(incoming);
      response.writeHead(status, headers).end(body);
    } catch (error) {
      // A sender that disconnects mid-request is not a failure of the test.
      if (incoming.complete) errors.push(error);
      response.writeHead(500).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.on("error", (error) => errors.push(error));

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    received,
    async close() {
      await new Promise((resolve) => server.close(resolve).closeAllConnections());
      if (errors.length > 0) throw errors.splice(0)[0];
    },
  };
}
