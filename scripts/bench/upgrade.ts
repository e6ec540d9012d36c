// The migration from 0.1.0 on a million jobs, and how long it holds up a host that keeps committing.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { migrate } from "../../dist/db/migrate.js";
import { createDatabase, query } from "../harness/database.js";
import { NEW_ID } from "./seed.js";
import { now } from "./shared.js";
import { type Sections, seconds } from "./table.js";

/** Copies of a delivered job of the tests' 0.1.0 database. One in fifty has a retry pending. */
const FILL = `
with made as materialized (
  select ${NEW_ID} as job, ${NEW_ID} as delivery, n % 50 = 0 as pending, d.tenant_id, d.url, d.origin, n
  from generate_series(1, 1000000) n, (select * from docsfra.deliveries where state = 'delivered' limit 1) d
),
jobs as (
  insert into docsfra.jobs (id, tenant_id, external_item_ref, status, page_count, finished_at)
  select job, tenant_id, 'invoice-' || n, 'completed', 4, now() from made
)
insert into docsfra.deliveries (id, job_id, tenant_id, number, url, origin, state, phase, run_at, attempt_count, finished_at)
select delivery, job, tenant_id, 1, url, origin, case when pending then 'pending' else 'delivered' end::docsfra.delivery_state,
  case when pending then 'scheduled' end::docsfra.delivery_phase, case when pending then now() end, 1, case when not pending then now() end
from made`;

/** It takes the locks that ending a job takes, in words that both schemas accept. */
const HOST_COMMIT = `
with job as (insert into docsfra.jobs (id, tenant_id) select gen_random_uuid(), id from docsfra.tenants limit 1),
upload as (delete from docsfra.uploads where false)
update docsfra.deliveries set fault = null where false`;

export const upgrade: Sections = {
  async upgrade({ rig, row }) {
    const { url, drop } = await createDatabase(rig.serverUrl);
    await query(url, readFileSync(new URL("../../test/upgrade/0.1.0.sql", import.meta.url), "utf8"));
    await query(url, FILL);
    await query(url, "vacuum analyze");
    const host = new pg.Client(url);
    await host.connect();

    const start = now();
    let [tookMs, longestMs] = [0, 0];
    const migrating = migrate(url).finally(() => {
      tookMs = now() - start;
    });
    while (tookMs === 0) {
      const before = await sleep(5).then(now);
      await host.query(HOST_COMMIT);
      longestMs = Math.max(longestMs, now() - before);
    }
    await Promise.all([migrating, host.end()]).finally(drop);
    row(
      "Migrate 1,000,000 jobs from 0.1.0",
      `${seconds(tookMs)}; a host's commit waited at most ${longestMs.toFixed(0)} ms`,
      "1000 ms",
      longestMs < 1000,
    );
  },
};
