// Holds what each receiver saw against what the callers committed. It reads nothing from the database.
import type { Ledger } from "./ledger.js";
import type { Seen } from "./receivers.js";
import { type Destination, PUBLISHED_TYPES } from "./tenants.js";

/** Each of these counts a broken guarantee. */
const noFaults = () => ({ lost: 0, stray: 0, changed: 0, "badly signed": 0 });

/** The sums for the destinations of one name. `owedByRelease` are the events due there that the last release committed. */
export type Findings = {
  owed: number;
  owedByRelease: number;
  duplicates: number;
  longestWaitMs: number;
  faults: ReturnType<typeof noFaults>;
};

export function audit(ledger: Ledger, destinations: Destination[]): Map<string, Findings> {
  const byName = new Map<string, Findings>();
  const firstSeen = new Map<string, Seen>();
  const eventOfWebhookId = new Map<string, string>();

  /** An event has one `webhook-id`, its own. A published one also has the same bytes everywhere, since it has no links. */
  function agreesWithOthers(key: string, type: string, seen: Seen): boolean {
    if (!firstSeen.has(key)) firstSeen.set(key, seen);
    if (!eventOfWebhookId.has(seen.webhookId)) eventOfWebhookId.set(seen.webhookId, key);
    const first = firstSeen.get(key);
    return (
      first?.webhookId === seen.webhookId &&
      eventOfWebhookId.get(seen.webhookId) === key &&
      (first.bodyHash === seen.bodyHash || !PUBLISHED_TYPES.includes(type))
    );
  }

  for (const { name, tenantId, gets, books, savedFrom, savedBy } of destinations) {
    const found = byName.get(name) ?? {
      owed: 0,
      owedByRelease: 0,
      duplicates: 0,
      longestWaitMs: 0,
      faults: noFaults(),
    };
    byName.set(name, found);
    found.faults["badly signed"] += books.badlySigned;

    // An event whose transaction overlapped the saving of the endpoint may go there or not.
    for (const [key, entry] of ledger) {
      if (entry.tenantId !== tenantId || !gets.includes(entry.type)) continue;
      if (entry.withdrawn || entry.begunAt <= savedBy) continue;
      found.owed++;
      if (entry.byRelease) found.owedByRelease++;
      if (!books.seen.get(key)?.accepted) found.faults.lost++;
    }

    for (const [key, seen] of books.seen) {
      const entry = ledger.get(key);
      if (entry?.tenantId !== tenantId || !gets.includes(entry.type) || entry.committedAt < savedFrom) {
        found.faults.stray++;
        continue;
      }
      if (seen.changed || !agreesWithOthers(key, entry.type, seen)) found.faults.changed++;
      found.duplicates += Math.max(0, seen.accepted - 1);
      found.longestWaitMs = Math.max(
        found.longestWaitMs,
        seen.firstAt - entry.committedAt,
        seen.longestGapMs,
      );
    }
  }
  return byName;
}
