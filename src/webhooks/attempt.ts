import type pg from "pg";
import type { Context } from "../context.js";
import { buildPayload } from "../jobs/payload.js";
import { describeError } from "../log.js";
import { persist } from "../queue/persist.js";
import { storable } from "../text.js";
import { OurFault } from "../transport/blame.js";
import { DRAIN_MS, type Sender } from "../transport/send.js";
import { type SigningSecrets, signedHeaders } from "../transport/sign.js";
import { grouped } from "./group.js";
import type { Leased } from "./load.js";
import { type Attempted, record } from "./record.js";
import { putBack } from "./release.js";
import { decide } from "./retry-policy.js";
import { storeBodies } from "./store-bodies.js";

/** A secret that no key opens, or failing `resultLinks`, needs a person. A local fault passes by itself. */
const FAULT_DELAY_S = 30;
const LOCAL_FAULT_DELAY_S = 1;

/** More at once stall a host's event loop, and live long enough to slow the garbage collector. */
const STARTS_PER_TURN = 32;

export type Recorded = Pick<Attempted, "error" | "state"> & { ageS: number };

export type AttemptNeeds = Pick<Context, "settings" | "keyring" | "makeLinks" | "log"> & {
  pool: pg.Pool;
  sender: Sender;
  stopping: AbortSignal;
};

/** Returns the function that takes one leased delivery through body, signature, request and record. */
export function attemptMaker({ settings, keyring, makeLinks, log, pool, sender, stopping }: AttemptNeeds) {
  const persistent =
    <Item, Result>(statement: (pool: pg.Pool, items: Item[]) => Promise<Result>) =>
    (items: Item[]) =>
      persist(() => statement(pool, items), stopping);
  const storeBody = grouped(persistent(storeBodies));
  const giveBack = grouped(persistent(putBack));
  // Freed slots set off the next round of statements, so this rest enlarges every group. Idle, there is none.
  const recordAttempt = grouped(persistent(record), { restMs: ({ length }) => Math.min(15, length / 3) });
  const turnToStart = grouped<void, void>(async () => {}, { max: STARTS_PER_TURN });

  // Most deliveries in a row are one tenant's.
  const opened = new Map<string, string>();
  function open(stored: string, tenantId: string): string {
    if (opened.size > 1000) opened.clear();
    const secret = opened.get(tenantId + stored) ?? keyring.decrypt(stored, tenantId);
    opened.set(tenantId + stored, secret);
    return secret;
  }

  async function firstBody({ id, job }: Leased): Promise<string> {
    const text = JSON.stringify(await buildPayload(job, makeLinks));
    const earlier = await storeBody({ id, text }).catch((error) => {
      throw new OurFault(`the body could not be stored: ${describeError(error)}`);
    });
    return earlier.get(id) ?? text;
  }

  async function send(delivery: Leased) {
    const { id, job, url, attempt, secret, announcedSecret } = delivery;
    const secrets: SigningSecrets = [open(secret, job.tenantId)];
    if (announcedSecret) secrets.push(open(announcedSecret, job.tenantId));
    const body = Buffer.from(delivery.body ?? (await firstBody(delivery)));
    await turnToStart();
    // A request that outlived its lease could meet another worker's.
    const inTime = performance.now() + settings.webhookTimeoutMs + 2 * DRAIN_MS < delivery.leaseEndsAt;
    if (!inTime || stopping.aborted) return undefined;
    return sender.send({ url, body, headers: signedHeaders(id, attempt, body, secrets) });
  }

  return async function attempt(delivery: Leased): Promise<Recorded | undefined> {
    const { id, lease, job, origin } = delivery;
    const about = { delivery: id, job: job.id, tenant: job.tenantId, origin, attempt: delivery.attempt };

    let fault: string | null = null;
    let delayS = 0;
    const sent = await send(delivery).catch((error) => {
      fault = storable(describeError(error));
      delayS = error instanceof OurFault ? LOCAL_FAULT_DELAY_S : FAULT_DELAY_S;
      log.error({ ...about, cause: fault, retry_in_s: delayS }, "webhook postponed by a fault on our side");
    });
    if (!sent) return void (await giveBack({ id, lease, fault, delayS }));

    const decision = decide(sent.error === null, delivery.attempt, settings.webhookRetryDelaysS);
    const attempted = { id, lease, ...sent, ...decision };
    const ageS = (await recordAttempt(attempted))(attempted);
    const next = ageS === undefined ? "superseded" : decision.state === "pending" ? "retry" : decision.state;
    // Not `{ ...about, more }`, which on Node 20 builds a new hidden class each time.
    const line = Object.assign(about, {
      outcome: sent.error ?? "delivered",
      status_code: sent.statusCode,
      duration_ms: sent.durationMs,
      next,
      retry_in_s: decision.retryInS ?? undefined,
    });
    log[next === "delivered" ? "info" : "warn"](line, "webhook attempt");
    return ageS === undefined ? undefined : { error: sent.error, state: decision.state, ageS };
  };
}
