import { expect, test } from "vitest";
import { startApp, until } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";
import { follow, leave, newBrowser, openLink, see, useBrowser } from "./browser.js";
import { startConsole } from "./support.js";

useBrowser();

test("workers add their attempts to the figures of each period, by tenant and overall", async () => {
  const app = await startApp({ webhookRetryDelaysS: [60] });
  const [good, bad] = [await startReceiver(), await startReceiver(() => 500)];
  const other = await app.docsfra.createTenant({ name: "other" });
  async function workOnce() {
    const worker = await app.instance();
    await worker.runDueWork({ skipDelays: true });
    await worker.close();
  }
  await app.completeMany(9, { callbackUrl: good.url });
  await app.sql("update docsfra.deliveries set created_at = now() - interval '3 minutes'");
  await workOnce();
  await app.complete(good.url);
  await app.sql(
    "update docsfra.deliveries set created_at = now() - interval '2 hours' where state = 'pending'",
  );
  await app.complete(bad.url, { tenantId: other.id });
  await workOnce();

  for (const [period, count] of Object.entries({ hour: 60, day: 24, week: 56 })) {
    const all = await app.docsfra.getActivity({ period });
    expect(all).toMatchObject({
      delivered: 10,
      failed: 2,
      exhausted: 1,
      deliveredWithinS: { p50: 600, p95: 10_800 },
    });
    expect(all.bars).toHaveLength(count);
    expect(all.bars.slice(0, -2).filter(({ delivered, failed }) => delivered + failed > 0)).toEqual([]);
    expect(await app.docsfra.getActivity({ period, tenantId: other.id })).toMatchObject({
      ...{ delivered: 0, failed: 2, exhausted: 1 },
      deliveredWithinS: { p50: null },
    });
  }

  await app.sql("update docsfra.activity set started_at = started_at - interval '2 days'");
  const delivered = async (period) => (await app.docsfra.getActivity({ period })).delivered;
  expect([await delivered("hour"), await delivered("day"), await delivered("week")]).toEqual([0, 0, 10]);

  await app.docsfra.createConsoleLink();
  await app.sql("update docsfra.sign_ins set expires_at = now()");
  await app.docsfra.startWorker({ roles: ["webhooks"] });
  await expect
    .poll(() => app.sql("select distinct step_s from docsfra.activity"))
    .toEqual([{ step_s: 3600 }]);
  expect(await app.sql("select from docsfra.sign_ins")).toEqual([]);
});

test("a tenant that is erased before its attempts are written leaves no row, and costs the totals nothing", async () => {
  const app = await startApp();
  await app.complete((await startReceiver()).url);
  const worker = await app.instance();
  await worker.runDueWork();
  await app.docsfra.deleteTenant(app.tenant.id);
  await worker.close();
  expect(await app.sql("select from docsfra.activity where owner = $1", [app.tenant.id])).toEqual([]);
  expect(await app.docsfra.getActivity({ period: "hour" })).toMatchObject({ delivered: 1 });
});

test("all the screens together read a small part of a long history", async () => {
  const HISTORY = 20_000;
  const app = await startConsole();
  await app.sql(
    `with job as (
       insert into docsfra.jobs (id, tenant_id, status, error_code, error_message, external_item_ref, created_at, finished_at)
       select gen_random_uuid(), $1, 'failed', 'x', 'x', 'old-' || n, now() - n * interval '1 s', now()
       from generate_series(1, ${HISTORY}) n returning *
     ), event as (
       insert into docsfra.events (id, tenant_id, type, ref, job_id, ending, created_at)
       select id, tenant_id, 'document.failed', external_item_ref, id,
         '{"status": "failed", "pageCount": null, "partial": false, "errorCode": "x", "errorMessage": "x"}', created_at
       from job)
     insert into docsfra.deliveries (id, event_id, subject_id, tenant_id, number, state, url, origin, lane, attempt_count, created_at, finished_at)
     select id, id, id, tenant_id, 1, 'delivered', 'https://hooks.example/', 'https://hooks.example', 'https://hooks.example', 1, created_at, created_at
     from job`,
    [app.tenant.id],
  );
  await app.sql("analyze");
  // A connection's counts become visible when it ends.
  async function rowsRead() {
    const others =
      "select from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()";
    await app.sql(others.replace("select", "select pg_terminate_backend(pid)"));
    await until("the connections to end", async () => (await app.sql(others)).length === 0);
    const [{ rows }] = await app.sql(`
      select ((select sum(seq_tup_read) from pg_stat_user_tables where relname in ('jobs', 'events', 'deliveries', 'attempts'))
        + (select sum(idx_tup_read) from pg_stat_user_indexes where relname in ('jobs', 'events', 'deliveries', 'attempts')))::int as rows`);
    return rows;
  }
  const links = [await app.docsfra.createConsoleLink(), await app.docsfra.createPortalLink(app.tenant.id)];
  const before = await rowsRead();

  for (const link of links) {
    const page = await openLink(await newBrowser(), link);
    await see(page, /None (of yours )?is failing/);
    await follow(page, "Endpoints");
    await see(page, "No endpoints yet");
    await follow(page, "Jobs");
    await follow(page, "old-1");
    await see(page, "document.failed");
    await follow(page, "Deliveries");
    await see(page, "old-25");
    await page.getByLabel("Never arrived").check();
    await see(page, "Nothing matches");
    await leave(page);
  }
  const read = (await rowsRead()) - before;
  expect(read).toBeGreaterThan(100);
  expect(read).toBeLessThan(HISTORY / 5);
});
