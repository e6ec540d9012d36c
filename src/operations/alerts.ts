// Hands the alerts that the outbox has written to the host's `onAlert`, to DOCSFRA_ALERT_URL, and to the log.

import { inTime } from "../async/in-time.js";
import { type Query, sql } from "../db/sql.js";
import {
  type AlertRow,
  type AlertType,
  alertExhausted,
  deleteAlert,
  othersFailing,
  postponeAlert,
  takeAlerts,
} from "../deliveries/alerts.js";
import { eventsByKeys } from "../events/read.js";
import { jobsByKeys } from "../jobs/read.js";
import { workersOf } from "../queue/presence.js";
import { describeError, type Logger } from "../telemetry/log.js";
import { traced } from "../telemetry/tracing.js";
import { namesOf } from "../tenants/lookup.js";
import { describeFailure } from "../transport/blame.js";
import type { Settings } from "../values/settings.js";
import { cutToBytes, printable, storable } from "../values/text.js";
import { createAlertPoster } from "./post-alert.js";

export type Alert = {
  /** Stays the same when the alert is delivered again, so it can be used to drop duplicates. */
  id: string;
  type: AlertType;
  tenant_id: string;
  tenant_name: string;
  /** Only for a saved endpoint. */
  endpoint_id?: string;
  origin: string;
  /**
   * How many more of the tenant's origins and endpoints are failing or, in `deliveries.exhausted`, are included in `count`.
   * It is left out if there are none.
   */
  other_origins?: number;
  since: string;
  /** The cause of the last failure. */
  cause: string;
  /**
   * How many deliveries the alert covers. `job_ids` and `event_ids` name at most 10 of their jobs and published events.
   */
  count: number;
  job_ids: string[];
  /** It is left out if there are none. */
  event_ids?: string[];
  text: string;
};

/** If it throws, or takes more than 10 s, it is called again later. */
export type OnAlert = (alert: Alert) => unknown;

const HANDLER_MS = 10_000;
const AT_ONCE = 20;

/** How long one worker keeps an alert. It allows for two posts: a direct one, and then one through the proxy. */
const LEASE_S = (2 * HANDLER_MS) / 1000 + 2;

/** After a failure the wait doubles from 1 s up to this. A channel that has failed for three days is given up on. */
const MAX_DELAY_S = 600;
const GIVE_UP_S = 3 * 86_400;

/** Tenant names and origins are cut to this length, so that an alert's text stays within Discord's 2,000 characters. */
const QUOTED_BYTES = 600;

/** Makes a tenant's text safe to show in a chat, which reads <…> and […](…) as links, and @ as a mention. */
const quoted = (text: string) =>
  cutToBytes(
    printable(text)
      .replaceAll("<", "‹")
      .replaceAll(">", "›")
      .replaceAll("@", "@\u200B")
      .replaceAll("](", "] ("),
    QUOTED_BYTES,
  );

function textOf(alert: Omit<Alert, "text">): string {
  const { type, count, cause, other_origins: others } = alert;
  const [origin, tenant] = [
    quoted(alert.endpoint_id ? `endpoint ${alert.endpoint_id} at ${alert.origin}` : alert.origin),
    quoted(alert.tenant_name),
  ];
  const start = `${alert.since.slice(0, 16).replace("T", " ")} UTC`;
  const more = `${others} other ${others === 1 ? "origin" : "origins"}`;
  if (type === "deliveries.exhausted") {
    const origins = others ? `${origin} and ${more}` : origin;
    return `${count} ${count === 1 ? "webhook" : "webhooks"} to ${origins} of ${tenant} ran out of attempts since ${start} and can be replayed: ${cause}.`;
  }
  if (type === "endpoint.disabled") {
    return `Webhooks to ${origin} of ${tenant} have only failed since ${start}, so it is disabled and gets no new ones until it is resumed: ${cause}.`;
  }
  const news =
    type === "endpoint.failing"
      ? `have been failing since ${start}: ${cause}`
      : `arrive again, after failing since ${start}`;
  return `Webhooks to ${origin} of ${tenant} ${news}.${others ? ` Webhooks to ${more} of this tenant are failing.` : ""}`;
}

