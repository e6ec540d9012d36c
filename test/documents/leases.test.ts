import { expect, onTestFinished, test, vi } from "vitest";
import { claim } from "../../src/documents/claim.js";
import { createLeases } from "../../src/documents/leases.js";
import { newId } from "../../src/values/ids.js";
import { NEVER_MS, startUploads } from "./support.js";

async function start(options = {}) {
  const app = await startUploads();
  const [id] = await app.submitIds("a");
  /** The leases of one process. */
  function process() {
    const leases = createLeases({ ...app, retryDelaysS: [3000], leaseMs: NEVER_MS, settleMs: 0, ...options });
    async function take() {
      const turn = { reading: [], slots: 1, lastTenant: null, maxTries: 2 };
      const { lease } = await claim(app.query, turn, newId(), NEVER_MS);
      leases.hold(lease);
      return lease;
    }
    return { ...leases, take };
  }
  const runOut = () => app.sql("update docsfra.uploads set lease_until = now()");
  return { app, id, holder: process(), other: process(), runOut };
}

test("a lease that runs out is logged, and counts as a failed try and a death", async () => {
  const { app, id, holder, other, runOut } = await start();
  await holder.take();
  expect(await other.tend()).toEqual({ freed: 0 });
  await runOut();
  expect(await other.tend()).toEqual({ freed: 1 });
  const row = await app.row(id);
  expect([row, row.due_in_s > 2000]).toMatchObject([{ tries: 1, deaths: 1, lease: null }, true]);
  expect(app.logged("lease ran out")).toMatchObject([{ level: "warn", job: id, tenant: app.tenant.id }]);
});

test("a process that has lost its lease neither renews nor hands back its successor's", async () => {
  const { app, id, holder, other, runOut } = await start();
  const lost = await holder.take();
  await runOut();
  await other.tend();
  await app.sql("update docsfra.uploads set run_at = now()");
  const lease = await other.take();
  const { lease_until } = await app.row(id);
  holder.handBack(lost, { failed: true });
  await holder.tend();
  expect(await app.row(id)).toMatchObject({ tries: 1, lease, lease_until });
});

test("after an outage of the database, holders get time to renew before their leases are ended", async () => {
  const { app, id, holder, other, runOut } = await start({ leaseMs: 15_000, settleMs: 5000 });
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const tendAfter = (ms) => vi.advanceTimersByTime(ms) && other.tend();
  const lease = await holder.take();
  for (const ms of [0, 5000]) await tendAfter(ms);
  await runOut();
  await tendAfter(300_000);
  await tendAfter(4000);
  expect(await app.row(id)).toMatchObject({ tries: 0, lease });
  expect(await tendAfter(1000)).toEqual({ freed: 1 });
});

test("a try that the reader fails ends a run of deaths", async () => {
  const { app, id, holder } = await start();
  await app.sql("update docsfra.uploads set deaths = 2");
  holder.handBack(await holder.take(), { failed: true });
  await holder.tend();
  expect(await app.row(id)).toMatchObject({ tries: 1, deaths: 0, lease: null });
});
