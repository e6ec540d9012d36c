import { createSocket } from "node:dgram";
import dns from "node:dns";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { drain } from "../../src/testing/index.js";
import { OurFault } from "../../src/transport/blame.js";
import { startApp, until } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";
import { sender, startDns } from "./peers.js";

const HERE = ["127.0.0.1"];

/** Each request makes a new connection, and so a new lookup. */
async function start(answer, options = {}) {
  const resolver = await startDns(answer);
  const receiver = await startReceiver(
    (_request, response) => void response.writeHead(200, { connection: "close" }).end(),
  );
  const send = sender({ webhookAllowNetworks: "127.0.0.1/32", ...options });
  /** Each name is of another tenant, unless one is given. */
  const sendTo = (name, tenant = name) => send(`http://${name}.example:${receiver.port}/`, { tenant });
  return { resolver, receiver, sendTo };
}

test("a name with no allowed address is blocked without a connection, and one with no address is dns", async () => {
  const zone = { inner: ["127.0.0.2", "::1"], unknown: [], "": HERE };
  const { receiver, sendTo } = await start((name) => zone[name]);
  expect(await sendTo("inner")).toMatchObject({
    error: "blocked_destination",
    excerpt: expect.not.stringMatching(/127|::/),
  });
  expect((await sendTo("unknown")).error).toBe("dns");
  expect(receiver.sockets.size).toBe(0);
});

test("of a name's addresses only the allowed ones are dialled", async () => {
  const { receiver, sendTo } = await start(() => ["127.0.0.2", "::1", "127.0.0.1"]);
  const forbidden = createServer((_request, response) => response.writeHead(418).end());
  await new Promise((resolve) => forbidden.listen(receiver.port, "127.0.0.2", resolve));
  onTestFinished(() => void forbidden.close());
  expect((await sendTo("mixed")).statusCode).toBe(200);
});

test("a name is looked up once for each connection, and blocked when it starts to point elsewhere", async () => {
  const { resolver, receiver, sendTo } = await start(() => HERE);
  expect((await sendTo("rebinds")).statusCode).toBe(200);
  expect(resolver.asked).toEqual(["rebinds"]);
  resolver.answer = () => ["127.0.0.2"];
  expect((await sendTo("rebinds")).error).toBe("blocked_destination");
  expect(receiver.sockets.size).toBe(1);
});

test("a name that had no record works as soon as it has one", async () => {
  const { resolver, sendTo } = await start(() => []);
  expect((await sendTo("new")).error).toBe("dns");
  resolver.answer = () => HERE;
  expect((await sendTo("new")).statusCode).toBe(200);
});

test("a slow lookup is waited for, however quick the earlier ones were", async () => {
  const { sendTo } = await start((name) => (name === "slow" ? sleep(3000, HERE) : HERE));
  for (let n = 0; n < 20; n++) await sendTo(`quick${n}`);
  expect((await sendTo("slow")).statusCode).toBe(200);
});

test.each([
  ["comes long after an IPv6 address that is down", (family) => (family === 4 ? sleep(600, HERE) : ["::1"])],
  ["comes while the IPv6 query gets no answer", (family) => (family === 4 ? HERE : undefined)],
  ["comes while the IPv6 query fails", (family) => (family === 4 ? sleep(100, HERE) : "SERVFAIL")],
])("an IPv4 address that %s is used", async (_name, answer) => {
  const { sendTo } = await start((_label, family) => answer(family), {
    webhookAllowNetworks: "127.0.0.1/32,::1/128",
  });
  expect((await sendTo("dual")).statusCode).toBe(200);
});

test("lookups that hang do not hold up another", async () => {
  const { resolver, sendTo } = await start((name) => (name === "healthy" ? HERE : undefined));
  let ended = 0;
  for (let n = 0; n < 10; n++) sendTo(`hangs${n}`).then(() => ended++);
  await expect.poll(() => new Set(resolver.asked).size).toBe(10);
  expect([(await sendTo("healthy")).statusCode, ended]).toEqual([200, 0]);
});

