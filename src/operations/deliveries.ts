// Deliveries as users see them: the outbox's rows, with the ids of their events and tenants.
import { z } from "zod";
import { allOf, type Page, type Paging, pageOf, pagingByAge, type Time, timeSchema } from "../db/page.js";
import { type Query, sql } from "../db/sql.js";
import { cancel, sendNow } from "../deliveries/change.js";
import {
  type AttemptRow,
  DELIVERY_STATES,
  type DeliveryRow,
  type DeliveryState,
  historyOf,
  listRows,
  ofJob,
  withId,
} from "../deliveries/list.js";
import type { Keyring } from "../encryption/keyring.js";
import { originOf, shownUrl } from "../encryption/sealed-url.js";
import { eventKeysWhere, eventsByKeys } from "../events/read.js";
import { findJob, jobKey } from "../jobs/lookup.js";
import { endpointKey } from "../tenants/endpoints.js";
import { inScope, type Scope, tenantIdSchema, tenantKey } from "../tenants/lookup.js";
import { check, DocsfraError } from "../values/errors.js";

export type Attempt = AttemptRow;

export type Delivery = Pick<
  DeliveryRow,
  "id" | "state" | "attemptCount" | "statusCode" | "error" | "pruned" | "resolved"
> & {
  webhookId: string;
  /** The event's type. */
  event: string;
  eventId: string;
  /** Null for a delivery to a job's URL or to the default. */
  endpointId: string | null;
  /** Null for a published event. */
  jobId: string | null;
  tenantId: string;
  tenantName: string;
  /** The job's, or a published event's `ref`. */
  externalItemRef: string | null;
  /** Any password in the URL is masked. `url` and `origin` are null for a skipped delivery. */
  url: string | null;
  origin: string | null;
  createdAt: string;
  finishedAt: string | null;
  nextAttemptAt: string | null;
};

export type DeliveryWithAttempts = Delivery & { attempts: Attempt[] };

export type DeliveryFilter = {
  tenantId?: string;
  state?: DeliveryState;
  /** The event's type. */
  event?: string;
  eventId?: string;
  endpointId?: string;
  origin?: string;
  /** `since` and `until` apply to the time when a delivery finished or, while it is pending, when it was created. */
  since?: Time;
  until?: Time;
  /** Lists only events that have not arrived at a destination, each as its last delivery to that destination. */
  unresolved?: boolean;
};

/** People paste a whole URL, or type only the host, which stands for both schemes. */
const originSchema = z
  .string()
  .trim()
  .transform((text) => (text.includes("://") ? [text] : [`https://${text}`, `http://${text}`]))
  .refine((urls) => urls.every((url) => URL.canParse(url)), {
    error: "must be an origin, such as https://hooks.example.com",
  })
  .transform((urls) => urls.map(originOf));

export const deliveryFilterSchema = z.strictObject({
  tenantId: tenantIdSchema,
  state: z.enum(DELIVERY_STATES).optional(),
  event: z.string().trim().optional(),
  eventId: z.string().optional(),
  endpointId: z.string().optional(),
  origin: originSchema.optional(),
  since: timeSchema.optional(),
  until: timeSchema.optional(),
  unresolved: z.boolean().optional(),
  ...pagingByAge,
});

/** One page of delivery rows, without the fields of their events and tenants. */
export async function deliveryPage(
  query: Query,
  filter: DeliveryFilter & Paging,
): Promise<Page<DeliveryRow>> {
  const {
    tenantId,
    event: type,
    eventId: id,
    endpointId,
    origin: origins,
    limit,
    ...rest
  } = check(deliveryFilterSchema, filter);
  const keys = {
    tenant: tenantId === undefined ? undefined : tenantKey(tenantId),
    endpoint: endpointId === undefined ? undefined : endpointKey(endpointId),
    events: (id ?? type) === undefined ? undefined : eventKeysWhere({ id, type }),
  };
  return pageOf(await listRows(query, { ...rest, ...keys, origins }, limit + 1), limit);
}

export type HistoryRow = DeliveryRow & { attempts: AttemptRow[] };

const noDelivery = () => new DocsfraError("delivery_not_found", "no delivery has this id");

