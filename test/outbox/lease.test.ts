import { expect, onTestFinished, test } from "vitest";
import { seedStatement } from "../../scripts/bench/seed.js";
import { newId } from "../../src/ids.js";
import { lease } from "../../src/outbox/lease.js";
import { createWorkerPool } from "../../src/queue/runner.js";
import { installQueue } from "../../src/queue/schema.js";
import { startApp } from "../support/app.js";

// Under an old snapshot, any other index would be read through all that has been sent since.
test("a lease reads its lane from the cursor on, although the statistics say that nothing waits", async () => {
  const app = await startApp();
  const [tenant, origin] = [app.tenant.id, "https://h.example"];
  const seed = { tenants: [tenant], url: `${origin}/`, origins: 1, finished: false, withHistory: false };
  await app.sql(...seedStatement({ ...seed, count: 20_000 }));
  await app.sql(
    "update docsfra.deliveries set state = 'delivered', phase = null, run_at = null, attempt_count = 1, finished_at = now()",
  );
  await app.sql("analyze docsfra.deliveries");
  const pool = createWorkerPool({ databaseUrl: app.url, databaseTimeoutMs: 30_000 }, 1);
  onTestFinished(() => pool.end());
  await installQueue(pool);

  let plan = "";
  async function explain({ text, values }) {
    plan = JSON.stringify((await pool.query(`explain ${text}`, values)).rows);
    return [{}];
  }
  const takes = [{ tenant, origin, cursor: Date.now(), count: 1 }];
  await lease(explain, undefined, { id: newId(), takes, ms: 1000, term: null, worker: null });
  expect(plan).toMatch(/Index Cond: [^"]*run_at >=/);
});
