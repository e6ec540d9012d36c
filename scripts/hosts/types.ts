import { createDocsfra, type Payload } from "docsfra";
import { docsfraRoutes } from "docsfra/fastify";
import { createHandler } from "docsfra/http";
import { drain } from "docsfra/testing";
import { verifyWebhook } from "docsfra/verify";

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

main();
