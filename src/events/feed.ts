// Reading a tenant's feed: each of its committed events once, in an order that never changes.

import { z } from "zod";
import { mapFewAtATime } from "../async/few-at-a-time.js";
import { pagingByAge } from "../db/page.js";
import { only, type Query, type Sql, sql } from "../db/sql.js";
import { assertFilterMatches, filterSchema, type KnownTypes } from "../tenants/filter.js";
import { ofTenant, tenantKey } from "../tenants/lookup.js";
import { check, DocsfraError } from "../values/errors.js";
import type { Bodies, BodySource } from "./body.js";
import { afterSchema, BEGINNING, cursorOf, type Entry, positionOf, refusalOf } from "./cursor.js";
import { placeEventsOf } from "./feed-entries.js";
import { type Waiting, type WaitOptions, waitFields } from "./waiting.js";

/** A page ends with the event that takes its stored data past this size. */
const PAGE_BYTES = 2 ** 20;

/**
 * The most entries that one statement scans, and how long a call keeps scanning while all are erased or filtered out.
 */
const SCAN = { entries: 2000, ms: 10_000 };

export type FeedEvent = {
  id: string;
  /** It differs from `id` only if the host gave the event an id of its own. */
  webhook_id: string;
  /** The type. */
  event: string;
  timestamp: string;
  /** The webhook's body, with fresh links. */
  payload: unknown;
};

/** `next` is the `after` of the next call. */
export type FeedPage = { events: FeedEvent[]; next: string };

export type FeedOptions = WaitOptions & {
  /** The `next` of the page before, or `"now"`. Without it, the feed starts at the oldest event that is kept. */
  after?: string | null;
  /** Exact types, `prefix.*` or `*`. */
  types?: string[];
  /** 1 to 1,000. The default is 100. */
  limit?: number;
};

const optionsSchema = z.strictObject({
  after: afterSchema,
  types: filterSchema.optional(),
  limit: pagingByAge.limit,
  ...waitFields,
});

const HAS_MOVED = sql`
  (select true from docsfra.feed_queue where tenant_id = watched.key order by seq limit 1)
  or watched.position <> coalesce(
    (select position from docsfra.feed where tenant_id = watched.key order by position desc limit 1), 0)`;

/** An expression: the first `Entry` of a tenant's feed that this selects, as JSON, or null. */
const entry = (tenant: string, selection: Sql) => sql`(
  select json_build_object('position', position, 'event', event_id, 'passed', created_at is null)
  from docsfra.feed where tenant_id = ${tenant}::uuid ${selection} limit 1)`;

type Selection = { tenant: string; types?: string[]; limit: number };

type Scanned<Job> = {
  first: (Entry & { passed: boolean }) | null;
  /** The entry at the cursor's position. */
  named: Entry | null;
  /** The last entry that the statement could have reached, and the last of the feed. */
  reach: Entry | null;
  last: Entry | null;
  /** An event that does not fit the page has no `source`. */
  found: (Entry & { source: BodySource<Job> | null })[];
};

type Needs<Job> = { query: Query; bodies: Bodies<Job>; waiting: Waiting; knownTypes: KnownTypes };

