import { expect, test } from "vitest";
import { createPool } from "../../src/db/pool.js";
import { claim } from "../../src/documents/claim.js";
import { uploadBacklog } from "../../src/documents/uploads.js";
import { newId } from "../../src/values/ids.js";
import { NEVER_MS, pagesRead, startUploads } from "./support.js";

const next = (query, turn = {}) =>
  claim(query, { reading: [], slots: 10, lastTenant: null, maxTries: 5, ...turn }, newId(), NEVER_MS);

test("tenants take turns, each with its oldest upload, and the last slot goes to one that has none", async () => {
  const app = await startUploads();
  const tenantId = (await app.docsfra.createTenant({ name: "other" })).id;
  const [ours, theirs] = [
    await app.submitIds(["a", "b", "c"]),
    await app.submitIds(["a", "b"], { tenantId }),
  ];
  const reading = [];
  for (const _ of [1, 2, 3])
    reading.push(await next(app.query, { lastTenant: reading.at(-1)?.tenantKey ?? null }));
  expect(reading.map(({ id }) => id)).toEqual([ours[0], theirs[0], ours[1]]);
  expect(await next(app.query, { reading, slots: 4 })).toBeUndefined();
  expect((await next(app.query, { reading: [reading[0]], slots: 2 })).id).toBe(theirs[1]);
});

test("after a death uploads go one at a time, and after two an upload has the process to itself", async () => {
  const app = await startUploads();
  const ids = await app.submitIds(["died once", "died once", "fresh", "died twice", "fresh"]);
  await app.sql("update docsfra.uploads set deaths = ($2::int[])[array_position($1, job_id)]", [
    ids,
    [1, 1, 0, 2, 0],
  ]);
  const suspect = await next(app.query);
  const fresh = await next(app.query, { reading: [suspect] });
  expect([suspect.id, fresh.id, (await next(app.query)).id]).toEqual([ids[0], ids[2], ids[1]]);

  expect(await next(app.query, { reading: [fresh] })).toBeUndefined();
  const alone = await next(app.query);
  expect([alone.id, await next(app.query, { reading: [alone] })]).toEqual([ids[3], undefined]);
});

test("an upload whose last try died with others is read again, until it has died alone", async () => {
  const app = await startUploads();
  await app.submit("a");
  const lethal = [];
  for (const [tries, deaths] of [
    [5, 1],
    [6, 2],
    [4, 4],
    [5, 3],
  ]) {
    await app.sql("update docsfra.uploads set try_count = $1, deaths = $2, lease_until = null", [
      tries,
      deaths,
    ]);
    lethal.push((await next(app.query)).lethal);
  }
  expect(lethal).toEqual([false, false, false, true]);
});

test("the backlog tells an upload that is due from one that waits for its next try", async () => {
  const app = await startUploads();
  expect(await uploadBacklog(app.query)).toEqual({
    uploads: 0,
    oldestUploadS: 0,
    oldestDueUploadS: 0,
    retrying: 0,
  });
  await app.submit(["a", "b"]);
  await app.sql(
    "update docsfra.uploads set created_at = now() - interval '1 day', run_at = now() + interval '1 day'",
  );
  // Only a fault on our side postpones a first try, so the upload still counts as due.
  expect((await uploadBacklog(app.query)).oldestDueUploadS).toBeGreaterThanOrEqual(86_400);
  await app.sql("update docsfra.uploads set try_count = 1");
  const waiting = await uploadBacklog(app.query);
  expect(waiting).toMatchObject({ uploads: 2, oldestDueUploadS: 0, retrying: 2 });
  expect(waiting.oldestUploadS).toBeGreaterThanOrEqual(86_400);

  await app.fill(1, { tenantId: (await app.docsfra.createTenant({ name: "other" })).id, dueIn: "-1 hour" });
  const backlog = await uploadBacklog(app.query);
  expect([backlog.uploads, backlog.retrying, Math.floor(backlog.oldestDueUploadS / 3600)]).toEqual([3, 2, 1]);
});

test("a claim reads a few pages, however many uploads wait, and whatever the planner's statistics", async () => {
  const app = await startUploads();
  await app.sql("alter table docsfra.uploads set (autovacuum_enabled = off)");
  const busy = app.tenant.id;
  const later = (await app.docsfra.createTenant({ name: "all wait for a later try" })).id;
  const small = (await app.docsfra.createTenant({ name: "small" })).id;
  await Promise.all([app.fill(20_000), app.fill(20_000, { tenantId: later, dueIn: "1 hour" })]);
  await app.submit("a", { tenantId: small });
  const skipping = (...keys) => ({
    slots: keys.length + 1,
    reading: keys.map((tenantKey) => ({ id: newId(), tenantKey, deaths: 0 })),
  });
  const plainPool = createPool({ url: app.url, size: 1, timeoutMs: 0 });

  for (const prepare of ["select", "analyze docsfra.uploads, docsfra.jobs"]) {
    await app.sql(prepare);
    for (const [turn, tenant] of [
      [{}, busy],
      [{ lastTenant: small }, busy],
      [{ lastTenant: busy }, small],
      [skipping(busy), small],
      [skipping(busy, small), undefined],
    ]) {
      const { pages, result } = await pagesRead(app.pool, (query) => next(query, turn));
      expect(result?.tenantId).toBe(tenant);
      // Scanning either large tenant's index entries alone would read more pages than this.
      expect(pages).toBeLessThan(130);
    }
    const { pages, result } = await pagesRead(plainPool, uploadBacklog);
    expect(result).toMatchObject({ uploads: 10_000, retrying: 10_000 });
    expect(pages).toBeLessThan(20_000);
  }
  await plainPool.end();
});
