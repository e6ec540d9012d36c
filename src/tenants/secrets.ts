import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { Context } from "../context.js";
import { check, DocsfraError } from "../errors.js";

type Needs = Pick<Context, "prisma" | "keyring">;

export const newSecret = () => `whsec_${randomBytes(32).toString("base64")}`;

/** A tenant may bring its own secret. White space around it comes from pasting, and is dropped. */
export const secretSchema = z
  .string()
  .trim()
  .regex(/^[^\p{Cc}\p{Cs}\uFFFD]{1,1024}$/u, "must be one line of UTF-8 with 1 to 1,024 characters");

/** Announces a secret that takes over after `graceS`. It replaces one that was announced but is not in force. */
export async function rotateSecret({ prisma, keyring }: Needs, id: string, graceS: number, given?: string) {
  const { secret } = check(z.object({ secret: secretSchema }), { secret: given ?? newSecret() });
  const [row] = await prisma.$queryRaw<{ at: Date }[]>`
    update docsfra.tenants
    set webhook_secret = case when next_secret_at <= now() then next_secret else webhook_secret end,
      next_secret = ${keyring.encrypt(secret, id)},
      next_secret_at = now() + make_interval(secs => ${graceS})
    where id = ${id}::uuid
    returning next_secret_at as at`;
  return { id, webhook_secret: secret, active_at: row?.at.toISOString() };
}

/** Writes every stored secret again with the first key. One that no key opens is listed and left as it is. */
export async function reencryptSecrets({ prisma, keyring }: Needs) {
  const unreadable: string[] = [];
  const tenants = await prisma.tenant.findMany({ select: { id: true } });
  for (const { id } of tenants) {
    const again = (stored: string) => keyring.encrypt(keyring.decrypt(stored, id), id);
    try {
      await prisma.$transaction(async (tx) => {
        // Takes the row's lock, and drops a secret that a finished rotation has replaced.
        await tx.$executeRaw`
          update docsfra.tenants
          set webhook_secret = case when next_secret_at <= now() then next_secret else webhook_secret end
          where id = ${id}::uuid`;
        const { webhookSecret, nextSecret } = await tx.tenant.findUniqueOrThrow({ where: { id } });
        const data = { webhookSecret: again(webhookSecret), nextSecret: nextSecret && again(nextSecret) };
        await tx.tenant.update({ where: { id }, data });
      });
    } catch (error) {
      if (!(error instanceof DocsfraError)) throw error;
      unreadable.push(id);
    }
  }
  return { reencrypted: tenants.length - unreadable.length, unreadable };
}
