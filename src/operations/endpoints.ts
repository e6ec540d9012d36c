import { z } from "zod";
import { type Page, type Paging, pageOf, pagingBy } from "../db/page.js";
import type { Query } from "../db/sql.js";
import { type LaneRow, listLanes } from "../deliveries/lanes.js";
import { namesOf, tenantIdSchema, tenantKey } from "../tenants/lookup.js";
import { type AttemptError, describeFailure } from "../transport/blame.js";
import { check } from "../values/errors.js";

/** One origin of one tenant. */
export type Endpoint = {
  tenantId: string;
  tenantName: string;
  origin: string;
  /** `new` has had no attempt, `paced` has asked us to slow down, and `failing` has failed since its last success. */
  health: "new" | "healthy" | "paced" | "failing";
  paused: boolean;
  /** The pace that we have found for it, or null if it needs none. */
  perSecond: number | null;
  heldUntil: string | null;
  /** Its pending deliveries, counted up to 10,000. */
  backlog: number;
  /** To within a minute. */
  lastSuccessAt: string | null;
  failingSince: string | null;
  lastFailure: { at: string; statusCode: number | null; error: AttemptError; cause: string } | null;
};

export type EndpointFilter = { tenantId?: string; failing?: boolean };

const filterSchema = z.strictObject({
  tenantId: tenantIdSchema,
  failing: z.boolean().optional(),
  ...pagingBy(z.tuple([z.guid(), z.string().regex(/^[!-~]+$/)])),
});

/** A receiver that refuses for this long on end is down, and not merely slow. */
const PACED_FOR_MS = 2 * 60_000;

function healthOf({ failingSince, succeededAt, perSecond, heldUntil }: LaneRow): Endpoint["health"] {
  const paced = perSecond !== null || heldUntil !== null;
  if (failingSince && !(paced && Date.now() - failingSince.getTime() < PACED_FOR_MS)) return "failing";
  return paced ? "paced" : succeededAt ? "healthy" : "new";
}

export async function listEndpoints(query: Query, filter: EndpointFilter & Paging): Promise<Page<Endpoint>> {
  const { tenantId, failing, cursor, limit } = check(filterSchema, filter);
  const tenant = tenantId === undefined ? undefined : tenantKey(tenantId);
  const { items, next } = pageOf(await listLanes(query, { tenant, failing, cursor }, limit + 1), limit);
  const tenants = await namesOf(
    query,
    items.map((lane) => lane.tenantKey),
  );

  const endpoints = items.flatMap((lane): Endpoint[] => {
    const { origin, perSecond, backlog, failedAt, statusCode, error } = lane;
    const [names, health] = [tenants.get(lane.tenantKey), healthOf(lane)];
    if (!names || (failing && health !== "failing")) return [];
    return [
      {
        ...names,
        origin,
        health,
        paused: Boolean(lane.throttle?.pausedBy),
        perSecond: perSecond && Number(perSecond.toPrecision(3)),
        heldUntil: lane.heldUntil?.toISOString() ?? null,
        backlog,
        lastSuccessAt: lane.succeededAt?.toISOString() ?? null,
        failingSince: lane.failingSince?.toISOString() ?? null,
        lastFailure: failedAt &&
          error && { at: failedAt.toISOString(), statusCode, error, cause: describeFailure(lane) },
      },
    ];
  });
  return { items: endpoints, next };
}
