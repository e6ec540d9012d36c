// Limits one tenant's unprocessed uploads. Counting a large backlog for every upload would be slow, so a process adds
// what it accepts to its last count, and recounts when the additions reach 1% of the limit. A tenant can therefore
// exceed the limit by 1% for each process, plus the submissions being stored at that moment.

import { limitPerKey } from "../async/limit-per-key.js";
import { only, type Query, sql } from "../db/sql.js";
import { noTenant, tenantKey } from "../tenants/lookup.js";
import { DocsfraError } from "../values/errors.js";
import type { Settings } from "../values/settings.js";

const UNCOUNTED_SHARE = 0.01;
const COUNT_KEPT_MS = 10_000;
const RETRY_AFTER_S = 30;

/** A count that shows no room is cached for this long for each upload counted, which makes 1 s for 100,000 uploads. */
const FULL_KEPT_MS = 0.01;

export type Load = { uploads: number; bytes: number };
type Tally = { counted: Load; added: Load; at: number };

const NONE: Load = { uploads: 0, bytes: 0 };
const plus = (a: Load, b: Load): Load => ({ uploads: a.uploads + b.uploads, bytes: a.bytes + b.bytes });

export type RoomSettings = Pick<Settings, "uploadMaxWaiting" | "uploadMaxWaitingMb">;

export function createRoom(query: Query, { uploadMaxWaiting, uploadMaxWaitingMb }: RoomSettings) {
  const tallies = new Map<string, Tally>();
  const inTurn = limitPerKey(1);

  /** Names the limit that `load` exceeds, if any. With `share`, the limits are scaled by that fraction. */
  function limitPassedBy({ uploads, bytes }: Load, share = 1): string | undefined {
    if (uploads > share * uploadMaxWaiting) return `${uploadMaxWaiting} files`;
    return bytes > share * uploadMaxWaitingMb * 2 ** 20 ? `${uploadMaxWaitingMb} MiB` : undefined;
  }

  function isGoodFor(wanted: Load, { counted, added, at }: Tally): boolean {
    const ageMs = performance.now() - at;
    if (limitPassedBy(plus(counted, wanted))) return ageMs < counted.uploads * FULL_KEPT_MS;
    const uncounted = plus(added, wanted);
    if (limitPassedBy(uncounted, UNCOUNTED_SHARE) || limitPassedBy(plus(counted, uncounted))) return false;
    return ageMs < COUNT_KEPT_MS;
  }

  async function count(tenantId: string): Promise<Tally> {
    const { known, ...counted } = await only(
      query<Load & { known: boolean }>(sql`
        select ${tenantKey(tenantId)} is not null as known,
          count(*)::int as uploads, coalesce(sum(size), 0)::float8 as bytes
        from docsfra.uploads where tenant_id = ${tenantKey(tenantId)}`),
    );
    if (!known) throw noTenant();
    const tally = { counted, added: NONE, at: performance.now() };
    tallies.set(tenantId, tally);
    return tally;
  }

  function refusalOf(tenantId: string, wanted: Load, taken: Load): Promise<DocsfraError | undefined> {
    return inTurn(tenantId, async () => {
      const last = tallies.get(tenantId);
      const tally = last && isGoodFor(wanted, last) ? last : await count(tenantId);
      const limit = limitPassedBy(plus(tally.counted, wanted));
      if (!limit) {
        tally.added = plus(tally.added, taken);
        return undefined;
      }
      const rule = `at most ${limit} may wait to be processed`;
      const neverFits = limitPassedBy(wanted);
      return neverFits
        ? new DocsfraError("too_large", `file: one request may bring at most ${neverFits}, all that may wait`)
        : new DocsfraError("too_many_uploads", `${rule}; try again when some have finished`, RETRY_AFTER_S);
    });
  }

  // Both methods return the error instead of throwing it, because the retry of an accepted request needs no room.
  return {
    /** Whether even the smallest upload would be refused. */
    check: (tenantId: string) => refusalOf(tenantId, { uploads: 1, bytes: 1 }, NONE),
    take: (tenantId: string, load: Load) => refusalOf(tenantId, load, load),
  };
}
