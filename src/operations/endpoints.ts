// Reads a tenant's destinations (saved endpoints, its default URL, and the origins of jobs' own URLs) with their
// health.
import { z } from "zod";
import { type Page, type Paging, pageOf, pagingBy } from "../db/page.js";
import { empty, type Query, sql } from "../db/sql.js";
import { type LaneRow, listLanes, readLanes } from "../deliveries/lanes.js";
import type { Keyring } from "../encryption/keyring.js";
import { shownUrl } from "../encryption/sealed-url.js";
import { DEFAULT_LANE } from "../tenants/destination.js";
import { type EndpointRow, endpointsWhere, hasId, SAVED_LANES } from "../tenants/endpoints.js";
import { namesOf, type Scope, tenantIdSchema, tenantKey } from "../tenants/lookup.js";
import type { PausedBy } from "../tenants/throttles.js";
import { type AttemptError, describeFailure } from "../transport/blame.js";
import { check } from "../values/errors.js";

type Standing = {
  tenantId: string;
  tenantName: string;
  origin: string;
  /**
   * `new` has had no attempt at this origin, `paced` has asked us to slow down, and `failing` has failed since its
   * last success. A saved endpoint is `disabled` once it has only failed for five days.
   */
  health: "new" | "healthy" | "paced" | "failing" | "disabled";
  /** A saved endpoint's own pause. For the others, this is the same as `tenantPaused`. */
  paused: boolean;
  tenantPaused: boolean;
  /** The rate limit that we have learned from the receiver's refusals, in requests a second, or null if it needs none. */
  perSecond: number | null;
  heldUntil: string | null;
  /** The number of pending deliveries, counted up to 10,000. */
  backlog: number;
  /** Accurate to within a minute. */
  lastSuccessAt: string | null;
  failingSince: string | null;
  lastFailure: { at: string; statusCode: number | null; error: AttemptError; cause: string } | null;
};

/** A saved endpoint's settings and health. It holds no secret, password or header value. */
export type SavedEndpoint = Standing & {
  id: string;
  url: string;
  isDefault: false;
  events: string[];
  description: string | null;
  headerNames: string[];
  maxPerSecond: number | null;
  pausedBy: PausedBy | null;
  disabledAt: string | null;
  /** When the new secret of a rotation takes over. */
  secretRotatesAt: string | null;
  createdAt: string;
  /** Changes whenever the settings do. See the option `ifVersion`. */
  version: string;
};

/** An endpoint with no id is the tenant's default URL, or else one origin of its jobs' own URLs, which has no `url`. */
export type Endpoint = SavedEndpoint | (Standing & { id: null; url: string | null; isDefault: boolean });

/** `failing` includes the disabled endpoints. */
export type EndpointFilter = { tenantId?: string; failing?: boolean };

const filterSchema = z.strictObject({
  tenantId: tenantIdSchema,
  failing: z.boolean().optional(),
  ...pagingBy(z.tuple([z.guid(), z.string().regex(/^[!-~]+$/)])),
});

/** A receiver that has refused every request for this long is shown as `failing`, and no longer as `paced`. */
const PACED_FOR_MS = 2 * 60_000;

function healthOf({ failingSince, succeededAt, perSecond, heldUntil }: LaneRow): Endpoint["health"] {
  const paced = perSecond !== null || heldUntil !== null;
  if (failingSince && !(paced && Date.now() - failingSince.getTime() < PACED_FOR_MS)) return "failing";
  return paced ? "paced" : succeededAt ? "healthy" : "new";
}

const iso = (time: Date | string | null) => (time === null ? null : new Date(time).toISOString());

export function endpointMembers(query: Query, keyring: Keyring) {
  function savedFields(saved: EndpointRow) {
    const { id, filter: events, description, headerNames, throttle, disabledAt, version } = saved;
    return {
      ...({
        id,
        url: shownUrl(keyring, saved.url),
        isDefault: false,
        events,
        description,
        headerNames,
      } as const),
      ...(disabledAt && { health: "disabled" as const }),
      maxPerSecond: throttle?.maxPerSecond ?? null,
      paused: Boolean(throttle?.pausedBy),
      pausedBy: throttle?.pausedBy ?? null,
      disabledAt: iso(disabledAt),
      secretRotatesAt: iso(saved.secretRotatesAt),
      createdAt: new Date(saved.createdAt).toISOString(),
      version,
    };
  }

  /** Leaves out the lanes whose URL or tenant is gone. */
  async function describe(lanes: LaneRow[]): Promise<Endpoint[]> {
    const tenants = await namesOf(
      query,
      lanes.map((lane) => lane.tenantKey),
    );
    const keys = lanes.flatMap(({ lane, url }) => (url && lane !== DEFAULT_LANE ? lane : []));
    const found = keys.length > 0 ? await endpointsWhere(query, sql`id = any (${keys}::uuid[])`) : [];

    return lanes.flatMap((lane): Endpoint[] => {
      const { origin, url, perSecond, backlog, failedAt, statusCode, error } = lane;
      const [names, saved] = [tenants.get(lane.tenantKey), found.find(({ key }) => key === lane.lane)];
      if (!names || !origin || (!saved && keys.includes(lane.lane))) return [];
      const tenantPaused = Boolean(lane.throttle?.pausedBy);
      const unsaved = {
        id: null,
        ...names,
        url: url && shownUrl(keyring, url),
        isDefault: lane.lane === DEFAULT_LANE,
        origin,
        health: healthOf(lane),
        paused: tenantPaused,
        tenantPaused,
        perSecond: perSecond && Number(perSecond.toPrecision(3)),
        heldUntil: iso(lane.heldUntil),
        backlog,
        lastSuccessAt: iso(lane.succeededAt),
        failingSince: iso(lane.failingSince),
        lastFailure: failedAt &&
          error && { at: failedAt.toISOString(), statusCode, error, cause: describeFailure(lane) },
      };
      return [saved ? { ...unsaved, ...savedFields(saved) } : unsaved];
    });
  }

  return {
    /** A saved endpoint with its settings and its health, or null. */
    async getEndpoint(id: string, scope: Scope = {}): Promise<SavedEndpoint | null> {
      const [endpoint] = await describe(await readLanes(query, sql`${SAVED_LANES} and ${hasId(id, scope)}`));
      return endpoint?.id ? endpoint : null;
    },

    /** The saved endpoints, and the default URLs and origins that have had webhooks, grouped by tenant. */
    async listEndpoints(filter: EndpointFilter & Paging = {}): Promise<Page<Endpoint>> {
      const { tenantId, failing, cursor, limit } = check(filterSchema, filter);
      const tenant = tenantId === undefined ? undefined : tenantKey(tenantId);
      const also = sql`${SAVED_LANES} ${failing ? sql`and disabled_at is not null` : empty}`;
      const { items, next } = pageOf(
        await listLanes(query, { tenant, failing, cursor, also }, limit + 1),
        limit,
      );
      const endpoints = await describe(items);
      return {
        items: endpoints.filter(({ health }) => !failing || health === "failing" || health === "disabled"),
        next,
      };
    },
  };
}
