import { execFile } from "node:child_process";
import { setImmediate as turn } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { startRawReceiver } from "../support/receiver.js";
import { sender } from "./peers.js";

const LENGTH = "Content-Length: 2\r\n";
const CHUNKS = "2\r\nok\r\n0\r\n\r\n";
const withHeaders = (lines, body = "ok") => `HTTP/1.1 200 OK\r\n${lines}\r\n${body}`;
const withStatusLine = (line) => `${line}\r\n${LENGTH}\r\nok`;

/** Each has the status 200 and the body "ok". */
const IRREGULAR = {
  "a control byte in a cookie": withHeaders(`Set-Cookie: a=\x01b\r\n${LENGTH}`),
  "DEL in a value": withHeaders(`X: \x7f\r\n${LENGTH}`),
  "NUL in a value": withHeaders(`X: a\0b\r\n${LENGTH}`),
  "a bare CR in a value": withHeaders(`X: a\rb\r\n${LENGTH}`),
  "a folded header": withHeaders(`X: a\r\n\tb\r\n${LENGTH}`),
  "a folded length": withHeaders("Content-Length:\r\n 2\r\n"),
  "an indented first header": withHeaders(` X: a\r\n${LENGTH}`),
  "a space before a colon": withHeaders(`X : a\r\n${LENGTH}`),
  "a space in a name": withHeaders(`X Y: a\r\n${LENGTH}`),
  "an empty name": withHeaders(`: a\r\n${LENGTH}`),
  "a name that is not ASCII": withHeaders(`Gr\xf6\xdfe: a\r\n${LENGTH}`),
  "a line with no colon": withHeaders(`PHP Warning\r\n${LENGTH}`),
  "a second status line": withHeaders(`HTTP/1.1 200 OK\r\n${LENGTH}`),
  "bare LF throughout": "HTTP/1.1 200 OK\nContent-Length: 2\n\nok",
  "one bare LF": withHeaders(`X: a\n${LENGTH}`),
  "CR CR LF": "HTTP/1.1 200 OK\r\r\nContent-Length: 2\r\r\n\r\r\nok",
  "the length twice": withHeaders(LENGTH + LENGTH),
  "two lengths": withHeaders(`${LENGTH}Content-Length: 1\r\n`),
  "a list as length": withHeaders("Content-Length: 2, 2\r\n"),
  "a signed length": withHeaders("Content-Length: +2\r\n"),
  "a huge length": withHeaders(`Content-Length: ${"9".repeat(30)}\r\n`),
  "an empty length": withHeaders("Content-Length:\r\n"),
  "a length and chunks": withHeaders(`${LENGTH}Transfer-Encoding: chunked\r\n`, CHUNKS),
  "chunked twice": withHeaders("Transfer-Encoding: chunked\r\n".repeat(2), CHUNKS),
  "a length and the identity encoding": withHeaders(`Transfer-Encoding: identity\r\n${LENGTH}`),
  "two spaces before the status": withStatusLine("HTTP/1.1  200 OK"),
  "tabs in the status line": withStatusLine("HTTP/1.1\t200\tOK"),
  "no space before the reason": withStatusLine("HTTP/1.1 200OK"),
  "a control byte in the reason": withStatusLine("HTTP/1.1 200 O\x01K"),
  "the version 2": withStatusLine("HTTP/2 200"),
  "the version 1.2": withStatusLine("HTTP/1.2 200 OK"),
  "a lower-case protocol": withStatusLine("http/1.1 200 OK"),
  "an irregular 100 first": `HTTP/1.1 100 Go\nX : \x01\n\n${withHeaders(`X : a\r\n${LENGTH}`)}`,
};

/** Answers with `receiver.pieces`, one packet each. Only `close` makes it close a connection. */
async function startScripted({ close = false } = {}) {
  const receiver = await startRawReceiver(async (socket) => {
    receiver.posts++;
    socket.setNoDelay();
    for (const piece of receiver.pieces) {
      socket.write(piece, "latin1");
      await turn();
    }
    if (close) socket.end();
  });
  return Object.assign(receiver, { posts: 0, pieces: [] });
}

