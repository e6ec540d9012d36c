import { z } from "zod";
import {
  type Attempt,
  AttemptError,
  type Delivery,
  DeliveryState,
  type PrismaClient,
} from "../generated/client.js";
import { maskPasswords } from "../text.js";

export const deliverySchema = z.object({
  id: z.uuid().describe("Sent as `webhook-id`."),
  state: z.enum(DeliveryState),
  url: z.string().nullable().describe("With any password masked. Null when skipped."),
  next_attempt_at: z.iso.datetime().nullable(),
  attempts: z.array(
    z.object({
      number: z.int().positive(),
      started_at: z.iso.datetime(),
      duration_ms: z.int().nonnegative(),
      status_code: z.int().nullable(),
      error: z.enum(AttemptError).nullable(),
      response_excerpt: z.string().nullable().describe("Up to 1 KiB of the answer, or why there was none."),
    }),
  ),
});

export type DeliveryWithAttempts = Delivery & { attempts: Attempt[] };

/** A job's deliveries, newest first. */
export function deliveriesOf(prisma: PrismaClient, jobId: string): Promise<DeliveryWithAttempts[]> {
  // Prisma reads the attempts in a second statement, which must see the same moment.
  return prisma.$transaction(
    (tx) =>
      tx.delivery.findMany({
        where: { jobId },
        orderBy: { number: "desc" },
        include: { attempts: { orderBy: { number: "asc" } } },
      }),
    { isolationLevel: "RepeatableRead" },
  );
}

export function describeDelivery(
  delivery: Pick<DeliveryWithAttempts, "id" | "state" | "url" | "runAt" | "attempts">,
): z.infer<typeof deliverySchema> {
  return {
    id: delivery.id,
    state: delivery.state,
    url: delivery.url && maskPasswords(delivery.url),
    next_attempt_at: delivery.runAt?.toISOString() ?? null,
    attempts: delivery.attempts.map((attempt) => ({
      number: attempt.number,
      started_at: attempt.startedAt.toISOString(),
      duration_ms: attempt.durationMs,
      status_code: attempt.statusCode,
      error: attempt.error,
      response_excerpt: attempt.responseExcerpt,
    })),
  };
}
