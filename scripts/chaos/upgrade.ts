// The part of the run that `--upgrade` adds: the last release's workers, and the migration under them.
import { setTimeout as sleep } from "node:timers/promises";
import { migrate } from "../../dist/db/migrate.js";
import { deferred } from "../../src/async/deferred.js";
import { type Environment, startNode } from "../harness/processes.js";
import type { Release } from "../harness/release.js";
import type { Host } from "./callers.js";
import type { Ledger } from "./ledger.js";
import type { Receivers } from "./receivers.js";
import { TENANT_IDS } from "./tenants.js";

/** The release runs alone for so long, which leaves it with retries that wait and requests that hang. */
const ALONE_MS = 15_000;

/** For so long, a transaction that has ended a job keeps its locks against the migration. */
const LOCKED_MS = 10_000;

/** A request whose delivery was leased just before the migration's end may still be on its way for so long. */
const UNDER_WAY_MS = 3000;

/** Starts two workers of the last release. Nothing stops them, so they run beside the new ones to the end. */
export function startRelease(release: Release, host: Host, databaseUrl: string, env: Environment) {
  const workers = [0, 1].map(() => startNode([release.cli, "serve", "--roles", "webhooks"], env).child);
  let migratedAt = Number.POSITIVE_INFINITY;

  return {
    /** Migrates while the callers go on, and while two of the release's transactions stay open. */
    async upgrade(): Promise<void> {
      await sleep(ALONE_MS);
      const tenantId = String(TENANT_IDS[0]);
      const [locked, open, migrated] = [deferred<void>(), deferred<void>(), deferred<void>()];
      const holding = Promise.all([
        host.holdOpen({ id: "in-the-way", tenantId }, { after: () => sleep(LOCKED_MS, locked.resolve()) }),
        host.holdOpen(
          { id: "across", tenantId },
          { before: () => Promise.all([open.resolve(), migrated.promise]) },
        ),
      ]);
      await Promise.all([locked.promise, open.promise]);
      process.stderr.write("migrate ");
      await migrate(databaseUrl);
      migratedAt = Date.now();
      process.stderr.write("migrated ");
      migrated.resolve();
      await holding;
    },

    audit(ledger: Ledger, { fromRelease }: Receivers) {
      const late = fromRelease.filter(
        ({ key, at }) => at > migratedAt + UNDER_WAY_MS || Number(ledger.get(key)?.begunAt) > migratedAt,
      );
      return {
        requests: fromRelease.length - late.length,
        late: late.length,
        exited: workers.filter(({ exitCode, signalCode }) => exitCode !== null || signalCode !== null).length,
      };
    },
  };
}
