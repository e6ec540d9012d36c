// A small monolith with its own ids, schema, Prisma client, router and result storage.
import { createServer } from "node:http";
import { PrismaPg } from "@prisma/adapter-pg";
import { createDocsfra, type Options, type Transaction } from "docsfra";
import { type Organization, PrismaClient } from "./generated/client.js";

export async function createHost(options: Options & { databaseUrl: string }) {
  const prisma = new PrismaClient({
    adapter: new PrismaPg(options.databaseUrl),
    // A loaded machine can miss the defaults of 2 s and 5 s.
    transactionOptions: { maxWait: 30_000, timeout: 60_000 },
  });
  const docsfra = await createDocsfra({
    resultLinks: ({ id }) => ({
      markdownUrl: `https://files.example/${id}.md`,
      jsonUrl: `https://files.example/${id}.json`,
    }),
    ...options,
  });
  await docsfra.startWorker();

  const mirror = (tx: Transaction, { id, name, webhookUrl }: Organization) =>
    docsfra.upsertTenant(tx, { id, name, defaultCallbackUrl: webhookUrl });

  return {
    prisma,
    docsfra,

    /** Makes a tenant of every organization. It is safe to run again. */
    async backfill() {
      const results = [];
      const organizations = await prisma.organization.findMany({ orderBy: { id: "asc" } });
      while (organizations.length > 0) {
        const page = organizations.splice(0, 200);
        const mirrored = async (tx: Transaction) =>
          Promise.all(page.map((organization) => mirror(tx, organization)));
        results.push(...(await prisma.$transaction(mirrored)));
      }
      return results;
    },

    signUp: (name: string, webhookUrl: string) =>
      prisma.$transaction(async (tx) =>
        mirror(tx, await tx.organization.create({ data: { name, webhookUrl } })),
      ),

    setWebhookUrl: (id: string, webhookUrl: string) =>
      prisma.$transaction(async (tx) =>
        mirror(tx, await tx.organization.update({ where: { id }, data: { webhookUrl } })),
      ),

    receiveInvoice: (organizationId: string, number: string) =>
      prisma.$transaction(async (tx) => {
        const invoice = await tx.invoice.create({ data: { organizationId, number } });
        await docsfra.createJob(tx, {
          id: String(invoice.id),
          tenantId: organizationId,
          externalItemRef: number,
        });
        return invoice.id;
      }),

    /** The webhook comes first, so that a failing business write has something to roll back. */
    finishInvoice: (id: bigint, text: string) =>
      prisma.$extends({}).$transaction(async (tx) => {
        await docsfra.completeJob(tx, String(id), { pageCount: 1 });
        await tx.invoice.update({ where: { id }, data: { text } });
      }),

    rejectInvoice: (id: bigint) =>
      prisma.$transaction((tx) =>
        docsfra.failJob(tx, String(id), { code: "ocr_down", message: "The OCR service is down." }),
      ),

    reopenInvoice: (id: bigint) => prisma.$transaction((tx) => docsfra.retryJob(tx, String(id))),

    router: createServer(async (request, response) => {
      const tenantId = await docsfra.authenticate(String(request.headers["x-api-key"]));
      const payload =
        tenantId && (await docsfra.getJob(tenantId, String(request.url?.slice("/status/".length))));
      response.writeHead(payload ? 200 : 404).end(JSON.stringify(payload));
    }),

    close: () => Promise.all([docsfra.close(), prisma.$disconnect()]),
  };
}
