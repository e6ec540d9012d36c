// Chooses and leases the upload that a process reads next.
import { type Query, sql } from "../db/sql.js";
import { publicTenantId } from "../tenants/lookup.js";
import { HOST_READER_HAS_RUN } from "./readers.js";
import { tenantsWithUploads } from "./uploads.js";

/**
 * When a process dies, any document that it was reading may be the cause. So two uploads that have each seen a death
 * are never read together, and after this many deaths in a row an upload is read alone. Its job fails only if the
 * process dies then too, so no document fails because of another.
 */
const DEATHS_BEFORE_ALONE = 2;

export type Claimed = {
  /** The job's id, which is also its key. */
  id: string;
  tenantId: string;
  tenantKey: string;
  filename: string;
  lease: string;
  /** The tries that have failed so far. */
  tries: number;
  /** How many of the latest tries in a row ended with the death of the process. */
  deaths: number;
  /**
   * The upload has no tries left, and has killed a process that was reading nothing else. It must not be read again.
   */
  lethal: boolean;
};

/** What the claiming process is doing. */
export type Claimant = {
  reading: Claimed[];
  slots: number;
  /** The key of the tenant whose upload the process claimed last. */
  lastTenant: string | null;
  maxTries: number;
  /** If true, the process claims nothing once a host's own reader has run on this database. */
  standIn?: boolean;
};

type Candidate = Omit<Claimed, "lease"> & { taken: boolean };

/**
 * Takes tenants in round-robin order, and leases the next one's longest-due upload. Returns undefined if nothing is
 * due, or if the process must first finish what it is reading.
 */
export async function claim(query: Query, claimant: Claimant, lease: string, leaseMs: number) {
  const { reading, slots, lastTenant, maxTries, standIn = false } = claimant;
  if (reading.length >= slots || reading.some(({ deaths }) => deaths >= DEATHS_BEFORE_ALONE))
    return undefined;
  // The last slot is kept for a tenant that has no slot yet, so that one tenant's slow documents cannot block
  // everyone.
  const passedOver = reading.length === slots - 1 ? reading.map(({ tenantKey }) => tenantKey) : [];
  const hasSuspect = reading.some(({ deaths }) => deaths > 0);

  // The job's row is locked too, so that an upload is skipped while another transaction holds its job.
  const nextAfter = async (after: string | null) =>
    (
      await query<Candidate>(sql`
        with recursive ${tenantsWithUploads(after)},
        next as (
          select due.* from tenants, lateral (
            select u.job_id, u.tenant_id, u.filename, u.try_count, u.deaths,
              u.try_count >= ${maxTries}::int and u.deaths > ${DEATHS_BEFORE_ALONE}::int as lethal
            from docsfra.uploads u join docsfra.jobs j on j.id = u.job_id
            where u.tenant_id = tenants.key and u.run_at <= now() and u.lease_until is null
              and u.job_id <> all(${reading.map(({ id }) => id)}::uuid[])
              and (u.deaths = 0 or not ${hasSuspect}::boolean)
            order by u.run_at, u.job_id limit 1
            for no key update of u, j skip locked
          ) due
          where tenants.key <> all(${passedOver}::uuid[]) and not (${standIn}::boolean and ${HOST_READER_HAS_RUN})
          limit 1),
        leased as (
          update docsfra.uploads
          set lease = ${lease}::uuid, lease_until = now() + ${leaseMs}::int * interval '1 ms'
          where job_id = (
            select job_id from next
            where deaths < ${DEATHS_BEFORE_ALONE}::int or lethal or ${reading.length === 0}::boolean)
          returning job_id)
        select job_id as id, ${publicTenantId(sql`next.tenant_id`)} as "tenantId", tenant_id as "tenantKey",
          filename, try_count as tries, deaths, lethal, exists (select from leased) as taken
        from next`)
    )[0];

  const candidate =
    (await nextAfter(lastTenant)) ?? (lastTenant === null ? undefined : await nextAfter(null));
  // An upload that must be read alone stays first in line without a lease, so the process claims nothing until it is
  // idle.
  if (!candidate?.taken) return undefined;
  const { taken, ...upload } = candidate;
  return { ...upload, lease } satisfies Claimed;
}
