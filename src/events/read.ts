// Finding and listing events.

import { z } from "zod";
import {
  AGE_POSITION,
  allOf,
  leadingColumn,
  olderThan,
  type Page,
  type Paging,
  pageOf,
  pagingByAge,
  type Time,
  timeSchema,
} from "../db/page.js";
import { empty, type Query, type Sql, sql } from "../db/sql.js";
import { textArray } from "../db/transaction.js";
import type { KnownTypes } from "../tenants/filter.js";
import {
  inScope,
  publicTenantId,
  type Scope,
  tenantIdSchema,
  tenantKey,
  tenantName,
} from "../tenants/lookup.js";
import { check, DocsfraError } from "../values/errors.js";
import { soughtId } from "../values/ids.js";
import { storable } from "../values/text.js";
import type { Bodies, BodySource } from "./body.js";
import type { Catalogue } from "./catalogue.js";

export type Event = {
  id: string;
  /** Sent as `webhook-id`, to every endpoint and in every replay. */
  webhookId: string;
  type: string;
  tenantId: string;
  tenantName: string;
  /** For a job's completion or failure, this is the job's `externalItemRef`. */
  ref: string | null;
  /** Null for a published event. */
  jobId: string | null;
  createdAt: string;
};

/** `payload` is the webhook's body, with fresh links. `data` is what was published, or null for a job's event. */
export type EventWithBody = Event & { data: unknown; payload: unknown };

export type EventFilter = { tenantId?: string; type?: string; ref?: string; since?: Time; until?: Time };

export type EventRow = Omit<Event, "webhookId" | "createdAt"> & {
  key: string;
  tenantKey: string;
  jobKey: string | null;
  createdAt: Date;
  position: string;
};

/** An expression: the key of the event with this id, or null. */
export const eventKey = (id: string): Sql => sql`(select docsfra.event_key(${soughtId(id)}::text))`;

export const noEvent = () => new DocsfraError("event_not_found", "no event has this id");

export function describeEvent({
  id,
  key,
  type,
  tenantId,
  tenantName,
  ref,
  jobId,
  createdAt,
}: EventRow): Event {
  return { id, webhookId: key, type, tenantId, tenantName, ref, jobId, createdAt: createdAt.toISOString() };
}

const NEWEST_FIRST = sql`created_at desc, id desc`;

/** The first `count` of this selection from `events`. */
const rowsOf = (query: Query, selection: Sql, count: number, order = NEWEST_FIRST) =>
  query<EventRow>(sql`
    select id as key, coalesce(host_id, id::text) as id, type, ref, tenant_id as "tenantKey",
      ${publicTenantId(sql`e.tenant_id`)} as "tenantId", ${tenantName(sql`e.tenant_id`)} as "tenantName", job_id as "jobKey",
      (select coalesce(host_id, id::text) from docsfra.jobs where id = e.job_id) as "jobId",
      created_at as "createdAt", ${AGE_POSITION}
    from (select *, row_number() over (order by ${order}) as place from (${selection}) selected order by place limit ${count}) e
    order by place`);

/** The events with the keys that this array expression gives, newest first. */
export const eventsByKeys = (query: Query, keys: Sql, scope: Scope, count: number) =>
  rowsOf(query, sql`select * from docsfra.events where id = any (${keys}) and ${inScope(scope)}`, count);

/** The event of a job's completion or failure. A job has none while it runs, or if it was imported. */
export const endingOf = async (query: Query, job: string): Promise<EventRow | undefined> =>
  (
    await rowsOf(
      query,
      sql`select * from docsfra.events where job_id = ${job} and created_at = (select finished_at from docsfra.jobs where id = ${job})`,
      1,
    )
  )[0];

/** A query for each `type` that is stored. It steps from one to the next in the index, and so reads no events. */
export function storedTypes(tenant?: Sql): Sql {
  const next = (after: Sql) =>
    sql`(select min(type) from docsfra.events where ${allOf(tenant && sql`tenant_id = ${tenant}`, after)})`;
  return sql`
    with recursive types (type) as (
      select ${next(sql`true`)} union all select ${next(sql`type > types.type`)} from types where type is not null)
    select type from types where type is not null`;
}

export const knownTypes = ({ all }: Catalogue): KnownTypes => ({
  declared: sql`select unnest(${textArray(all.map(({ type }) => type))}) as type`,
  stored: storedTypes(),
});

