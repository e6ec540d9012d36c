// With the real SDK and its pg and http instrumentations, in a host and in a worker that are separate processes.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { asEnvironment, startNode } from "../scripts/harness/processes.js";
import { COMPLETION, pdf, startApp, until } from "./support/app.js";
import { startServe, tempFolder } from "./support/cli.js";
import { startReceiver } from "./support/receiver.js";

const fixture = (name) => resolve("test/fixtures/tracing", name);

function recordSpans(sdk = {}) {
  const file = join(tempFolder(), "spans");
  writeFileSync(file, "");
  const all = () =>
    readFileSync(file, "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const named = (name) => all().filter((span) => span.name === name);
  return {
    env: { ...sdk, SPANS: file, NODE_OPTIONS: `--require ${JSON.stringify(fixture("sdk.cjs"))}` },
    all,
    waitFor: (name, count = 1) => until(name, () => named(name).length >= count && named(name)),
  };
}

async function startHostAndWorker(options, sdk = {}) {
  const [app, spans, cwd] = [await startApp(options), recordSpans(sdk), tempFolder()];
  writeFileSync(
    join(cwd, "docsfra.config.mjs"),
    `export { default } from ${JSON.stringify(fixture("config.mjs"))};`,
  );
  const env = { ...asEnvironment({ ...app.settings, port: app.port }), ...spans.env };
  const host = startNode([fixture("host.mjs")], env, { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(host.kill);
  const [worker] = await Promise.all([
    startServe(app.settings, "webhooks,processor", { env: spans.env, cwd }),
    once(host.child.stdout, "data"),
  ]);
  const call = async (name, given) =>
    (await app.api(`/call/${name}`, { method: "POST", body: JSON.stringify(given) })).body;
  const finish = (job, completion) =>
    call("finish", { job: { tenantId: app.tenant.id, ...job }, completion });
  return { app, spans, host, worker, call, finish };
}

test("an attempt by another process is in the job's trace, a retry links to it, and the worker makes no other span", async () => {
  const { app, spans, host, worker, finish } = await startHostAndWorker({ webhookRetryDelaysS: "1.5" });
  const receiver = await startReceiver(() => (receiver.requests.length === 1 ? 503 : 200));
  const { id } = await finish({ callbackUrl: receiver.url }, COMPLETION);

  const [first, retry] = await spans.waitFor("deliver webhooks", 2);
  const [[request], [enqueue]] = [await spans.waitFor("POST"), await spans.waitFor("enqueue webhooks")];
  expect(enqueue).toMatchObject({ pid: host.child.pid, traceId: request.traceId, parent: request.spanId });
  expect(first).toMatchObject({
    pid: worker.child.pid,
    traceId: request.traceId,
    parent: enqueue.spanId,
    status: { code: 2 },
    attributes: {
      "docsfra.job.id": id,
      "messaging.message.id": receiver.requests[0].headers["webhook-id"],
      "http.response.status_code": 503,
      "error.type": "http_status",
    },
  });
  expect(first.attributes).not.toHaveProperty(["http.request.resend_count"]);
  expect(retry.traceId).not.toBe(request.traceId);
  expect(retry).toMatchObject({
    links: [{ context: { traceId: request.traceId, spanId: enqueue.spanId } }],
    attributes: { "http.request.resend_count": 1, "http.response.status_code": 200 },
  });
  // The instrumentation of pg is at work, and the host's statement in the same transaction still has its span.
  expect(JSON.stringify(spans.all().filter(({ traceId }) => traceId === request.traceId))).toContain(
    "of the host",
  );

  // Both roles have started, been idle while the retry waited, and stopped.
  await app.settled(id);
  worker.child.kill();
  await worker.closed;
  expect(spans.all().filter(({ pid }) => pid === worker.child.pid)).toEqual([first, retry]);
});

test("no span holds a secret or a URL's path, no trace header is sent, and the host's hooks keep their spans", async () => {
  const [receiver, chat] = [await startReceiver(() => 500), await startReceiver()];
  const { app, spans, call, finish } = await startHostAndWorker({
    webhookRetryDelaysS: "0.01",
    alertUrl: `${chat.url}hidden-chat?hidden`,
  });
  const { id, apiKey } = app.tenant;
  const url = receiver.url.replace("//", "//user:hidden-password@");
  await call("updateTenant", {
    id,
    defaultCallbackUrl: `${url}hidden-path?hidden-query`,
    webhookSecret: "hidden-secret-of-the-tenant-0123456789",
    headers: { "x-token": "hidden-header" },
  });
  await call("sendTest", { id });
  const kept = await finish({ callbackUrl: `${receiver.url}hidden-plain-path` }, { pageCount: 1 });
  const stored = await finish({}, { pageCount: 1, result: { markdown: "hidden-text", json: {} } });
  await app.upload([pdf()]);
  await app.api(`/v1/jobs/${kept.id}`);
  const link = new URL((await app.api(`/v1/jobs/${stored.id}`)).body.result.markdown_url);
  expect(await (await fetch(link)).text()).toBe("hidden-text");

  await chat.request();
  await Promise.all([
    spans.waitFor("deliver webhooks", 6),
    spans.waitFor("in onAlert"),
    spans.waitFor("in processDocument"),
  ]);
  const [poll] = (await spans.waitFor("GET", 3)).filter(({ attributes }) =>
    attributes["url.path"].endsWith(kept.id),
  );
  // The hook makes one span for the webhook, and one in the poll's trace.
  expect((await spans.waitFor("in resultLinks", 2)).map(({ traceId }) => traceId)).toContain(poll.traceId);

  const secrets = ["hidden", "presigned", apiKey, link.searchParams.get("signature")];
  expect(spans.all().filter((span) => secrets.some((text) => JSON.stringify(span).includes(text)))).toEqual(
    [],
  );
  const sent = [...receiver.requests, ...chat.requests].flatMap(({ headers }) => Object.keys(headers));
  expect(sent.filter((name) => /trace|baggage/.test(name))).toEqual([]);
  expect(receiver.requests[0].payload.event).toBe("webhook.test");
});

test("a host whose SDK has an older API than ours gets our spans, and no token or document", async () => {
  const [{ spans, finish }, receiver] = [
    await startHostAndWorker({}, { OLDER_API: "1" }),
    await startReceiver(),
  ];
  const completion = { pageCount: 1, result: { markdown: "hidden-text", json: {} } };
  await finish({ callbackUrl: `${receiver.url}hidden-path` }, completion);

  expect((await receiver.request()).headers).not.toHaveProperty("traceparent");
  const [[enqueue], [attempt]] = [
    await spans.waitFor("enqueue webhooks"),
    await spans.waitFor("deliver webhooks"),
  ];
  expect(attempt.parent).toBe(enqueue.spanId);
  expect(spans.all().filter((span) => JSON.stringify(span).includes("hidden"))).toEqual([]);
});

test("an SDK that cannot be told to stand back, having no context manager, still sees no request of ours", async () => {
  const [{ spans, finish }, receiver] = [
    await startHostAndWorker({}, { NO_CONTEXT: "1" }),
    await startReceiver(),
  ];
  await finish({ callbackUrl: `${receiver.url}hidden-path` }, COMPLETION);

  expect((await receiver.request()).headers).not.toHaveProperty("traceparent");
  await spans.waitFor("deliver webhooks");
  expect(spans.all().filter(({ attributes }) => attributes["url.full"]?.includes("hidden"))).toEqual([]);
});
