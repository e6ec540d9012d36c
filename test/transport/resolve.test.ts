// Names are answered by the test's own server on loopback, and only ever with loopback addresses.
import { createSocket } from "node:dgram";
import dns from "node:dns";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { startApp } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";

/** `answer` gives a name's IPv4 addresses, or nothing to stay silent. AAAA queries get silence or no record. */
async function startWithDns(answer, { silentAaaa = false } = {}) {
  const asked = [];
  const server = createSocket("udp4").on("message", (query, from) => {
    const end = query.indexOf(0, 12);
    const name = query.toString("latin1", 13, 13 + query[12]).toLowerCase();
    const isA = query.readUInt16BE(end + 1) === 1;
    if (isA) asked.push(name);
    const addresses = answer(name);
    if (!addresses || (!isA && silentAaaa)) return;
    const records = (isA ? addresses : []).map((address) => [
      0xc0,
      12,
      0,
      1,
      0,
      1,
      0,
      0,
      0,
      0,
      0,
      4,
      ...address.split("."),
    ]);
    const header = [
      query[0],
      query[1],
      0x81,
      addresses.length > 0 ? 0x80 : 0x83,
      0,
      1,
      0,
      records.length,
      0,
      0,
      0,
      0,
    ];
    server.send(
      Buffer.from([...header, ...query.subarray(12, end + 5), ...records.flat()]),
      from.port,
      from.address,
    );
  });
  await once(server.bind(0, "127.0.0.1"), "listening");
  const servers = dns.getServers();
  dns.setServers([`127.0.0.1:${server.address().port}`]);
  onTestFinished(() => {
    dns.setServers(servers);
    server.close();
  });
  const app = await startApp({ webhookAllowNetworks: "127.0.0.1/32" });
  await app.docsfra.startWorker();
  const receiver = await startReceiver(
    (_request, response) => void response.writeHead(500, { connection: "close" }).end(),
  );
  return { app, receiver, asked, urlOf: (name) => `http://${name}.example:${receiver.port}/` };
}

test("a name with any address that is not allowed is blocked without a connection; an unknown one is dns", async () => {
  const zone = { inner: ["127.0.0.2"], mixed: ["127.0.0.1", "127.0.0.2"], unknown: [] };
  const { app, receiver, urlOf } = await startWithDns((name) => zone[name]);
  const errors = [];
  for (const name of Object.keys(zone))
    errors.push((await app.attempted(await app.complete(urlOf(name)))).error);
  expect(errors).toEqual(["blocked_destination", "blocked_destination", "dns"]);
  expect(receiver.sockets.size).toBe(0);
});

test("a name is looked up once for each connection, and blocked when it starts to point elsewhere", async () => {
  let address = "127.0.0.1";
  const { app, receiver, asked, urlOf } = await startWithDns(() => [address], { silentAaaa: true });
  const id = await app.complete(urlOf("rebinds"));
  expect((await app.attempted(id)).statusCode).toBe(500);
  expect(asked).toEqual(["rebinds"]);
  address = "127.0.0.2";
  await app.makeRetriesDue();
  expect((await app.attempted(id, 2)).error).toBe("blocked_destination");
  expect(receiver.sockets.size).toBe(1);
});

test("lookups that hang do not hold up another tenant's", async () => {
  const { app, receiver, asked, urlOf } = await startWithDns((name) =>
    name === "healthy" ? ["127.0.0.1"] : undefined,
  );
  for (let n = 0; n < 10; n++) await app.complete(urlOf(`hangs${n}`));
  await expect.poll(() => new Set(asked).size).toBe(10);
  const other = await app.docsfra.createTenant({ name: "other" });
  await app.complete(urlOf("healthy"), { tenantId: other.id });
  await receiver.request();
  expect(await app.prisma.delivery.count({ where: { tenantId: app.tenant.id, phase: "leased" } })).toBe(10);
});
