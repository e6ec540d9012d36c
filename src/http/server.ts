import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { z } from "zod";
import { publicPath } from "../console/public-path.js";
import type { Docsfra } from "../docsfra.js";
import { errorFields } from "../telemetry/log.js";
import { apiRoutes } from "./api.js";
import { createCore } from "./core.js";
import { HttpError, notMigrated } from "./errors.js";
import { nodeHandler } from "./node.js";
import type { HandlerOptions } from "./options.js";
import { named, route } from "./route.js";
import { checkSpool } from "./spool.js";

/** How long a stopping server waits for the requests that it has. */
const STOP_GRACE_MS = 10_000;

const TIMEOUTS = {
  // Longer than a load balancer keeps an idle connection, which is commonly 60 s.
  keepAliveTimeout: 72_000,
  headersTimeout: 30_000,
  connectionsCheckingInterval: 5000,
  // A slow upload may take long. The core ends a body that stops or trickles.
  requestTimeout: 0,
};

export type ServerOptions = Omit<HandlerOptions, "uploads"> & {
  host: string;
  port: number;
  /** False leaves only /healthz and /readyz, for a process that runs workers. */
  api?: boolean;
  health?: Docsfra["health"];
};

/** The server of `docsfra serve`: our routes, with health checks. */
export async function startServer(
  docsfra: Docsfra,
  { host, port, api = true, health = () => docsfra.health(), ...options }: ServerOptions,
): Promise<{ address: string; close(): Promise<void> }> {
  const basePath = api ? publicPath(docsfra) : "";
  if (api) await checkSpool();
  const checks = healthRoutes(health, api);
  const routes = api ? apiRoutes(docsfra, basePath, { ...options, uploads: true }, checks) : checks;
  const core = createCore(docsfra, { ...options, routes, basePath, pages: api });
  const server = createServer(TIMEOUTS, nodeHandler(core, docsfra.log));
  await once(server.listen(port, host), "listening");
  server.on("error", (error) => docsfra.log.error(errorFields(error), "a connection could not be accepted"));

  const bound = server.address() as AddressInfo;
  let closed: Promise<void> | undefined;
  return {
    address: `http://${isIPv6(bound.address) ? `[${bound.address}]` : bound.address}:${bound.port}`,
    close: () => (closed ??= close(server)),
  };
}

async function close(server: Server) {
  // `close` ends only the connections that are idle at that moment, and would wait for those that become idle later.
  const idle = setInterval(() => server.closeIdleConnections(), 100);
  const grace = setTimeout(() => server.closeAllConnections(), STOP_GRACE_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(idle);
  clearTimeout(grace);
}

const okSchema = named("Health", z.object({ status: z.literal("ok") }));

const healthRoutes = (health: Docsfra["health"], api: boolean) => [
  route({
    method: "GET",
    path: "/healthz",
    operationId: "health",
    summary: "The process is alive",
    open: true,
    success: { status: 200, description: "It is.", schema: okSchema },
    handle: async () => ({ json: { status: "ok" as const } }),
  }),

  route({
    method: "GET",
    path: "/readyz",
    operationId: "readiness",
    summary: "The process can do its work",
    open: true,
    success: { status: 200, description: "It can.", schema: okSchema },
    refusals: ["unavailable", "not_migrated", "unsupported_database"],
    async handle() {
      const { ok, problems, database } = await health();
      // This route is public, so it hides the database's own error, which names its address and user.
      if (database === "unavailable")
        throw new HttpError(database, "the database cannot be reached or written");
      if (database === "not_migrated") throw notMigrated();
      if (!ok) throw new HttpError(database === "ok" ? "unavailable" : database, problems.join("; "));
      if (api) {
        await checkSpool().catch((cause) => {
          throw new HttpError("unavailable", "TMPDIR cannot be written, so uploads would fail", { cause });
        });
      }
      return { json: { status: "ok" as const } };
    },
  }),
];