/** Describes an error with the paths of URLs masked. The host's error may quote a chat's URL, whose path is its token. */
const causeOf = (error: unknown) => storable(describeError(error)).replace(/(:\/\/[^\s/]+\/)\S+/g, "$1***");

type Needs = { query: Query; settings: Settings; environment: string; log: Logger; onAlert?: OnAlert };

export function createAlerter({ query, settings, environment, log, onAlert }: Needs) {
  const poster = settings.alertUrl ? createAlertPoster(settings.alertUrl, settings, HANDLER_MS) : undefined;
  const hasHandler = Boolean(onAlert || poster);

  /** The places that alerts go to, by name. An alert's row records the names of those that have accepted it. */
  const channels = new Map<string, (alert: Alert, tries: number) => unknown>();
  channels.set("the log", (alert) => log.warn({ alert }, "alert"));
  if (onAlert) channels.set("onAlert", (alert) => inTime(HANDLER_MS, () => traced(() => onAlert(alert))));
  if (poster) channels.set("DOCSFRA_ALERT_URL", poster.post);
  const names = [...channels.keys()];

  async function describe(row: AlertRow): Promise<Alert | undefined> {
    const tenant = (await namesOf(query, [row.tenantKey])).get(row.tenantKey);
    if (!tenant) return undefined;
    const subjects = sql`${row.subjects}::uuid[]`;
    const jobs = await jobsByKeys(query, subjects, {}, row.subjects.length);
    const events = await eventsByKeys(query, subjects, {}, row.subjects.length);
    const { id, type, origin, count } = row;
    const others = type === "deliveries.exhausted" ? row.otherOrigins : await othersFailing(query, row);
    const alert = {
      id,
      type,
      tenant_id: tenant.tenantId,
      tenant_name: tenant.tenantName,
      ...(row.endpointId && { endpoint_id: row.endpointId }),
      origin,
      ...(others > 0 && { other_origins: others }),
      since: row.since.toISOString(),
      cause: describeFailure(row),
      count,
      job_ids: jobs.map(({ source }) => source.id),
      ...(events.length > 0 && { event_ids: events.map((event) => event.id) }),
    };
    return { ...alert, text: textOf(alert) };
  }

  /** Sends the alert to each channel that is due. Returns all channels that have accepted it so far, and any failures. */
  async function send(alert: Alert, row: AlertRow) {
    const sentTo = [...row.sentTo];
    const failures: string[] = [];
    await Promise.all(
      row.dueTo.map(async (name) => {
        try {
          await channels.get(name)?.(alert, row.tries);
          sentTo.push(name);
        } catch (error) {
          failures.push(`${name} failed: ${causeOf(error)}`);
        }
      }),
    );
    return { sentTo, failure: failures.join("; ") || null };
  }

  async function handOver(row: AlertRow): Promise<unknown> {
    const alert = await describe(row);
    if (!alert) return deleteAlert(query, row.id);
    const { sentTo, failure } = await send(alert, row);
    if (names.every((name) => sentTo.includes(name))) return deleteAlert(query, row.id);
    if (row.ageS >= GIVE_UP_S) {
      log.error({ alert, cause: failure }, "an alert is dropped, since a channel has failed for three days");
      return deleteAlert(query, row.id);
    }
    // If nothing failed, the alert is only waiting for a channel to accept an earlier alert, and needs no backoff.
    const delayS = failure ? Math.min(MAX_DELAY_S, 2 ** (row.tries - 1)) : 0;
    if (failure)
      log.error({ alert: row.id, retry_in_s: delayS, cause: failure }, "an alert could not be handed over");
    return postponeAlert(query, row.id, { delayS, sentTo, failure });
  }

  return {
    hasHandler,

    /** Hands over the alerts that are due, and returns how many there were. */
    async run(): Promise<number> {
      await alertExhausted(query);
      // A process with no handler leaves the alerts to a worker that has one.
      if (!hasHandler && (await workersOf(query, "webhooks")).handleAlerts) return 0;
      const rows = await takeAlerts(query, environment, names, AT_ONCE, LEASE_S);
      await Promise.all(rows.map(handOver));
      return rows.length;
    },

    close: () => poster?.close(),
  };
}
