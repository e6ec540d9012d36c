// A tenant's API key, its webhook secret and its own headers.
import { createHash, randomBytes } from "node:crypto";
import { z } from "zod";
import { type Query, type Sql, sql } from "../db/sql.js";
import type { Keyring } from "../encryption/keyring.js";
import type { SigningSecrets } from "../transport/sign.js";
import { check } from "../values/errors.js";
import { assertWorkersCanRead } from "./key-check.js";
import { ofTenant, tenantKey } from "./lookup.js";

const DAY_S = 86_400;

export const newSecret = () => `whsec_${randomBytes(32).toString("base64")}`;
export const newApiKey = () => `dfk_${randomBytes(32).toString("base64url")}`;

/** A key has 256 random bits, so a fast hash is as safe as a slow one. */
export const hashApiKey = (apiKey: string) => createHash("sha256").update(apiKey).digest("hex");

/** A tenant may bring its own secret. White space around it comes from pasting, and is dropped. */
export const secretSchema = z
  .string()
  .trim()
  .regex(/^[^\p{Cc}\p{Cs}\uFFFD]{1,1024}$/u, "must be one line of UTF-8 with 1 to 1,024 characters")
  .superRefine((secret, context) => {
    const fault = faultIn(secret);
    if (fault) context.addIssue(fault);
  });

/** Why a receiver would not get the same key from this secret as we do. No message repeats the secret. */
function faultIn(secret: string): string | undefined {
  const hidden = /(?! )[\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}]/u.exec(secret)?.[0].codePointAt(0);
  if (hidden !== undefined) {
    return `contains the invisible character U+${hidden.toString(16).toUpperCase().padStart(4, "0")}`;
  }
  if (!secret.startsWith("whsec_")) return undefined;
  const encoded = secret.slice("whsec_".length);
  if (encoded && Buffer.from(encoded, "base64").toString("base64") === encoded) return undefined;
  return "starts with whsec_, so the rest must be base64 with its = padding, or Standard Webhooks verifiers refuse it";
}

const rotationSchema = z.strictObject({
  graceS: z
    .number()
    .min(0)
    .max(3650 * DAY_S)
    .default(DAY_S),
  secret: secretSchema.default(newSecret),
});

/** A rotation takes effect by the clock, with no write. */
const SECRET_IN_FORCE = sql`case when next_secret_at <= now() then next_secret else webhook_secret end`;

/** All but `id`, `key` and `defaultOrigin` are as they are stored. */
export type Credentials = {
  id: string;
  defaultUrl: string | null;
  key: string;
  secret: string;
  announced: string | null;
  headers: string | null;
  defaultOrigin: string | null;
};

/** An expression: a tenant's `Credentials` as JSON. */
const credentialsOf = (key: Sql) => sql`(
  select json_build_object(
    'id', coalesce(host_id, id::text), 'key', id, 'defaultUrl', default_callback_url, 'secret', ${SECRET_IN_FORCE},
    'announced', case when next_secret_at > now() then next_secret end, 'headers', headers,
    'defaultOrigin', case when headers is not null then docsfra.origin_of(default_callback_url) end)
  from docsfra.tenants where id = ${key})`;

export type Secrets = ReturnType<typeof createSecrets>;

export function createSecrets(query: Query, keyring: Keyring) {
  // Decrypted values are kept, because a run of deliveries mostly needs the same tenant's secret.
  const opened = new Map<string, string>();
  function open(stored: string, { id, key }: Credentials, what: string): string {
    if (opened.size > 1000) opened.clear();
    const text = opened.get(key + stored) ?? keyring.decrypt(stored, key, `the ${what} of tenant ${id}`);
    opened.set(key + stored, text);
    return text;
  }

  /** The tenant's own headers go only to the origin of its default URL, which is the one that they were made for. */
  function secretsFor(
    tenant: Credentials,
    origin: string,
  ): { signing: SigningSecrets; headers: Record<string, string> } {
    const { secret, announced, headers, defaultOrigin } = tenant;
    const inForce = open(secret, tenant, "webhook secret");
    return {
      signing: announced ? [inForce, open(announced, tenant, "announced webhook secret")] : [inForce],
      headers: headers && origin === defaultOrigin ? JSON.parse(open(headers, tenant, "headers")) : {},
    };
  }

  async function credentials(id: string): Promise<Credentials> {
    const found = sql`
      select ${credentialsOf(sql`t.id`)} as tenant from docsfra.tenants t where id = ${tenantKey(id)} and not erasing`;
    return (await ofTenant(query<{ tenant: Credentials }>(found))).tenant;
  }

  async function getWebhookSecrets(id: string): Promise<{ inForce: string; announced: string | null }> {
    const [inForce, announced = null] = secretsFor(await credentials(id), "").signing;
    return { inForce, announced };
  }

  return {
    sources: { recipientOf: credentialsOf, secretsFor },
    credentials,

    /** Drops the secrets that a finished rotation has replaced. */
    dropReplaced: () =>
      query(sql`
        update docsfra.tenants set webhook_secret = next_secret, next_secret = null, next_secret_at = null
        where next_secret_at <= now()`),

    members: {
      /** The secret that signs `X-Signature` now. */
      getWebhookSecret: async (id: string): Promise<string> => (await getWebhookSecrets(id)).inForce,

      /** The same, with the secret that a rotation has announced. */
      getWebhookSecrets,

      /** Announces a secret that takes over after `graceS`, by default a day. It replaces one that is only announced. */
      async rotateSecret(id: string, options: { graceS?: number; secret?: string } = {}) {
        const { graceS, secret } = check(rotationSchema, options);
        const tenant = await credentials(id);
        await assertWorkersCanRead(query, keyring);
        // The old secret goes on signing during the grace period, so it must be readable too.
        open(tenant.secret, tenant, "webhook secret");
        const { at } = await ofTenant(
          query<{ at: Date }>(sql`
            update docsfra.tenants
            set webhook_secret = ${SECRET_IN_FORCE}, next_secret = ${keyring.encrypt(secret, tenant.key)},
              next_secret_at = now() + make_interval(secs => ${graceS})
            where id = ${tenant.key} returning next_secret_at as at`),
        );
        return { id: tenant.id, webhookSecret: secret, activeAt: at.toISOString() };
      },

      /** Makes an API key, which cannot be read again. The old one stops at once. */
      async rotateApiKey(id: string): Promise<{ id: string; apiKey: string }> {
        const apiKey = newApiKey();
        const tenant = await ofTenant(
          query<{ id: string }>(sql`
            update docsfra.tenants set api_key_hash = ${hashApiKey(apiKey)} where id = ${tenantKey(id)} and not erasing
            returning coalesce(host_id, id::text) as id`),
        );
        return { id: tenant.id, apiKey };
      },

      /** The id of the tenant that holds this API key, or null. */
      async authenticate(apiKey: string): Promise<string | null> {
        if (typeof apiKey !== "string") return null;
        const [tenant] = await query<{ id: string }>(sql`
          select coalesce(host_id, id::text) as id from docsfra.tenants where api_key_hash = ${hashApiKey(apiKey)}`);
        return tenant?.id ?? null;
      },
    },
  };
}
