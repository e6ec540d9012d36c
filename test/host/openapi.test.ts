import { Validator } from "@seriousme/openapi-schema-validator";
import express from "express";
import Fastify from "fastify";
import { expect, test } from "vitest";
import { createHandler } from "../../src/http/handler.js";
import { docsfraRoutes } from "../../src/http/plugin.js";
import { listenerOf, MOUNTS, startApi } from "../http/mounts.js";
import { startApp } from "../support/app.js";

async function valid(document) {
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
  return document;
}

test.each(MOUNTS)("%s describes the routes that it has now, and no others", async (mount) => {
  const app = await startApi(mount, { hasReader: false });
  const read = async () => (await app.api("/openapi.json", { key: "none" })).body;
  const { servers, security, paths } = await valid(await read());
  expect([servers, security]).toEqual([[{ url: app.base }], [{ apiKey: [] }]]);
  for (const absent of ["/v1/documents", "/v1/batches", "/healthz"])
    expect(Object.keys(paths)).not.toContain(absent);
  expect(JSON.stringify(paths)).not.toContain("cross_site");
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, { security }] of Object.entries(methods)) {
      const { status } = await app.api(path.replace(/[{}]/g, ""), { method, key: "wrong" });
      expect([status === 404, status === 401], path).toEqual([false, !security]);
    }
  }

  await app.prisma.reader.create({ data: { kind: "host" } });
  expect(Object.keys((await read()).paths)).toContain("/v1/documents");
});

test("the document follows the host's options", async () => {
  const events = { "invoice.paid": {} };
  const app = await startApp({ events });
  const read = async (options, docsfra = app.docsfra) =>
    valid(
      await (await createHandler(docsfra, options).fetch(new Request(`${app.base}/openapi.json`))).json(),
    );
  const bodyOf = ({ webhooks }) =>
    webhooks["invoice.paid"].post.requestBody.content["application/json"].schema;

  const own = await read({ authenticate: () => null, uploads: true });
  expect([own.security, own.components.securitySchemes]).toEqual([undefined, undefined]);
  expect(own.info.description).toContain("own credentials");
  expect(own.paths["/v1/documents"].post.responses[403].description).toContain("cross_site");
  expect(bodyOf(own).required).toContain("data");

  const securityScheme = { type: "apiKey", in: "header", name: "X-Api-Key" };
  const described = await read({ authenticate: () => null, securityScheme });
  expect(described.security).toEqual([{ application: [] }]);
  expect(described.components.securitySchemes).toEqual({ application: securityScheme });

  expect(bodyOf(await read({}, await app.instance({ formatEvent: () => 1 }))).required).toBeUndefined();

  const docsfra = await app.instance({ publicUrl: "" });
  const answer = await Fastify()
    .register(docsfraRoutes, { docsfra, prefix: "/in" })
    .inject("/in/openapi.json");
  expect(answer.json().servers).toEqual([{ url: "/in" }]);
});

test.each([
  [
    "Express",
    (docsfra) =>
      express()
        .use(createHandler(docsfra).node)
        .get("/:page", (_request, response) => response.send("the host's")),
  ],
  [
    "Fastify",
    (docsfra) =>
      listenerOf(
        Fastify()
          .register(docsfraRoutes, { docsfra })
          .register(async (host) => {
            for (const path of ["/openapi.json", "/:page"]) host.get(path, async () => "the host's");
          }),
      ),
  ],
])("a host on %s keeps its own /openapi.json", async (_name, mount) => {
  const app = await startApi(mount);
  for (const path of ["/openapi.json", "/about"])
    expect((await app.api(app.origin + path)).body).toBe("the host's");
  expect((await app.api("/openapi.json")).body.info.title).toBe("DocsFra");
});
