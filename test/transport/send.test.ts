import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import got, { Options } from "got";
import { expect, onTestFinished, test, vi } from "vitest";
import { OurFault } from "../../src/transport/blame.js";
import { plainHeaders, signedHeaders } from "../../src/transport/sign.js";
import { startApp } from "../support/app.js";
import { startServe, tempFolder } from "../support/cli.js";
import { hang, listen, startRawReceiver, startReceiver } from "../support/receiver.js";
import { sender, startBlackHole, startDns, startTlsReceiver } from "./peers.js";

function repeat(socket, bytes, everyMs) {
  const timer = setInterval(() => socket.write(bytes), everyMs);
  socket.on("close", () => clearInterval(timer));
}
const OK = "HTTP/1.1 200 OK\r\n";
const allClosed = ({ sockets }) =>
  expect.poll(() => [...sockets].every((socket) => socket.destroyed)).toBe(true);

test.each(
  Object.entries({
    "a binary body": (socket) =>
      socket.end(Buffer.from(`${OK}Content-Length: 3\r\n\r\n\0\xff\xfe`, "latin1")),
    "an endless fast body": (socket) => socket.write(`${OK}\r\n`) && repeat(socket, Buffer.alloc(2 ** 16), 1),
    "an endless slow body": (socket) => socket.write(`${OK}\r\n`) && repeat(socket, "x", 20),
    "a body that never comes": (socket) => socket.write(`${OK}Content-Length: 9\r\n\r\n`),
    "a truncated body": (socket) => socket.end(`${OK}Content-Length: 100\r\n\r\nshort`),
    "a broken chunk": (socket) => socket.end(`${OK}Transfer-Encoding: chunked\r\n\r\nzz\r\n`),
    "bad gzip": (socket) => socket.end(`${OK}Content-Encoding: gzip\r\nContent-Length: 3\r\n\r\nnot`),
    "more bytes than it announced": (socket) => socket.end(`${OK}Content-Length: 1\r\n\r\ntoo many`),
    "HTTP/1.0 and no reason": (socket) => socket.end("HTTP/1.0 299\r\n\r\n"),
    "a 204 with a body": (socket) => socket.end("HTTP/1.1 204 No Content\r\nContent-Length: 2\r\n\r\nok"),
    "100 and 103 first": (socket) =>
      socket.end(`HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Hints\r\n\r\n${OK}\r\n`),
    "100 KiB of headers": (socket) =>
      socket.end(`${OK}${`Set-Cookie: ${"c".repeat(1000)}\r\n`.repeat(100)}\r\n`),
    "an offer to upgrade": (socket) => socket.end(`${OK}Upgrade: h2\r\nConnection: Upgrade, close\r\n\r\n`),
    "Latin-1 in a header": (socket) => socket.end(Buffer.from(`${OK}Server: caf\xe9\r\n\r\n`, "latin1")),
  }),
)("a 2xx with %s is delivered by one POST, and its connection is let go", async (_name, answer) => {
  let posts = 0;
  const receiver = await startRawReceiver((socket) => {
    posts++;
    answer(socket);
  });
  expect(await sender()(receiver.url)).toMatchObject({ error: null });
  await allClosed(receiver);
  expect(posts).toBe(1);
});

test.each([
  ["never answers", "timeout", () => {}],
  ["drips its headers", "timeout", (socket) => socket.write(OK) && repeat(socket, "X: y\r\n", 20)],
  ["sends only 102", "timeout", (socket) => repeat(socket, "HTTP/1.1 102 Processing\r\n\r\n", 20)],
  [
    "upgrades",
    "http_status",
    (socket) => socket.write("HTTP/1.1 101 Go\r\nUpgrade: x\r\nConnection: Upgrade\r\n\r\n"),
  ],
  ["answers a bare 101", "http_status", (socket) => socket.end("HTTP/1.1 101 Go\r\n\r\n")],
  ["resets", "connection_reset", (socket) => socket.resetAndDestroy()],
  ["closes", "connection_reset", (socket) => socket.end()],
  ["speaks another protocol", "invalid_response", (socket) => socket.write("SSH-2.0-OpenSSH\r\n")],
])("a receiver that %s fails with %s", async (_name, error, answer) => {
  const receiver = await startRawReceiver(answer);
  expect(await sender({ timeoutMs: error === "timeout" ? 1000 : 30_000 })(receiver.url)).toMatchObject({
    error,
  });
  await allClosed(receiver);
});

