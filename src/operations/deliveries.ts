// Deliveries as users see them: the outbox's rows, with the ids of their jobs and tenants.
import { z } from "zod";
import { type Page, type Paging, pageOf, pagingByAge, type Time, timeSchema } from "../db/page.js";
import { type Query, sql } from "../db/sql.js";
import { cancel, sendNow } from "../deliveries/change.js";
import {
  type AttemptRow,
  DELIVERY_STATES,
  type DeliveryRow,
  type DeliveryState,
  historyOf,
  listRows,
  subjectOfDelivery,
} from "../deliveries/list.js";
import type { Keyring } from "../encryption/keyring.js";
import { shownUrl } from "../encryption/sealed-url.js";
import { jobKey, noJob } from "../jobs/lookup.js";
import { type JobRow, jobsByKeys } from "../jobs/read.js";
import { type Scope, tenantIdSchema, tenantKey } from "../tenants/lookup.js";
import { check, DocsfraError } from "../values/errors.js";
import { soughtId } from "../values/ids.js";

export type Attempt = AttemptRow;

export type Delivery = Pick<
  DeliveryRow,
  "id" | "webhookId" | "state" | "origin" | "attemptCount" | "statusCode" | "error" | "pruned"
> & {
  jobId: string;
  tenantId: string;
  tenantName: string;
  externalItemRef: string | null;
  /** With any password masked. Null when skipped. */
  url: string | null;
  /** It failed, and a later delivery of its job has arrived. */
  resolved: boolean;
  createdAt: string;
  finishedAt: string | null;
  nextAttemptAt: string | null;
};

export type DeliveryWithAttempts = Delivery & { attempts: Attempt[] };

export type DeliveryFilter = {
  tenantId?: string;
  state?: DeliveryState;
  origin?: string;
  /** Both go by when a delivery finished or, while it is pending, when it was made. */
  since?: Time;
  until?: Time;
  /** Leaves out what has arrived, by itself or by a later delivery. */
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
  .transform((urls) => urls.map((url) => new URL(url).origin));

export const deliveryFilterSchema = z.strictObject({
  tenantId: tenantIdSchema,
  state: z.enum(DELIVERY_STATES).optional(),
  origin: originSchema.optional(),
  since: timeSchema.optional(),
  until: timeSchema.optional(),
  unresolved: z.boolean().optional(),
  ...pagingByAge,
});

/** One page of the outbox's own rows. */
export async function deliveryPage(
  query: Query,
  filter: DeliveryFilter & Paging,
): Promise<Page<DeliveryRow>> {
  const { tenantId, origin: origins, limit, ...rest } = check(deliveryFilterSchema, filter);
  const tenant = tenantId === undefined ? undefined : tenantKey(tenantId);
  return pageOf(await listRows(query, { ...rest, tenant, origins }, limit + 1), limit);
}

function describeDelivery(keyring: Keyring, row: DeliveryRow, { source, tenantName }: JobRow): Delivery {
  const { id, webhookId, state, origin, attemptCount, statusCode, error, pruned } = row;
  return {
    id,
    webhookId,
    jobId: source.id,
    tenantId: source.tenantId,
    tenantName,
    externalItemRef: source.externalItemRef,
    state,
    url: row.url && shownUrl(keyring, row.url),
    origin,
    attemptCount,
    statusCode,
    error,
    resolved: row.madeGood,
    pruned,
    createdAt: row.createdAt.toISOString(),
    finishedAt: row.finishedAt?.toISOString() ?? null,
    nextAttemptAt: row.runAt?.toISOString() ?? null,
  };
}

export const withAttempts = (
  keyring: Keyring,
  row: DeliveryRow & { attempts: AttemptRow[] },
  job: JobRow,
) => ({
  ...describeDelivery(keyring, row, job),
  attempts: row.attempts.map((attempt) => ({
    ...attempt,
    startedAt: new Date(attempt.startedAt).toISOString(),
  })),
});

export function deliveryMembers(query: Query, keyring: Keyring) {
  async function getDeliveries(jobId: string, scope: Scope = {}): Promise<DeliveryWithAttempts[]> {
    const [job] = await jobsByKeys(query, sql`array[${jobKey(jobId)}]`, scope, 1);
    if (!job) throw noJob();
    return (await historyOf(query, job.source.key)).map((row) => withAttempts(keyring, row, job));
  }

  /** Applies `change`, which touches only a pending delivery, and gives the delivery as it then is. */
  async function changePending(
    id: string,
    scope: Scope,
    change: (query: Query, id: string) => Promise<boolean>,
  ) {
    const noDelivery = () => new DocsfraError("delivery_not_found", "no delivery has this id");
    const [job] = await jobsByKeys(query, sql`array[${subjectOfDelivery(soughtId(id))}]`, scope, 1);
    if (!job) throw noDelivery();
    const wasPending = await change(query, id);
    const row = (await historyOf(query, job.source.key)).find((other) => other.id === id.toLowerCase());
    if (!row) throw noDelivery();
    if (!wasPending)
      throw new DocsfraError("delivery_finished", `the delivery is ${row.state}, and no longer pending`);
    return withAttempts(keyring, row, job);
  }

  return {
    /** A job's deliveries with their attempts, newest first. */
    getDeliveries,

    async listDeliveries(filter: DeliveryFilter & Paging = {}): Promise<Page<Delivery>> {
      const { items, next } = await deliveryPage(query, filter);
      const found = await jobsByKeys(
        query,
        sql`${items.map(({ subject }) => subject)}::uuid[]`,
        {},
        items.length,
      );
      const jobs = new Map(found.map((job) => [job.source.key, job]));
      return {
        items: items.flatMap((row) => {
          const job = jobs.get(row.subject);
          return job ? describeDelivery(keyring, row, job) : [];
        }),
        next,
      };
    },

    /** Makes a pending delivery's next attempt now. A tenant's pause still holds it. */
    sendNow: (deliveryId: string, scope: Scope = {}): Promise<DeliveryWithAttempts> =>
      changePending(deliveryId, scope, sendNow),

    /** Ends a pending delivery as `cancelled`. A request that is under way may still arrive. */
    cancelDelivery: (deliveryId: string, scope: Scope = {}): Promise<DeliveryWithAttempts> =>
      changePending(deliveryId, scope, cancel),
  };
}
