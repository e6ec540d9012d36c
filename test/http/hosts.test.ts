import { Readable, Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import express from "express";
import Fastify from "fastify";
import { describe, expect, test, vi } from "vitest";
import { reservePort } from "../../scripts/harness/ports.js";
import { createHandler } from "../../src/http/handler.js";
import { docsfraRoutes } from "../../src/http/plugin.js";
import { newDatabase, pdf, startApp } from "../support/app.js";
import { listenerOf, MOUNTS, outcome, startApi } from "./mounts.js";

const GLOBALS = { Request, Response, Headers, fetch };

describe.each(MOUNTS)("in %s", (mount) => {
  test("the host's authenticate alone decides the tenant", async () => {
    const seen = [];
    async function authenticate(request) {
      seen.push(new Request(request.url, { method: request.method }));
      return request.headers.get("x-org");
    }
    const app = await startApi(mount, { handlerOptions: { authenticate } });
    await app.docsfra.createTenant({ id: "org_1", name: "org" });
    const as = (org) => ({ headers: { "x-org": org } });

    const { id } = (await app.upload([pdf()], as("org_1"))).body;
    expect(seen[0]).toMatchObject({ method: "POST", url: `${app.base}/v1/documents` });
    expect((await app.docsfra.getJob("org_1", id)).id).toBe(id);
    expect(outcome(await app.api(`/v1/jobs/${id}`, as("org_1")))).toBe("200");
    expect(outcome(await app.api(`/v1/jobs/${id}`, as(app.tenant.id)))).toBe("404 not_found");
    expect(outcome(await app.api("/v1/jobs"))).toBe("401 unauthorized");
    expect(await app.api(`/v1/jobs/${id}`, as("org_2"))).toMatchObject({
      status: 401,
      body: { error: { message: expect.stringContaining('"org_2", which DocsFra does not know') } },
    });
    expect({ Request, Response, Headers, fetch }).toEqual(GLOBALS);
  });

  test("the portal's link opens a sign-in, and the console asks the host's authorizeOperator", async () => {
    const authorizeOperator = ({ headers }) => (headers.has("x-staff") ? { name: "staff" } : null);
    const app = await startApi(mount, { handlerOptions: { authorizeOperator } });
    const ask = (path, headers = {}, json = undefined) =>
      app.api(path, { json, headers: { "x-docsfra-console": "1", ...headers } });
    expect((await ask("/console")).body).toContain('data-base="/docs/console"');
    expect((await ask("/console/api/session")).status).toBe(401);
    expect((await ask("/console/api/session", { "x-staff": "1" })).body.name).toBe("staff");

    const { url } = await app.docsfra.createPortalLink(app.tenant.id);
    const signIn = await ask("/portal/api/sign-in", {}, { link: /[\w-]+$/.exec(url)[0] });
    const cookie = signIn.headers.getSetCookie()[0].split(";")[0];
    expect((await ask("/portal/api/session", { cookie })).body.tenantId).toBe(app.tenant.id);
  });

  test("a mistake in the code or its SQL is a 500 with a logged stack, and no secret", async () => {
    const app = await startApi(mount);
    const id = await app.complete(undefined);
    const link = (await app.docsfra.getJob(app.tenant.id, id)).result.json_url;
    vi.spyOn(app.docsfra, "openResult").mockRejectedValueOnce(new Error(`could not open ${link}`));
    expect(outcome(await app.api(link))).toBe("500 internal_error");
    await app.sql("alter table docsfra.jobs rename column page_count to renamed");
    expect(outcome(await app.api(`/v1/jobs/${id}`))).toBe("500 internal_error");

    const stack = expect.stringContaining("at ");
    expect(app.errors()).toMatchObject([
      { route: "/v1/results/{id}/{file}", stack },
      { route: "/v1/jobs/{id}", cause: expect.stringContaining("page_count"), stack },
    ]);
    for (const secret of [app.tenant.apiKey, link.split("signature=")[1]])
      expect(JSON.stringify(app.logs)).not.toContain(secret);
  });

  test("a download that fails midway is cut off, and logged", async () => {
    const app = await startApi(mount);
    const link = (await app.docsfra.getJob(app.tenant.id, await app.complete(undefined))).result.json_url;
    const stream = new Readable({ read() {} });
    stream.push("half");
    vi.spyOn(app.docsfra, "openResult").mockResolvedValueOnce({ size: 8, stream });
    vi.spyOn(console, "error").mockImplementationOnce(() => {});
    const download = await fetch(link);
    stream.destroy(new Error("the database went away"));
    await expect(download.text()).rejects.toThrow();
    expect(app.errors()).toMatchObject([{ cause: "the database went away" }]);
  });
});

test("a database that is down or not migrated gives 503 with Retry-After", async () => {
  const app = await startApp();
  for (const [code, databaseUrl] of [
    ["unavailable", `postgresql://user@127.0.0.1:${await reservePort()}/none`],
    ["not_migrated", (await newDatabase("template0")).url],
  ]) {
    const request = new Request(`${app.base}/v1/jobs`, {
      headers: { authorization: `Bearer ${app.tenant.apiKey}` },
    });
    const response = await createHandler(await app.instance({ databaseUrl })).fetch(request);
    const { status, headers } = response;
    expect([status, (await response.json()).error.code, headers.get("retry-after")]).toEqual([
      503,
      code,
      "5",
    ]);
  }
});

test("the routes are under PUBLIC_URL's path, and under what a proxy leaves of it", async () => {
  const app = await startApi("node:http", { basePath: "/api/docs" });
  const statusAt = async (path) => (await app.api(`${app.origin}${path}/v1/jobs`)).status;
  for (const path of ["/api/docs", "/docs", ""]) expect(await statusAt(path)).toBe(200);
  for (const path of ["/api", "/api/docs2", "/other/docs", "//h"]) expect(await statusAt(path)).toBe(404);
  expect((await app.api(`${app.origin}/api/docsv1/jobs`)).status).toBe(404);
  const upload = await app.upload([pdf()], { path: `${app.origin}/v1/documents` });
  expect(upload.headers.get("location")).toBe(`/api/docs/v1/jobs/${upload.body.id}`);
});

describe("Express", () => {
  const hostOf =
    (path, ...middleware) =>
    (docsfra) =>
      express()
        .use(path, ...middleware, createHandler(docsfra).node)
        .use((_request, response) => response.send("the host's"));

  test.each(["/", "/docs", "/docs/v1"])("keeps the paths that are not ours, with us at %s", async (path) => {
    const app = await startApi(hostOf(path));
    expect((await app.api("/v1/jobs")).body).toEqual({ jobs: [], next: null });
    for (const other of ["", "/v1/other", "/v1/jobs/a/b", "/v1/documents", "/healthz", "/consoles"])
      expect((await app.api(other)).body).toBe("the host's");
  });

  test("may put any text in a request's header", async () => {
    function nameUser(request, _response, next) {
      request.headers["x-user"] = "Çağrı 📄";
      next();
    }
    expect((await (await startApi(hostOf("/docs", nameUser))).api("/v1/jobs")).status).toBe(200);
  });

  test("may have read an upload as bytes", async () => {
    const app = await startApi(hostOf("/docs", express.raw({ type: "*/*" })));
    expect((await app.upload([pdf()])).status).toBe(202);
  });

  async function parseMultipart(request, _response, next) {
    request.body = { fields: await buffer(request) };
    next();
  }
  test.each([
    ["a multipart parser", hostOf("/docs", parseMultipart)],
    ["a text parser", hostOf("/docs", express.text({ type: "*/*" }))],
    [
      "authenticate",
      (docsfra) => createHandler(docsfra, { authenticate: (r) => r.formData().then(() => "a") }).node,
    ],
  ])("is told when %s has consumed an upload", async (_name, mount) => {
    const app = await startApi(mount);
    await app.docsfra.createTenant({ id: "a", name: "a" });
    const { status, body } = await app.upload([pdf()]);
    const told = expect.stringContaining("read the request's body before DocsFra could");
    expect([status, body.error.message, app.errors()[0].cause]).toEqual([500, told, told]);
  });
});

describe("Fastify", () => {
  test("keeps its own routes, parsers and hooks, and logs no signed link", async () => {
    let logged = "";
    const stream = new Writable({
      write(line, _encoding, done) {
        logged += line;
        done();
      },
    });
    const app = await startApi((docsfra) => {
      const host = Fastify({ logger: { stream } });
      host.addHook("onRequest", async (_request, reply) => void reply.header("x-host", "hook"));
      host.register(docsfraRoutes, { docsfra });
      for (const path of ["/v1/other", "/v1/jobs/:id/notes", "/healthz", "/openapi.json", "/*"])
        host.all(path, async ({ body }) => ({ path, body }));
      return listenerOf(host);
    });
    for (const path of ["/v1/other", "/v1/jobs/:id/notes", "/healthz", "/openapi.json", "/*"])
      expect((await app.api(app.origin + path, { json: { a: 1 } })).body).toEqual({ path, body: { a: 1 } });

    const id = await app.complete(undefined);
    const poll = await app.api(`${app.origin}/v1/jobs/${id}`);
    expect(poll.headers.get("x-host")).toBe("hook");
    for (const method of ["GET", "HEAD"])
      expect((await app.api(poll.body.result.json_url, { method })).status).toBe(200);
    await app.api("/portal?signature=x");
    expect([logged.includes(`/v1/jobs/${id}`), logged.includes("signature=")]).toEqual([true, false]);
  });

  test("needs no PUBLIC_URL with the host's own links, and works under inject", async () => {
    const app = await startApp();
    const resultLinks = () => ({ markdownUrl: "https://h.example/a", jsonUrl: "https://h.example/b" });
    const docsfra = await app.instance({ publicUrl: "", resultLinks });
    const host = Fastify().register(docsfraRoutes, { docsfra, prefix: "/docs", uploads: true });
    const payload = new FormData();
    payload.append("file", new Blob([pdf()[1]]));
    const headers = { authorization: `Bearer ${app.tenant.apiKey}` };
    const answer = await host.inject({ method: "POST", url: "/docs/v1/documents", headers, payload });
    expect([answer.statusCode, answer.headers.location]).toEqual([202, `/docs/v1/jobs/${answer.json().id}`]);
  });
});