test.each(Object.entries(IRREGULAR))(
  "an answer with %s counts as its status, after one POST",
  async (_name, answer) => {
    const [send, receiver] = [sender(), await startScripted({ close: true })];
    receiver.pieces = [answer];
    expect(await send(receiver.url)).toMatchObject({ statusCode: 200, error: null, excerpt: "ok" });
    receiver.pieces = [answer.replace("200", "500")];
    expect(await send(receiver.url)).toMatchObject({ statusCode: 500, error: "http_status", excerpt: "ok" });
    expect(receiver.posts).toBe(2);
  },
);

test("the connection of an irregular answer is not used again", async () => {
  const send = sender();
  const answers = [...Object.values(IRREGULAR), `HTTP/1.1 204 No Content\r\n${LENGTH}\r\n`];
  const used = answers.map(async (answer) => {
    const receiver = Object.assign(await startScripted(), { pieces: [answer] });
    await send(receiver.url);
    receiver.pieces = [withHeaders(LENGTH)];
    await send(receiver.url);
    await send(receiver.url);
    return [answer, receiver.sockets.size];
  });
  expect(await Promise.all(used)).toEqual(answers.map((answer) => [answer, 2]));
});

test("an irregular answer keeps its Retry-After and its Location", async () => {
  const receiver = await startScripted({ close: true });
  receiver.pieces = ["HTTP/1.1 302 Found\nX: \x01\nRetry-After : 7\nLocation:\n /there\n\n"];
  expect(await sender()(receiver.url)).toMatchObject({ retryAfterS: 7, excerpt: "Location: /there\n" });
});

test("it does not matter where the packets of an answer divide", async () => {
  const [send, receiver] = [sender(), await startScripted({ close: true })];
  const answers = fc.constantFrom(...Object.values(IRREGULAR), `\r\n${withHeaders(LENGTH)}`);
  const property = fc.asyncProperty(answers, fc.integer({ min: 1, max: 9 }), async (answer, size) => {
    receiver.pieces = answer.match(new RegExp(`.{1,${size}}`, "gs"));
    expect(await send(receiver.url)).toMatchObject({ statusCode: 200, excerpt: "ok" });
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("whatever curl reads as a 2xx is delivered", async () => {
  const [send, receiver] = [sender(), await startScripted({ close: true })];
  const curl = () =>
    new Promise((resolve) => {
      const args = [
        "-qs",
        "--noproxy",
        "*",
        "-o",
        "/dev/null",
        "-w",
        "%{http_code}",
        "-d",
        "{}",
        receiver.url,
      ];
      execFile("curl", args, (error, status) => resolve(!error && status.startsWith("2")));
    });
  const regular = withHeaders(`Server: x\r\n${LENGTH}`);
  const damage = fc.tuple(
    fc.integer({ min: 12, max: regular.length }),
    fc.constantFrom(..."\0\x01\t\n\r :,\x7f\xff"),
  );
  const answers = [
    ...Object.values(IRREGULAR),
    ...fc
      .sample(damage, { seed: 1, numRuns: 60 })
      .map(([at, byte]) => regular.slice(0, at) + byte + regular.slice(at)),
    "HTTP/1.1 200 OK\r\n",
    "HTTP/1.1 200 OK\r\nServer: cut sho",
    withHeaders(`Set-Cookie: ${"c".repeat(1000)}\r\n`.repeat(280)),
  ];
  let readByCurl = 0;
  for (const answer of answers) {
    receiver.pieces = [answer];
    if (!(await curl())) continue;
    readByCurl++;
    expect([answer.slice(0, 99), (await send(receiver.url)).error]).toEqual([answer.slice(0, 99), null]);
  }
  expect(readByCurl).toBeGreaterThan(answers.length / 3);
});

test.each(["HTTP/1.1 2000 OK\r\n\r\n", "HTTP/1.1 OK\r\n\r\n", "<p>HTTP/1.1 200 OK\r\n\r\n", "HTTP/1.1 20"])(
  "%j has no status, and fails",
  async (answer) => {
    const receiver = Object.assign(await startScripted({ close: true }), { pieces: [answer] });
    expect(await sender()(receiver.url)).toMatchObject({ statusCode: null, error: expect.any(String) });
  },
);