test("a dead first name server delays one lookup, and is then asked last", async () => {
  const [dead, live] = [await startDns(() => undefined), await startDns(() => HERE)];
  dns.setServers([dead.address, live.address]);
  const [send, { port }] = [sender({ timeoutMs: 4000 }), await startReceiver()];
  for (const name of ["first", "second"])
    expect((await send(`http://${name}.example:${port}/`)).statusCode).toBe(200);
  expect(dead.asked).not.toContain("second");
});

/** Each way in which a name can fail, with the attempt's error. 127.0.0.2 stands for a firewall's block page. */
const FAILURES = [
  ["NXDOMAIN", "NXDOMAIN", "dns"],
  ["no record", [], "dns"],
  ["SERVFAIL", "SERVFAIL", "dns"],
  ["REFUSED", "REFUSED", "dns"],
  ["silence", undefined, "dns"],
  ["a private address", ["127.0.0.2"], "blocked_destination"],
];
const QUICK = { timeoutMs: 1000 };
const OURS = expect.any(OurFault);
const names = (count) => Array.from({ length: count }, (_, n) => `name${n}`);

/** A resolver that answers the question for the root's name servers, and gives `failure` for every name. */
const onlyRoot = (failure) => (name) => (name === "" ? HERE : failure);

function fakeClock() {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  return (minutes) => vi.advanceTimersByTime(minutes * 60_000);
}

test.each(FAILURES)(
  "names that get %s are their tenants' failures while another resolves",
  async (_how, failure, error) => {
    const { resolver, sendTo } = await start((name) => (name === "healthy" ? HERE : failure), QUICK);
    await sendTo("healthy");
    const results = await Promise.all(names(5).map((name) => sendTo(name)));
    expect(results.map((result) => result.error)).toEqual(Array(5).fill(error));
    expect(new Set(resolver.asked)).toEqual(new Set(["healthy", ...names(5)]));
  },
);

test.each(FAILURES)(
  "one tenant's names that all get %s are never our fault, whether they resolved before or not",
  async (_how, failure, error) => {
    const { resolver, sendTo } = await start(() => HERE, QUICK);
    for (const name of names(3)) await sendTo(name, "acme");
    resolver.answer = onlyRoot(failure);
    const results = await Promise.all(names(20).map((name) => sendTo(name, "acme")));
    expect(results.map((result) => result.error)).toEqual(Array(20).fill(error));
  },
);

test("one name that several tenants share is their failure", async () => {
  const { resolver, sendTo } = await start(() => HERE);
  for (const tenant of ["first", "second"]) await sendTo("shared", tenant);
  resolver.answer = onlyRoot("SERVFAIL");
  for (const tenant of ["first", "second", "third"])
    expect((await sendTo("shared", tenant)).error).toBe("dns");
});

test.each(FAILURES)(
  "when every tenant's name begins to get %s it is our fault, until one resolves again",
  async (_how, failure, error) => {
    const { resolver, sendTo } = await start(() => HERE, QUICK);
    for (const name of names(2)) await sendTo(name);
    // A resolver that has lost the world still has the root in its cache.
    resolver.answer = onlyRoot(failure);
    const results = await Promise.all(names(20).map((name) => sendTo(name)));
    expect(results).toEqual(Array(20).fill(OURS));
    expect(results[0]).toMatchObject({ retryInS: 5, message: expect.stringContaining("DNS resolver") });

    resolver.answer = (name) => (name === "dead" ? failure : HERE);
    expect((await sendTo("name0")).statusCode).toBe(200);
    expect((await sendTo("dead")).error).toBe(error);
  },
);

test("an outage stays ours however long it lasts", async () => {
  const { resolver, sendTo } = await start(() => HERE);
  const pass = fakeClock();
  for (const name of names(2)) await sendTo(name);
  resolver.answer = onlyRoot("NXDOMAIN");
  for (const minutes of [59, 2, 3000]) {
    pass(minutes);
    for (const name of names(2)) expect(await sendTo(name)).toEqual(OURS);
  }
});

