// Reads the secret and the headers of a tenant or a saved endpoint, and rotates the secret. A rotation first announces
// the new secret, which signs beside the old one, and replaces the old one after a grace period.
import { randomBytes } from "node:crypto";
import { z } from "zod";
import { type Query, type Sql, sql } from "../db/sql.js";
import type { Keyring } from "../encryption/keyring.js";
import { originOf } from "../encryption/sealed-url.js";
import type { SigningSecrets } from "../transport/sign.js";
import { because, type Cause, check } from "../values/errors.js";
import { hasId, noEndpoint } from "./endpoints.js";
import { assertWorkersCanRead } from "./key-check.js";
import { noTenant, publicTenantId, type Scope, tenantKey } from "./lookup.js";

const DAY_S = 86_400;

export const newSecret = () => `whsec_${randomBytes(32).toString("base64")}`;

/** A tenant may bring its own secret. White space around it comes from pasting, and is dropped. */
export const secretSchema = z
  .string()
  .trim()
  .refine(
    (secret) => /^[^\p{Cc}\p{Cs}\uFFFD]{1,1024}$/u.test(secret),
    because("not_a_name", "must be one line of UTF-8 with 1 to 1,024 characters", { max: 1024 }),
  )
  .superRefine((secret, context) => {
    const fault = faultIn(secret);
    if (fault) context.addIssue(fault);
  });

/** Why a receiver would not get the same key from this secret as we do. No message repeats the secret. */
function faultIn(secret: string): Cause | undefined {
  const hidden = /(?! )[\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}]/u.exec(secret)?.[0].codePointAt(0);
  if (hidden !== undefined) {
    const character = `U+${hidden.toString(16).toUpperCase().padStart(4, "0")}`;
    return because("hidden_character", `contains the invisible character ${character}`, { character });
  }
  if (!secret.startsWith("whsec_")) return undefined;
  const encoded = secret.slice("whsec_".length);
  if (encoded && Buffer.from(encoded, "base64").toString("base64") === encoded) return undefined;
  return because(
    "secret_not_base64",
    "starts with whsec_, so the rest must be base64 with its = padding, or Standard Webhooks verifiers refuse it",
  );
}

const rotationSchema = z.strictObject({
  graceS: z
    .number()
    .min(0)
    .max(3650 * DAY_S)
    .default(DAY_S),
  secret: secretSchema.default(newSecret),
});

/** The secret that signs now. It depends on the time, so a rotation takes effect without any write. */
const SECRET_IN_FORCE = sql`case when next_secret_at <= now() then next_secret else webhook_secret end`;

/** What a request to a tenant's default URL or a saved endpoint needs. The last four fields are not decrypted. */
export type Credentials = {
  key: string;
  tenantKey: string;
  tenantId: string;
  endpointId: string | null;
  url: string | null;
  secret: string;
  announced: string | null;
  headers: string | null;
};

export type RotationOptions = { graceS?: number; secret?: string };

const SECRETS = sql`${SECRET_IN_FORCE} as secret, case when next_secret_at > now() then next_secret end as announced, headers`;

const TENANTS = sql`
  select id as key, id as "tenantKey", coalesce(host_id, id::text) as "tenantId", null as "endpointId",
    default_callback_url as url, ${SECRETS}
  from docsfra.tenants where true`;

const ENDPOINTS = sql`
  select id as key, tenant_id as "tenantKey", ${publicTenantId(sql`o.tenant_id`)} as "tenantId",
    coalesce(host_id, id::text) as "endpointId", url, ${SECRETS}
  from docsfra.endpoints o where deleted_at is null`;

/** An SQL expression for the `Credentials` of the tenant or endpoint with this key, as JSON, or null if it is gone. */
export const credentialsOf = (key: Sql) =>
  sql`(select to_json(found) from (${TENANTS} and id = ${key} union all ${ENDPOINTS} and id = ${key}) found)`;

export type Secrets = ReturnType<typeof createSecrets>;

