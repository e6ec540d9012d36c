// Each tenant follows its feed through the whole run. The audit holds what it read against the callers' ledger.
import type { Docsfra, FeedEvent, FeedPage } from "../../dist/index.js";
import type { Calls } from "./calls.js";
import { eventKey, type Ledger } from "./ledger.js";
import { TENANT_IDS } from "./tenants.js";

const keyOf = ({ payload }: FeedEvent) => eventKey(payload as { event: string; id: string });

export type FeedFindings = Awaited<ReturnType<ReturnType<typeof startReaders>["audit"]>>;

/** The database must be migrated. The feed owes only the events that were begun after this call. */
export function startReaders(docsfra: Docsfra, calls: Calls) {
  const startedAt = Date.now();
  const done = new AbortController();

  /** Reads from the feed's beginning, until the run is done and a page is empty. */
  async function follow(tenantId: string): Promise<string[]> {
    const keys: string[] = [];
    for (let after: string | null = null; ; ) {
      const isLast = done.signal.aborted;
      const options = { after, waitS: 5, signal: done.signal };
      const page: FeedPage = await calls.make("readEvents", () => docsfra.readEvents(tenantId, options));
      if (isLast && page.events.length === 0) return keys;
      keys.push(...page.events.map(keyOf));
      after = page.next;
    }
  }
  const following = Promise.all(TENANT_IDS.map(follow));

  return {
    /** Call it when the callers have ended. It also reads each feed again, which must give the same order. */
    async audit(ledger: Ledger) {
      done.abort();
      const found = { read: 0, missed: 0, repeated: 0, stray: 0, changed: 0 };
      for (const [at, keys] of (await following).entries()) {
        const tenantId = String(TENANT_IDS[at]);
        const read = new Set(keys);
        found.read += read.size;
        found.repeated += keys.length - read.size;
        found.stray += keys.filter((key) => ledger.get(key)?.tenantId !== tenantId).length;
        for (const [key, entry] of ledger) {
          const isOwed = entry.tenantId === tenantId && entry.begunAt >= startedAt && !entry.erased;
          if (isOwed && !read.has(key)) found.missed++;
        }
        const kept = keys.filter((key) => !ledger.get(key)?.erased);
        if (String(await follow(tenantId)) !== String(kept)) found.changed++;
      }
      return found;
    },
  };
}