/** A query for the keys of the events that have this id and this type, where they are given. */
export const eventKeysWhere = ({ id, type }: { id?: string; type?: string }): Sql => sql`
  select id from docsfra.events
  where ${allOf(id !== undefined && sql`id = ${eventKey(id)}`, type !== undefined && sql`type = ${storable(type)}`)}`;

type Selection = { tenant?: Sql; types: Sql; since?: Date; until?: Date; after?: Sql };

const inPeriod = ({ since, until, after }: Omit<Selection, "types">) =>
  allOf(since && sql`created_at >= ${since}`, until && sql`created_at < ${until}`, after);

/** Each type is read apart, in the order of its index, so a rare one costs no more than a common one. */
function ofTypes(selection: Selection, count: number, direction: "asc" | "desc"): Sql {
  const { tenant, types } = selection;
  const lead = tenant && leadingColumn("tenant_id", tenant, direction);
  const order = direction === "asc" ? sql`created_at, id` : NEWEST_FIRST;
  return sql`
    select found.* from (${types}) wanted, lateral (
      select * from docsfra.events where ${allOf(lead?.where, sql`type = wanted.type`, inPeriod(selection))}
      order by ${lead?.order ?? empty} ${order} limit ${count}) found`;
}

const filterSchema = z.strictObject({
  tenantId: tenantIdSchema,
  type: z.string().trim().transform(storable).optional(),
  ref: z.string().transform(storable).optional(),
  since: timeSchema.optional(),
  until: timeSchema.optional(),
  ...pagingByAge,
});

export async function eventPage(query: Query, filter: EventFilter & Paging): Promise<Page<EventRow>> {
  const { tenantId, type, ref, since, until, cursor, limit } = check(filterSchema, filter);
  const tenant = tenantId === undefined ? undefined : tenantKey(tenantId);
  const types = type === undefined ? storedTypes(tenant) : sql`select ${type}::text as type`;
  const selection = { tenant, types, since, until, after: olderThan(cursor) };
  const ofRef = sql`
    select * from docsfra.events
    where ref = ${ref} and ${allOf(inScope({ tenantId }), type !== undefined && sql`type = ${type}`, inPeriod(selection))}
    order by ${NEWEST_FIRST} limit ${limit + 1}`;
  return pageOf(
    await rowsOf(query, ref === undefined ? ofTypes(selection, limit + 1, "desc") : ofRef, limit + 1),
    limit,
  );
}

/** One page of the events that an endpoint's filter matches, oldest first. */
export async function matchingPage(
  query: Query,
  { tenantKey, filter }: { tenantKey: string; filter: string[] },
  period: { since: Date; until?: Date; cursor?: [string, string]; limit: number },
): Promise<Page<EventRow>> {
  const { since, until, cursor, limit } = period;
  const tenant = sql`${tenantKey}::uuid`;
  const types = sql`select type from (${storedTypes(tenant)}) stored where docsfra.matches(${filter}::text[], type)`;
  const after = cursor && sql`(created_at, id) > (${cursor[0]}::timestamptz, ${cursor[1]}::uuid)`;
  const selection = ofTypes({ tenant, types, since, until, after }, limit + 1, "asc");
  return pageOf(await rowsOf(query, selection, limit + 1, sql`created_at, id`), limit);
}

export function eventReading<Job>(query: Query, bodies: Bodies<Job>) {
  return {
    /** The event with its data and its body, or null. */
    async getEvent(id: string, scope: Scope = {}): Promise<EventWithBody | null> {
      const [row] = await eventsByKeys(query, sql`array[${eventKey(id)}]`, scope, 1);
      if (!row) return null;
      const [found] = await query<{ source: BodySource<Job> | null }>(
        sql`select ${bodies.eventOf(sql`${row.key}`)} as source`,
      );
      const source = found?.source;
      if (!source) return null;
      const { text } = await bodies.renderBody(source, row);
      const data = source.data === null ? null : JSON.parse(bodies.dataOf(source));
      return { ...describeEvent(row), data, payload: JSON.parse(text) };
    },

    async listEvents(filter: EventFilter & Paging = {}): Promise<Page<Event>> {
      const { items, next } = await eventPage(query, filter);
      return { items: items.map(describeEvent), next };
    },
  };
}
