import { columns } from "../../src/cli/output.js";
import type { Findings } from "./audit.js";
import type { Calls } from "./calls.js";
import type { Faults } from "./faults.js";
import type { Ledger } from "./ledger.js";
import type { FeedFindings } from "./readers.js";
import { PUBLISHED_TYPES } from "./tenants.js";

type Run = {
  seed: string;
  ledger: Ledger;
  calls: Calls;
  faults: Faults;
  findings: Map<string, Findings>;
  feed: FeedFindings;
  /** What the last release's workers did. */
  upgrade?: { requests: number; late: number; exited: number };
};

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

/** Prints what the run did and found, and throws if a guarantee was broken or was not put to the test. */
export function report({ seed, ledger, calls, faults, findings, feed, upgrade }: Run): void {
  const published = [...ledger.values()].filter(({ type }) => PUBLISHED_TYPES.includes(type)).length;
  const [, ...endpoints] = findings.values();
  const mustBeZero = {
    "calls that failed outside an outage": calls.failures.length,
    "workers that died by themselves": faults.diedAlone,
    "workers that made under a tenth of the attempts": faults.attempts.filter(
      (count) => count < sum(faults.attempts) / 10,
    ).length,
    "events that a feed's reader missed": feed.missed,
    "events that it read twice": feed.repeated,
    "events that it should not have read": feed.stray,
    "feeds that differed when read again": feed.changed,
    ...(upgrade && {
      "requests of old workers after the migration": upgrade.late,
      "old workers that exited": upgrade.exited,
    }),
  };
  const mustNotBeZero = upgrade && {
    "requests of old workers before the migration": upgrade.requests,
    "webhooks that old callers owed to endpoints": sum(endpoints.map((found) => found.owedByRelease)),
  };
  const summary = {
    seed,
    committed: `${ledger.size - published} completions and failures of jobs, ${published} published events`,
    faults: `${faults.kill} kills and ${faults.freeze} freezes, ${faults.atScheduler} of them of the leader`,
    database: `${faults.crash} crashes, ${faults.failover} failover to a synchronous standby`,
    "attempts by each worker": faults.attempts.join(", "),
    "events read from the feeds": feed.read,
    ...mustNotBeZero,
    ...mustBeZero,
  };
  const rows = [...findings].map(([destination, { owed, faults, duplicates, longestWaitMs }]) => ({
    ...{ destination, owed, ...faults, duplicates },
    "longest wait": `${(longestWaitMs / 1000).toFixed(1)} s`,
  }));
  const table = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)];
  console.log([...columns(Object.entries(summary)), "", ...columns(table)].join("\n"));
  for (const failure of [...new Set(calls.failures)].slice(0, 10)) console.error(failure);

  const counts = [mustBeZero, ...[...findings.values()].map((found) => found.faults)].flatMap(Object.values);
  if (sum(counts) > 0) throw new Error("a guarantee was broken");
  if (Object.values(mustNotBeZero ?? {}).includes(0))
    throw new Error("the run did not put the upgrade to the test");
}