test.each([
  ["two get SERVFAIL", { one: "SERVFAIL", two: "SERVFAIL", "": HERE }],
  ["one is mistyped and one gets SERVFAIL", { one: "NXDOMAIN", two: "SERVFAIL", "": HERE }],
  ["two are mistyped and the resolver refuses the root", { one: "NXDOMAIN", two: "NXDOMAIN", "": "REFUSED" }],
  ["two get SERVFAIL and the resolver refuses the root", { one: "SERVFAIL", two: "SERVFAIL", "": "REFUSED" }],
  ["two are mistyped and the resolver denies the root", { one: "NXDOMAIN", two: "NXDOMAIN", "": [] }],
])("names that never worked are their tenants' failures, when %s", async (_how, zone) => {
  const { sendTo } = await start((name) => zone[name]);
  for (const name of ["one", "two", "one", "two"]) expect((await sendTo(name)).error).toBe("dns");
});

test("a mistyped name is its tenant's failure after the only name that worked has expired", async () => {
  const { resolver, sendTo } = await start(() => HERE);
  await sendTo("expires");
  resolver.answer = onlyRoot("NXDOMAIN");
  for (const name of ["typo", "expires", "typo"]) expect((await sendTo(name)).error).toBe("dns");
});

test.each([
  ["silence", undefined],
  ["SERVFAIL", "SERVFAIL"],
  ["REFUSED", "REFUSED"],
])("%s for the root too is ours with one name, also in a new sender", async (_how, failure) => {
  const { resolver, receiver, sendTo } = await start(() => HERE, QUICK);
  await sendTo("only");
  resolver.answer = () => failure;
  const byNewSender = sender(QUICK)(`http://only.example:${receiver.port}/`);
  const results = await Promise.all([byNewSender, ...names(6).map((tenant) => sendTo("only", tenant))]);
  expect(results).toEqual(Array(7).fill(OURS));
});

test("a resolver that failed for the root while it worked is not judged by the root", async () => {
  const { resolver, sendTo } = await start((name) => (name === "" ? "SERVFAIL" : HERE));
  await sendTo("only");
  resolver.answer = () => "SERVFAIL";
  expect((await sendTo("only")).error).toBe("dns");
});

test("while the working origins cannot be read a failure is postponed, and they are read again", async () => {
  const origins = names(2).map((name) => ({ tenant: name, origin: `https://${name}.example` }));
  const workingOrigins = vi.fn().mockRejectedValueOnce(new Error("down")).mockResolvedValue(origins);
  const { sendTo } = await start(onlyRoot("NXDOMAIN"), { workingOrigins });
  expect(await sendTo("name0")).toEqual(OURS);
  for (const name of names(2)) expect((await sendTo(name)).message).toContain("DNS resolver");
  expect(workingOrigins).toHaveBeenCalledTimes(2);
});

test("an origin that needs no DNS does not hide an outage", async () => {
  const hosts = ["127.0.0.1", "localhost", "first.example", "second.example"];
  const workingOrigins = async () => hosts.map((host) => ({ tenant: host, origin: `https://${host}` }));
  const { sendTo } = await start(onlyRoot("NXDOMAIN"), { workingOrigins });
  expect(await sendTo("first")).toEqual(OURS);
});

test("a lookup that an outage left unanswered is ours, though the resolver is back when its time runs out", async () => {
  const { resolver, sendTo } = await start(() => HERE, { timeoutMs: 2000 });
  await sendTo("healthy");
  resolver.answer = (name) => (name === "lost" ? undefined : "SERVFAIL");
  const lost = sendTo("lost");
  expect(await sendTo("other")).toEqual(OURS);
  resolver.answer = (name) => (name === "lost" ? undefined : HERE);
  await sendTo("healthy");
  expect(await lost).toEqual(OURS);
});

test("a resolver whose port is closed is our fault, even with one tenant", async () => {
  await startDns(() => HERE);
  // A connected socket keeps the port, and the kernel refuses what anyone else sends to it.
  const closed = createSocket("udp4");
  await new Promise((resolve) => closed.bind(0, "127.0.0.1", resolve));
  await new Promise((resolve) => closed.connect(closed.address().port, "127.0.0.1", resolve));
  onTestFinished(() => void closed.close());
  dns.setServers([`127.0.0.1:${closed.address().port}`]);
  expect(await sender()("http://hooks.example/")).toEqual(OURS);
});

