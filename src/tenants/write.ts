import { z } from "zod";
import { empty, type Query, sql } from "../db/sql.js";
import { queryIn, type Transact, type Transaction } from "../db/transaction.js";
import type { Keyring } from "../encryption/keyring.js";
import { sealUrl } from "../encryption/sealed-url.js";
import type { DestinationPolicy } from "../transport/address-guard.js";
import { callbackUrlSchema } from "../transport/callback-url.js";
import { headersSchema } from "../transport/headers.js";
import { check, DocsfraError } from "../values/errors.js";
import { hostIdSchema, newId } from "../values/ids.js";
import { assertWorkersCanRead } from "./key-check.js";
import { noTenant, tenantKey } from "./lookup.js";
import type { Tenant } from "./read.js";
import { hashApiKey, newApiKey, newSecret, secretSchema } from "./secrets.js";
import { setThrottle, type Throttle, throttleOf } from "./throttles.js";

/** A field that is left out stays as it is. */
export type TenantChanges = {
  name?: string;
  /**
   * Pending webhooks that go to the default follow it. Null or blank removes it, and cancels them.
   * When it leaves its origin, the stored headers are dropped unless this change gives `headers` too.
   */
  defaultCallbackUrl?: string | null;
  /** Takes over at once, and ends a rotation. A new tenant's is generated if it is left out. */
  webhookSecret?: string;
  /** Replaces all of them. The value `true` keeps a header's stored value. */
  headers?: Record<string, string | true> | null;
  maxPerSecond?: number | null;
  paused?: boolean;
};

export type NewTenant = TenantChanges & { id?: string; name: string };

type Needs = {
  transact: Transact;
  keyring: Keyring;
  policy: DestinationPolicy;
  getTenant(id: string): Promise<Tenant | null>;
  onUrlChange(query: Query, key: string, from: string, to: string | null): Promise<void>;
};

/** The row as it is before a change, locked. */
type Current = { key: string; url: string | null; headers: string | null; throttle: Throttle | null };

const RATE = "must be a number from 0.1 to 100,000, or null";

/** Strict, because a misspelt `asTenant` would let a tenant lift an operator's pause. */
const updateOptionsSchema = z.strictObject({
  asTenant: z.boolean().optional(),
  fromPage: z.boolean().optional(),
});
type UpdateOptions = z.output<typeof updateOptionsSchema>;

/** A stored URL begins with its origin in clear. */
const originOf = (url: string | null) => url && new URL(url).origin;

