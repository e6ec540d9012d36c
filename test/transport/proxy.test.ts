// Against a real tinyproxy (Debian's tinyproxy-bin) on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { inspect } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { reservePort } from "../../scripts/harness/ports.js";
import { until } from "../../scripts/harness/processes.js";
import { OurFault } from "../../src/transport/blame.js";
import { tempFolder } from "../support/cli.js";
import { freeze } from "../support/freeze.js";
import { hang, listen, startRawReceiver, startReceiver } from "../support/receiver.js";
import { sender, startBlackHole, startDns, startTlsReceiver, trustedCertificate } from "./peers.js";

const PASSWORD = "hunter2";

async function startProxy(moreConfig = "") {
  const [folder, port] = [tempFolder(), await reservePort()];
  const [config, logFile] = [join(folder, "config"), join(folder, "log")];
  writeFileSync(logFile, "");
  writeFileSync(
    config,
    `Listen 127.0.0.1\nPort ${port}\nMaxClients 50\nTimeout 60\nLogFile "${logFile}"\nBasicAuth sender ${PASSWORD}\n${moreConfig}\n`,
  );
  const child = spawn("tinyproxy", ["-d", "-c", config], { stdio: "ignore" });
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child, "spawn");
  const log = () => readFileSync(logFile, "utf8");
  await until("the proxy", () => log().includes("Accepting connections"));
  return {
    child,
    port,
    proxyUrl: `http://sender:${PASSWORD}@127.0.0.1:${port}`,
    tunnels: () => Array.from(log().matchAll(/CONNECT (\S+) HTTP/g), ([, target]) => target),
  };
}

function expectOurFault(result, cause) {
  expect(result).toEqual(expect.any(OurFault));
  expect(result).toMatchObject({ retryInS: 5, message: expect.stringMatching(cause) });
  expect(inspect(result, { depth: 9 })).not.toMatch(new RegExp(`${PASSWORD}|${btoa("sender").slice(0, 8)}`));
}

test("the proxy gets an address, the receiver gets its name, and the tunnel is used again", async () => {
  await startDns(() => ["127.0.0.1"]);
  const [{ proxyUrl, tunnels }, { port, requests }] = [
    await startProxy(),
    await startTlsReceiver("hooks.example"),
  ];
  const send = sender({ proxyUrl });
  for (const _ of [1, 2, 3]) expect((await send(`https://hooks.example:${port}/`)).statusCode).toBe(200);
  expect(tunnels()).toEqual([`127.0.0.1:${port}`]);
  expect(requests[0]).toMatchObject({ servername: "hooks.example", host: `hooks.example:${port}` });
  expect(requests[0]).not.toHaveProperty("proxy-authorization");
  expect(await send(`https://other.example:${port}/`)).toMatchObject({
    error: "tls",
    excerpt: expect.stringContaining("does not match"),
  });
});

test("a forbidden name gets no CONNECT, and each allowed address gets one in turn", async () => {
  const zone = { inner: ["127.0.0.9"], several: ["127.0.0.9", "127.0.0.2", "127.0.0.1"] };
  await startDns((name) => zone[name]);
  const [{ proxyUrl, tunnels }, { port }] = [await startProxy(), await startReceiver()];
  const send = sender({ proxyUrl, webhookAllowNetworks: "127.0.0.0/30" });
  for (const host of ["inner.example", "127.0.0.9"]) {
    expect((await send(`http://${host}:${port}/`)).error).toBe("blocked_destination");
  }
  expect((await send(`http://several.example:${port}/`)).statusCode).toBe(200);
  expect(tunnels().sort()).toEqual([`127.0.0.1:${port}`, `127.0.0.2:${port}`]);
});

test("an https proxy works if its certificate is good, and is our fault if not", async () => {
  const proxy = await startProxy();
  const front = createTlsServer(trustedCertificate("localhost"), (client) => {
    const inner = connect(proxy.port, "127.0.0.1").on("error", () => {});
    client
      .on("error", () => {})
      .pipe(inner)
      .pipe(client);
  });
  const { port } = await listen(front);
  const url = `https://localhost:${(await startTlsReceiver("localhost")).port}/`;
  expect((await sender({ proxyUrl: `https://sender:${PASSWORD}@localhost:${port}` })(url)).statusCode).toBe(
    200,
  );
  expectOurFault(await sender({ proxyUrl: `https://sender:${PASSWORD}@127.0.0.1:${port}` })(url), /ALTNAME/);
});

test.runIf(process.platform === "linux")(
  "a dead receiver behind a live proxy spends its attempt",
  async () => {
    const send = sender({ proxyUrl: (await startProxy()).proxyUrl, timeoutMs: 1500 });
    const receivers = [
      { port: await reservePort() },
      await startBlackHole(),
      await startReceiver(hang),
      await startRawReceiver((socket) => socket.resetAndDestroy()),
      await startReceiver(() => 407),
    ];
    const results = await Promise.all(receivers.map(({ port }) => send(`http://127.0.0.1:${port}/`)));
    expect(results.map(({ error }) => error)).toEqual([
      "connection_refused",
      "timeout",
      "timeout",
      "connection_reset",
      "http_status",
    ]);
  },
);

