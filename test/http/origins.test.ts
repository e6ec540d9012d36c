// Requests from the pages of other origins.
import express from "express";
import Fastify from "fastify";
import { describe, expect, test } from "vitest";
import { createHandler } from "../../src/http/handler.js";
import { docsfraRoutes } from "../../src/http/plugin.js";
import { pdf } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";
import { listenerOf, MOUNTS, outcome, startApi } from "./mounts.js";

const origin = "https://elsewhere.example";
const linkOf = async (app) =>
  (await app.api(`/v1/jobs/${await app.complete(undefined)}`)).body.result.markdown_url;

describe.each(MOUNTS)("in %s", (mount) => {
  test("another origin's page changes nothing with the browser's own credentials, and other clients still do", async () => {
    const authenticate = () => app.tenant.id;
    const [app, receiver] = [
      await startApi(mount, { handlerOptions: { authenticate, erase: true } }),
      await startReceiver(),
    ];
    const job = `/v1/jobs/${await app.complete(receiver.url)}`;
    const post = (path, fields, headers) =>
      app.api(path, { method: "POST", body: JSON.stringify(fields), headers });
    const sendTest = (headers) => post("/v1/webhook-tests", { url: receiver.url }, headers);
    const cookie = "session=1";

    for (const headers of [
      { cookie, origin, "sec-fetch-site": "cross-site" },
      { cookie, origin, "sec-fetch-site": "same-site" },
      { cookie, origin },
      { cookie, origin: "null" },
      { authorization: "Basic dTpw", origin },
      // Android's WebView adds the first header by itself, and a gateway puts the second in place of its cookie.
      { cookie, origin, "x-requested-with": "com.example.app" },
      { "x-forwarded-user": "someone", origin },
    ]) {
      const answers = await Promise.all([
        sendTest(headers),
        post("/v1/deliveries/replay", { since: "2026-01-01" }, headers),
        post(`${job}/deliveries`, {}, headers),
        app.api(job, { method: "DELETE", headers }),
        app.upload([pdf()], { headers }),
        app.upload([pdf()], { headers, path: "/v1/batches" }),
      ]);
      expect(answers.map(outcome)).toEqual(Array(6).fill("403 cross_site"));
      expect(outcome(await app.api(job, { headers }))).toBe("200");
    }
    expect([receiver.requests.length, await app.prisma.job.count()]).toEqual([0, 1]);

    for (const headers of [
      { cookie },
      { cookie, origin: app.origin },
      { cookie, origin: "https://before-the-proxy.example", "sec-fetch-site": "same-origin" },
      { cookie, origin, "x-docsfra-cross-origin": "1" },
      { "x-api-key": "own" },
    ])
      expect((await sendTest(headers)).status, JSON.stringify(headers)).toBe(200);
  });

  test("a page of any origin may read a result link and its refusal, and nothing else", async () => {
    const app = await startApi(mount);
    const link = await linkOf(app);
    async function ask(url, method = "GET") {
      const { status, headers } = await app.api(url, { method, headers: { origin } });
      return [status, headers.get("access-control-allow-origin")];
    }
    expect(await ask(link)).toEqual([200, "*"]);
    expect(await ask(link, "OPTIONS")).toEqual([204, "*"]);
    expect(await ask(`${link}x`)).toEqual([403, "*"]);
    expect(await ask("/v1/jobs")).toEqual([200, null]);
  });
});

const ALLOWED = { "access-control-allow-origin": origin };

test.each([
  [
    "Express",
    (docsfra) =>
      express().use(
        (_request, response, next) => response.set(ALLOWED) && next(),
        createHandler(docsfra).node,
      ),
  ],
  [
    "Fastify",
    (docsfra) =>
      listenerOf(
        Fastify()
          .addHook("onRequest", async (_request, reply) => void reply.headers(ALLOWED))
          .register(docsfraRoutes, { docsfra, prefix: "/docs" }),
      ),
  ],
])("in %s, a page that the host allows by name stays allowed by name", async (_name, mount) => {
  const app = await startApi(mount);
  const link = await linkOf(app);
  const allowed = async (origin) =>
    (await app.api(link, { headers: { origin } })).headers.get("access-control-allow-origin");
  expect([await allowed(origin), await allowed("https://third.example")]).toEqual([origin, "*"]);
});
