import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createDocsfra, type Docsfra, DocsfraError } from "docsfra";
import { docsfraRoutes } from "docsfra/fastify";
import { createHandler } from "docsfra/http";
import { drain, type Received, startReceiver } from "docsfra/testing";
import { verifyWebhook } from "docsfra/verify";

let docsfra: Docsfra;
beforeEach(async () => {
  docsfra = await createDocsfra();
});
afterEach(() => docsfra.close());

test("a webhook arrives at its second attempt", async () => {
  const receiver = await startReceiver({ answer: () => (receiver.received.length === 1 ? 500 : 200) });
  const tenant = await docsfra.createTenant({ name: "Acme", defaultCallbackUrl: receiver.url });
  await docsfra.transaction(async (tx) => {
    await docsfra.createJob(tx, { id: "invoice-42", tenantId: tenant.id, deadline: new Date("2999-01-01") });
    await docsfra.completeJob(tx, "invoice-42", { pageCount: 1, result: { markdown: "# 42", json: {} } });
  });
  await drain(docsfra, { skipDelays: true });
  await receiver.close();

  const verified = receiver.received.map(({ body, headers }) =>
    verifyWebhook(body, headers["x-signature"], tenant.webhookSecret),
  );
  expect(verified).toMatchObject([{ id: "invoice-42" }, { id: "invoice-42" }]);
});

test("an upload is read by the built-in reader, sent by a worker and polled", async () => {
  let arrive: (request: Received) => void;
  const arrived = new Promise<Received>((resolve) => {
    arrive = resolve;
  });
  const receiver = await startReceiver({ answer: (request) => arrive(request) });
  const { apiKey } = await docsfra.createTenant({ name: "Acme", defaultCallbackUrl: receiver.url });
  const server = createServer(createHandler(docsfra).node).listen(Number(process.env.PORT), "127.0.0.1");
  await once(server, "listening");
  await docsfra.startWorker({ roles: ["webhooks", "processor"] });

  const [api, headers] = [`${process.env.PUBLIC_URL}/v1`, { authorization: `Bearer ${apiKey}` }];
  const body = new FormData();
  body.append("file", new Blob([readFileSync("../sample.pdf")]));
  expect((await fetch(`${api}/documents`, { method: "POST", headers, body })).status).toBe(202);
  const { payload } = await arrived;
  expect(payload.status).toBe("completed");
  expect((await fetch(`${api}/jobs/${payload.id}`, { headers })).status).toBe(200);
  server.close().closeAllConnections();
  await receiver.close();
});

test("an error from any entry point is a DocsfraError", async () => {
  await expect(startReceiver({ answer: 42 })).rejects.toBeInstanceOf(DocsfraError);
  await expect(docsfra.sendTest("nobody")).rejects.toBeInstanceOf(DocsfraError);
  expect(docsfraRoutes).toBeInstanceOf(Function);
});

test("a refused connection is named, although Node's errors come from outside Jest's sandbox", async () => {
  const receiver = await startReceiver();
  const { id } = await docsfra.createTenant({ name: "Acme", defaultCallbackUrl: receiver.url });
  await receiver.close();
  expect(await docsfra.sendTest(id)).toMatchObject({ error: "connection_refused" });
});

test("verifyWebhook takes an ArrayBuffer from outside the sandbox", async () => {
  expect(verifyWebhook(await new Response("{}").arrayBuffer(), "sha256=0", "secret")).toBe(false);
});
