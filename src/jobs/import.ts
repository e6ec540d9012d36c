// Brings in the jobs that ended before the host used DocsFra. They can be polled, and make no event.
import { z } from "zod";
import { type Time, timeSchema } from "../db/page.js";
import { join, type Query, sql } from "../db/sql.js";
import { queryIn, type Transaction } from "../db/transaction.js";
import { check, DocsfraError } from "../values/errors.js";
import type { Created } from "../values/ids.js";
import type { NewJob } from "./create.js";
import { type Files, filesOf } from "./result-files.js";
import {
  COMPLETION_FIELDS,
  type Completion,
  type Failure,
  failureSchema,
  hasOurLinks,
  type Linkers,
} from "./transition.js";

export type ImportedJob = NewJob & {
  finishedAt: Time;
  /** Lists are sorted by this time. It defaults to `finishedAt`. */
  createdAt?: Time | null;
} & (({ status: "completed" } & Completion) | ({ status: "failed" } & Failure));

/**
 * A thousand results could exceed PostgreSQL's limit of 1 GiB a message, so they are split into statements of about
 * this size.
 */
const CHARACTERS_PER_STATEMENT = 8_000_000;

/** How far in the future `finishedAt` may be, since the host's database may have a different clock from this process. */
const CLOCK_SLACK_MS = 86_400_000;

const times = { finishedAt: timeSchema, createdAt: timeSchema.nullish() };

/** The fields that say how a job finished. The schema drops all other fields, which `createJobs` checks. */
const endingSchema = z.discriminatedUnion(
  "status",
  [
    z.object({ status: z.literal("completed"), ...times, ...COMPLETION_FIELDS }),
    z.object({ status: z.literal("failed"), ...times, ...failureSchema.shape }),
  ],
  'must be "completed" or "failed"; an unfinished job is for createJob',
);

/** Splits a job into the fields for `createJobs`, those of its completion or failure, and its result files. */
function split(job: ImportedJob, linkers: Linkers) {
  const ending = check(endingSchema, job);
  // Retention would never reach a job whose time was given in the wrong unit.
  if (ending.finishedAt.getTime() > Date.now() + CLOCK_SLACK_MS)
    throw new DocsfraError("invalid_field", "finishedAt: must be in the past");
  const { shape } = endingSchema.options[ending.status === "completed" ? 0 : 1];
  const fields = Object.fromEntries(
    Object.entries(job).filter(([name]) => !Object.hasOwn(shape, name)),
  ) as NewJob;
  if (ending.status === "failed") return { fields, ending };
  const { result, ...rest } = ending;
  return {
    fields,
    ending: { ...rest, resultStored: hasOurLinks(result, linkers) },
    files: result && filesOf(result),
  };
}

export function jobImport(
  createJobs: (tx: Transaction, jobs: NewJob[]) => Promise<Created[]>,
  linkers: Linkers,
) {
  /**
   * Imports up to 1,000 finished jobs. If one is refused, none is imported. A job whose id the tenant already has is
   * skipped, so an import can be run again, and never finishes a job that is under way.
   */
  return async function importJobs(tx: Transaction, jobs: ImportedJob[]): Promise<Created[]> {
    const query = queryIn(tx);
    const parts = (check(z.array(z.looseObject({})), jobs) as ImportedJob[]).map((job, at) => {
      try {
        return split(job, linkers);
      } catch (error) {
        throw error instanceof DocsfraError ? new DocsfraError(error.code, `${at}.${error.message}`) : error;
      }
    });
    // No other transaction sees these jobs while they are unfinished, since they are ended before the commit.
    const outcomes = await createJobs(
      tx,
      parts.map(({ fields }) => fields),
    );
    const added = parts.flatMap((part, at) =>
      outcomes[at]?.created ? { ...part, id: outcomes[at].id } : [],
    );
    if (added.length === 0) return outcomes;

    await query(sql`
      with ending as materialized (
        select docsfra.job_key(id) as key, *
        from json_to_recordset(${JSON.stringify(added.map(({ id, ending }) => ({ id, ...ending })))}::json)
          as given (id text, status docsfra.job_status, "finishedAt" timestamptz, "createdAt" timestamptz, "pageCount" int,
            partial boolean, "resultStored" boolean, code text, message text)
      )
      update docsfra.jobs j
      set status = e.status, finished_at = e."finishedAt", created_at = coalesce(e."createdAt", e."finishedAt"),
        page_count = e."pageCount", partial = e.partial is true, result_stored = e."resultStored" is true,
        error_code = e.code, error_message = e.message
      from ending e where j.id = e.key`);
    await storeResults(query, added);
    return outcomes;
  };
}

async function storeResults(query: Query, jobs: { id: string; files?: Files }[]): Promise<void> {
  const left = jobs.flatMap(({ id, files }) => (files ? { id, ...files } : []));
  while (left.length > 0) {
    let size = 0;
    const full = left.findIndex(({ markdown, json }) => {
      size += markdown.length + json.length;
      return size >= CHARACTERS_PER_STATEMENT;
    });
    const rows = left
      .splice(0, full < 0 ? left.length : full + 1)
      .map(({ id, markdown, json }) => sql`(${id}::text, ${markdown}::text, ${json}::text)`);
    await query(sql`
      insert into docsfra.results (job_id, markdown, json)
      select docsfra.job_key(id), convert_to(markdown, 'UTF8'), convert_to(json, 'UTF8')
      from (values ${join(rows)}) as given (id, markdown, json)`);
  }
}
