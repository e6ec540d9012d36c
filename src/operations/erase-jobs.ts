// Erases jobs and the rows that they share: a batch, an idempotency key or a lane is deleted with its last job. Two
// transactions that each erase one of the last two jobs both still see the other's job. Locking the shared row would
// fix that, but one open transaction would then block the rest, and two could deadlock. So an erasure never waits for a
// shared row. It removes what it can, and leaves a note so that `sweepErasures` checks again after the commit.
import type { Query } from "../db/sql.js";
import { isReadCommitted } from "../db/transaction.js";
import { forgetUnused, forgetUnusedOf, lanesOf } from "../deliveries/forget.js";
import { forgetKeysOf } from "../documents/idempotency.js";
import { deleteEmptyBatches, deleteJobs } from "../jobs/erase.js";
import { addNotes, deleteNotes, readNotes } from "./erasure-notes.js";

const PAGE = 1000;

const distinct = (keys: (string | null)[]) => [...new Set(keys.flatMap((key) => key ?? []))];

/** Erases jobs that this transaction has locked. */
export async function eraseJobs(query: Query, keys: string[]): Promise<void> {
  // Above Read Committed, the snapshot may be too old to tell which shared rows are unused, and touching them would
  // cause serialization failures. So all of them are left to the sweep.
  if (!(await isReadCommitted(query))) return addNotes(query, await deleteJobs(query, keys));

  const lanes = await lanesOf(query, keys);
  const erased = await deleteJobs(query, keys);
  const listed = await forgetKeysOf(query, keys);
  const batches = await deleteEmptyBatches(query, distinct(erased.map(({ batch }) => batch)));
  await forgetUnused(query, lanes);
  await addNotes(
    query,
    erased.map(({ tenant, job, batch }) => ({
      tenant,
      job: listed.includes(job) ? job : null,
      batch: batches.some(({ key }) => key === batch) ? batch : null,
    })),
  );
}

/** Removes the shared rows that one page of committed erasures has left unused. Returns true if more notes are left. */
export async function sweepErasures(query: Query): Promise<boolean> {
  const notes = await readNotes(query, PAGE);
  const listed = await forgetKeysOf(query, distinct(notes.map(({ job }) => job)));
  const batches = await deleteEmptyBatches(query, distinct(notes.map(({ batch }) => batch)));

  // A note stays for the next sweep if a row that it concerns was locked.
  const lockedBatches = batches.flatMap(({ key, empty }) => (empty ? key : []));
  const lockedTenants: string[] = [];
  for (const tenant of distinct(notes.map(({ tenant }) => tenant))) {
    if (!(await forgetUnusedOf(query, tenant))) lockedTenants.push(tenant);
  }
  const done = notes.filter(
    ({ tenant, job, batch }) =>
      !lockedTenants.includes(tenant) && !listed.includes(job ?? "") && !lockedBatches.includes(batch ?? ""),
  );
  if (done.length > 0) await deleteNotes(query, done);
  return notes.length === PAGE && done.length > 0;
}