export function tenantWriting({ transact, keyring, policy, getTenant, onUrlChange }: Needs) {
  const name = z
    .string()
    .trim()
    .regex(/^[^\p{Cc}\p{Cs}]{1,255}$/u, "must have 1 to 255 characters, and no control character");
  const changesSchema = z.strictObject({
    name: name.optional(),
    defaultCallbackUrl: z.string().nullish(),
    webhookSecret: secretSchema.optional(),
    headers: z.record(z.string(), z.union([z.string(), z.literal(true)], "must be text")).nullish(),
    maxPerSecond: z.number(RATE).min(0.1, RATE).max(100_000, RATE).nullish(),
    paused: z.boolean().optional(),
  });
  const newSchema = changesSchema.extend({ id: hostIdSchema.optional(), name });
  const urlSchema = z.object({ defaultCallbackUrl: callbackUrlSchema(policy) });
  type Changes = z.output<typeof changesSchema>;

  /** Checks the changes against the row, so that a refusal comes before any write. */
  function resolve(
    changes: Changes,
    current: Current,
    { asTenant, fromPage = asTenant }: UpdateOptions = {},
  ) {
    const was = current.throttle ?? { pausedBy: null, maxPerSecond: null };
    const { paused, maxPerSecond = was.maxPerSecond } = changes;
    const byOperator = was.pausedBy === "operator";
    if (asTenant && byOperator && paused === false) {
      throw new DocsfraError(
        "paused_by_operator",
        "an operator has paused these webhooks, and only one can resume them",
      );
    }
    const pauser = asTenant && !byOperator ? "tenant" : "operator";
    const pausedBy = paused === undefined ? was.pausedBy : paused ? pauser : null;
    const url =
      changes.defaultCallbackUrl === undefined ? undefined : check(urlSchema, changes).defaultCallbackUrl;
    // Stored headers are secrets meant for one origin. They go when the URL is removed too, or two changes in a
    // row would take them to another. Only the host's own code may say where those go that have no origin yet.
    const leavesOrigin =
      url !== undefined && (current.url !== null || fromPage) && originOf(url) !== originOf(current.url);
    const headers = changes.headers === undefined && !leavesOrigin ? undefined : (changes.headers ?? {});
    if (leavesOrigin && fromPage && Object.values(headers ?? {}).includes(true)) {
      throw new DocsfraError(
        "invalid_field",
        "headers: type each value again, since the URL moves to another origin",
      );
    }
    return {
      url: url === undefined ? current.url : url && sealUrl(keyring, url),
      headers: headers && headersFrom(headers, current),
      throttle:
        pausedBy === was.pausedBy && maxPerSecond === was.maxPerSecond
          ? undefined
          : { pausedBy, maxPerSecond },
    } as const;
  }

  function headersFrom(
    given: Record<string, string | true>,
    { key, headers }: Current,
  ): Record<string, string> {
    function stored(name: string): string {
      const all: Record<string, string> = headers
        ? JSON.parse(keyring.decrypt(headers, key, "the tenant's headers"))
        : {};
      const value = Object.entries(all).find(
        ([other]) => other.toLowerCase() === name.trim().toLowerCase(),
      )?.[1];
      if (value === undefined)
        throw new DocsfraError("invalid_field", "headers: one that is to keep its value has none");
      return value;
    }
    const entries = Object.entries(given).map(([name, value]) => [
      name,
      value === true ? stored(name) : value,
    ]);
    return check(z.object({ headers: headersSchema }), { headers: Object.fromEntries(entries) }).headers;
  }

  const headerColumns = (headers: Record<string, string>, key: string) => ({
    values: Object.keys(headers).length > 0 ? keyring.encrypt(JSON.stringify(headers), key) : null,
    names: sql`array(select json_array_elements_text(${JSON.stringify(Object.keys(headers))}::json))`,
  });

  /** False if a tenant has this id already. */
  async function insert(query: Query, tenant: z.output<typeof newSchema>, key: string, apiKey?: string) {
    const { url, headers, throttle } = resolve(tenant, { key, url: null, headers: null, throttle: null });
    const { values, names } = headerColumns(headers ?? {}, key);
    await assertWorkersCanRead(query, keyring);
    const inserted = await query(sql`
      insert into docsfra.tenants (id, host_id, name, api_key_hash, webhook_secret, default_callback_url, headers, header_names)
      select ${key}::uuid, ${tenant.id ?? null}::text, ${tenant.name}::text, ${apiKey ? hashApiKey(apiKey) : null}::text,
        ${keyring.encrypt(tenant.webhookSecret ?? newSecret(), key)}::text, ${url}::text, ${values}::text, ${names}
      where ${tenantKey(tenant.id ?? "")} is null
      on conflict (host_id) do nothing returning 1`);
    if (inserted.length > 0 && throttle) await setThrottle(query, key, throttle);
    return inserted.length > 0;
  }

  /** A host may upsert a tenant beside each of its jobs. If that locked the row, all those transactions would take turns. */
  async function changesNothing(query: Query, id: string, changes: Changes): Promise<boolean> {
    if (changes.webhookSecret !== undefined || changes.headers !== undefined) return false;
    const [current] = await query<Current & { name: string }>(sql`
      select id::text as key, name, default_callback_url as url, headers, ${throttleOf(sql`t.id`)} as throttle
      from docsfra.tenants t where id = ${tenantKey(id)} and not erasing`);
    if (!current) return false;
    const { url, throttle } = resolve(changes, current);
    return changes.name === current.name && url === current.url && !throttle;
  }

  /** False if no tenant has this id. */
  async function update(query: Query, id: string, changes: Changes, options?: UpdateOptions) {
    const [locked] = await query<Omit<Current, "throttle"> & { erasing: boolean }>(sql`
      select id::text as key, default_callback_url as url, headers, erasing from docsfra.tenants
      where id = ${tenantKey(id)} for no key update`);
    if (!locked) return false;
    if (locked.erasing) throw new DocsfraError("tenant_not_found", "this tenant is being erased");
    const { key } = locked;
    // In a statement of its own, so that it sees a change that the lock has waited for.
    const [throttled] =
      changes.paused === undefined && changes.maxPerSecond === undefined
        ? []
        : await query<Pick<Current, "throttle">>(sql`select ${throttleOf(sql`${key}::uuid`)} as throttle`);
    const { url, headers, throttle } = resolve(
      changes,
      { ...locked, throttle: throttled?.throttle ?? null },
      options,
    );

    const columns = headers && headerColumns(headers, key);
    const secret = changes.webhookSecret && keyring.encrypt(changes.webhookSecret, key);
    if (secret || columns?.values || (url && url !== locked.url)) await assertWorkersCanRead(query, keyring);
    await query(sql`
      update docsfra.tenants
      set name = coalesce(${changes.name ?? null}::text, name), default_callback_url = ${url}::text
        ${columns ? sql`, headers = ${columns.values}::text, header_names = ${columns.names}` : empty}
        ${secret ? sql`, webhook_secret = ${secret}::text, next_secret = null, next_secret_at = null` : empty}
      where id = ${key}::uuid`);
    if (throttle) await setThrottle(query, key, throttle);
    if (url !== locked.url && locked.url) await onUrlChange(query, key, locked.url, url);
    return true;
  }

  return {
    /** With an API key, which cannot be read again. */
    async createTenant(
      tenant: NewTenant,
    ): Promise<{ id: string; name: string; apiKey: string; webhookSecret: string }> {
      const checked = check(newSchema, tenant);
      const [key, apiKey, webhookSecret] = [newId(), newApiKey(), checked.webhookSecret ?? newSecret()];
      if (!(await transact((tx) => insert(queryIn(tx), { ...checked, webhookSecret }, key, apiKey)))) {
        throw new DocsfraError("id_taken", "a tenant has this id already");
      }
      return { id: checked.id ?? key, name: checked.name, apiKey, webhookSecret };
    },

    /** Creates or updates the tenant with your own id. A new one has a secret, and no API key until `rotateApiKey`. */
    async upsertTenant(
      tx: Transaction,
      tenant: NewTenant & { id: string },
    ): Promise<{ id: string; created: boolean }> {
      const query = queryIn(tx);
      const checked = check(newSchema.required({ id: true }), tenant);
      if (await changesNothing(query, checked.id, checked)) return { id: checked.id, created: false };
      // A second round follows only if another transaction has made the tenant between the two statements.
      for (;;) {
        if (await update(query, checked.id, checked)) return { id: checked.id, created: false };
        if (await insert(query, checked, newId())) return { id: checked.id, created: true };
      }
    },

    /**
     * With `asTenant`, the tenant itself asks: it cannot lift an operator's pause. With that or `fromPage`, the
     * caller may not read stored headers, and so cannot take them to another origin.
     */
    async updateTenant(id: string, changes: TenantChanges, options: UpdateOptions = {}): Promise<Tenant> {
      const checked = check(changesSchema, changes);
      const checkedOptions = check(updateOptionsSchema, options);
      const updated = await transact((tx) => update(queryIn(tx), id, checked, checkedOptions));
      const tenant = updated && (await getTenant(id));
      if (!tenant) throw noTenant();
      return tenant;
    },
  };
}
