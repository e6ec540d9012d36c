// Saving and deleting an endpoint, inside the caller's transaction.
import { z } from "zod";
import { empty, only, type Query, sql } from "../db/sql.js";
import { queryIn, type Transaction, textArray } from "../db/transaction.js";
import type { Keyring } from "../encryption/keyring.js";
import type { DestinationPolicy } from "../transport/address-guard.js";
import { callbackUrlSchema } from "../transport/callback-url.js";
import { because, check, DocsfraError } from "../values/errors.js";
import { type Created, hostIdSchema, idTaken, newId, soughtId } from "../values/ids.js";
import {
  type ChangeOptions,
  changeOptionsSchema,
  type DestinationChanges,
  destinationFields,
  newDestination,
  type OnRemoved,
  resolveChange,
} from "./destination.js";
import { type EndpointRow, endpointsWhere, hasId, noEndpoint } from "./endpoints.js";
import { assertFilterMatches, filterSchema, type KnownTypes } from "./filter.js";
import { ofTenant, type Scope, tenantKey } from "./lookup.js";
import { newSecret, secretSchema } from "./secrets.js";
import { NO_THROTTLE, setThrottle } from "./throttles.js";

const MAX_ENDPOINTS = 20;

/** A field that is left out stays as it is. A new endpoint needs `url` and `events`. */
export type NewEndpoint = DestinationChanges & {
  /** Your own id for it. Without one, a new endpoint is made, with a UUID. */
  id?: string;
  tenantId: string;
  /**
   * Pending webhooks go to the new URL. If the origin changes, the stored headers are dropped unless this change gives
   * `headers` too.
   */
  url?: string;
  /** Exact types, `prefix.*` or `*`. */
  events?: readonly string[];
  /** Takes over at once, and ends a rotation. A new endpoint's is generated if it is left out. */
  secret?: string;
  description?: string | null;
};

type Needs = { keyring: Keyring; policy: DestinationPolicy; knownTypes: KnownTypes; onRemoved: OnRemoved };

/**
 * Locks the endpoint, and then reads it. The read is a second statement, so that it sees a pause or rate limit that was
 * committed while we waited for the lock.
 */
async function lockEndpoint(query: Query, id: string, scope?: Scope): Promise<EndpointRow | undefined> {
  const [locked] = await query<{ key: string }>(
    sql`select id::text as key from docsfra.endpoints where ${hasId(id, scope)} and deleted_at is null for no key update`,
  );
  return locked && (await endpointsWhere(query, sql`id = ${locked.key}::uuid`))[0];
}

