import type { Context } from "../context.js";
import type { Prisma } from "../generated/client.js";
import { isId } from "../ids.js";
import { buildPayload, type Payload } from "./payload.js";

/** The payload with fresh links, or null if the job is not the owner's. */
export async function getJob(
  { prisma, makeLinks }: Pick<Context, "prisma" | "makeLinks">,
  owner: Prisma.TenantWhereInput,
  id: string,
): Promise<Payload | null> {
  const job = isId(id) ? await prisma.job.findUnique({ where: { id, tenant: owner } }) : null;
  return job && buildPayload(job, makeLinks);
}
