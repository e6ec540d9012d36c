import { once } from "node:events";
import { createServer } from "node:http";
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Context } from "../context.js";
import { AttemptError } from "../generated/client.js";
import { describeError } from "../log.js";
import type { Recorded } from "../webhooks/attempt.js";
import { readStatus } from "./status.js";

const PHASES = ["waiting", "sending", "retrying", "postponed"] as const;

/** Serves Prometheus metrics. No label names a tenant or a URL, so the number of series is fixed. */
export async function serveMetrics(context: Pick<Context, "pool" | "settings" | "log">, port: number) {
  // Counters are this process's. Gauges come from the database, so every process shows the same.
  const [own, shared] = [new Registry(), new Registry()];
  const attempts = new Counter({
    name: "docsfra_webhook_attempts_total",
    help: "Attempts by outcome.",
    labelNames: ["outcome"],
    registers: [own],
  });
  for (const outcome of ["delivered", ...Object.values(AttemptError)]) attempts.inc({ outcome }, 0);
  const exhausted = new Counter({
    name: "docsfra_webhook_exhausted_total",
    help: "Deliveries whose last attempt failed.",
    registers: [own],
  });
  const latency = new Histogram({
    name: "docsfra_webhook_delivery_seconds",
    help: "From the outbox write to the recorded 2xx, retries included.",
    buckets: [0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30, 90, 600, 3600, 10_800],
    registers: [own],
  });
  const gauge = (name: string, help: string, labelNames: string[] = [], registry = shared) =>
    new Gauge({ name: `docsfra_${name}`, help, labelNames, registers: [registry] });
  const databaseUp = gauge("database_up", "1 if this scrape could read the backlog.", [], own);
  const backlog = gauge("webhook_backlog", "Pending deliveries.", ["phase"]);
  const oldestDue = gauge("webhook_oldest_due_seconds", "Age of the oldest due delivery.");
  const uploads = gauge("upload_backlog", "Uploads whose job has not finished.");
  const stalled = gauge("stalled", "1 when `docsfra status` would fail.");

  async function scrape(): Promise<string> {
    try {
      const status = await readStatus(context);
      for (const phase of PHASES) backlog.set({ phase }, status[phase]);
      oldestDue.set(status.oldest_due_s);
      uploads.set(status.uploads);
      stalled.set(Number(status.stalled));
      databaseUp.set(1);
      return Registry.merge([own, shared]).metrics();
    } catch (error) {
      context.log.warn({ cause: describeError(error) }, "the metrics lack the backlog");
      databaseUp.set(0);
      return own.metrics();
    }
  }

  const server = createServer(async (request, response) => {
    if (request.url?.split("?")[0] !== "/metrics") response.writeHead(404).end();
    else response.setHeader("content-type", own.contentType).end(await scrape());
  });
  await once(server.listen(port, context.settings.host), "listening");

  return {
    onAttempt({ error, state, ageS }: Recorded) {
      attempts.inc({ outcome: error ?? "delivered" });
      if (state === "delivered") latency.observe(ageS);
      if (state === "exhausted") exhausted.inc();
    },
    async stop() {
      server.close().closeAllConnections();
    },
  };
}
