// The benchmark's receiver, in a process of its own. It verifies every signature and counts distinct ids.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { verifyWebhook } from "../../src/verify.js";
import { now, type ReceiverReport, SECRET } from "./shared.js";

const empty = (): ReceiverReport => ({ distinct: 0, badlySigned: 0, first: 0, last: 0, arrivals: {} });
let report = empty();
let seen = new Set<string>();

const server = createServer((request, response) => {
  const chunks: Buffer[] = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    const at = now();
    const payload = verifyWebhook(Buffer.concat(chunks), request.headers["x-signature"], SECRET);
    if (!payload) report.badlySigned++;
    else if (request.url === "/hang") return;
    else if (request.url !== "/") {
      report.arrivals[payload.id] = [...(report.arrivals[payload.id] ?? []), at];
      if (request.url === "/fail-once" && request.headers["x-webhook-attempt"] === "1")
        response.statusCode = 500;
    } else if (!seen.has(payload.id)) {
      report.distinct = seen.add(payload.id).size;
      report.first ||= at;
      report.last = at;
    }
    response.end();
  });
});
await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");
const { port } = server.address() as AddressInfo;

process.on("message", (command) => {
  if (command === "reset") {
    report = empty();
    seen = new Set();
    server.closeAllConnections();
  }
  process.send?.(report);
});
process.on("disconnect", () => process.exit());
process.send?.(port);
