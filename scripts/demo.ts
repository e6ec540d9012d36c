// The whole product on a throwaway database, through the real CLI and API. Any surprise exits non-zero.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer, text } from "node:stream/consumers";
import { freePort } from "../src/local/free-port.js";
import { samplePdf } from "../src/local/sample-pdf.js";
import { verifyWebhook, type WebhookPayload } from "../src/verify.js";
import { showOwnEvent } from "./demo/own-event.js";
import { runScript } from "./harness/cleanup.js";
import { anyServer, createDatabase } from "./harness/database.js";
import { asEnvironment, CLI, loopbackSettings, startNode, until } from "./harness/processes.js";

const step = (title: string) => console.log(`\n== ${title}`);

await runScript(async () => {
  if (process.argv.includes("--console")) return (await import("./demo/console.js")).showConsole();

  step("Starting a throwaway PostgreSQL, and DocsFra with its first retry cut from 1 min to 1 s");
  const database = await createDatabase((await anyServer()).url);
  const port = await freePort();
  const api = `http://127.0.0.1:${port}`;
  const env = asEnvironment({
    ...loopbackSettings(database.url),
    port,
    publicUrl: api,
    webhookRetryDelaysS: 1,
  });
  async function cli(...args: string[]): Promise<string> {
    const { child, exited } = startNode([CLI, ...args], env, { stdio: ["ignore", "pipe", "inherit"] });
    const output = child.stdout ? await text(child.stdout) : "";
    assert.equal(await exited, 0, `docsfra ${args[0]} failed`);
    return output;
  }
  await cli("migrate");
  const tenant = JSON.parse(await cli("tenant", "create", "--name", "demo", "--json"));
  const headers = { authorization: `Bearer ${tenant.api_key}` };
  startNode([CLI, "serve"], env);
  await until("the API", () =>
    fetch(`${api}/readyz`).then(
      ({ ok }) => ok,
      () => false,
    ),
  );

  const received: { body: Buffer; payload: WebhookPayload | false; status: number }[] = [];
  const receiver = createServer(async (request, response) => {
    const body = await buffer(request);
    const payload = verifyWebhook(body, request.headers["x-signature"], tenant.webhook_secret);
    const attempt = request.headers["x-webhook-attempt"];
    const status = request.url === "/flaky" && attempt === "1" ? 503 : 200;
    console.log(
      `webhook, attempt ${attempt}: signature ${payload ? "verified" : "WRONG"}, answered ${status}`,
    );
    received.push({ body, payload, status });
    response.writeHead(status).end(status === 503 ? "down for maintenance" : "");
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");

  async function upload(ref: string, pages: string[], path = "/") {
    received.length = 0;
    const body = new FormData();
    body.set("file", new Blob([new Uint8Array(samplePdf(pages))]), `${ref}.pdf`);
    body.set("external_item_ref", ref);
    body.set("callback_url", `http://127.0.0.1:${(receiver.address() as AddressInfo).port}${path}`);
    const response = await fetch(`${api}/v1/documents`, { method: "POST", headers, body });
    assert.equal(response.status, 202, "the upload was refused");
    const { payload } = await until("the webhook", () => received.find(({ status }) => status === 200));
    assert(payload, "the signature is wrong");
    return payload;
  }

  step("A document with text on both pages completes");
  const completed = await upload("invoice-42", ["Invoice 42", "Total: 1,250.00"]);
  console.log(completed);
  assert(completed.status === "completed" && !completed.partial, "it did not complete whole");

  step("Its links download the result");
  const markdown = await (await fetch(completed.result.markdown_url)).text();
  const json = await (await fetch(completed.result.json_url)).json();
  console.log(markdown, JSON.stringify(json));
  assert(markdown.startsWith("Invoice 42") && json.pages.length === 2, "the result is wrong");

  step("Polling gives the same payload, with fresh links");
  const polled = await (await fetch(`${api}/v1/jobs/${completed.id}`, { headers })).text();
  const unsigned = (payload: string) => payload.replace(/\?expires=[^"]*/g, "");
  assert(unsigned(polled) === unsigned(JSON.stringify(completed)), "the poll differs from the webhook");
  console.log("equal");

  step("A document with one unreadable page is partial");
  const { status, partial, page_count } = await upload("half-scanned", ["Cover letter", ""]);
  console.log({ status, partial, page_count });
  assert(status === "completed" && partial, "it is not partial");

  step("A document with no readable page fails");
  const { event, error } = await upload("all-scanned", [""]);
  console.log({ event, error });
  assert(error?.code === "no_readable_pages", "it did not fail");

  step("A receiver that is down gets a retry with the same bytes");
  await upload("retried", ["Second time lucky"], "/flaky");
  const [first, second] = received;
  assert(first?.payload && second?.body.equals(first.body), "the retry differs from the first attempt");

  step("docsfra explain retried");
  console.log(
    await until("the record", async () => /^DELIVERED.*/s.exec(await cli("explain", "retried"))?.[0]),
  );

  step("The host publishes an event of its own, to the endpoints that want it");
  await showOwnEvent(loopbackSettings(database.url), tenant.id);
  console.log(
    await until("the record", async () => /^DELIVERED.*/s.exec(await cli("explain", "2027-0042"))?.[0]),
  );
  console.log("The demo passed.");
});
