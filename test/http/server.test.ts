import { rmSync } from "node:fs";
import { join } from "node:path";
import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, onTestFinished, test, vi } from "vitest";
import { createHandler } from "../../src/http/handler.js";
import { startServer } from "../../src/http/server.js";
import { pdf, startApp } from "../support/app.js";
import { tempFolder } from "../support/cli.js";
import { FILE_START, outcome, rawRequest } from "./mounts.js";

async function serve(app, options = {}, docsfra = app.docsfra) {
  const server = await startServer(docsfra, { host: "127.0.0.1", port: app.port, ...options });
  onTestFinished(server.close);
  return server;
}

function setTmpdir(folder) {
  vi.stubEnv("TMPDIR", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
}

test("/openapi.json is valid OpenAPI 3.1, and each route in it needs a key unless it says otherwise", async () => {
  const app = await startApp();
  await serve(app);
  const document = (await app.api("/openapi.json")).body;
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  const { webhooks, paths } = validator.resolveRefs();
  expect(Object.keys(webhooks)).toEqual(["document.completed", "document.failed", "webhook.test"]);
  expect(document.components.schemas.Job.required).toHaveLength(10);
  expect(paths["/v1/deliveries"].get.parameters).toMatchObject([
    { name: "state", required: false, schema: { enum: expect.arrayContaining(["cancelled"]) } },
    ...["event", "event_id", "endpoint_id"].map((name) => ({ name })),
    { name: "unresolved", schema: { type: "boolean" } },
    ...["since", "until", "cursor"].map((name) => ({ name, description: expect.any(String) })),
    { name: "limit", schema: { type: "integer", maximum: 1000 } },
  ]);

  const open = [];
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, { security, responses }] of Object.entries(methods)) {
      const ask = (key) => app.api(path.replace(/[{}]/g, ""), { method, key });
      const [stranger, tenant] = [await ask("wrong"), await ask(app.tenant.apiKey)];
      if (security) open.push(path);
      expect(stranger.status === 401, path).toBe(!security);
      expect(tenant.body.error?.message).not.toBe("no such route");
      expect(responses[tenant.status].description, path).toContain(tenant.body.error?.code ?? "");
    }
  }
  expect(open).toEqual(["/v1/results/{id}/{file}", "/healthz", "/readyz", "/openapi.json"]);
});

test("without the API there are only the health checks, which need no PUBLIC_URL or TMPDIR", async () => {
  const app = await startApp();
  setTmpdir(join(tempFolder(), "missing"));
  let health = { ok: true, problems: [], database: "ok" };
  const server = await serve(
    app,
    { api: false, health: async () => health },
    await app.instance({ publicUrl: "" }),
  );
  expect(server.address).toBe(app.base);
  for (const path of ["/v1/jobs", "/openapi.json", "/console"])
    expect(outcome(await app.api(path))).toBe("404 not_found");
  expect((await app.api("/readyz")).body).toEqual({ status: "ok" });

  for (const [database, code, message] of [
    ["ok", "unavailable", "the cause"],
    ["unavailable", "unavailable", "the database cannot be reached or written"],
    ["not_migrated", "not_migrated", "the database is not migrated"],
    ["unsupported_database", "unsupported_database", "the cause"],
  ]) {
    health = { ok: false, problems: ["the cause"], database };
    expect(await app.api("/readyz")).toMatchObject({ status: 503, body: { error: { code, message } } });
    expect((await app.api("/healthz")).status).toBe(200);
  }
});

test("a TMPDIR that cannot be written fails readiness, stops a start and is logged in a host", async () => {
  const app = await startApp();
  const folder = tempFolder();
  setTmpdir(folder);
  await serve(app);
  expect((await app.api("/readyz")).status).toBe(200);

  rmSync(folder, { recursive: true });
  expect(await app.api("/readyz")).toMatchObject({
    status: 503,
    body: { error: { message: expect.stringContaining("TMPDIR") } },
  });
  expect(outcome(await app.upload([pdf()]))).toBe("503 unavailable");
  const cause = `TMPDIR: uploads cannot be written to ${folder} (ENOENT)`;
  expect(app.logs.at(-1)).toMatchObject({ route: "/v1/documents", cause });
  await expect(serve(app, { port: 0 })).rejects.toThrow(cause);
  // A host that has not asked for uploads hears nothing of them.
  const quiet = { debug: vi.fn(), info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  createHandler(await app.instance({ logger: quiet }));
  createHandler(app.docsfra, { uploads: true });
  await expect.poll(() => app.logs.at(-1)).toMatchObject({ message: "uploads will be refused", cause });
  expect(quiet.error).not.toHaveBeenCalled();
});

test("a port in use is refused, and closing waits for a request that is under way", async () => {
  const app = await startApp();
  const server = await serve(app);
  await expect(serve(app)).rejects.toThrow("EADDRINUSE");

  const checks = vi.spyOn(app.docsfra, "checkUploadRoom");
  const end = "\r\n--b--";
  const length = FILE_START.length + end.length;
  const request = rawRequest(app.port, { key: app.tenant.apiKey, length, body: FILE_START });
  await expect.poll(() => checks.mock.calls).toHaveLength(1);
  const closed = server.close();
  await expect(fetch(`${app.base}/healthz`)).rejects.toThrow();
  request.socket.write(end);
  expect(await request.status()).toBe(202);
  await Promise.all([closed, request.closed()]);
});

test("hundreds of POSTs to an unknown route that never finish are all closed", async () => {
  const app = await startApp({ uploadIdleTimeoutMs: 200 });
  await serve(app);
  const requests = Array.from({ length: 200 }, () => rawRequest(app.port, { path: "/unknown" }));
  await expect.poll(() => requests.filter(({ socket }) => !socket.destroyed).length).toBe(0);
  expect(await requests[0].status()).toBe(404);
});
