// The options `formatEvent` and `headersFor`, with which a host keeps what its old sender put on the wire.
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { drain } from "../../src/testing/index.js";
import { startApp, until } from "../support/app.js";
import { signatureOf, startReceiver } from "../support/receiver.js";

const events = { "invoice.paid": { example: { total: 1 } } };
const CARD = "card-4242424242424242";

async function setUp(hooks, answer = undefined) {
  const [app, receiver] = [await startApp({ events, ...hooks }), await startReceiver(answer)];
  const { docsfra, tenant, transact } = app;
  const save = (fields) =>
    transact((tx) => docsfra.upsertEndpoint(tx, { id: "hook", tenantId: tenant.id, ...fields }));
  await save({ url: receiver.url, events: ["*"] });
  const publish = (id, data = {}) =>
    transact((tx) => docsfra.publish(tx, { tenantId: tenant.id, type: "invoice.paid", id, data }));
  return { ...app, receiver, save, publish, secret: await docsfra.getEndpointSecret("hook") };
}

test("formatEvent makes a published event's body once, which is signed and repeated, and never a job's", async () => {
  const calls = [];
  const formatEvent = async (event) => ({ call: calls.push(event), text: "çağrı \0 \ud800", ...event.data });
  const { docsfra, tenant, receiver, publish, secret, complete, instance } = await setUp(
    { formatEvent },
    () => 500,
  );
  await publish("e1", { at: new Date(0) });
  await drain(docsfra);
  // Neither a later deploy nor a worker that lacks the option changes the bytes.
  await drain(await instance({ formatEvent: undefined }), { skipDelays: true });

  const body = JSON.stringify({ call: 1, text: "çağrı \0 \ud800", at: new Date(0) });
  expect(receiver.requests.map((request) => String(request.body))).toEqual(Array(5).fill(body));
  for (const { headers } of receiver.requests) {
    expect(headers["x-signature"]).toBe(signatureOf(body, secret));
    new Webhook(secret).verify(body, headers);
  }
  const [{ createdAt: timestamp }] = (await docsfra.listEvents()).items;
  expect(calls).toEqual([
    {
      id: "e1",
      type: "invoice.paid",
      timestamp,
      tenantId: tenant.id,
      data: { at: "1970-01-01T00:00:00.000Z" },
    },
  ]);

  receiver.answer = () => 200;
  receiver.requests.length = 0;
  const id = await complete(receiver.url);
  await drain(docsfra);
  await docsfra.sendTest(tenant.id, { endpointId: "hook" });
  await docsfra.sendTest(tenant.id, { endpointId: "hook", type: "invoice.paid" });
  expect(receiver.requests.map(({ payload }) => payload)).toMatchObject([
    { event: "document.completed", id },
    { event: "document.completed", id },
    { event: "webhook.test" },
    { call: 2, total: 1 },
  ]);
});

test("a webhook that was first tried before the host had formatEvent keeps its bytes", async () => {
  const { docsfra, receiver, publish, instance } = await setUp({}, () => 500);
  await publish("e1");
  await drain(docsfra);
  await drain(await instance({ formatEvent: () => ({ other: true }) }), { skipDelays: true });
  expect(receiver.requests).toHaveLength(5);
  expect(new Set(receiver.requests.map(({ body }) => String(body))).size).toBe(1);
});

test("headersFor is asked at each attempt with the bytes and the secret in force, and replaces only User-Agent", async () => {
  const calls = [];
  const ours = ["X-Signature", "x-webhook-attempt", "Webhook-Id", "webhook-timestamp", "WEBHOOK-SIGNATURE"];
  const others = [
    "X-Webhook-Test",
    "Content-Type",
    "Content-Length",
    "Host",
    "Transfer-Encoding",
    "traceparent",
  ];
  const headersFor = (request) => ({
    ...Object.fromEntries([...ours, ...others].map((name) => [name, "forged"])),
    ...{ "user-AGENT": "Old/1.0", "X-Old": `call ${calls.push(request)}`, "x-token": "the host's" },
  });
  const { docsfra, tenant, receiver, publish, save, secret, complete } = await setUp({ headersFor }, () =>
    calls.length === 1 ? 500 : 200,
  );
  await save({ headers: { "X-Token": "the tenant's" } });
  await publish("e1");
  await drain(docsfra);
  await save({ secret: "a new secret" });
  await drain(docsfra, { skipDelays: true });
  await save({ events: ["invoice.paid"] });
  await complete(receiver.url);
  await drain(docsfra);

  const expected = [
    [secret, "invoice.paid"],
    ["a new secret", "invoice.paid"],
    [tenant.webhookSecret, "document.completed"],
  ];
  expect(receiver.requests).toHaveLength(3);
  for (const [at, { body, headers, response }] of receiver.requests.entries()) {
    const [secret, event] = expected[at];
    expect(calls[at]).toEqual({ body: String(body), secret, event, tenantId: tenant.id });
    expect(headers).toMatchObject({
      ...{ "user-agent": "Old/1.0", "x-old": `call ${at + 1}`, "x-signature": signatureOf(body, secret) },
      "x-token": at < 2 ? "the tenant's" : "the host's",
    });
    expect(response.req.rawHeaders).toContain("X-Old");
    expect(response.req.rawHeaders).not.toContain("forged");
    expect(response.req.rawHeaders.filter((name) => /^(user-agent|x-token)$/i.test(name))).toHaveLength(2);
  }
});

