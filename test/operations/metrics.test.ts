import { Counter, Registry } from "prom-client";
import { expect, test } from "vitest";
import { reservePort } from "../../scripts/harness/ports.js";
import { drain } from "../../src/testing/index.js";
import { startApp } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";

function hostsRegistry() {
  const registry = new Registry();
  new Counter({ name: "invoices_total", help: "The host's own.", registers: [registry] }).inc();
  return { registry, scrape: async () => (await registry.metrics()).match(/^\w.*/gm) };
}

test("the host's scrape has our metrics beside its own, with its default labels", async () => {
  const { registry, scrape } = hostsRegistry();
  registry.setDefaultLabels({ app: "shop" });
  const app = await startApp({ registry });
  const receiver = await startReceiver(({ path }) => (path === "/ok" ? 200 : 500));
  await Promise.all([app.complete(`${receiver.url}ok`), app.complete(receiver.url)]);
  await drain(app.docsfra);
  expect(await scrape()).toEqual(
    expect.arrayContaining([
      'invoices_total{app="shop"} 1',
      'docsfra_database_up{app="shop"} 1',
      'docsfra_webhook_attempts_total{outcome="delivered",app="shop"} 1',
      'docsfra_webhook_attempts_total{outcome="http_status",app="shop"} 1',
      'docsfra_webhook_backlog{phase="retrying",app="shop"} 1',
    ]),
  );
});

test("with the database down the scrape works, says so, and shows no backlog", async () => {
  const { registry, scrape } = hostsRegistry();
  const app = await startApp();
  await app.instance({ registry, databaseUrl: `postgresql://127.0.0.1:${await reservePort()}/none` });
  const lines = await scrape();
  expect(lines).toEqual(expect.arrayContaining(["invoices_total 1", "docsfra_database_up 0"]));
  expect(lines.filter((line) => /backlog|stalled|oldest/.test(line))).toEqual([]);
});

test("after a hot reload the new instance has the registry, until it is closed", async () => {
  const { registry, scrape } = hostsRegistry();
  const app = await startApp({ registry });
  const reloaded = await app.instance({ registry });
  await app.docsfra.close();
  expect(await scrape()).toContain("docsfra_database_up 1");
  await reloaded.close();
  expect(await scrape()).toEqual(["invoices_total 1"]);
});

test("an OpenMetrics registry, which renames counters, is left as it was too", async () => {
  const { registry, scrape } = hostsRegistry();
  registry.setContentType(Registry.OPENMETRICS_CONTENT_TYPE);
  const app = await startApp({ registry });
  expect(await scrape()).toContain("docsfra_webhook_exhausted_total 0");
  const reloaded = await app.instance({ registry });
  await Promise.all([app.docsfra.close(), reloaded.close()]);
  expect(await scrape()).toEqual(["invoices_total 1"]);
});
