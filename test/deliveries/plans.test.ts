// Under an old snapshot, a phase's indexes keep an entry for all that has passed through it. A statement that is
// planned on the wrong one reads them all.

import { expect, onTestFinished, test } from "vitest";
import { seedStatement } from "../../scripts/bench/seed.js";
import { readBacklog } from "../../src/deliveries/backlog.js";
import { listLanes } from "../../src/deliveries/lanes.js";
import { lease } from "../../src/deliveries/lease.js";
import { releaseDue } from "../../src/deliveries/release.js";
import { look, survey } from "../../src/dispatch/find.js";
import { findStuck } from "../../src/dispatch/stuck.js";
import { createWorkerPool } from "../../src/queue/runner.js";
import { installQueue } from "../../src/queue/schema.js";
import { SAVED_LANES } from "../../src/tenants/endpoints.js";
import { newId } from "../../src/values/ids.js";
import { startApp } from "../support/app.js";

const STEPS = [
  "phase = 'scheduled', run_at = run_at + interval '1 minute'",
  "state = 'delivered', phase = null, run_at = null, attempt_count = 1, finished_at = now()",
];

/** The indexes of `deliveries` that `work` would read, a line each, with the condition that limits the read. */
async function scansOf(run, work) {
  const scans = [];
  const visit = (node) => {
    if (node["Index Name"]?.startsWith("deliveries"))
      scans.push(`${node["Index Name"]} ${node["Index Cond"] ?? ""}`);
    node.Plans?.forEach(visit);
  };
  await work(async ({ text, values }) => {
    visit((await run(`explain (format json) ${text}`, values))[0]["QUERY PLAN"][0].Plan);
    return [{ found: [], scheduled: 0 }];
  });
  return scans.join("\n");
}

test.each([
  ["all wait", 0],
  ["all are retries", 1],
  ["all have finished", 2],
])("statements keep to their indexes, although the statistics say that %s", async (_, analyzedAt) => {
  const app = await startApp();
  const [tenant, origin] = [app.tenant.id, "https://h.example"];
  const seed = { tenants: [tenant], url: `${origin}/`, origins: 1, finished: false, withHistory: false };
  await app.sql("alter table docsfra.deliveries set (autovacuum_enabled = off)");
  await app.sql(...seedStatement({ ...seed, count: 20_000 }));
  for (let step = 0; step <= STEPS.length; step++) {
    if (step === analyzedAt) await app.sql("analyze docsfra.deliveries");
    if (STEPS[step]) await app.sql(`update docsfra.deliveries set ${STEPS[step]}`);
  }
  const pool = createWorkerPool({ databaseUrl: app.url, databaseTimeoutMs: 30_000 }, 1);
  onTestFinished(() => pool.end());
  await installQueue(pool);
  const inWorker = async (text, values) => (await pool.query(text, values)).rows;

  const takes = [{ tenant, lane: origin, cursor: Date.now(), count: 1, probe: true }];
  const order = { id: newId(), takes, ms: 1000, term: null };
  const scans = {
    lease: await scansOf(inWorker, (query) => lease(query, order)),
    look: await scansOf(inWorker, (query) => look(query, newId(), { xmax: 1, open: [] }, true)),
    release: await scansOf(inWorker, (query) => releaseDue(query, new Date())),
    survey: await scansOf(inWorker, (query) => survey(query, newId())),
    status: await scansOf(app.sql, readBacklog),
    stuck: await scansOf(app.sql, (query) => findStuck(query, 2000)),
    endpoints: await scansOf(app.sql, (query) => listLanes(query, { also: SAVED_LANES }, 100)),
  };
  expect(scans.lease).toMatch(/^deliveries_waiting_in_lane .*run_at >=/m);
  expect(scans.look).toMatch(/^deliveries_queued .*queued_xact >=/m);
  expect(scans.release).toMatch(/^deliveries_retries .*run_at >=/m);
  expect(scans.survey).toMatch(/^deliveries_waiting.*\ndeliveries_retries $/m);
  expect(scans.status).toMatch(/^deliveries_queued \ndeliveries_retries \ndeliveries_leased/m);
  expect(scans.stuck).not.toMatch(/^deliveries_(queued|listed|retries_in_lane)/m);
  expect(scans.endpoints).not.toMatch(/^deliveries_(retries|queued) /m);
});