export function feedReading<Job>({ query, bodies, waiting, knownTypes }: Needs<Job>) {
  /** The cursor is checked and the events are read in one statement, so that no pruning can come between. */
  function scan({ tenant, types, limit }: Selection, position: number | null) {
    const start = sql`(select case when created_at is null then position else 0 end
      from docsfra.feed where tenant_id = ${tenant}::uuid order by position limit 1)`;
    const from = position === null ? start : sql`${position}::bigint`;
    const inReach = sql`position <= ${from} + ${SCAN.entries}::int`;
    return only(
      query<Scanned<Job>>(sql`
        select ${entry(tenant, sql`order by position`)} as first, ${entry(tenant, sql`and position = ${from}`)} as named,
          ${entry(tenant, sql`and ${inReach} order by position desc`)} as reach,
          ${entry(tenant, sql`order by position desc`)} as last,
          (select coalesce(json_agg(json_build_object('position', position, 'event', event_id, 'source',
              case when bytes_before < ${PAGE_BYTES}::int then ${bodies.eventOf(sql`page.event_id`)} end) order by position), '[]')
            from (
              select position, event_id, sum(bytes) over (order by position) - bytes as bytes_before from (
                select position, event_id, bytes from docsfra.feed, lateral (
                  select octet_length(coalesce(data, ending::text)) as bytes from docsfra.events
                  where id = feed.event_id and ${types ? sql`docsfra.matches(${types}::text[], type)` : sql`true`} offset 0) kept
                where tenant_id = ${tenant}::uuid and position > ${from} and ${inReach}
                order by position limit ${limit}::int) matching) page) as found`),
    );
  }

  /** The next events. `next` also moves past the entries that are erased or filtered out. */
  async function pageAfter(selection: Selection, after: string | null, isStopped: () => boolean) {
    const { tenant, limit } = selection;
    const deadline = performance.now() + SCAN.ms;
    for (let cursor = after; ; ) {
      const moreQueued = await placeEventsOf(query, tenant);
      const { first, named, reach, last, found } = await scan(selection, cursor ? positionOf(cursor) : null);
      const refusal = cursor && refusalOf(cursor, tenant, first?.passed ? first : BEGINNING, named);
      // After a restore, the cursor's event may still be in `feed_queue`, so place more events before refusing.
      if (refusal && moreQueued && !named && refusal.code === "cursor_unknown") continue;
      if (refusal) throw refusal;

      const fitting = found.filter(({ source }) => source);
      const isFull = fitting.length === limit || fitting.length < found.length;
      const end = (isFull ? fitting.at(-1) : reach) ?? BEGINNING;
      const atEnd = !moreQueued && end.position === (last ?? BEGINNING).position;
      cursor = cursorOf(tenant, end);
      if (fitting.length > 0 || atEnd || isStopped() || performance.now() > deadline)
        return { sources: fitting.flatMap(({ source }) => source ?? []), next: cursor };
    }
  }

  /** A cursor that follows every committed event. The queued events must first be given their positions. */
  async function present(tenant: string, isStopped: () => boolean): Promise<string> {
    while (await placeEventsOf(query, tenant)) {
      if (isStopped()) throw new DocsfraError("unavailable", "the call was stopped; try again");
    }
    const { last } = await only(
      query<{ last: Entry | null }>(sql`select ${entry(tenant, sql`order by position desc`)} as last`),
    );
    return cursorOf(tenant, last ?? BEGINNING);
  }

  async function describe(source: BodySource<Job>, tenantId: string): Promise<FeedEvent> {
    const { text } = await bodies.renderBody(source, { tenantId });
    const timestamp = new Date(source.createdAt).toISOString();
    return {
      id: source.id,
      webhook_id: source.key,
      event: source.type,
      timestamp,
      payload: JSON.parse(text),
    };
  }

  return {
    /** The tenant's events that follow `after`, oldest first. With `waitS`, it waits until there is one. */
    async readEvents(tenantId: string, options: FeedOptions = {}): Promise<FeedPage> {
      const { after, types, limit, ...wait } = check(optionsSchema, options);
      if (types) await assertFilterMatches(query, types, knownTypes, "types");
      let cursor = after || null;
      return waiting.until(tenantId, wait, async (isStopped) => {
        const { key, id } = await ofTenant(
          query<{ key: string; id: string }>(sql`
            select id as key, coalesce(host_id, id::text) as id from docsfra.tenants
            where id = ${tenantKey(tenantId)} and not erasing`),
        );
        if (cursor === "now") cursor = await present(key, isStopped);
        const { sources, next } = await pageAfter({ tenant: key, types, limit }, cursor, isStopped);
        cursor = next;
        const events = await mapFewAtATime(sources, (source) => describe(source, id));
        const watch = { changed: HAS_MOVED, key, position: positionOf(next) };
        return { answer: { events, next }, watch: events.length === 0 ? watch : undefined };
      });
    },
  };
}
