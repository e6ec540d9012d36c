// The report behind `docsfra status`: the backlog, the workers, and any problem on our side.
import { type Query, sql } from "../db/sql.js";
import { failedAlerts } from "../deliveries/alerts.js";
import { type Backlog, readBacklog } from "../deliveries/backlog.js";
import { tenantsCutOff } from "../deliveries/cut-off.js";
import { leaseMs } from "../deliveries/lease.js";
import { findStuck } from "../dispatch/stuck.js";
import { uploadBacklog } from "../documents/uploads.js";
import { oldestUnfinished } from "../jobs/read.js";
import { type Role, type Workers, workersOf } from "../queue/presence.js";
import type { Settings } from "../values/settings.js";
import { printable } from "../values/text.js";
import { refusalOf } from "./environment.js";
import { oldestTaskS } from "./tasks.js";
import { networkAdvice } from "./verdict.js";

/** Time for a restarted worker to come up. */
const NO_WORKER_GRACE_S = 5;

/**
 * Workers whose event loops are blocked for `ms` at a time count as stalled once they have finished nothing for
 * `graceS`. With shorter blocks, one tenant's slow endpoint is the likelier reason that nothing finishes.
 */
const LONG_BLOCK = { ms: 5000, graceS: 15 };

/**
 * An alert counts as a problem only after this many tries, because a chat may refuse a burst for some seconds. The
 * fourth try comes 7 s after the first.
 */
const ALERT_GRACE_TRIES = 3;

/** A snapshot is reported when it is this old, in seconds or in transactions. */
const OLD_SNAPSHOT = { seconds: 60, transactions: 10_000 };

export type Status = Omit<Backlog, "oldestUnheldS" | "fault"> & {
  /** Whether there is a problem on our side. A receiver that is down, a rate limit or a pause does not count. */
  stalled: boolean;
  problems: string[];
  /** Worth knowing, but no failure. */
  notices: string[];
  webhookWorkers: number;
  processorWorkers: number;
  uploads: number;
  oldestUploadS: number;
  oldestUnfinishedJob: { id: string; ageS: number } | null;
};

/** Describes the problem if `work` is stalled. `longestS` is the longest that one item can take, even after a crash. */
function stallOf(work: string, role: Role, oldestS: number, workers: Workers, longestS: number): string[] {
  const waited = `${work} have waited for up to ${Math.round(oldestS)} s`;
  if (workers.count === 0) return oldestS > NO_WORKER_GRACE_S ? [`${waited} and no ${role} worker runs`] : [];
  const stuckS = Math.min(oldestS, workers.idleS ?? 0);
  const blockedMs = (role === "webhooks" && workers.allBlocked && workers.blockedMs) || 0;
  if (stuckS <= (blockedMs >= LONG_BLOCK.ms ? LONG_BLOCK.graceS : longestS)) return [];
  return blockedMs > 0
    ? [`${waited} because the workers' event loop is blocked, for up to ${blockedMs} ms at a time`]
    : [`${waited} and the ${role} workers finish nothing`];
}

/** Reports the oldest long-held snapshot. Until it ends, vacuum cannot remove finished work, and the tables grow. */
async function oldSnapshots(query: Query): Promise<string[]> {
  const sessions = await query<{
    pid: number;
    name: string | null;
    ageS: number | null;
    transactions: number;
  }>(sql`
    select pid, nullif(application_name, '') as name, date_part('epoch', now() - xact_start)::int as "ageS", transactions
    from pg_stat_activity, greatest(age(backend_xmin), age(backend_xid)) as transactions
    where datname = current_database() and backend_type is distinct from 'autovacuum worker' and transactions is not null
      and (xact_start < now() - make_interval(secs => ${OLD_SNAPSHOT.seconds}) or transactions > ${OLD_SNAPSHOT.transactions})
      -- Every snapshot reaches back to the oldest writer on the server, so a short statement can look as old as that.
      and (state = 'active' and xact_start > now() - interval '1 s') is not true
    order by transactions desc, xact_start, age(backend_xid) desc nulls last limit 1`);
  return sessions.map(
    ({ pid, name, ageS, transactions }) =>
      `an old snapshot keeps vacuum from working: process ${pid}${name ? ` (${name})` : ""} has held it for ${ageS === null ? "" : `${ageS} s and `}${transactions} transactions`,
  );
}

export async function readStatus(query: Query, settings: Settings, environment: string): Promise<Status> {
  const { oldestUnheldS, fault, ...backlog } = await readBacklog(query);
  const uploads = await uploadBacklog(query);
  const senders = await workersOf(query, "webhooks");
  const processors = await workersOf(query, "processor");
  const cutOff = await tenantsCutOff(query);
  const alerts = await failedAlerts(query);
  const unsentAlerts = alerts
    ? [`${alerts.count} ${alerts.count === 1 ? "alert waits" : "alerts wait"}, since ${alerts.failure}`]
    : [];
  const alertsStuck = alerts && alerts.tries > ALERT_GRACE_TRIES;

  // Only a worker with the wrong environment name is a problem. This process may have the wrong name merely because it
  // is an operator's shell without the deployment's settings.
  const foreign = !senders.connected && senders.foreign;
  const otherName = senders.foreign ?? (!senders.connected && (await refusalOf(query, environment)));
  const stuck = senders.count > 0 && (await findStuck(query, settings.webhookMaxInFlight));

  const dueS = senders.count > 0 ? oldestUnheldS : backlog.oldestDueS;
  const stalls = foreign
    ? []
    : stallOf("due webhooks", "webhooks", dueS, senders, (2 * leaseMs(settings)) / 1000);
  const problems = [
    ...(foreign ? [foreign] : []),
    ...stalls,
    ...(stuck && stalls.length === 0
      ? [
          `a webhook has been due for ${Math.round(stuck.dueS)} s, and no pause, backoff or limit explains it: see \`docsfra explain ${stuck.id}\``,
        ]
      : []),
    ...(senders.count === 0 ? stallOf("bulk tasks", "webhooks", await oldestTaskS(query), senders, 0) : []),
    ...stallOf(
      "uploads",
      "processor",
      uploads.oldestDueUploadS,
      processors,
      settings.processorTimeoutMs / 1000 + 30,
    ),
    ...(backlog.postponed > 0
      ? [`${backlog.postponed} webhooks are postponed by a fault on our side: ${fault}`]
      : []),
    ...(cutOff > 0 ? [networkAdvice(cutOff)] : []),
    ...(alertsStuck ? unsentAlerts : []),
  ];
  const notices = [
    ...(otherName && !foreign ? [otherName] : []),
    ...(senders.blockedMs ? [`a webhook worker's event loop was blocked for ${senders.blockedMs} ms`] : []),
    ...(uploads.retrying > 0
      ? [`${uploads.retrying} uploads wait for another try, since their reader failed`]
      : []),
    ...(alertsStuck ? [] : unsentAlerts),
    ...(await oldSnapshots(query)),
  ];
  return {
    stalled: problems.length > 0,
    // A fault's message may quote a tenant's text, and a channel's answer may hold anything.
    problems: problems.map(printable),
    notices: notices.map(printable),
    webhookWorkers: senders.count,
    processorWorkers: processors.count,
    ...backlog,
    uploads: uploads.uploads,
    oldestUploadS: uploads.oldestUploadS,
    oldestUnfinishedJob: await oldestUnfinished(query),
  };
}
