// Hands the alerts that the outbox has written to the host's `onAlert`, to DOCSFRA_ALERT_URL, or to the log.
import { type Query, sql } from "../db/sql.js";
import { inTime } from "../in-time.js";
import { jobsByKeys } from "../jobs/read.js";
import { errorFields, type Logger } from "../log.js";
import {
  type AlertRow,
  type AlertType,
  alertExhausted,
  deleteAlert,
  postponeAlert,
  takeAlerts,
} from "../outbox/alerts.js";
import { workersOf } from "../queue/presence.js";
import type { Settings } from "../settings.js";
import { namesOf } from "../tenants/lookup.js";
import { traced } from "../tracing.js";
import { anyDestination } from "../transport/address-guard.js";
import { describeFailure } from "../transport/blame.js";
import { createSender } from "../transport/send.js";
import { plainHeaders, signedHeaders } from "../transport/sign.js";

export type Alert = {
  /** The same each time that this alert is handed over. */
  id: string;
  type: AlertType;
  tenant_id: string;
  tenant_name: string;
  origin: string;
  since: string;
  /** Of the last failure. */
  cause: string;
  /** The deliveries that it is about. `job_ids` names at most 10 of their jobs. */
  count: number;
  job_ids: string[];
  text: string;
};

/** If it throws, or takes more than 10 s, it is called again later. */
export type OnAlert = (alert: Alert) => unknown;

const HANDLER_MS = 10_000;
const AT_ONCE = 20;

/** After a failure the wait doubles from 1 s up to this. A handler that has failed for three days is given up on. */
const MAX_DELAY_S = 600;
const GIVE_UP_S = 3 * 86_400;

/** Chat tools read <…> as a link or a mention, and @ as a mention, in a name that a tenant may have chosen. */
const defused = (name: string) =>
  name.replaceAll("<", "‹").replaceAll(">", "›").replaceAll("@", "@\u200B").replaceAll("](", "] (");

function textOf({ type, origin, count, since }: AlertRow, name: string, cause: string): string {
  const endpoint = `${origin} of ${defused(name)}`;
  const start = `${since.toISOString().slice(0, 16).replace("T", " ")} UTC`;
  if (type === "endpoint.failing")
    return `Webhooks to ${endpoint} have been failing since ${start}: ${cause}.`;
  if (type === "endpoint.recovered")
    return `Webhooks to ${endpoint} arrive again, after failing since ${start}.`;
  return `${count} ${count === 1 ? "webhook" : "webhooks"} to ${endpoint} ran out of attempts since ${start} and can be replayed: ${cause}.`;
}

type Needs = { query: Query; settings: Settings; log: Logger; onAlert?: OnAlert };

export function createAlerter({ query, settings, log, onAlert }: Needs) {
  const { alertUrl, alertSecret } = settings;
  // The operator chose this URL, so it may be private. The proxy is for tenants' webhooks.
  const sender = alertUrl ? createSender({ policy: anyDestination, timeoutMs: HANDLER_MS }) : undefined;
  const hasHandler = Boolean(onAlert || alertUrl);

  async function post(alert: Alert, tries: number): Promise<void> {
    if (!sender || !alertUrl) return;
    const body = Buffer.from(JSON.stringify(alert));
    const headers = alertSecret ? signedHeaders(alert.id, tries, body, [alertSecret]) : plainHeaders();
    const sent = await sender.send({ url: alertUrl, headers, body });
    if (sent.error) throw new Error(`DOCSFRA_ALERT_URL failed: ${describeFailure(sent)}`);
  }

  const call = (alert: Alert) => inTime(HANDLER_MS, () => traced(() => onAlert?.(alert)));

  async function describe(row: AlertRow): Promise<Alert | undefined> {
    const tenant = (await namesOf(query, [row.tenantKey])).get(row.tenantKey);
    const jobs = await jobsByKeys(query, sql`${row.subjects}::uuid[]`, {}, row.subjects.length);
    const { id, type, origin, count } = row;
    const cause = describeFailure(row);
    return (
      tenant && {
        id,
        type,
        tenant_id: tenant.tenantId,
        tenant_name: tenant.tenantName,
        origin,
        since: row.since.toISOString(),
        cause,
        count,
        job_ids: jobs.map(({ source }) => source.id),
        text: textOf(row, tenant.tenantName, cause),
      }
    );
  }

  async function handOver(row: AlertRow): Promise<void> {
    const alert = await describe(row);
    try {
      if (alert && row.tries === 1) log.warn({ alert }, "alert");
      if (alert) await Promise.all([call(alert), post(alert, row.tries)]);
    } catch (error) {
      const delayS = Math.min(MAX_DELAY_S, 2 ** (row.tries - 1));
      if (row.ageS < GIVE_UP_S) {
        log.error(
          { alert: row.id, retry_in_s: delayS, ...errorFields(error) },
          "an alert could not be handed over",
        );
        return void (await postponeAlert(query, row.id, delayS));
      }
      log.error(
        { alert, ...errorFields(error) },
        "an alert is dropped, since its handler has failed for three days",
      );
    }
    await deleteAlert(query, row.id);
  }

  return {
    hasHandler,

    /** Hands over the alerts that are due, and returns how many there were. */
    async run(): Promise<number> {
      await alertExhausted(query);
      // A process with no handler leaves them to one that has.
      if (!hasHandler && (await workersOf(query, "webhooks")).handleAlerts) return 0;
      const rows = await takeAlerts(query, AT_ONCE, HANDLER_MS / 1000 + 2);
      await Promise.all(rows.map(handOver));
      return rows.length;
    },

    close: () => sender?.close(),
  };
}