export function createSecrets(query: Query, keyring: Keyring) {
  // Decrypted values are cached, because consecutive deliveries mostly need the same secret.
  const opened = new Map<string, string>();
  function open(stored: string, { key, tenantId, endpointId }: Credentials, what: string): string {
    if (opened.size > 1000) opened.clear();
    const whose = endpointId ? `endpoint ${endpointId}` : `tenant ${tenantId}`;
    const text = opened.get(key + stored) ?? keyring.decrypt(stored, key, `the ${what} of ${whose}`);
    opened.set(key + stored, text);
    return text;
  }

  function signingOf(owner: Credentials): SigningSecrets {
    const inForce = open(owner.secret, owner, "webhook secret");
    return owner.announced ? [inForce, open(owner.announced, owner, "announced webhook secret")] : [inForce];
  }

  async function find(statement: Sql, notFound: () => Error): Promise<Credentials> {
    const [found] = await query<Credentials>(statement);
    if (!found) throw notFound();
    return found;
  }
  const ofTenant = (id: string) => find(sql`${TENANTS} and id = ${tenantKey(id)} and not erasing`, noTenant);
  const ofEndpoint = (id: string, scope: Scope) =>
    find(sql`${ENDPOINTS} and ${hasId(id, scope)}`, noEndpoint);

  function both(owner: Credentials): { inForce: string; announced: string | null } {
    const [inForce, announced = null] = signingOf(owner);
    return { inForce, announced };
  }

  async function rotate(table: Sql, owner: Credentials, { graceS, secret }: z.output<typeof rotationSchema>) {
    await assertWorkersCanRead(query, keyring);
    // The old secret goes on signing during the grace period, so it must be readable too.
    open(owner.secret, owner, "webhook secret");
    const [rotated] = await query<{ at: Date }>(sql`
      update ${table}
      set webhook_secret = ${SECRET_IN_FORCE}, next_secret = ${keyring.encrypt(secret, owner.key)},
        next_secret_at = now() + make_interval(secs => ${graceS})
      where id = ${owner.key} and webhook_secret is not null returning next_secret_at as at`);
    if (!rotated) throw owner.endpointId ? noEndpoint() : noTenant();
    return {
      id: owner.endpointId ?? owner.tenantId,
      webhookSecret: secret,
      activeAt: rotated.at.toISOString(),
    };
  }

  return {
    ofTenant,
    ofEndpoint,
    signingOf,

    /** Stored headers go only to the origin of their owner's URL, which is the one that they were made for. */
    headersTo: (origin: string, owner: Credentials): Record<string, string> =>
      owner.headers && owner.url && origin === originOf(owner.url)
        ? JSON.parse(open(owner.headers, owner, "headers"))
        : {},

    /** Drops the secrets that a finished rotation has replaced. */
    async dropReplaced(): Promise<void> {
      for (const table of [sql`docsfra.tenants`, sql`docsfra.endpoints`]) {
        await query(sql`
          update ${table} set webhook_secret = next_secret, next_secret = null, next_secret_at = null
          where next_secret_at <= now()`);
      }
    },

    members: {
      /** The secret that signs `X-Signature` now. */
      getWebhookSecret: async (id: string): Promise<string> => both(await ofTenant(id)).inForce,
      /** The secret that signs now, and the one that a rotation has announced, if any. */
      getWebhookSecrets: async (id: string) => both(await ofTenant(id)),
      /**
       * Announces a secret that takes over after `graceS`, by default a day. It replaces any announced secret that has
       * not yet taken over.
       */
      async rotateSecret(id: string, options: RotationOptions = {}) {
        const rotation = check(rotationSchema, options);
        return rotate(sql`docsfra.tenants`, await ofTenant(id), rotation);
      },

      /** The next three methods do the same for a saved endpoint. */
      getEndpointSecret: async (id: string, scope: Scope = {}): Promise<string> =>
        both(await ofEndpoint(id, scope)).inForce,
      getEndpointSecrets: async (id: string, scope: Scope = {}) => both(await ofEndpoint(id, scope)),
      async rotateEndpointSecret(id: string, options: RotationOptions = {}, scope: Scope = {}) {
        const rotation = check(rotationSchema, options);
        return rotate(sql`docsfra.endpoints`, await ofEndpoint(id, scope), rotation);
      },
    },
  };
}
