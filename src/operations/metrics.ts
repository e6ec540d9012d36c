// Prometheus metrics. No label names a tenant or a URL, so the number of series is fixed.
import { once } from "node:events";
import { createServer } from "node:http";
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Recorded } from "../deliveries/attempt.js";
import { errorFields, type Logger } from "../telemetry/log.js";
import { ATTEMPT_ERRORS } from "../transport/blame.js";
import type { Status } from "./status.js";

/** The part of a prom-client `Registry` that we use, so that the host's version of it need not be ours. */
export type MetricsRegistry = {
  registerMetric(metric: never): void;
  removeSingleMetric(name: string): void;
  getSingleMetric(name: string): unknown;
};

const PHASES = ["waiting", "sending", "retrying", "postponed", "paused"] as const;

export function createMetrics(
  readStatus: () => Promise<Status>,
  log: Logger,
  hosts: MetricsRegistry | undefined,
) {
  const own = new Registry();
  const named = (name: string, help: string) => ({ name: `docsfra_${name}`, help, registers: [own] });

  // The counters and the histogram cover only this process.
  const attempts = new Counter({
    ...named("webhook_attempts_total", "Attempts by outcome."),
    labelNames: ["outcome"],
  });
  for (const outcome of ["delivered", ...ATTEMPT_ERRORS]) attempts.inc({ outcome }, 0);
  const exhausted = new Counter(named("webhook_exhausted_total", "Deliveries whose last attempt failed."));
  const latency = new Histogram({
    ...named("webhook_delivery_seconds", "From the outbox write to the recorded 2xx, retries included."),
    buckets: [0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30, 90, 600, 3600, 10_800],
  });

  // Gauges come from the database, so every process shows the same values. All gauges of a scrape share one status
  // read.
  let reading: Promise<Status | undefined> | undefined;
  const status = () =>
    (reading ??= readStatus()
      .catch((error) => void log.warn(errorFields(error), "the metrics lack the backlog"))
      .finally(() => {
        reading = undefined;
      }));
  function gauge(name: string, help: string, read: (status: Status | undefined) => number | undefined) {
    new Gauge({
      ...named(name, help),
      async collect() {
        const value = read(await status());
        if (value === undefined) this.remove({});
        else this.set(value);
      },
    });
  }
  gauge("database_up", "1 if this scrape could read the backlog.", (now) => Number(now !== undefined));
  gauge("stalled", "1 when `docsfra status` would fail.", (now) => now && Number(now.stalled));
  gauge("webhook_oldest_due_seconds", "Age of the oldest due delivery.", (now) => now?.oldestDueS);
  gauge("upload_backlog", "Uploads whose job has not finished.", (now) => now?.uploads);
  gauge(
    "job_oldest_unfinished_seconds",
    "Age of the oldest unfinished job.",
    (now) => now && (now.oldestUnfinishedJob?.ageS ?? 0),
  );
  new Gauge({
    ...named("webhook_backlog", "Pending deliveries."),
    labelNames: ["phase"],
    async collect() {
      const now = await status();
      this.reset();
      if (now) for (const phase of PHASES) this.set({ phase }, now[phase]);
    },
  });

  const names = own.getMetricsAsArray().map(({ name }) => name);
  for (const name of names) {
    // After a hot reload, the host's registry still holds the previous instance's metric.
    hosts?.removeSingleMetric(name);
    hosts?.registerMetric(own.getSingleMetric(name) as never);
  }

  return {
    onAttempt({ error, state, ageS }: Recorded) {
      attempts.inc({ outcome: error ?? "delivered" });
      if (state === "delivered") latency.observe(ageS);
      if (state === "exhausted") exhausted.inc();
    },

    async serve(host: string, port: number) {
      const server = createServer(async (request, response) => {
        if (request.url?.split("?")[0] !== "/metrics") response.writeHead(404).end();
        else response.setHeader("content-type", own.contentType).end(await own.metrics());
      });
      await once(server.listen(port, host), "listening");
      return { stop: async () => server.close().closeAllConnections() };
    },

    unregister() {
      for (const name of names)
        if (hosts?.getSingleMetric(name) === own.getSingleMetric(name)) hosts?.removeSingleMetric(name);
    },
  };
}
