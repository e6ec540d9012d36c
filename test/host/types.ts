// Compiled by host.test.ts, never run.
import type { Docsfra } from "docsfra";
import { verifyWebhook } from "docsfra/verify";
import { CompiledQuery, type Kysely } from "kysely";
import type pg from "pg";
import type { Prisma, PrismaClient } from "./generated/client.js";

export async function transactions(docsfra: Docsfra, prisma: PrismaClient, typed: Prisma.TransactionClient) {
  const extended = prisma.$extends({ client: { $hello: () => "world" } });
  await prisma.$transaction((tx) => docsfra.startJob(tx, "id"));
  await extended.$transaction((tx) => docsfra.startJob(tx, "id"));
  await docsfra.prisma.$transaction((tx) => docsfra.startJob(tx, "id"));
  await docsfra.startJob(typed, "id");
  // @ts-expect-error A root client is no transaction.
  await docsfra.startJob(prisma, "id");
  // @ts-expect-error Nor is an extended one.
  await docsfra.startJob(extended, "id");
}

export async function pgClients(docsfra: Docsfra, pool: pg.Pool, client: pg.Client, trx: Kysely<unknown>) {
  await docsfra.startJob(client, "id");
  await docsfra.startJob(await pool.connect(), "id");
  await docsfra.startJob(
    { query: (text, values) => trx.executeQuery(CompiledQuery.raw(text, values)) },
    "id",
  );
  // @ts-expect-error A pool is no transaction.
  await docsfra.startJob(pool, "id");
}

export function narrowing(body: Buffer): string {
  const payload = verifyWebhook(body, "", "secret");
  // @ts-expect-error It may be false.
  payload.id;
  if (!payload) return "";
  // @ts-expect-error A test has no error either.
  if (payload.event !== "document.completed") payload.error.code;
  if (payload.event === "webhook.test") return payload.id;
  return payload.status === "completed" ? payload.result.markdown_url : payload.error.code;
}
