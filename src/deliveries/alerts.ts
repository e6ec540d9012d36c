// The queue of alerts that prisma/sql/note_lanes.sql has written, and that have yet to reach every alert channel.

import { only, type Query, sql } from "../db/sql.js";
import { isForeign } from "../queue/environment.js";
import { publicEndpointId } from "../tenants/endpoints.js";
import type { AttemptError } from "../transport/blame.js";
import { IS_FAILING } from "./lanes.js";

export type AlertType =
  "endpoint.failing" | "endpoint.recovered" | "endpoint.disabled" | "deliveries.exhausted";

export type AlertRow = {
  id: string;
  type: AlertType;
  tenantKey: string;
  lane: string;
  /** Null unless the lane is a saved endpoint. */
  endpointId: string | null;
  origin: string;
  since: Date;
  statusCode: number | null;
  error: AttemptError | null;
  count: number;
  /** How many more of the tenant's origins `count` covers. */
  otherOrigins: number;
  /** The keys of some of its jobs and published events. */
  subjects: string[];
  tries: number;
  ageS: number;
  /** The channels that have accepted this alert. */
  sentTo: string[];
  /** The channels to send this alert to now: they lack it, and have accepted all earlier alerts of its lane. */
  dueTo: string[];
};

/**
 * Leases due alerts for `leaseS` seconds, after which another worker may take them. Each channel gets a lane's alerts
 * in order, so that "recovered" never overtakes "failing". A channel that is down does not delay the others.
 */
export function takeAlerts(
  query: Query,
  environment: string,
  channels: string[],
  count: number,
  leaseS: number,
) {
  const earlier = sql`
    select from docsfra.alerts e where e.tenant_id = a.tenant_id and e.lane = a.lane and e.created_at < a.created_at`;
  const dueTo = sql`
    select channel from unnest(${channels}::text[]) channel
    where channel <> all (a.sent_to) and not exists (${earlier} and channel <> all (e.sent_to))`;
  return query<AlertRow>(sql`
    update docsfra.alerts a set tries = tries + 1, run_at = now() + make_interval(secs => ${leaseS})
    where id = any (array(
      select id from docsfra.alerts a
      -- The oldest alert of a lane is taken even if no current channel lacks it, so that it gets deleted.
      where run_at <= now() and (not exists (${earlier}) or exists (${dueTo})) and not ${isForeign(sql`${environment}`)}
      order by run_at limit ${count} for no key update skip locked))
    returning id, type, tenant_id as "tenantKey", lane, ${publicEndpointId(sql`docsfra.as_uuid(a.lane)`)} as "endpointId",
      origin, since, status_code as "statusCode", error, count,
      other_origins as "otherOrigins", subjects::text[], tries,
      date_part('epoch', now() - created_at) as "ageS", sent_to as "sentTo", array(${dueTo}) as "dueTo"`);
}

/** How many of the tenant's lanes, besides this alert's, are failing now. */
export async function othersFailing(query: Query, { tenantKey, lane }: AlertRow): Promise<number> {
  const { count } = await only(
    query<{ count: number }>(sql`
      select count(*)::int from docsfra.lanes l
      where tenant_id = ${tenantKey} and lane <> ${lane}
        and ${IS_FAILING}`),
  );
  return count;
}

/** Deletes every alert, and resets the lanes so that no recovery or exhaustion alert is still owed. */
export const deleteAllAlerts = (query: Query) =>
  query(sql`
    with owed as (
      update docsfra.lanes set alerted = false, exhausted_count = 0, exhausted_ids = '{}', exhausted_since = null
      where alerted or exhausted_since is not null)
    delete from docsfra.alerts`);

/** Skips a locked alert. A host's transaction is erasing it, and may stay open for long. */
const unlocked = (id: string) =>
  sql`id = (select id from docsfra.alerts where id = ${id} for update skip locked)`;

export const deleteAlert = (query: Query, id: string) =>
  query(sql`delete from docsfra.alerts where ${unlocked(id)}`);

export const postponeAlert = (
  query: Query,
  id: string,
  { delayS, sentTo, failure }: { delayS: number; sentTo: string[]; failure: string | null },
) =>
  query(sql`
    update docsfra.alerts
    set run_at = now() + make_interval(secs => ${delayS}), sent_to = ${sentTo}::text[], failure = ${failure}
    where ${unlocked(id)}`);

/** The number of alerts that wait, and how the one that was tried most has failed. Undefined if none has failed. */
export async function failedAlerts(query: Query) {
  const [worst] = await query<{ count: number; failure: string; tries: number }>(sql`
    select (select count(*)::int from docsfra.alerts), failure, tries
    from docsfra.alerts where failure is not null order by tries desc limit 1`);
  return worst;
}

const ANY_EXHAUSTIONS_DUE = sql`exists (
  select from docsfra.lanes where exhausted_since is not null and exhausted_alert_at <= now() - interval '1 hour')`;

export const ANY_ALERT_DUE = sql`(exists (select from docsfra.alerts where run_at <= now()) or ${ANY_EXHAUSTIONS_DUE})`;

/** Writes the exhaustion alerts that the hourly limit delayed, and that no later exhaustion has triggered since. */
export const alertExhausted = (query: Query) =>
  query(sql`select docsfra.alert_exhausted()::text where ${ANY_EXHAUSTIONS_DUE}`);