test("a 500 with NUL and invalid UTF-8 leaves a readable excerpt of at most 1 KiB", async () => {
  const app = await startApp();
  await app.docsfra.startWorker();
  const receiver = await startReceiver((_request, response) => {
    response.writeHead(500).end(Buffer.concat([Buffer.from("oops\0\x1b"), Buffer.alloc(5000, 0xff)]));
  });
  const [{ responseExcerpt, error }] = (await app.attempted(await app.complete(receiver.url))).attempts;
  expect(error).toBe("http_status");
  expect(responseExcerpt).toBe(`oops${"\uFFFD".repeat(340)}`);
});

test.each([301, 302, 303, 304, 307, 308])(
  "a %i fails, shows its target, and leaves it alone",
  async (status) => {
    const target = await startReceiver();
    const receiver = await startReceiver(
      (_request, response) => void response.writeHead(status, { location: target.url }).end(),
    );
    const outcome = await sender()(receiver.url);
    expect(outcome).toMatchObject({
      statusCode: status,
      error: "http_status",
      excerpt: `Location: ${target.url}\n`,
    });
    expect(target.sockets.size).toBe(0);
  },
);

test("a kept-alive connection is reused, and if it closes just then, the POST goes again on a new one", async () => {
  const receiver = await startReceiver((_request, response) => {
    if (receiver.requests.length !== 3) return 200;
    response.socket.destroy();
  });
  const send = sender();
  for (const sockets of [1, 1, 2]) {
    expect((await send(receiver.url)).error).toBeNull();
    expect(receiver.sockets.size).toBe(sockets);
  }
  expect(receiver.requests).toHaveLength(4);
});

test("a busy connection is used for at most a minute, so a name that moves is followed", async () => {
  const [resolver, receiver] = [await startDns(() => ["127.0.0.1"]), await startReceiver()];
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const send = sender();
  for (let second = 0; second <= 60; second++) {
    expect((await send(`http://moves.example:${receiver.port}/`)).statusCode).toBe(200);
    vi.advanceTimersByTime(1000);
  }
  expect([receiver.sockets.size, resolver.asked.length]).toEqual([2, 2]);
});

test.each([
  [500, 3],
  [503, 3],
  [404, 1],
])("three answers of %i take %i connections", async (status, connections) => {
  const [send, receiver] = [sender(), await startReceiver(() => status)];
  for (const _ of [1, 2, 3]) expect((await send(receiver.url)).statusCode).toBe(status);
  expect(receiver.sockets.size).toBe(connections);
});

test("header names go out as the spec, the standard and the tenant spell them", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  await app.docsfra.updateTenant(app.tenant.id, {
    defaultCallbackUrl: receiver.url.replace("//", "//u:p@"),
    headers: { "X-Api-Key": "one", "x-MIXED": "two" },
  });
  await app.docsfra.startWorker();
  await app.settled(await app.complete(undefined));
  await app.docsfra.sendTest(app.tenant.id);
  const spelled =
    `Accept Authorization Connection Content-Length Content-Type Host User-Agent X-Api-Key X-Signature
    X-Webhook-Attempt webhook-id webhook-signature webhook-timestamp x-MIXED`.split(/\s+/);
  const namesOf = ({ response }) => response.req.rawHeaders.filter((_, at) => at % 2 === 0).sort();
  expect(receiver.requests.map(namesOf)).toEqual([spelled, [...spelled, "X-Webhook-Test"].sort()]);
});

test("a name's final dot is left out of TLS's server name", async () => {
  await startDns(() => ["127.0.0.1"]);
  const { port, requests } = await startTlsReceiver("hooks.test");
  expect((await sender()(`https://hooks.test.:${port}/`)).statusCode).toBe(200);
  expect(requests).toMatchObject([{ servername: "hooks.test", host: `hooks.test.:${port}` }]);
});

test("the host unix is an ordinary name, and its path names no socket", async () => {
  const [resolver, receiver] = [await startDns(() => ["127.0.0.1"]), await startReceiver()];
  const path = `${tempFolder()}/none.sock:/hook`;
  expect((await sender()(`http://unix:${receiver.port}${path}`)).statusCode).toBe(200);
  expect([resolver.asked, receiver.requests[0].path]).toEqual([["unix"], path]);
});

