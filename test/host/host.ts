// A small monolith with its own schema, Prisma client, router and result storage.
import { createServer } from "node:http";
import { PrismaPg } from "@prisma/adapter-pg";
import { createDocsfra, type Options } from "docsfra";
import { PrismaClient } from "./generated/client.js";

export async function createHost(options: Options & { databaseUrl: string }) {
  const prisma = new PrismaClient({ adapter: new PrismaPg(options.databaseUrl) });
  const docsfra = await createDocsfra({
    resultLinks: ({ id }) => ({
      markdownUrl: `https://files.example/${id}.md`,
      jsonUrl: `https://files.example/${id}.json`,
    }),
    ...options,
  });
  await docsfra.startWorker();

  return {
    prisma,
    docsfra,

    receiveInvoice: (tenantId: string, number: string, callbackUrl: string) =>
      prisma.$transaction(async (tx) => {
        const job = await docsfra.createJob(tx, { tenantId, callbackUrl, externalItemRef: number });
        return tx.invoice.create({ data: { number, jobId: job.id } });
      }),

    /** The webhook comes first, so that a failing business write has something to roll back. */
    finishInvoice: (jobId: string, text: string) =>
      prisma.$extends({}).$transaction(async (tx) => {
        await docsfra.completeJob(tx, jobId, { pageCount: 1 });
        await tx.invoice.update({ where: { jobId }, data: { text } });
      }),

    router: createServer(async (request, response) => {
      const tenantId = await docsfra.authenticate(String(request.headers["x-api-key"]));
      const payload =
        tenantId && (await docsfra.getJob(tenantId, String(request.url?.slice("/status/".length))));
      response.writeHead(payload ? 200 : 404).end(JSON.stringify(payload));
    }),

    close: () => Promise.all([docsfra.close(), prisma.$disconnect()]),
  };
}
