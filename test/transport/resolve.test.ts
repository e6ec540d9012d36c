import dns from "node:dns";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { OurFault } from "../../src/transport/blame.js";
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
  return { resolver, receiver, sendTo: (name) => send(`http://${name}.example:${receiver.port}/`) };
}

test("a name with no allowed address is blocked without a connection, and one with no address is dns", async () => {
  const zone = { inner: ["127.0.0.2", "::1"], unknown: [] };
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

test.each(["SERVFAIL", "REFUSED", undefined])(
  "a resolver that gives every name %s is our fault, and few control queries show it",
  async (failure) => {
    const { resolver, sendTo } = await start(() => failure, { timeoutMs: 1000 });
    const results = await Promise.all(Array.from({ length: 50 }, (_, n) => sendTo(`tenant${n}`)));
    for (const result of results) expect(result).toEqual(expect.any(OurFault));
    expect(results[0]).toMatchObject({ retryInS: 5, message: expect.stringContaining("DNS resolver") });
    expect(new Set(resolver.asked.filter((name) => !name.startsWith("tenant"))).size).toBeLessThan(5);
  },
);

test.each(["SERVFAIL", "REFUSED", undefined])(
  "one name that gets %s is the receiver's failure",
  async (failure) => {
    const { sendTo } = await start((name) => (name === "broken" ? failure : []), { timeoutMs: 2000 });
    expect((await sendTo("broken")).error).toBe("dns");
  },
);

test("an outage is ours even if a control passed a moment before, or cached names still resolve", async () => {
  const { resolver, sendTo } = await start((name) => (name === "broken" ? "SERVFAIL" : []));
  expect((await sendTo("broken")).error).toBe("dns");
  const cached = new Set(resolver.asked.filter((name) => name !== "broken"));
  resolver.answer = (name) => (cached.has(name) ? [] : "SERVFAIL");
  expect(await sendTo("healthy")).toEqual(expect.any(OurFault));
});

test("a resolver that comes back just before the control costs no attempt", async () => {
  let down = true;
  const { sendTo } = await start((name) => {
    down &&= name === "healthy";
    return down ? "SERVFAIL" : HERE;
  });
  expect((await sendTo("healthy")).statusCode).toBe(200);
});
