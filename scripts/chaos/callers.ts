// What a host does with the library. It writes each commit into the ledger.
import type { Docsfra, Transaction } from "../../dist/index.js";
import type { Calls } from "./calls.js";
import { type Entry, eventKey, type Ledger } from "./ledger.js";
import type { Random } from "./random.js";
import { type Destination, PUBLISHED_TYPES } from "./tenants.js";

/** An instance of the checkout, or of the last release, which cannot publish. */
export type Caller = { docsfra: Docsfra<Record<string, object>>; isRelease: boolean };

export type Job = { id: string; tenantId: string };

export const COMPLETION = { pageCount: 1, result: { markdown: "text", json: {} } };
const FAILURE = { code: "corrupt_document", message: "Bad." };

/** `published` is the number of events that each transaction publishes. */
type Needs = { random: Random; calls: Calls; ledger: Ledger; defaults: Destination[]; published: number };

export function hostOf(
  { docsfra, isRelease }: Caller,
  { random, calls, ledger, defaults, published }: Needs,
) {
  const rollback = new Error("rolled back on purpose");

  const transact = (what: string, work: (tx: Transaction, isRepeat: boolean) => Promise<unknown>) =>
    calls.make(what, (isRepeat) =>
      docsfra
        .transaction((tx) => work(tx, isRepeat))
        .catch((error) => error === rollback || Promise.reject(error)),
    );

  function note({ id, tenantId }: Job, type: string, begunAt: number): Entry {
    const entry = { tenantId, type, begunAt, committedAt: Date.now(), byRelease: isRelease };
    ledger.set(eventKey({ event: type, id }), entry);
    return entry;
  }

  const poll = ({ id, tenantId }: Job, expected: string | undefined) =>
    calls.make("getJob", async () => {
      const status = (await docsfra.getJob(tenantId, id))?.status;
      if (status !== expected) calls.failures.push(`getJob: ${id} was ${status}, and not ${expected}`);
    });

  const statusOf = ({ id }: Job) => (random("fail", id) < 0.2 ? "failed" : "completed");

  async function retry(job: Job): Promise<void> {
    await transact("retryJob", (tx) => docsfra.retryJob(tx, job.id));
    await poll(job, "queued");
    const begunAt = Date.now();
    await transact("completeJob", (tx) => docsfra.completeJob(tx, job.id, COMPLETION));
    note(job, "document.completed", begunAt);
    await poll(job, "completed");
  }

  async function erase(job: Job): Promise<void> {
    await transact("deleteJob", (tx, isRepeat) =>
      docsfra
        .deleteJob(tx, job.id)
        .catch((error) => (isRepeat && error.code === "job_not_found") || Promise.reject(error)),
    );
    await poll(job, undefined);
  }

  /** Changes the default URL's path, so that pending webhooks follow it and still reach the same receiver. */
  function moveDefault({ id, tenantId }: Job) {
    const defaultCallbackUrl = `${defaults.find((each) => each.tenantId === tenantId)?.url}${id}?token=1`;
    return transact("upsertTenant", (tx) =>
      docsfra.upsertTenant(tx, { id: tenantId, name: tenantId, defaultCallbackUrl }),
    );
  }

  /** Creates the jobs, and ends them in one transaction that also publishes events. Then it may do more to the first. */
  async function work(jobs: [Job, ...Job[]]): Promise<void> {
    const [first] = jobs;
    const withRefs = jobs.map((job) => ({ ...job, externalItemRef: `${job.id} çağrı 📄` }));
    await transact("createJobs", (tx) => docsfra.createJobs(tx, withRefs));

    const events = Array.from({ length: published }, (_, n) => ({
      id: `event.${first.id}.${n}`,
      tenantId: first.tenantId,
      type: String(PUBLISHED_TYPES[Math.floor(PUBLISHED_TYPES.length * random("type", first.id, n))]),
      data: { text: "çağrı 📄" },
    }));
    const [begunAt, rollsBack] = [Date.now(), random("rollback", first.id) < 0.1];
    await transact("ending jobs", async (tx) => {
      for (const job of jobs) {
        if (statusOf(job) === "failed") await docsfra.failJob(tx, job.id, FAILURE);
        else await docsfra.completeJob(tx, job.id, COMPLETION);
      }
      if (!isRelease) await docsfra.publishAll(tx, events);
      if (rollsBack) throw rollback;
    });
    if (rollsBack) return poll(first, "queued");
    if (!isRelease) for (const event of events) note(event, event.type, begunAt);
    const ending = note(first, `document.${statusOf(first)}`, begunAt);
    for (const job of jobs.slice(1)) note(job, `document.${statusOf(job)}`, begunAt);
    await poll(first, statusOf(first));

    const luck = random("afterwards", first.id);
    if (luck < 0.02) {
      ending.withdrawn = true;
      ending.erased = true;
      await erase(first);
    } else if (luck < 0.03) {
      await moveDefault(first);
    } else if (luck < 0.25 && statusOf(first) === "failed") {
      ending.withdrawn = true;
      await retry(first);
    }
  }

  /** Completes a job in a transaction that waits for `before` first, and for `after` before it commits. */
  async function holdOpen(job: Job, pauses: { before?(): Promise<unknown>; after?(): Promise<unknown> }) {
    await transact("createJob", (tx) => docsfra.createJob(tx, job));
    const begunAt = Date.now();
    await calls.make("a long transaction", () =>
      docsfra.prisma.$transaction(
        async (tx) => {
          await pauses.before?.();
          await docsfra.completeJob(tx, job.id, COMPLETION);
          await pauses.after?.();
        },
        { timeout: 600_000, maxWait: 30_000 },
      ),
    );
    note(job, "document.completed", begunAt);
  }

  return { work, holdOpen };
}

export type Host = ReturnType<typeof hostOf>;
