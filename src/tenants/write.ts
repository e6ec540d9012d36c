import { z } from "zod";
import { type Query, sql } from "../db/sql.js";
import { queryIn, type Transact, type Transaction } from "../db/transaction.js";
import type { Keyring } from "../encryption/keyring.js";
import type { DestinationPolicy } from "../transport/address-guard.js";
import { callbackUrlSchema } from "../transport/callback-url.js";
import { because, check, DocsfraError } from "../values/errors.js";
import { hostIdSchema, newId } from "../values/ids.js";
import { hashApiKey, newApiKey } from "./api-keys.js";
import {
  type ChangeOptions,
  type Current,
  changeOptionsSchema,
  DEFAULT_LANE,
  type DestinationChanges,
  destinationFields,
  newDestination,
  type OnRemoved,
  resolveChange,
} from "./destination.js";
import { noTenant, tenantKey } from "./lookup.js";
import { TENANT_VERSION, type Tenant } from "./read.js";
import { newSecret, secretSchema } from "./secrets.js";
import { setThrottle, throttleOf } from "./throttles.js";

/** A field that is left out stays as it is. The pause and the rate cover its saved endpoints too. */
export type TenantChanges = DestinationChanges & {
  name?: string;
  /**
   * Pending webhooks for the default go to the new URL. Null or blank removes the default, and cancels them. If the
   * origin changes, the stored headers are dropped unless this change gives `headers` too.
   */
  defaultCallbackUrl?: string | null;
  /** Takes over at once, and ends a rotation. A new tenant's is generated if it is left out. */
  webhookSecret?: string;
};

export type NewTenant = TenantChanges & { id?: string; name: string };

type Needs = {
  transact: Transact;
  keyring: Keyring;
  policy: DestinationPolicy;
  getTenant(id: string): Promise<Tenant | null>;
  onRemoved: OnRemoved;
};

async function currentOf(query: Query, id: string) {
  const [current] = await query<Current & { name: string; erasing: boolean }>(sql`
    select id::text as key, name, erasing, default_callback_url as url, headers, ${throttleOf(sql`o.id`)} as throttle,
      ${TENANT_VERSION} as version
    from docsfra.tenants o where id = ${tenantKey(id)}`);
  if (current?.erasing) throw new DocsfraError("tenant_not_found", "this tenant is being erased");
  return current;
}

export function tenantWriting({ transact, keyring, policy, getTenant, onRemoved }: Needs) {
  const name = z
    .string()
    .trim()
    .refine(
      (text) => /^[^\p{Cc}\p{Cs}]{1,255}$/u.test(text),
      because("not_a_name", "must have 1 to 255 characters, and no control character", { max: 255 }),
    );
  const changesSchema = z.strictObject({
    name: name.optional(),
    defaultCallbackUrl: z.string().nullish(),
    webhookSecret: secretSchema.optional(),
    ...destinationFields,
  });
  const newSchema = changesSchema.extend({ id: hostIdSchema.optional(), name });
  const urlSchema = z.object({ defaultCallbackUrl: callbackUrlSchema(policy) });
  type Changes = z.output<typeof changesSchema>;

  function resolve(changes: Changes, current: Current, options?: ChangeOptions) {
    const url =
      changes.defaultCallbackUrl === undefined ? undefined : check(urlSchema, changes).defaultCallbackUrl;
    return resolveChange(
      keyring,
      { ...changes, url, urlField: "defaultCallbackUrl", secret: changes.webhookSecret },
      current,
      options,
    );
  }

  /** False if a tenant has this id already. */
  async function insert(query: Query, tenant: z.output<typeof newSchema>, key: string, apiKey?: string) {
    const change = resolve(
      { ...tenant, webhookSecret: tenant.webhookSecret ?? newSecret() },
      newDestination(key),
    );
    await change.assertReadable(query);
    const inserted = await query(sql`
      insert into docsfra.tenants (id, host_id, name, api_key_hash, default_callback_url, webhook_secret, headers, header_names)
      select ${key}::uuid, ${tenant.id ?? null}::text, ${tenant.name}::text, ${apiKey ? hashApiKey(apiKey) : null}::text,
        ${change.url}::text, ${change.values}
      where ${tenantKey(tenant.id ?? "")} is null
      on conflict (host_id) do nothing returning 1`);
    if (inserted.length > 0 && change.throttle) await setThrottle(query, { tenant: key }, change.throttle);
    return inserted.length > 0;
  }

  /**
   * Detects an upsert that changes nothing, without a lock. A host may upsert the tenant with each of its jobs, and
   * locking the row would make all those transactions wait for each other.
   */
  async function changesNothing(query: Query, id: string, changes: Changes): Promise<boolean> {
    if (changes.webhookSecret !== undefined || changes.headers !== undefined) return false;
    const current = await currentOf(query, id);
    if (!current) return false;
    const { url, throttle } = resolve(changes, current);
    return changes.name === current.name && url === current.url && !throttle;
  }

  /** False if no tenant has this id. */
  async function update(query: Query, id: string, changes: Changes, options?: ChangeOptions) {
    const locked = await query(
      sql`select 1 from docsfra.tenants where id = ${tenantKey(id)} for no key update`,
    );
    // The read is a second statement, so that it sees a pause or rate limit committed while we waited for the lock.
    const current = locked.length > 0 && (await currentOf(query, id));
    if (!current) return false;
    const change = resolve(changes, current, options);
    await change.assertReadable(query);
    await query(sql`
      update docsfra.tenants
      set name = ${changes.name ?? current.name}::text, default_callback_url = ${change.url}::text ${change.assignments}
      where id = ${current.key}::uuid`);
    if (change.throttle) await setThrottle(query, { tenant: current.key }, change.throttle);
    if (current.url && !change.url) await onRemoved(query, current.key, DEFAULT_LANE);
    return true;
  }

  return {
    /** Creates a tenant with an API key, which cannot be read again. */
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
      // The loop repeats only if another transaction has created the tenant between the update and the insert.
      for (;;) {
        if (await update(query, checked.id, checked)) return { id: checked.id, created: false };
        if (await insert(query, checked, newId())) return { id: checked.id, created: true };
      }
    },

    async updateTenant(id: string, changes: TenantChanges, options: ChangeOptions = {}): Promise<Tenant> {
      const checked = check(changesSchema, changes);
      const checkedOptions = check(changeOptionsSchema, options);
      const updated = await transact((tx) => update(queryIn(tx), id, checked, checkedOptions));
      const tenant = updated && (await getTenant(id));
      if (!tenant) throw noTenant();
      return tenant;
    },
  };
}
