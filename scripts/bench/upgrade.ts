// The migration from the last release on a million jobs, and how long it holds up a host that still runs that release.
import { setTimeout as sleep } from "node:timers/promises";
import { migrate } from "../../dist/db/migrate.js";
import { createDatabase, query } from "../harness/database.js";
import { asEnvironment, loopbackSettings, startNode } from "../harness/processes.js";
import { buildRelease, RELEASE } from "../harness/release.js";
import { onStage, type Rig } from "./rig.js";
import { NEW_ID } from "./seed.js";
import { now, SECRET } from "./shared.js";
import { type Sections, seconds } from "./table.js";
import { COMPLETION } from "./traffic.js";

const JOBS = 1_000_000;
const TARGET_MS = 200;

/** Completed jobs, in the release's schema. One in fifty has a retry pending, and another has been replayed. */
const FILL = `
with made as materialized (
  select ${NEW_ID} as job, ${NEW_ID} as delivery, n, n % 50 = 0 as pending, id as tenant, default_callback_url as url
  from generate_series(1, ${JOBS}) n, docsfra.tenants
),
jobs as (
  insert into docsfra.jobs (id, tenant_id, external_item_ref, status, page_count, result_stored, finished_at)
  select job, tenant, 'invoice-' || n, 'completed', 4, true, now() from made
),
sent as (
  select delivery, job, tenant, url, pending, 1 as number, null::uuid as replays from made
  union all
  select ${NEW_ID}, job, tenant, url, false, 2, delivery from made where n % 50 = 1
)
insert into docsfra.deliveries (id, subject_id, tenant_id, number, event_id, url, origin, follows_default,
  state, phase, run_at, attempt_count, finished_at)
select delivery, job, tenant, number, replays, url, docsfra.origin_of(url), true,
  case when pending then 'pending' else 'delivered' end::docsfra.delivery_state,
  case when pending then 'scheduled' end::docsfra.delivery_phase, case when pending then now() + interval '2 hours' end,
  1, case when not pending then now() end
from sent`;

async function measure(rig: Rig, defaultCallbackUrl: string) {
  const release = await buildRelease();
  const { url, drop } = await createDatabase(rig.serverUrl);
  await release.migrate(url);
  const settings = loopbackSettings(url);
  const host = await release.createDocsfra(settings);
  const { id: tenantId } = await host.createTenant({
    name: "tenant",
    webhookSecret: SECRET,
    defaultCallbackUrl,
  });
  for (const statement of [FILL, "vacuum analyze", "checkpoint"]) await query(url, statement);
  const worker = startNode([release.cli, "serve", "--roles", "webhooks"], asEnvironment(settings));

  /** Creates and completes one job after another until `work` has ended, and gives the longest transaction. */
  async function longestDuring(work: Promise<unknown>): Promise<number> {
    let [longestMs, working] = [0, true];
    async function commit() {
      while (working) {
        const before = await sleep(5).then(now);
        await host.transaction(async (tx) =>
          host.completeJob(tx, (await host.createJob(tx, { tenantId })).id, COMPLETION),
        );
        longestMs = Math.max(longestMs, now() - before);
      }
    }
    await Promise.all([commit(), work.finally(() => (working = false))]);
    return longestMs;
  }

  // This warms the host up, and lets its worker start.
  await longestDuring(sleep(3000));
  const start = now();
  const longestMs = await longestDuring(migrate(url));
  const tookMs = now() - start;
  await Promise.all([worker.kill(), host.close()]).finally(drop);
  return { tookMs, longestMs };
}

export const upgrade: Sections = {
  async upgrade({ rig, row }) {
    const { tookMs, longestMs } = await onStage(rig, 0, (stage) => measure(rig, stage.receiverUrl("/")));
    row(
      `Migrate ${JOBS.toLocaleString("en")} jobs from ${RELEASE.version}`,
      `${seconds(tookMs)}; a host's transaction took at most ${longestMs.toFixed(0)} ms`,
      `${TARGET_MS} ms`,
      longestMs <= TARGET_MS,
    );
  },
};