export async function findDelivery(query: Query, id: string, scope: Scope): Promise<HistoryRow> {
  const [row] = await historyOf(query, allOf(withId(id), inScope(scope)));
  if (!row) throw noDelivery();
  return row;
}

export type Deliveries = ReturnType<typeof createDeliveries>;

export function createDeliveries(query: Query, keyring: Keyring) {
  /**
   * Turns rows into `Delivery` objects, plus the fields that `more` returns. Rows whose event has been erased meanwhile
   * are left out.
   */
  async function describe<Row extends DeliveryRow, More>(
    rows: Row[],
    more: (row: Row) => More,
  ): Promise<(Delivery & More)[]> {
    const keys = rows.map(({ eventKey }) => eventKey);
    const found = await eventsByKeys(query, sql`${keys}::uuid[]`, {}, keys.length);
    const events = new Map(found.map((event) => [event.key, event]));
    return rows.flatMap((row) => {
      const event = events.get(row.eventKey);
      if (!event) return [];
      const { id, endpointId, state, url, attemptCount, statusCode, error, resolved, pruned } = row;
      const delivery: Delivery = {
        id,
        webhookId: event.key,
        event: event.type,
        eventId: event.id,
        endpointId,
        jobId: event.jobId,
        tenantId: event.tenantId,
        tenantName: event.tenantName,
        externalItemRef: event.ref,
        state,
        url: url && shownUrl(keyring, url),
        origin: url && originOf(url),
        attemptCount,
        statusCode,
        error,
        resolved,
        pruned,
        createdAt: row.createdAt.toISOString(),
        finishedAt: row.finishedAt?.toISOString() ?? null,
        nextAttemptAt: row.runAt?.toISOString() ?? null,
      };
      return [{ ...delivery, ...more(row) }];
    });
  }

  const withAttempts = (rows: HistoryRow[]): Promise<DeliveryWithAttempts[]> =>
    describe(rows, ({ attempts }) => ({
      attempts: attempts.map((attempt) => ({
        ...attempt,
        startedAt: new Date(attempt.startedAt).toISOString(),
      })),
    }));

  async function getDelivery(id: string, scope: Scope = {}): Promise<DeliveryWithAttempts | null> {
    return (await withAttempts(await historyOf(query, allOf(withId(id), inScope(scope)))))[0] ?? null;
  }

  async function describeOne(id: string): Promise<DeliveryWithAttempts> {
    const delivery = await getDelivery(id);
    if (!delivery) throw noDelivery();
    return delivery;
  }

  /** Applies `change`, which touches only a pending delivery, and gives the delivery as it then is. */
  async function changePending(
    id: string,
    scope: Scope,
    change: (query: Query, id: string) => Promise<boolean>,
  ) {
    const wasPending = await change(query, (await findDelivery(query, id, scope)).id);
    const delivery = await describeOne(id);
    if (!wasPending)
      throw new DocsfraError("delivery_finished", `the delivery is ${delivery.state}, and no longer pending`);
    return delivery;
  }

  const members = {
    /** One delivery with its attempts, or null. */
    getDelivery,

    /** A job's deliveries to all destinations, with their attempts, newest first. */
    async getDeliveries(jobId: string, scope: Scope = {}): Promise<DeliveryWithAttempts[]> {
      const { key } = await findJob(query, jobKey(jobId), scope);
      return withAttempts(await historyOf(query, ofJob(key)));
    },

    async listDeliveries(filter: DeliveryFilter & Paging = {}): Promise<Page<Delivery>> {
      const { items, next } = await deliveryPage(query, filter);
      return { items: await describe(items, () => ({})), next };
    },

    /** Makes a pending delivery's next attempt due now. A paused delivery still waits until it is resumed. */
    sendNow: (deliveryId: string, scope: Scope = {}): Promise<DeliveryWithAttempts> =>
      changePending(deliveryId, scope, sendNow),

    /** Ends a pending delivery as `cancelled`. A request that is under way may still arrive. */
    cancelDelivery: (deliveryId: string, scope: Scope = {}): Promise<DeliveryWithAttempts> =>
      changePending(deliveryId, scope, cancel),
  };

  return { members, withAttempts, describeOne };
}
