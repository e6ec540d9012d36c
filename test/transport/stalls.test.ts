// The peers run in this process. One that blocks it just after replying leaves that reply waiting in the kernel.
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect, createServer as createTcpServer } from "node:net";
import { setTimeout as sleep, setImmediate as turn } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test } from "vitest";
import { OurFault } from "../../src/transport/blame.js";
import { Deadline } from "../../src/transport/deadline.js";
import { hang, listen, startRawReceiver, startReceiver } from "../support/receiver.js";
import { sender, startBlackHole, startDns, startTlsReceiver } from "./peers.js";

/** The steps before a stall must fit in this, also on a loaded machine. */
const timeoutMs = 2500;
const OK = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";

/** By default for a little longer than the timeout. */
const block = (ms = timeoutMs + 100) => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

/** Blocks after sockets are read and before timers run, which is the worst moment. */
async function keepBlocking(ms, gapMs) {
  let running = true;
  onTestFinished(() => {
    running = false;
  });
  for (;;) {
    await sleep(gapMs);
    await turn();
    if (!running) return;
    block(ms);
  }
}

function expectPostponed(result, requests) {
  expect(result).toEqual(expect.any(OurFault));
  expect(result).toMatchObject({ retryInS: 1, message: expect.stringContaining("event loop was blocked") });
  expect(requests).toEqual([]);
}

test.each([100, 1100])(
  "an answer that waited through a stall %i ms past the timeout is the answer",
  async (late) => {
    const receiver = await startRawReceiver((socket) => {
      socket.write(OK);
      block(timeoutMs + late);
    });
    expect(await sender({ timeoutMs })(receiver.url)).toMatchObject({ statusCode: 200, excerpt: "ok" });
  },
);

test("a receiver that stood still with us is given a moment to answer", async () => {
  const receiver = await startRawReceiver((socket) => {
    block();
    setTimeout(() => socket.write(OK), 10);
  });
  expect((await sender({ timeoutMs })(receiver.url)).statusCode).toBe(200);
});

test("a stall before the write postpones, on a new connection and on a used one", async () => {
  const [send, receiver] = [sender({ timeoutMs }), await startReceiver()];
  for (const used of [false, true]) {
    if (used) await send(receiver.url);
    receiver.requests.length = 0;
    const sent = send(receiver.url);
    block();
    expectPostponed(await sent, receiver.requests);
  }
});

test("a stall during the lookup postpones", async () => {
  let stalls = 1;
  await startDns(
    () => ["127.0.0.1"],
    () => stalls-- > 0 && block(),
  );
  const { port, requests } = await startReceiver();
  expectPostponed(await sender({ timeoutMs })(`http://host.example:${port}/`), requests);
});

test("a stall while connecting postpones", async () => {
  const { port, requests } = await startReceiver();
  // Node announces a socket just before it connects it.
  const stall = () => {
    unsubscribe("net.client.socket", stall);
    process.nextTick(() => process.nextTick(block));
  };
  subscribe("net.client.socket", stall);
  const send = sender({ timeoutMs, webhookAllowNetworks: "127.0.0.1/32,::1/128" });
  expectPostponed(await send(`http://localhost:${port}/`), requests);
});

test.each([
  ["TLSv1.3", 1],
  ["TLSv1.2", 1],
  ["TLSv1.2", 2],
])("a stall in a %s handshake, at the server's reply %i, postpones", async (maxVersion, stallAt) => {
  const receiver = await startTlsReceiver("localhost", { maxVersion });
  let replies = 0;
  const relay = createTcpServer((client) => {
    const server = connect(receiver.port, "127.0.0.1").on("error", () => {});
    client.pipe(server).on("data", (bytes) => {
      // After the stall, a round trip takes longer than the sender's grace.
      if (++replies > stallAt) return void setTimeout(() => client.write(bytes), timeoutMs / 4);
      client.write(bytes);
      if (replies === stallAt) block();
    });
  });
  const { port } = await listen(relay);
  expectPostponed(await sender({ timeoutMs })(`https://localhost:${port}/`), receiver.requests);
});

test("the time that a stall took before the write is given back", async () => {
  const receiver = await startRawReceiver((socket) => setTimeout(() => socket.write(OK), 2700));
  const sent = sender({ timeoutMs: 5000 })(receiver.url);
  block(2700);
  expect((await sent).statusCode).toBe(200);
});

test.each([
  [0.05, "the receiver's", expect.objectContaining({ kind: "timeout" })],
  [0.5, "ours", expect.any(OurFault)],
])(
  "a connection that is ready just too late, after a stall of %d timeouts, is %s",
  async (share, _whose, verdict) => {
    let stalledMs = 0;
    const deadline = new Deadline(20, { stalledMs: () => stalledMs });
    stalledMs = 20 * share;
    await sleep(25);
    expect(deadline.stepToWrite()).toEqual(verdict);
  },
);

test("a receiver that closes a connection because we kept it waiting costs no attempt", async () => {
  const server = createServer().on("connection", (socket) => socket.destroy());
  const { url } = await listen(server);
  const send = sender({ timeoutMs: 5000 });
  const sent = send(url);
  block(700);
  expect(await sent).toEqual(expect.any(OurFault));
  expect((await send(url)).error).toBe("connection_reset");
});

test("a used connection that was closed before a stall is replaced after it", async () => {
  const receiver = await startReceiver((_request, response) => {
    if (receiver.requests.length !== 2) return 200;
    response.socket.destroy();
    block(2100);
  });
  const send = sender();
  await send(receiver.url);
  expect((await send(receiver.url)).statusCode).toBe(200);
});

test("under stalls that each outlast the timeout, no attempt fails and nothing arrives twice", async () => {
  // In a thread, so that it goes on while we stand still. It answers with the number of requests so far.
  const script = `let count = 0;
    require("http").createServer((_, response) => setTimeout((n) => response.end(n), 100, String(++count)))
      .listen(0, "127.0.0.1", function () { require("worker_threads").parentPort.postMessage(this.address().port) })`;
  const receiver = new Worker(script, { eval: true });
  onTestFinished(() => void receiver.terminate());
  const [port] = await once(receiver, "message");
  const send = sender({ timeoutMs: 1000 });
  keepBlocking(1030, 50);
  const deliver = async () => {
    const result = await send(`http://127.0.0.1:${port}/`);
    return result instanceof OurFault ? deliver() : result.excerpt;
  };
  expect((await Promise.all([1, 2, 3, 4, 5].map(deliver))).sort()).toEqual(["1", "2", "3", "4", "5"]);
});

test.runIf(process.platform === "linux")(
  "under frequent short stalls, a receiver that hangs still times out",
  async () => {
    const urls = [
      (await startReceiver(hang)).url,
      `https://127.0.0.1:${(await listen(createTcpServer())).port}/`,
      `http://127.0.0.1:${(await startBlackHole()).port}/`,
    ];
    const send = sender({ timeoutMs: 1500 });
    keepBlocking(120, 20);
    const results = await Promise.all(urls.map((url) => send(url)));
    expect(results.map(({ error }) => error)).toEqual(["timeout", "timeout", "timeout"]);
  },
);
