import { once } from "node:events";
import { createServer } from "node:http";
import express from "express";
import { onTestFinished } from "vitest";
import { reservePort } from "../../scripts/harness/ports.js";
import { createHandler } from "../../src/http/handler.js";
import { startApp } from "../support/app.js";

export const tokenOf = ({ url }) => new URL(url).hash.replace("#link=", "");

/** The handler on a port of its own or, with `mount`, under that path of an Express application. */
export async function startConsole({ mount = "", authorizeOperator = undefined, ...options } = {}) {
  const port = await reservePort();
  const base = `http://127.0.0.1:${port}${mount}`;
  const app = await startApp({ publicUrl: base, ...options });
  const { node } = createHandler(app.docsfra, { authorizeOperator });
  const server = createServer(mount ? express().use(express.json()).use(mount, node) : node);
  const requests = [];
  server.prependListener("request", ({ url, headers }) => requests.push({ url, headers }));
  await once(server.listen(port, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());

  /** Calls the API as the area's own page would. */
  const client =
    (area, cookie = "") =>
    async (path, body = undefined, headers = {}) => {
      const response = await fetch(`${base}/${area}/api${path}`, {
        method: body ? "POST" : "GET",
        headers: { cookie, "x-docsfra-console": "1", "content-type": "application/json", ...headers },
        body: body && JSON.stringify(body),
      });
      return { status: response.status, headers: response.headers, body: await response.json() };
    };
  async function signIn(area, link) {
    const { headers } = await client(area)("/sign-in", { link: tokenOf(link) });
    const [cookie] = headers.get("set-cookie").split(";");
    return Object.assign(client(area, cookie), { cookie, id: link.id });
  }
  return {
    ...app,
    ...{ base, requests, client, signIn },
    operator: async (link = {}) => signIn("console", await app.docsfra.createConsoleLink(link)),
    portal: async (link = {}, tenantId = app.tenant.id) =>
      signIn("portal", await app.docsfra.createPortalLink(tenantId, link)),
  };
}

/** All that the console's own tables hold, as text. */
export async function consoleTables(app) {
  const tables = ["sign_ins", "audit_entries", "activity", "tasks"];
  return JSON.stringify(await Promise.all(tables.map((table) => app.sql(`select * from docsfra.${table}`))));
}
