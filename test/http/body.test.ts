import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { bodyOf } from "../../src/http/body.js";
import { createHandler } from "../../src/http/handler.js";
import { startApp } from "../support/app.js";
import { listen } from "../support/receiver.js";
import { FILE_START, FORM, MIB, MOUNTS, startApi } from "./mounts.js";

/** urllib asks for `Connection: close`, and reads nothing until it has sent everything. */
const URLLIB = `
import json, sys, urllib.error, urllib.request
url, key = sys.argv[1:]
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
for key, name, mib in [(key, "file", 30), ("wrong", "file", 24), (key, "document", 24)]:
    head = f'--b\\r\\nContent-Disposition: form-data; name="{name}"; filename="a.pdf"\\r\\n\\r\\n'
    body = head.encode() + bytes(mib << 20) + b"\\r\\n--b--"
    headers = {"Authorization": "Bearer " + key, "Content-Type": "${FORM}"}
    try:
        opener.open(urllib.request.Request(url, body, headers))
    except urllib.error.HTTPError as error:
        print(error.code, json.load(error)["error"]["code"])
`;

const write = (socket, bytes) =>
  new Promise((resolve, reject) => socket.write(bytes, (error) => (error ? reject(error) : resolve())));

describe.each(MOUNTS)("in %s", (mount) => {
  test.skipIf(spawnSync("python3", ["-V"]).error)(
    "Python's urllib reads the refusal of a large upload",
    async () => {
      const app = await startApi(mount);
      const args = ["-c", URLLIB, `${app.base}/v1/documents`, app.tenant.apiKey];
      const { stdout } = await promisify(execFile)("python3", args);
      expect(stdout.trim().split("\n")).toEqual(["413 too_large", "401 unauthorized", "422 invalid_field"]);
    },
  );

  test("a body that never ends does not hold its connection, whether it stops, trickles or pours", async () => {
    const app = await startApi(mount, { uploadIdleTimeoutMs: 200 });
    const kinds = [
      [401, { key: "" }],
      [404, { path: "/v1/jobs/a/deliveries" }],
      [401, { method: "GET", path: "/v1/jobs", key: "" }],
      [413, { path: "/portal/api/sign-in", key: "" }],
      [408, { path: "/console/api/sign-in", key: "", length: 1000 }],
      // In the other mounts, the host answers a path that is not ours.
      ...(["node:http", "Fetch"].includes(mount) ? [[404, { path: "/unknown", key: "" }]] : []),
    ];
    const start = () => kinds.map(([, options]) => app.startRequest(options));
    const [stopped, trickling] = [start(), start()];
    const drip = setInterval(() => trickling.map(({ socket }) => socket.write("x")), 50);
    onTestFinished(() => clearInterval(drip));
    for (const requests of [stopped, trickling]) {
      expect(await Promise.all(requests.map(({ status }) => status()))).toEqual(
        kinds.map(([status]) => status),
      );
      await Promise.all(requests.map(({ closed }) => closed()));
    }

    const { socket } = app.startRequest({ key: "", length: 10_000 * MIB });
    const pour = async () => {
      for (let mib = 0; mib < 1000; mib++) await write(socket, Buffer.alloc(MIB));
    };
    await expect(pour()).rejects.toThrow();
  });
});

test("in every mount, a client that sends for 6 s before it reads gets its refusal", async () => {
  async function sendSlowly(app, options) {
    const { socket, status } = app.startRequest({
      length: FILE_START.length + 30 * MIB,
      body: FILE_START,
      ...options,
    });
    socket.pause();
    for (let mib = 0; mib < 30; mib++) await write(socket, Buffer.alloc(MIB)).then(() => sleep(200));
    socket.resume();
    return status();
  }
  const apps = await Promise.all(MOUNTS.map((mount) => startApi(mount)));
  const statuses = apps.map((app) => Promise.all([sendSlowly(app, {}), sendSlowly(app, { key: "wrong" })]));
  expect(await Promise.all(statuses)).toEqual(MOUNTS.map(() => [413, 401]));
});

test("handler.fetch reads an endless body only as far as it must, and discards at most 128 MiB", async () => {
  const app = await startApp();
  for (const [key, status, needed] of [
    ["wrong", 401, 0],
    [app.tenant.apiKey, 413, 26],
  ]) {
    let mib = 0;
    async function* endless() {
      yield Buffer.from(FILE_START);
      for (const bytes = Buffer.alloc(MIB); ; mib++) yield bytes;
    }
    const headers = { authorization: `Bearer ${key}`, "content-type": FORM };
    const init = { method: "POST", headers, body: ReadableStream.from(endless()), duplex: "half" };
    const response = await createHandler(app.docsfra, { uploads: true }).fetch(
      new Request(`${app.base}/v1/documents`, init),
    );
    expect([response.status, mib <= needed]).toEqual([status, true]);
    expect(await response.json()).toHaveProperty("error.code");
    expect(mib).toBeLessThanOrEqual(needed + 129);
  }
});

test("our own blocked event loop is not taken for a slow client", async () => {
  const server = createServer();
  const client = connect((await listen(server)).port, "127.0.0.1");
  onTestFinished(() => void client.destroy());
  const [[socket]] = await Promise.all([once(server, "connection"), once(client, "connect")]);
  const init = { method: "POST", body: ReadableStream.from(socket), duplex: "half" };
  // From here the loop runs its timers next, and only then reads its sockets.
  await nextTurn();
  const first = bodyOf(new Request("http://h.example/", init), 100).within(MIB, Error).next();
  client.write("in time");
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
  expect(`${(await first).value}`).toBe("in time");
});
