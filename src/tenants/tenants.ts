import { createHash, randomBytes } from "node:crypto";
import { z } from "zod";
import type { Context } from "../context.js";
import { check, DocsfraError } from "../errors.js";
import type { Prisma, PrismaClient } from "../generated/client.js";
import { isId, newId } from "../ids.js";
import { maskPasswords } from "../text.js";
import { callbackUrlSchema } from "../transport/callback-url.js";
import { newSecret, secretSchema } from "./secrets.js";

type Needs = Pick<Context, "prisma" | "keyring" | "policy">;

export type NewTenant = {
  name: string;
  defaultCallbackUrl?: string | null;
  /** Generated if left out. */
  webhookSecret?: string;
};

const tenantSchema = ({ policy }: Needs) =>
  z.strictObject({
    name: z
      .string()
      .trim()
      .regex(/^[^\p{Cc}\p{Cs}]{1,255}$/u, "must have 1 to 255 characters, and no control character"),
    defaultCallbackUrl: callbackUrlSchema(policy),
    webhookSecret: secretSchema.optional(),
  });

const newApiKey = () => `dfk_${randomBytes(32).toString("base64url")}`;

/** A key has 256 random bits, so a fast hash is as safe as a slow one. */
export const hashApiKey = (apiKey: string) => createHash("sha256").update(apiKey).digest("hex");

export async function createTenant(context: Needs, tenant: NewTenant) {
  const { name, defaultCallbackUrl, webhookSecret = newSecret() } = check(tenantSchema(context), tenant);
  const id = newId();
  const apiKey = newApiKey();
  await context.prisma.tenant.create({
    data: {
      id,
      name,
      defaultCallbackUrl,
      apiKeyHash: hashApiKey(apiKey),
      webhookSecret: context.keyring.encrypt(webhookSecret, id),
    },
  });
  return { id, name, apiKey, webhookSecret };
}

/** A new secret takes over at once, and cancels a rotation. */
export async function updateTenant(context: Needs, tenantId: string, changes: Partial<NewTenant>) {
  const { id } = await findTenant(context.prisma, tenantId);
  const { name, defaultCallbackUrl, webhookSecret } = check(tenantSchema(context).partial(), changes);
  const data: Prisma.TenantUpdateInput = { name };
  if (changes.defaultCallbackUrl !== undefined) data.defaultCallbackUrl = defaultCallbackUrl;
  if (webhookSecret) {
    data.webhookSecret = context.keyring.encrypt(webhookSecret, id);
    data.nextSecret = data.nextSecretAt = null;
  }
  return describe(await context.prisma.tenant.update({ where: { id }, data }));
}

export async function rotateApiKey(prisma: PrismaClient, tenantId: string) {
  const { id } = await findTenant(prisma, tenantId);
  const apiKey = newApiKey();
  await prisma.tenant.update({ where: { id }, data: { apiKeyHash: hashApiKey(apiKey) } });
  return { id, api_key: apiKey };
}

export async function listTenants(prisma: PrismaClient) {
  return (await prisma.tenant.findMany({ orderBy: { id: "asc" } })).map(describe);
}

export async function findTenant(prisma: PrismaClient, id: string) {
  const tenant = isId(id) ? await prisma.tenant.findUnique({ where: { id } }) : null;
  if (!tenant) throw new DocsfraError("tenant_not_found", "no tenant has this id; see `docsfra tenant list`");
  return tenant;
}

/** The id of the tenant that holds this key, or null. */
export async function authenticate(prisma: PrismaClient, apiKey: string): Promise<string | null> {
  const where = { apiKeyHash: hashApiKey(apiKey) };
  return (await prisma.tenant.findUnique({ where, select: { id: true } }))?.id ?? null;
}

function describe({ id, name, defaultCallbackUrl, nextSecretAt, createdAt }: Prisma.TenantModel) {
  return {
    id,
    name,
    default_callback_url: defaultCallbackUrl && maskPasswords(defaultCallbackUrl),
    secret_rotates_at: nextSecretAt && nextSecretAt > new Date() ? nextSecretAt.toISOString() : null,
    created_at: createdAt.toISOString(),
  };
}
