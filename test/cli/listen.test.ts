import { once } from "node:events";
import { createServer } from "node:http";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { reservePort } from "../../scripts/harness/ports.js";
import { EVENTS, publish } from "../events/feed-support.js";
import { startApp } from "../support/app.js";
import { cli, startCli } from "../support/cli.js";
import { signatureOf, startReceiver } from "../support/receiver.js";

const withKey = (key, env = {}) => ({ env: { DOCSFRA_API_KEY: key, WEBHOOK_SECRET: "", ...env } });

test("listen --api forwards each new event as its webhook, and misses none while the API restarts", async () => {
  const app = await startApp({ events: EVENTS });
  const server = await app.serve();
  const real = await startReceiver();
  const local = await startReceiver(({ payload }) => (payload.data === "refused" ? 500 : 204));
  await publish(app, ["before"]);
  const args = ["listen", "--api", `${app.base}/v1/`, "--forward-to", `localhost:${local.port}/hook`];
  const listener = startCli(args, {}, withKey(` ${app.tenant.apiKey}\r\n`));
  const [secret] = await listener.printed(/whsec_\S+/);

  await app.complete(real.url, { externalItemRef: "çağrı 📄" });
  await app.docsfra.runDueWork();
  const [sent, forwarded] = [await real.request(), await local.request()];
  expect(Object.keys(forwarded.headers)).toEqual(Object.keys(sent.headers));
  expect(forwarded).toMatchObject({
    path: "/hook",
    headers: { "webhook-id": sent.headers["webhook-id"], "x-signature": signatureOf(forwarded.body, secret) },
  });
  expect(new Webhook(secret).verify(forwarded.body, forwarded.headers)).toMatchObject({
    id: sent.payload.id,
    external_item_ref: "çağrı 📄",
  });

  await server.close();
  await listener.printed(/Trying again/);
  const [refused, taken] = await publish(app, ["refused", "taken"]);
  await app.serve();
  await listener.printed(new RegExp(`invoice.paid ${refused}; answered 500\n.*${taken}; answered 204`));
  expect(local.requests.map(({ payload }) => payload.data)).toEqual([undefined, "refused", "taken"]);
  listener.child.kill("SIGINT");
  expect(await listener.closed).toBe(0);
});

test("listen --api waits for a receiver that is not up, signs with WEBHOOK_SECRET, and ends when its key is replaced", async () => {
  const [app, port] = [await startApp({ events: EVENTS }), await reservePort()];
  await app.serve();
  const args = ["listen", "--json", "--api", app.base, "--forward-to", `http://127.0.0.1:${port}`];
  const listener = startCli(args, {}, withKey(app.tenant.apiKey, { WEBHOOK_SECRET: "mine" }));
  await listener.printed(/Forwarding/);
  await publish(app, [1, 2]);
  await listener.printed(/Nothing listens/);
  await app.docsfra.rotateApiKey(app.tenant.id);

  const signatures = [];
  let resets = 0;
  const receiver = createServer((request, response) => {
    if (resets++ === 0) return void request.socket.destroy();
    signatures.push(request.headers["x-signature"]);
    response.end();
  });
  await once(receiver.listen(port, "127.0.0.1"), "listening");
  onTestFinished(() => void receiver.close());
  expect(await listener.closed).toBe(1);
  const lines = listener.output.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines).toMatchObject([1, 2].map((data) => ({ answered: 200, payload: { data } })));
  expect(signatures).toEqual(lines.map(({ payload }) => signatureOf(JSON.stringify(payload), "mine")));
  expect(listener.output.stderr).toContain("401: the API key is not known");
  expect(listener.output.stderr).not.toMatch(/mine|dfk_|whsec_/);
});

test("listen --api names what is wrong with how it was called", async () => {
  const closed = `http://127.0.0.1:${await reservePort()}`;
  const both = ["--api", closed, "--forward-to", closed];
  for (const [args, key, cause] of [
    [["--api", closed], "key", "--forward-to together"],
    [["--api", "api.example", "--forward-to", closed], "key", "starts with https://"],
    [both, "", "DOCSFRA_API_KEY"],
    [both, "key", `error: ${closed} did not answer`],
  ]) {
    const { code, stderr } = await cli(["listen", ...args], {}, withKey(key));
    expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
  }
});