test("a Retry-After of 250,000 digits does not block the event loop for another tenant's request", async () => {
  const hostile = await startRawReceiver((socket) =>
    socket.end(`HTTP/1.1 429 \r\nRetry-After: ${"1".repeat(250_000)}x\r\n\r\n`),
  );
  await startDns(() => first.then(() => ["127.0.0.1"]));
  const [receiver, send] = [await startReceiver(), sender({ timeoutMs: 5000 })];
  const first = send(hostile.url);
  expect((await send(`http://healthy.example:${receiver.port}/`)).statusCode).toBe(200);
  expect((await first).retryAfterS).toBe(0);
});

test("an idle connection is closed from our side", async () => {
  const receiver = await startRawReceiver((socket) => socket.write(`${OK}Content-Length: 0\r\n\r\n`));
  await sender()(receiver.url);
  await allClosed(receiver);
});

test("path and query arrive byte for byte", async () => {
  const [send, receiver] = [sender(), await startReceiver()];
  const paths = ["/h?sp=%2Ftriggers%2Fmanual&a=b+c", "/Hook?T=AbC&&x", "/100%?q=%zz", "/a@b//c;d"];
  for (const path of paths) await send(`http://127.0.0.1:${receiver.port}${path}`);
  expect(receiver.requests.map(({ path }) => path)).toEqual(paths);
});

test("a URL's credentials become Basic auth, and show in no log or listing, even when echoed", async () => {
  const app = await startApp();
  await app.serve();
  await app.docsfra.startWorker();
  const receiver = await startReceiver(
    ({ headers }, response) => void response.writeHead(401).end(headers.authorization),
  );
  const id = await app.complete(`http://u%40d:p%23w@127.0.0.1:${receiver.port}/?token=abc#fragment`);
  const token = Buffer.from("u@d:p#w").toString("base64");
  expect(await receiver.request()).toMatchObject({
    path: "/?token=abc",
    headers: { authorization: `Basic ${token}` },
  });
  await app.attempted(id);
  const { body } = await app.api(`/v1/jobs/${id}/deliveries`);
  expect(body.deliveries[0].url).toBe(`http://u%40d:***@127.0.0.1:${receiver.port}/?token=abc`);
  expect(JSON.stringify([body, app.logs])).not.toMatch(new RegExp(`p%23w|p#w|${token}`));
  expect(JSON.stringify(app.logs)).not.toMatch(/token=|signature=/);
});

test("the policy holds when dialling too, for a URL that was stored under another", async () => {
  const receiver = await startReceiver();
  for (const options of [{ webhookAllowNetworks: "" }, { webhookAllowHttp: false }]) {
    expect((await sender(options)(receiver.url)).error).toBe("blocked_destination");
  }
  expect((await sender({ webhookAllowNetworks: "" })(`https://localhost:${receiver.port}/`)).error).toBe(
    "blocked_destination",
  );
  expect(receiver.sockets.size).toBe(0);
});

test("https is delivered with a good certificate, and fails as tls, with the reason, with a bad one", async () => {
  const cwd = tempFolder();
  const openssl = (command) => execFileSync("openssl", command.split(" "), { cwd, stdio: "pipe" });
  const newKey = "req -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
  openssl(`${newKey} -x509 -subj /CN=test-ca -keyout ca.key -out ca.pem`);
  async function serverFor(name, signing) {
    openssl(`${newKey} -subj /CN=${name} -keyout key.pem -out request.pem`);
    const cert = openssl(`x509 -req -in request.pem ${signing}`);
    const server = createServer({ cert, key: readFileSync(join(cwd, "key.pem")) }, (_request, response) =>
      response.end(),
    );
    return `https://localhost:${(await listen(server)).port}/`;
  }
  const byCa = "-CA ca.pem -CAkey ca.key -CAcreateserial";
  const app = await startApp();
  await startServe(app.settings, "webhooks", { env: { NODE_EXTRA_CA_CERTS: join(cwd, "ca.pem") } });
  const attemptOn = async (url) => (await app.attempted(await app.complete(await url))).attempts[0];

  expect(await attemptOn(serverFor("localhost", byCa))).toMatchObject({ statusCode: 200 });
  for (const [start, reason] of [
    [() => serverFor("localhost", "-signkey key.pem"), /self.signed/],
    [() => serverFor("localhost", `${byCa} -days 0`), /expired/],
    [() => serverFor("other.example", byCa), /does not match/],
    [async () => (await startReceiver()).url.replace("http:", "https:"), /SSL/],
  ]) {
    expect(await attemptOn(start())).toMatchObject({
      error: "tls",
      responseExcerpt: expect.stringMatching(reason),
    });
  }
});

