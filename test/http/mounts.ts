import { createServer } from "node:http";
import { connect } from "node:net";
import { getRequestListener } from "@hono/node-server";
import express from "express";
import Fastify from "fastify";
import { onTestFinished } from "vitest";
import { createHandler } from "../../src/http/handler.js";
import { docsfraRoutes } from "../../src/http/plugin.js";
import { startApp, until } from "../support/app.js";
import { listen } from "../support/receiver.js";

export const MIB = 2 ** 20;

/** Each function returns a node:http listener that serves our routes under /docs. */
const LISTENERS = {
  "node:http": (docsfra, options) => createHandler(docsfra, options).node,
  Express: (docsfra, options) =>
    express().use(express.json(), express.urlencoded()).use("/docs", createHandler(docsfra, options).node),
  Fetch: (docsfra, options) =>
    getRequestListener(createHandler(docsfra, options).fetch, { overrideGlobalObjects: false }),
  Fastify: (docsfra, options) =>
    listenerOf(Fastify().register(docsfraRoutes, { docsfra, prefix: "/docs", ...options })),
};

export const MOUNTS = Object.keys(LISTENERS);

export async function listenerOf(fastify) {
  await fastify.ready();
  return fastify.routing;
}

/** An app that is served under `basePath`. `mount` is one of `MOUNTS`, or a function like theirs. */
export async function startApi(
  mount,
  { basePath = "/docs", handlerOptions = {}, hasReader = true, ...settings } = {},
) {
  const server = createServer();
  const { port } = await listen(server);
  const origin = `http://127.0.0.1:${port}`;
  const base = origin + basePath;
  const app = await startApp({ publicUrl: base, ...settings });
  if (hasReader) await app.prisma.reader.create({ data: { kind: "built_in" } });
  server.on("request", await (LISTENERS[mount] ?? mount)(app.docsfra, handlerOptions));

  /** `json` is sent as the body. The answer's body is parsed if it is JSON. */
  async function api(path, { key = app.tenant.apiKey, json = undefined, headers = {}, ...init } = {}) {
    const response = await fetch(path.startsWith("http") ? path : base + path, {
      ...(json !== undefined && { method: "POST", body: JSON.stringify(json) }),
      ...init,
      headers: {
        authorization: `Bearer ${key}`,
        ...(json !== undefined && { "content-type": "application/json" }),
        ...headers,
      },
    });
    const text = await response.text();
    const body = text && /json/.test(response.headers.get("content-type")) ? JSON.parse(text) : text;
    return { status: response.status, headers: response.headers, body };
  }

  /** `parts` are [name, value] in order; bytes are sent as a file. */
  function upload(parts, { path = "/v1/documents", ...init } = {}) {
    const body = new FormData();
    for (const [name, value] of parts)
      body.append(name, typeof value === "string" ? value : new Blob([value]));
    return api(path, { method: "POST", body, ...init });
  }

  const startRequest = (options) => rawRequest(port, { basePath, key: app.tenant.apiKey, ...options });
  const errors = () => app.logs.filter(({ level }) => level === "error");
  return { ...app, origin, base, port, api, upload, startRequest, errors };
}

export const FORM = "multipart/form-data; boundary=b";
export const FILE_START = '--b\r\nContent-Disposition: form-data; name="file"; filename="a.pdf"\r\n\r\n%PDF';

/** Sends a request's head and the start of its body, and leaves the connection open. */
export function rawRequest(
  port,
  { method = "POST", basePath = "", path = "/v1/documents", key = "", length = MIB, body = "" } = {},
) {
  const socket = connect(port, "127.0.0.1").on("error", () => {});
  onTestFinished(() => void socket.destroy());
  let answer = "";
  socket.on("data", (bytes) => {
    answer += bytes;
  });
  const head = `Authorization: Bearer ${key}\r\nContent-Type: ${FORM}\r\nContent-Length: ${length}`;
  socket.write(`${method} ${basePath}${path} HTTP/1.1\r\nHost: h\r\n${head}\r\n\r\n${body}`);
  return {
    socket,
    answer: () => answer,
    status: () => until("an answer", () => Number(answer.split(" ")[1])),
    closed: () => until("the connection to close", () => socket.destroyed),
  };
}

/** An answer as its status and its error's code, to compare in one piece. */
export const outcome = ({ status, body }) => `${status} ${body.error?.code ?? ""}`.trim();