test("a receiver's echo of the host's header is not kept", async () => {
  const { docsfra, publish } = await setUp(
    { headersFor: () => ({ Authorization: "Bearer the-old-senders-token" }) },
    ({ headers }, response) => void response.writeHead(401).end(`bad ${headers.authorization}`),
  );
  await publish("e1");
  await drain(docsfra);
  const [{ attempts }] = (await docsfra.explain("e1")).deliveries;
  expect(attempts[0].responseExcerpt).toMatch(/^bad /);
  expect(attempts[0].responseExcerpt).not.toContain("the-old-senders-token");
});

/** Ways for a hook to fail. Each is given text that must reach no log. */
const FAULTS = {
  throws: (text) => JSON.parse(`not ${text}`),
  rejects: async (text) => Promise.reject(new Error(`first line\n${text}\n    at ${text}`)),
  "throws-text": (text) => Promise.reject(text),
  "throws-reworded": (text) => {
    const error = new Error(`first line\n${text}`);
    void error.stack;
    throw Object.assign(error, { message: "short" });
  },
  hangs: () => new Promise(() => {}),
};

test.each([
  [
    "formatEvent",
    { nothing: () => undefined, bigint: (text) => ({ [text]: 1n }), map: () => ({ a: new Map() }) },
  ],
  [
    "headersFor",
    {
      text: (text) => text,
      "line-break": (text) => ({ "X-Old": `${text}\r\nX-More: 1` }),
      "agent-break": (text) => ({ "User-Agent": `${text}\n.` }),
      "line-as-name": (text) => ({ [`X-Old: ${text}`]: undefined }),
      "headers-object": (text) => new Headers({ "X-Old": text }),
    },
  ],
])("when %s fails, only its webhook waits, at no attempt, and nothing secret is told", async (name, own) => {
  const faults = { ...FAULTS, ...own };
  let isMended = false;
  const failFor = (id, text) => (isMended || !faults[id] ? {} : faults[id](text));
  const hooks = {
    formatEvent: ({ id, data }) => failFor(id, data.card),
    headersFor: ({ body, secret }) => failFor(JSON.parse(body).id, `${secret} ${CARD}`),
  };
  const { docsfra, receiver, publish, secret, logs, prisma, makeRetriesDue, drained } = await setUp({
    [name]: hooks[name],
  });
  const ids = Object.keys(faults);
  for (const id of [...ids, "healthy"]) await publish(id, { card: CARD });
  await docsfra.startWorker();

  await until(
    "each fault",
    async () => (await prisma.delivery.count({ where: { fault: { not: null } } })) === ids.length,
  );
  expect([receiver.requests.length, await prisma.attempt.count()]).toEqual([1, 1]);
  const explained = await Promise.all(ids.map((id) => docsfra.explain(id)));
  for (const { summary } of explained) expect(summary).toContain(`${name} failed`);
  expect(explained[0].summary).toMatch(/SyntaxError at .*hooks\.test\.ts:\d+/);
  const told = JSON.stringify([logs, explained, await docsfra.status()]);
  expect([told.includes(CARD), told.includes(secret)]).toEqual([false, false]);
  expect(logs.filter(({ level }) => level === "error")).toHaveLength(ids.length);
  expect((await docsfra.getEndpoint("hook")).health).not.toBe("failing");

  isMended = true;
  await makeRetriesDue();
  await drained();
  expect(receiver.requests.map(({ headers }) => headers["x-webhook-attempt"])).toEqual(
    Array(ids.length + 1).fill("1"),
  );
});

test("a test is not sent when a hook fails, and the tenant is not told the cause", async () => {
  const app = await setUp({ headersFor: () => FAULTS.throws(CARD) });
  await app.serve();
  const body = JSON.stringify({ url: app.receiver.url });
  const answer = await app.api("/v1/webhook-tests", { method: "POST", body });
  expect(answer.status).toBeGreaterThanOrEqual(500);
  expect(JSON.stringify(answer.body)).not.toContain("headersFor");
  expect(app.logs.at(-1).cause).toContain("headersFor failed");
  expect(app.receiver.requests).toEqual([]);
});
