// The benchmark's receiver, in a process of its own, over HTTP and HTTPS. It verifies every signature.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { AddressInfo } from "node:net";
import { verifyWebhook } from "../../src/verify.js";
import { atOnce, LIMITERS, type Limiter } from "../harness/limiters.js";
import { now, type Path, type ReceiverReport, SECRET } from "./shared.js";

const fresh = () => ({
  report: { distinct: 0, badlySigned: 0, refused: {}, first: 0, last: 0, arrivals: {} } as ReceiverReport,
  seen: new Set<string>(),
  limiters: {
    "/limit/1": LIMITERS["a token bucket"](1),
    "/limit/5": LIMITERS["a token bucket"](5),
    "/limit/two-at-once": atOnce(2),
  } as Partial<Record<Path, Limiter>>,
  answered: 0,
});
let state = fresh();

const TAKES_MS: Partial<Record<Path, [least: number, most: number]>> = {
  "/usual": [150, 250],
  "/slow": [200, 2000],
  "/limit/two-at-once": [100, 700],
};

/** Spread over the range in an order that is the same in every run. */
const delayMs = (least: number, most: number) =>
  least + ((state.answered++ * 0.618 + 0.5) % 1) * (most - least);

function answer(path: Path, id: string, request: IncomingMessage, response: ServerResponse): void {
  const [{ report, seen, limiters }, at] = [state, now()];
  if (path === "/hang") return;
  if (path === "/refuse") return void response.writeHead(429).end();
  if (/^\/\d*$/.test(path)) {
    if (!seen.has(id + path))
      Object.assign(report, { distinct: seen.add(id + path).size, first: report.first || at, last: at });
    return void response.end();
  }
  const takesMs = TAKES_MS[path] ? delayMs(...TAKES_MS[path]) : 0;
  const waitMs = limiters[path]?.(at, takesMs) ?? 0;
  if (waitMs > 0) {
    report.refused[path] = (report.refused[path] ?? 0) + 1;
    return void response.writeHead(429, { "retry-after": String(Math.ceil(waitMs / 1000)) }).end();
  }
  report.arrivals[id] = [...(report.arrivals[id] ?? []), at];
  if (path === "/hang-once" && report.arrivals[id].length === 1) return;
  if (path === "/fail-once" && request.headers["x-webhook-attempt"] === "1") response.statusCode = 500;
  if (takesMs > 0) setTimeout(() => response.end(), takesMs);
  else response.end();
}

function handle(request: IncomingMessage, response: ServerResponse) {
  const chunks: Buffer[] = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    const payload = verifyWebhook(Buffer.concat(chunks), request.headers["x-signature"], SECRET);
    if (payload) return answer(request.url as Path, payload.id, request, response);
    state.report.badlySigned++;
    response.end();
  });
}

const pem = readFileSync(String(process.argv[2]));
// As long as a common load balancer keeps an idle connection.
const kept = { keepAliveTimeout: 60_000 };
const servers = [createServer(kept, handle), createSecureServer({ ...kept, cert: pem, key: pem }, handle)];
for (const server of servers)
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");

process.on("message", (command) => {
  if (command === "reset") {
    state = fresh();
    for (const server of servers) server.closeAllConnections();
  }
  process.send?.(state.report);
});
process.on("disconnect", () => process.exit());
process.send?.(servers.map((server) => (server.address() as AddressInfo).port));