test("one tenant's broken name is exhausted with status ok, and a DNS firewall spends no attempt", async () => {
  const { resolver, receiver } = await start((name) => (/^(first|second)$/.test(name) ? HERE : "SERVFAIL"));
  const app = await startApp({ webhookRetryDelaysS: "0.01", webhookAllowHttp: true });
  await app.docsfra.startWorker();
  const other = await app.docsfra.createTenant({ name: "other" });
  const completeBoth = async () => [
    await app.complete(`http://first.example:${receiver.port}/`),
    await app.complete(`http://second.example:${receiver.port}/`, { tenantId: other.id }),
  ];
  for (const id of await completeBoth()) await app.settled(id);
  const broken = await app.complete(`http://broken.example:${receiver.port}/`);
  expect(await app.settled(broken)).toMatchObject({ state: "exhausted", error: "dns" });
  expect((await app.docsfra.status()).stalled).toBe(false);

  resolver.answer = () => "NXDOMAIN";
  const ids = await completeBoth();
  await until("the fault", async () => JSON.stringify(await app.docsfra.status()).includes("DNS resolver"));
  expect((await app.docsfra.status()).stalled).toBe(true);
  resolver.answer = () => HERE;
  for (const id of ids) expect(await app.settled(id)).toMatchObject({ state: "delivered", attemptCount: 1 });
});

/** Two tenants have each had a webhook, from a worker that has since stopped. */
async function startAfterDeliveries() {
  const { resolver, receiver } = await start(() => HERE);
  const app = await startApp({
    webhookRetryDelaysS: "0.01",
    webhookAllowHttp: true,
    webhookAllowNetworks: "127.0.0.1/32",
  });
  const tenants = [];
  for (const name of names(2)) {
    const defaultCallbackUrl = `http://${name}.example:${receiver.port}/`;
    tenants.push(await app.docsfra.createTenant({ name, defaultCallbackUrl }));
  }
  const completeFor = ({ id }) => app.complete(undefined, { tenantId: id });
  const earlier = await app.instance();
  await earlier.startWorker();
  for (const tenant of tenants) await app.settled(await completeFor(tenant));
  await earlier.close();
  return { app, resolver, tenants, completeFor };
}

test("a worker, a drain and a test that start behind a DNS firewall charge nobody", async () => {
  const { app, resolver, tenants, completeFor } = await startAfterDeliveries();
  resolver.answer = onlyRoot(["127.0.0.2"]);
  const drained = await completeFor(tenants[0]);
  await expect(drain(app.docsfra)).rejects.toThrow("DNS resolver");
  await expect(app.docsfra.sendTest(tenants[0].id)).rejects.toThrow("DNS resolver");

  await app.docsfra.startWorker();
  for (const id of [drained, await completeFor(tenants[1])]) {
    const delivery = await app.delivery(id, ({ fault, attemptCount }) => fault || attemptCount);
    expect(delivery).toMatchObject({ attemptCount: 0, fault: expect.stringContaining("DNS resolver") });
  }
  expect((await app.docsfra.status()).stalled).toBe(true);
});

test("a name that died long before another tenant's last webhook does not make that tenant's failure ours", async () => {
  const { app, resolver, tenants } = await startAfterDeliveries();
  await app.sql(`update docsfra.lanes
    set succeeded_at = now() - interval '3 days', failing_since = now() - interval '2 days', error = 'dns'
    where origin like '%name0%'`);
  resolver.answer = onlyRoot("NXDOMAIN");
  expect((await app.docsfra.sendTest(tenants[1].id)).error).toBe("dns");
});

test("a name that resolved hours before the last one that did is forgotten", async () => {
  const { resolver, sendTo } = await start(() => HERE);
  const pass = fakeClock();
  await sendTo("gone");
  pass(120);
  await sendTo("expires");
  resolver.answer = onlyRoot("NXDOMAIN");
  expect((await sendTo("expires")).error).toBe("dns");
});
