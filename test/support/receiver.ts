import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTcpServer } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { until } from "../../scripts/harness/processes.js";

/** Listens on loopback until the test ends. */
export async function listen(server) {
  const sockets = new Set();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const { port } = server.address();
  return { port, url: `http://127.0.0.1:${port}/`, sockets };
}

/** Keeps every request. `answer` returns a status, or nothing if it takes care of the response itself. */
export async function startReceiver(answer = (_request, _response) => 200) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return;
    const { url: path, headers, method } = incoming;
    const request = { path, method, headers, body, payload: JSON.parse(body.toString()), response };
    requests.push(request);
    const status = await receiver.answer(request, response);
    if (typeof status === "number") response.writeHead(status).end();
  });
  const receiver = {
    ...(await listen(server)),
    requests,
    answer,
    /** The request with this number, once it has come. */
    request: (number = 1) => until(`request ${number}`, () => requests[number - 1], 45_000),
  };
  return receiver;
}

export const hang = () => {};

/** A receiver that writes its own bytes when a request comes. */
export const startRawReceiver = (onRequest) =>
  listen(
    createTcpServer((socket) =>
      socket.on("data", (bytes) => bytes.toString().endsWith("}") && onRequest(socket)),
    ),
  );

/** Independent of the code under test. */
export const signatureOf = (body, secret) =>
  `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