test("a proxy that is down, or refuses our credentials, is our fault and is not bypassed", async () => {
  const [{ proxyUrl, port }, receiver] = [await startProxy(), await startReceiver()];
  for (const [url, cause] of [
    [proxyUrl.replace(`:${port}`, `:${await reservePort()}`), /cannot be reached \(ECONNREFUSED/],
    [proxyUrl.replace(PASSWORD, `${PASSWORD}x`), /refuses our credentials/],
    [`http://127.0.0.1:${port}`, /wants credentials/],
  ]) {
    expectOurFault(await sender({ proxyUrl: url })(receiver.url), cause);
  }
  expect(receiver.sockets.size).toBe(0);
});

test("a proxy that freezes is our fault, on an open tunnel and on a new one", async () => {
  const [{ proxyUrl, child }, first, second] = [
    await startProxy(),
    await startReceiver(),
    await startReceiver(),
  ];
  const send = sender({ proxyUrl, timeoutMs: 1000 });
  expect((await send(first.url)).statusCode).toBe(200);
  freeze(child);
  for (const result of await Promise.all([send(first.url), send(second.url)])) {
    expectOurFault(result, /does not answer/);
  }
});

test("a proxy that dies during a request is our fault", async () => {
  const { proxyUrl, child } = await startProxy();
  const receiver = await startReceiver(() => void child.kill("SIGKILL"));
  expectOurFault(await sender({ proxyUrl })(receiver.url), /does not answer/);
});

/** A proxy that does what `refuse(port)` says with a CONNECT: a status, "close", or nothing to open the tunnel. */
async function startPickyProxy(refuse) {
  const server = createServer((client) =>
    client.once("data", (head) => {
      const port = Number(/^CONNECT 127\.0\.0\.1:(\d+) /.exec(head.toString())?.[1]);
      const refusal = proxy.refuse(port) ?? (port ? undefined : 400);
      if (refusal) return client.end(refusal === "close" ? "" : `HTTP/1.1 ${refusal} No\r\n\r\n`);
      const inner = connect(port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
      client.pipe(inner.on("error", () => {})).pipe(client);
    }),
  );
  const proxy = { ...(await listen(server)), refuse };
  return proxy;
}

const closing = (_request, response) => void response.writeHead(200, { connection: "close" }).end();

test("a port that the proxy refuses is a failed attempt that says so, however many tenants have one", async () => {
  const [allowed, ...others] = [await startReceiver(), await startReceiver(), await startReceiver()];
  const { proxyUrl, port } = await startProxy(`ConnectPort ${allowed.port}`);
  const send = sender({ proxyUrl });
  const refused = { error: "blocked_destination", excerpt: expect.stringMatching(/proxy refuses.*403/) };
  for (const { url } of others) expect(await send(url, { tenant: "acme" })).toMatchObject(refused);

  expect((await send(allowed.url, { tenant: "healthy" })).statusCode).toBe(200);
  for (const { url } of others) {
    const result = await send(url, { tenant: url });
    expect(result).toMatchObject(refused);
    expect(result.excerpt).not.toContain(String(port));
  }
  expect([allowed.requests.length, ...others.map(({ sockets }) => sockets.size)]).toEqual([1, 0, 0]);
});

test.each([403, 407, 429, "close"])(
  "a proxy's refusal with %s is the tenant's while it serves another",
  async (refusal) => {
    const [healthy, unwanted] = [await startReceiver(), await startReceiver()];
    const { url } = await startPickyProxy((port) => (port === unwanted.port ? refusal : undefined));
    const send = sender({ proxyUrl: url });
    await send(healthy.url, { tenant: "healthy" });
    expect((await send(unwanted.url, { tenant: "acme" })).excerpt).toContain("proxy refuses");
  },
);

test.each([403, 407, "close"])(
  "a proxy that begins to refuse everyone with %s is our fault",
  async (refusal) => {
    const receivers = [await startReceiver(closing), await startReceiver(closing)];
    const proxy = await startPickyProxy(() => undefined);
    const send = sender({ proxyUrl: proxy.url });
    for (const { url } of receivers) await send(url, { tenant: url });
    proxy.refuse = () => refusal;
    for (const { url } of receivers) expectOurFault(await send(url, { tenant: url }), /the proxy 127/);
  },
);

test.each([403, 407])(
  "a new sender charges the tenants whose ports the proxy refuses with %s",
  async (status) => {
    const receivers = [await startReceiver(), await startReceiver()];
    const proxy = await startPickyProxy((port) => (port ? status : undefined));
    const send = sender({ proxyUrl: proxy.url });
    for (const { url } of [...receivers, ...receivers]) {
      expect((await send(url, { tenant: url })).error).toBe("blocked_destination");
    }
  },
);

test("a new sender judges the proxy by the origins that worked before, at their allowed addresses", async () => {
  const zone = { first: ["127.0.0.1"], second: ["127.0.0.1"], inner: ["127.0.0.2"], expired: "NXDOMAIN" };
  await startDns((name) => zone[name]);
  const [first, second, unwanted] = [await startReceiver(), await startReceiver(), await startReceiver()];
  const proxy = await startPickyProxy(() => 403);
  const sendAfter = (ports) =>
    sender({
      proxyUrl: proxy.url,
      webhookAllowNetworks: "127.0.0.1/32",
      workingOrigins: async () =>
        Object.entries(ports).map(([name, port]) => ({
          tenant: name,
          origin: `http://${name}.example:${port}`,
        })),
    })(unwanted.url);
  const both = { first: first.port, second: second.port };

  expectOurFault(await sendAfter(both), /serves none/);
  const onlyOneCounts = { first: first.port, inner: second.port, expired: second.port };
  expect((await sendAfter(onlyOneCounts)).error).toBe("blocked_destination");
  proxy.refuse = (port) => (port === second.port ? undefined : 403);
  expect((await sendAfter(both)).error).toBe("blocked_destination");
});

test("a receiver that hangs is not our fault behind a proxy that answers no bad request", async () => {
  const { url } = await startPickyProxy((port) => (port ? undefined : "close"));
  const receiver = await startReceiver(hang);
  expect((await sender({ proxyUrl: url, timeoutMs: 1000 })(receiver.url)).error).toBe("timeout");
});