export function endpointWriting({ keyring, policy, knownTypes, onRemoved }: Needs) {
  const url = z
    .string("is required")
    .trim()
    .min(1, "is required")
    .pipe(callbackUrlSchema(policy) as z.ZodType<string, string>);
  const changesSchema = z.strictObject({
    id: hostIdSchema.optional(),
    tenantId: z.string().transform(soughtId),
    url: url.optional(),
    events: filterSchema.optional(),
    secret: secretSchema.optional(),
    description: z
      .string()
      .trim()
      .refine(
        (text) => /^[^\p{Cc}\p{Cs}]{0,255}$/u.test(text),
        because("not_one_line", "must have at most 255 characters, and no control character", { max: 255 }),
      )
      .transform((text) => text || null)
      .nullish(),
    ...destinationFields,
  });
  const newSchema = changesSchema.extend({ url, events: filterSchema });
  type Changes = z.output<typeof changesSchema>;

  /** Returns the new endpoint's id, or undefined if an endpoint has this id already. */
  async function insert(query: Query, tenant: string, changes: Changes, options: ChangeOptions) {
    const key = newId();
    const { id, events, description } = check(newSchema, changes);
    const secret = changes.secret ?? newSecret();
    const change = resolveChange(
      keyring,
      { ...changes, urlField: "url", secret },
      newDestination(key),
      options,
    );
    await assertFilterMatches(query, events, knownTypes);
    await change.assertReadable(query);
    // This no-op update makes concurrent inserts conflict. With only a lock, callers with old snapshots would each
    // count too few endpoints, and exceed the limit together.
    await ofTenant(query(sql`update docsfra.tenants set name = name where id = ${tenant}::uuid returning 1`));
    const { count } = await only(
      query<{ count: number }>(sql`
        select count(*)::int from docsfra.endpoints
        where tenant_id = ${tenant}::uuid and deleted_at is null and (${hasId(id ?? "")}) is not true`),
    );
    if (count >= MAX_ENDPOINTS)
      throw new DocsfraError("too_many_endpoints", `a tenant can have at most ${MAX_ENDPOINTS} endpoints`);

    const inserted = await query(sql`
      insert into docsfra.endpoints (id, host_id, tenant_id, url, filter, description, created_at, webhook_secret, headers, header_names)
      values (${key}::uuid, ${id ?? null}::text, ${tenant}::uuid, ${change.url}::text, ${textArray(events)},
        ${description ?? null}::text, clock_timestamp(), ${change.values})
      on conflict (host_id, deleted_at) where host_id is not null do nothing returning 1`);
    if (inserted.length === 0) return undefined;
    if (change.throttle) await setThrottle(query, { tenant, endpoint: key }, change.throttle);
    return id ?? key;
  }

  async function update(query: Query, current: EndpointRow, changes: Changes, options: ChangeOptions) {
    const { key, tenantKey: tenant } = current;
    const { events = current.filter, description = current.description } = changes;
    const change = resolveChange(keyring, { ...changes, urlField: "url" }, current, options);
    // Only new patterns are checked, so an existing one may stay even if its type is no longer declared.
    const added = events.filter((pattern) => !current.filter.includes(pattern));
    await assertFilterMatches(query, added, knownTypes);
    await change.assertReadable(query);
    const isResumed = changes.paused === false && Boolean(current.disabledAt ?? current.throttle?.pausedBy);
    await query(sql`
      update docsfra.endpoints
      set url = ${change.url}::text, filter = ${textArray(events)}, description = ${description}::text ${change.assignments}
        ${isResumed ? sql`, disabled_at = null` : empty}
        ${isResumed || change.url !== current.url ? sql`, enabled_at = now()` : empty}
      where id = ${key}::uuid`);
    if (change.throttle) await setThrottle(query, { tenant, endpoint: key }, change.throttle);
  }

  return {
    /** Saves a new endpoint, or changes the one with this id. `paused: false` also enables a disabled one. */
    async upsertEndpoint(
      tx: Transaction,
      endpoint: NewEndpoint,
      options: ChangeOptions = {},
    ): Promise<Created> {
      const query = queryIn(tx);
      const [changes, checkedOptions] = [check(changesSchema, endpoint), check(changeOptionsSchema, options)];
      const { tenant } = await ofTenant(
        query<{ tenant: string }>(
          sql`select id::text as tenant from docsfra.tenants where id = ${tenantKey(changes.tenantId)} and not erasing`,
        ),
      );
      // The loop repeats only if another transaction has created the endpoint between the lookup and the insert.
      for (;;) {
        const current = changes.id && (await lockEndpoint(query, changes.id));
        if (current) {
          if (current.tenantKey !== tenant) throw idTaken();
          await update(query, current, changes, checkedOptions);
          return { id: current.id, created: false };
        }
        const id = await insert(query, tenant, changes, checkedOptions);
        if (id) return { id, created: true };
      }
    },

    /**
     * Erases an endpoint's settings, and cancels its pending webhooks. Its deliveries stay in the history, with the URL
     * that they went to.
     */
    async deleteEndpoint(tx: Transaction, id: string, scope: Scope = {}): Promise<void> {
      const query = queryIn(tx);
      const current = await lockEndpoint(query, id, scope);
      if (!current) throw noEndpoint();
      const { key, tenantKey: tenant } = current;
      await query(sql`
        update docsfra.endpoints
        set deleted_at = clock_timestamp(), url = null, description = null, webhook_secret = null, next_secret = null,
          next_secret_at = null, headers = null, header_names = '{}'
        where id = ${key}::uuid`);
      // Any pause is lifted, because a worker must cancel the webhooks that this transaction cannot, and skips paused
      // ones.
      if (current.throttle) await setThrottle(query, { tenant, endpoint: key }, NO_THROTTLE);
      await onRemoved(query, tenant, key);
    },
  };
}
