// What a sender talks to in these tests. All of it is on loopback, and names only ever get loopback addresses.
import { execFileSync } from "node:child_process";
import { createSocket } from "node:dgram";
import dns from "node:dns";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import tls from "node:tls";
import ipaddr from "ipaddr.js";
import { onTestFinished } from "vitest";
import { startNode } from "../../scripts/harness/processes.js";
import { destinationPolicy } from "../../src/transport/address-guard.js";
import { createSender } from "../../src/transport/send.js";
import { readSettings } from "../../src/values/settings.js";
import { tempFolder } from "../support/cli.js";
import { freeze } from "../support/freeze.js";
import { listen } from "../support/receiver.js";

/** A sender's `send`, which gives an `OurFault` as its result instead of throwing it. */
export function sender({
  timeoutMs = 30_000,
  proxyUrl = undefined,
  workingOrigins = undefined,
  ...options
} = {}) {
  const settings = readSettings(
    { webhookAllowHttp: true, webhookAllowNetworks: "127.0.0.0/8", ...options },
    {},
  );
  const { send, close } = createSender({
    policy: destinationPolicy(settings),
    timeoutMs,
    proxyUrl,
    workingOrigins,
  });
  onTestFinished(close);
  const post = (url, more = {}) =>
    send({ url, headers: {}, body: Buffer.from("{}"), ...more }).catch((fault) => fault);
  return Object.assign(post, { close });
}

/** The type of a query for name servers. */
const NS = 2;

/**
 * Becomes the resolver of the senders that are made after it. `answer(label, family)` gets a name's first label, and
 * gives or promises its addresses, "NXDOMAIN", "SERVFAIL", "REFUSED", or nothing to stay silent. The root's label
 * is "", and any list of addresses for it stands for its name servers.
 */
export async function startDns(answer, afterReply = () => {}) {
  const asked = [];
  let open = true;
  // With this `lookup`, a reply leaves within `send`, before `afterReply` runs.
  const server = createSocket({ type: "udp4", lookup: (address, _family, done) => done(null, address, 4) });
  server.on("message", async (query, from) => {
    const end = query.indexOf(0, 12) + 5;
    const label = query.toString("latin1", 13, 13 + query[12]).toLowerCase();
    const type = query.readUInt16BE(end - 4);
    const family = type === 1 ? 4 : 6;
    if (family === 4) asked.push(label);
    const given = await mock.answer(label, family);
    if (!given || !open) return;
    const records = (Array.isArray(given) ? given : [])
      .map((address) => (type === NS ? [2, ...Buffer.from("ns"), 0] : ipaddr.parse(address).toByteArray()))
      .filter(({ length }) => type === NS || length === (family === 4 ? 4 : 16))
      .map((bytes) => [0xc0, 12, 0, type, 0, 1, 0, 0, 0, 0, 0, bytes.length, ...bytes]);
    const code = { SERVFAIL: 2, NXDOMAIN: 3, REFUSED: 5 }[given] ?? 0;
    const header = [query[0], query[1], 0x81, 0x80 + code, 0, 1, 0, records.length, 0, 0, 0, 0];
    server.send(
      Buffer.from([...header, ...query.subarray(12, end), ...records.flat()]),
      from.port,
      from.address,
    );
    afterReply();
  });
  await new Promise((resolve) => server.bind(0, "127.0.0.1", resolve));
  const mock = { asked, answer, address: `127.0.0.1:${server.address().port}` };
  const servers = dns.getServers();
  dns.setServers([mock.address]);
  onTestFinished(() => {
    dns.setServers(servers);
    open = false;
    server.close();
  });
  return mock;
}

/** A key and certificate for `name`, which this process trusts until the test ends. */
export function trustedCertificate(name) {
  const cwd = tempFolder();
  const command = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -keyout key.pem`;
  const cert = execFileSync("openssl", command.split(" "), { cwd, stdio: "pipe" });
  const { createSecureContext } = tls;
  tls.createSecureContext = (options) =>
    createSecureContext({ ...options, ca: [cert, options.ca ?? []].flat() });
  onTestFinished(() => {
    tls.createSecureContext = createSecureContext;
  });
  return { cert, key: readFileSync(join(cwd, "key.pem")) };
}

/** Answers 200 over TLS, and keeps the server name and headers of each request. */
export async function startTlsReceiver(name, options = {}) {
  const requests = [];
  const server = createServer({ ...trustedCertificate(name), ...options }, (request, response) => {
    requests.push({ servername: request.socket.servername, ...request.headers });
    response.end();
  });
  return { ...(await listen(server)), server, requests };
}

/** A port that answers no connection: with its backlog full, a frozen listener drops each SYN. Linux only. */
export async function startBlackHole() {
  const script = `require("http").createServer((_, response) => response.end())
    .listen({ host: "127.0.0.1", port: 0, backlog: 1 }, function () { console.log(this.address().port) })`;
  const { child, kill } = startNode(["--eval", script], {}, { stdio: "pipe" });
  onTestFinished(kill);
  const port = Number(String(await once(child.stdout, "data")));
  freeze(child);
  const fillers = [1, 2, 3, 4].map(() => connect(port, "127.0.0.1").on("error", () => {}));
  onTestFinished(() => {
    for (const socket of fillers) socket.destroy();
  });
  await once(fillers[1], "connect");
  return { port, thaw: () => child.kill("SIGCONT") };
}