test("a reset that comes late on a reused connection is a failure, and is not sent again", async () => {
  const receiver = await startReceiver(async (_request, response) => {
    if (receiver.requests.length === 1) return 200;
    // In short steps, since the sender counts only the time in which the event loop ran.
    for (let ms = 0; ms < 2200; ms += 20) await sleep(20);
    response.socket.destroy();
  });
  const send = sender();
  await send(receiver.url);
  expect([(await send(receiver.url)).error, receiver.requests.length]).toEqual(["connection_reset", 2]);
});

test.runIf(process.platform === "linux")(
  "a host with a dead second address is not given up for one lost packet",
  async () => {
    const { port, thaw } = await startBlackHole();
    // The dropped SYN is sent again a second later.
    setTimeout(thaw, 600);
    const send = sender({ webhookAllowNetworks: "127.0.0.1/32,::1/128" });
    expect((await send(`http://localhost:${port}/`)).statusCode).toBe(200);
  },
);

test("a firewall that wants an Accept header gets one, signed or not", async () => {
  const receiver = await startReceiver(({ headers }) => (headers.accept ? 200 : 403));
  for (const headers of [plainHeaders(), signedHeaders("id", 1, Buffer.from("{}"), ["secret"])]) {
    expect((await sender()(receiver.url, { headers })).statusCode).toBe(200);
  }
});

test("a URL's credentials replace a tenant's own Authorization header", async () => {
  const receiver = await startReceiver();
  const [send, headers] = [sender(), { Authorization: "Bearer own" }];
  await send(receiver.url, { headers });
  await send(receiver.url.replace("//", "//u:p@"), { headers });
  expect(receiver.requests.map(({ response }) => response.req.headersDistinct.authorization)).toEqual([
    ["Bearer own"],
    [`Basic ${btoa("u:p")}`],
  ]);
});

test("Retry-After is read as seconds, or as a date by the receiver's clock", async () => {
  const date = "Sun, 06 Nov 1994 08:49:37 GMT";
  const cases = [
    [undefined, null],
    ["120", 120],
    ["0.25", 0.25],
    ["-5", 0],
    ["99999999999", 99999999999],
    ["Sun, 06 Nov 1994 08:50:07 GMT", 30],
    ["Sunday, 06-Nov-94 08:50:07 GMT", 30],
    ["Sun Nov  6 08:50:07 1994", 30],
    ["Sun, 06 Nov 1994 08:00:00 GMT", 0],
    ["in 5", 0],
    ["", 0],
  ];
  const [send, receiver] = [sender(), await startReceiver()];
  for (const [value, seconds] of cases) {
    receiver.answer = (_request, response) =>
      void response.writeHead(429, value === undefined ? {} : { date, "retry-after": value }).end();
    expect([value, (await send(receiver.url)).retryAfterS]).toEqual([value, seconds]);
  }
  const inAnHour = new Date(Date.now() + 3600_000).toUTCString();
  const undated = await startRawReceiver((socket) =>
    socket.end(`HTTP/1.1 503 \r\nRetry-After: ${inAnHour}\r\n\r\n`),
  );
  expect((await send(undated.url)).retryAfterS).toBeCloseTo(3600, -3);
});

test("closing the sender ends the requests under way as our fault", async () => {
  const resolver = await startDns(hang);
  const [send, receiver] = [sender({ timeoutMs: 600_000 }), await startReceiver(hang)];
  const results = [send(receiver.url), send(`http://silent.example:${receiver.port}/`)];
  await receiver.request();
  await expect.poll(() => resolver.asked).toContain("silent");
  send.close();
  expect(await Promise.all(results)).toEqual([expect.any(OurFault), expect.any(OurFault)]);
});

// When the second half fails, got has stopped doing this needless work, and `skipNativeOptions` can go.
test("got is kept from building options that our own request function would ignore", async () => {
  const [send, receiver] = [sender(), await startReceiver()];
  const building = vi.spyOn(Options.prototype, "createNativeRequestOptions");
  expect((await send(receiver.url)).statusCode).toBe(200);
  expect(building).not.toHaveBeenCalled();
  await got.post(receiver.url, { json: {}, request: (url) => request(url, { method: "POST" }) });
  expect(building).toHaveBeenCalled();
});
