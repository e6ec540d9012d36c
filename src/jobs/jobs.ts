// Puts together the job methods: the public ones, and those that uploads and event bodies need.
import { mapFewAtATime } from "../async/few-at-a-time.js";
import type { Page, Paging } from "../db/page.js";
import { type Query, type Sql, sql } from "../db/sql.js";
import { queryIn, type Transaction } from "../db/transaction.js";
import type { Keyring } from "../encryption/keyring.js";
import { tenantKey } from "../tenants/lookup.js";
import type { DestinationPolicy } from "../transport/address-guard.js";
import { jobCreation } from "./create.js";
import { jobImport } from "./import.js";
import { jobKey } from "./lookup.js";
import { buildPayload, PAYLOAD_SOURCE, type Payload, type PayloadSource } from "./payload.js";
import { describeJob, type Job, type JobFilter, jobPage } from "./read.js";
import type { MakeLinks } from "./result-links.js";
import { jobTransitions, type Linkers } from "./transition.js";

type Needs = {
  query: Query;
  keyring: Keyring;
  policy: DestinationPolicy;
  makeLinks: MakeLinks;
  linkers: Linkers;
};

export type Jobs = ReturnType<typeof createJobs>["members"] & ReturnType<typeof createJobs>["forUploads"];

const keysOf = (ids: string[]) =>
  sql`select docsfra.job_key(id) as key, place from json_array_elements_text(${JSON.stringify(ids)}::json) with ordinality as given (id, place)`;

export function createJobs({ query, keyring, policy, makeLinks, linkers }: Needs) {
  const creation = jobCreation(policy, keyring);
  const payloadOf = ({ source }: { source: PayloadSource }) => buildPayload(source, makeLinks);

  return {
    members: {
      ...creation,
      importJobs: jobImport(creation.createJobs, linkers),
      ...jobTransitions(linkers),

      /** The payload with fresh links, or null if the tenant has no such job. */
      async getJob(tenantId: string, id: string): Promise<Payload | null> {
        // `offset 0` keeps the planner from merging the conditions, so the job is found by its key, not its tenant.
        const [job] = await query<{ source: PayloadSource }>(sql`
          select ${PAYLOAD_SOURCE} as source from (select * from docsfra.jobs where id = ${jobKey(id)} offset 0) j
          where tenant_id = ${tenantKey(tenantId)}`);
        return job ? payloadOf(job) : null;
      },

      async listJobs(filter: JobFilter & Paging = {}): Promise<Page<Job>> {
        const { items, next } = await jobPage(query, filter);
        return { items: items.map(describeJob), next };
      },

      /** The same page as `listJobs`, as payloads with fresh links. */
      async listPayloads(filter: JobFilter & Paging = {}): Promise<Page<Payload>> {
        const { items, next } = await jobPage(query, filter);
        return { items: await mapFewAtATime(items, payloadOf), next };
      },
    },

    forUploads: {
      async markUploaded(tx: Transaction, ids: string[]): Promise<void> {
        await queryIn(tx)(
          sql`update docsfra.jobs set uploaded = true where id = any (array(select key from (${keysOf(ids)}) k))`,
        );
      },

      /** The jobs' payloads in the order of `ids`. Jobs that no longer exist are left out. */
      async payloadsOf(within: Query, ids: string[]): Promise<Payload[]> {
        const jobs = await within<{ source: PayloadSource }>(sql`
          select ${PAYLOAD_SOURCE} as source
          from (${keysOf(ids)}) k, lateral (select * from docsfra.jobs where id = k.key offset 0) j order by place`);
        return mapFewAtATime(jobs, payloadOf);
      },
    },

    endings: {
      jobOf: (key: Sql) => sql`(select ${PAYLOAD_SOURCE} from docsfra.jobs j where j.id = ${key})`,
      payloadOf: (job: PayloadSource, ending: object) => buildPayload({ ...job, ...ending }, makeLinks),
    },
  };
}
