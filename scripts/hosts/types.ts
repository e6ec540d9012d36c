import { createDocsfra, type Docsfra, type Payload } from "docsfra";
import { docsfraRoutes } from "docsfra/fastify";
import { createHandler } from "docsfra/http";
import { drain } from "docsfra/testing";
import { verifyWebhook } from "docsfra/verify";
import { z } from "zod";

const events = {
  "invoice.paid": {
    schema: z.object({ number: z.string(), cents: z.int().default(0), at: z.date().optional() }),
  },
  "batch.completed": { description: "Its data can be anything." },
};

async function main() {
  const docsfra = await createDocsfra();
  const payload: Payload | null = await docsfra.getJob("tenant", "job");
  const { status } = await createHandler(docsfra).fetch(new Request("http://host/v1/jobs/job"));
  await drain(docsfra);
  const count: number = await docsfra.prisma.job.count();
  console.log(payload, count, status, typeof docsfraRoutes, verifyWebhook("", "", "secret"));
  await docsfra.close();
}

/** Each of these would compile if its types were lost. */
export function mistakes() {
  // @ts-expect-error
  createDocsfra(1);
  // @ts-expect-error
  docsfraRoutes(1);
  // @ts-expect-error
  createHandler(1);
  // @ts-expect-error
  drain(1);
  // @ts-expect-error
  verifyWebhook(1);
}

export async function ownEvents(body: string) {
  const docsfra = await createDocsfra({ events });
  const [typed, plain]: [Docsfra<typeof events>, Docsfra] = [docsfra, docsfra];
  createHandler(docsfra);
  await drain(docsfra);
  await docsfra.transaction(async (tx) => {
    const tenantId = "tenant";
    await typed.publish(tx, { tenantId, type: "invoice.paid", data: { number: "7" } });
    await docsfra.publishAll(tx, [{ tenantId, type: "batch.completed", data: [1] }]);
    // @ts-expect-error The type is misspelt.
    await docsfra.publish(tx, { tenantId, type: "invoice.payed", data: { number: "7" } });
    // @ts-expect-error The number is no string.
    await docsfra.publish(tx, { tenantId, type: "invoice.paid", data: { number: 7 } });
    // @ts-expect-error The data is another type's.
    await docsfra.publishAll(tx, [{ tenantId, type: "invoice.paid", data: [1] }]);
    // @ts-expect-error Only a job ends with this type.
    await docsfra.publish(tx, { tenantId, type: "document.completed", data: {} });
    // @ts-expect-error This instance declares nothing.
    await plain.publish(tx, { tenantId, type: "invoice.paid", data: { number: "7" } });
  });

  const declared = verifyWebhook<typeof events>(body, "", "secret");
  if (declared && declared.event === "invoice.paid") {
    const data: { cents: number; at?: string } = declared.data;
    // @ts-expect-error The schema has no such field.
    console.log(data, declared.data.total);
  }
  const described = verifyWebhook<{ "invoice.paid": { number: string; description: string } }>(
    body,
    "",
    "secret",
  );
  return described && described.event === "invoice.paid" && described.data.number.trim();
}

main();
