import { only, type Query, sql } from "../db/sql.js";
import { tenantsCutOff } from "../deliveries/cut-off.js";
import { waitOf } from "../deliveries/lanes.js";
import { type DeliveryRow, historyOf, lastOf, subjectOfDelivery } from "../deliveries/list.js";
import { isStuck } from "../dispatch/stuck.js";
import type { Keyring } from "../encryption/keyring.js";
import { jobKey } from "../jobs/lookup.js";
import { batchesByRef, describeJob, type Job, type JobRow, jobPage, jobsByKeys } from "../jobs/read.js";
import { workersOf } from "../queue/presence.js";
import { hasDefaultUrl, type Scope } from "../tenants/lookup.js";
import { DocsfraError } from "../values/errors.js";
import { soughtId } from "../values/ids.js";
import type { Settings } from "../values/settings.js";
import { type DeliveryWithAttempts, withAttempts } from "./deliveries.js";
import { type Judgement, judge, type Verdict } from "./verdict.js";

/** Enough to list the largest batch of uploads whole. */
const MAX_MATCHES = 100;

/** One job is explained. Several that match are only listed, newest first. */
export type Explanation =
  | (Judgement & { job: Job; deliveries: DeliveryWithAttempts[]; matches?: undefined })
  | { matches: (Job & { verdict: Verdict })[]; more: boolean };

export async function explain(
  { query, keyring, settings }: { query: Query; keyring: Keyring; settings: Settings },
  idOrRef: string,
  scope: Scope,
): Promise<Explanation> {
  const found = await findJobs(query, String(idOrRef), scope);
  const [first] = found;
  if (!first)
    throw new DocsfraError("job_not_found", "no job, delivery or batch has this id or external ref");

  const facts = {
    workers: await workersOf(query, "webhooks"),
    cutOff: await tenantsCutOff(query),
    now: (await only(query<{ now: Date }>(sql`select now()`))).now,
  };
  async function judgement(job: Job, last: DeliveryRow | undefined) {
    const wait = last?.state === "pending" ? await waitOf(query, last) : undefined;
    const hasDefault = last?.state === "skipped" && (await hasDefaultUrl(query, last.tenantKey));
    const stuck = last?.state === "pending" && (await isStuck(query, last.id, settings.webhookMaxInFlight));
    return judge(job, last, wait, { ...facts, hasDefault, stuck });
  }

  if (found.length === 1) {
    const [job, history] = [describeJob(first), await historyOf(query, first.source.key)];
    return {
      ...(await judgement(job, history[0])),
      job,
      deliveries: history.map((row) => withAttempts(keyring, row, first)),
    };
  }
  const listed = found.slice(0, MAX_MATCHES);
  const lasts = await lastOf(
    query,
    listed.map(({ source }) => source.key),
  );
  const matches = [];
  for (const row of listed) {
    const job = describeJob(row);
    const { verdict } = await judgement(
      job,
      lasts.find(({ subject }) => subject === row.source.key),
    );
    matches.push({ ...job, verdict });
  }
  return { matches, more: found.length > MAX_MATCHES };
}

async function findJobs(query: Query, given: string, scope: Scope): Promise<JobRow[]> {
  const pasted = given.trim();
  // An id wins, so that no tenant can hide a job by using its id as a ref.
  const byId = await jobsByKeys(
    query,
    sql`array[${jobKey(pasted)}, ${subjectOfDelivery(soughtId(pasted))}]`,
    scope,
    2,
  );
  if (byId.length > 0) return byId;

  const jobs = new Map<string, JobRow>();
  async function add(filter: { ref: string } | { batchId: string }) {
    for (const job of (await jobPage(query, { ...scope, ...filter, limit: MAX_MATCHES + 1 })).items)
      jobs.set(job.source.key, job);
  }
  const batchIds = [pasted];
  // A ref is stored exactly, so white space around the text may be part of it.
  for (const ref of new Set([given, pasted])) {
    await add({ ref });
    batchIds.push(...(await batchesByRef(query, ref, scope, MAX_MATCHES + 1)));
  }
  // The text may be a batch's id, which is always tried. Batches with this ref are read until the list is full.
  for (const [at, batchId] of batchIds.entries())
    if (at === 0 || jobs.size <= MAX_MATCHES) await add({ batchId });
  return [...jobs.values()].sort((a, b) => b.createdAt.getTime() - a.createdAt.getTime());
}
