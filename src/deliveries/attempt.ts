// Makes one attempt of a claimed delivery: builds the body, signs it, sends it, and records the outcome.
import { setTimeout as sleep } from "node:timers/promises";
import { grouped } from "../async/group.js";
import type { Query } from "../db/sql.js";
import { isEncrypted, type Keyring } from "../encryption/keyring.js";
import { openUrl, originOf } from "../encryption/sealed-url.js";
import { persist } from "../queue/persist.js";
import { errorFields, type Logger } from "../telemetry/log.js";
import { type AboutAttempt as About, startAttemptSpan } from "../telemetry/tracing.js";
import { OurFault } from "../transport/blame.js";
import { DRAIN_MS, type Sender, type Sent } from "../transport/send.js";
import type { Settings } from "../values/settings.js";
import { storable } from "../values/text.js";
import { cancelUnsendable } from "./change.js";
import { type Destination, type Held, renew } from "./claim.js";
import { leaseMs } from "./lease.js";
import { type Attempted, record } from "./record.js";
import { putBack } from "./release.js";
import type { Requests } from "./request.js";
import { decide } from "./retry-policy.js";
import type { Sources } from "./sources.js";
import { storeBodies } from "./store-bodies.js";

/** How long a delivery is postponed after an unexpected fault of ours, such as a secret that no key decrypts. */
const FAULT_DELAY_S = 30;

/** The most requests to start in one turn of the event loop. More would stall the host. */
const STARTS_PER_TURN = 32;

/** A write to a locked row is retried at this interval, for about a minute. */
const LOCKED_PAUSE_MS = 100;
const LOCKED_TRIES = 600;

export type Recorded = Pick<Attempted, "error" | "state"> & { tenantKey: string; ageS: number };

export type AttemptNeeds = {
  query: Query;
  settings: Pick<Settings, "webhookTimeoutMs" | "webhookRetryDelaysS">;
  keyring: Keyring;
  log: Logger;
  sources: Sources;
  prepare: Requests;
  sender: Sender;
  stopping: AbortSignal;
  onAttempt(attempt: Recorded): void;
};

export function attemptMaker({
  query,
  settings,
  keyring,
  log,
  sources,
  prepare,
  sender,
  stopping,
  onAttempt,
}: AttemptNeeds) {
  const persistent =
    <Item, Result>(statement: (query: Query, items: Item[]) => Promise<Result>) =>
    (items: Item[]) =>
      persist(() => statement(query, items), stopping, log);
  const storeBody = grouped(persistent(storeBodies));
  const cancel = grouped(persistent(cancelUnsendable));
  const giveBack = grouped(persistent(putBack));
  // Under load, wait up to 15 ms between writes, so that each one records more attempts. A lone attempt is written at once.
  const recordAttempt = grouped(persistent(record), { restMs: ({ length }) => Math.min(15, length / 3) });
  const renewLease = grouped(
    persistent((query, deliveries: Pick<Held, "id" | "lease">[]) =>
      renew(query, deliveries, leaseMs(settings)),
    ),
  );
  const turnToStart = grouped<void, void>(async () => {}, { max: STARTS_PER_TURN });

  /** The body that every attempt of this delivery sends. Undefined if this worker has lost the lease. */
  async function bodyOf(
    { id, lease, body, event, attempt }: Held,
    tenantId: string,
  ): Promise<string | undefined> {
    // Until a worker has encrypted them, the bodies that 0.1.0 stored are in clear.
    const open = (stored: string) =>
      isEncrypted(stored) ? keyring.decrypt(stored, id, "the stored body") : stored;
    if (body !== null) return open(body);
    const { text, repeatable } = await sources.renderBody(event, { tenantId, attempt });
    if (repeatable) return text;
    const stored = (await storeBody({ id, lease, text: keyring.encrypt(text, id) })).get(id);
    return stored && (stored.earlier === null ? text : open(stored.earlier));
  }

  /**
   * Renews the lease if a request could outlive it, since another worker might then send the same webhook. That can
   * happen after a blocked event loop, or if the leader has a shorter timeout than this worker. False if the lease is
   * lost.
   */
  async function hasTimeLeft({ id, lease, leaseEndsAt }: Held): Promise<boolean> {
    for (let endsAt = leaseEndsAt; performance.now() + settings.webhookTimeoutMs + 2 * DRAIN_MS > endsAt; ) {
      endsAt = performance.now() + leaseMs(settings);
      if (!(await renewLease({ id, lease })).has(id)) return false;
    }
    return true;
  }

  async function send(delivery: Held, to: Destination, about: About): Promise<Sent | undefined> {
    const { event, attempt } = delivery;
    const url = openUrl(keyring, to.url);
    const text = await bodyOf(delivery, to.owner.tenantId);
    if (text === undefined) return undefined;
    const signed = await prepare({ url, webhookId: event.key, type: event.type, text, attempt }, to.owner);
    await turnToStart();
    if (!(await hasTimeLeft(delivery)) || stopping.aborted) return undefined;

    const endSpan = startAttemptSpan(delivery.trace, about);
    try {
      const sent = await sender.send(signed());
      endSpan(sent.statusCode, sent.error);
      return sent;
    } catch (error) {
      endSpan(null, "postponed");
      throw error;
    }
  }

  /** Repeats a write for as long as another transaction has the row locked. */
  async function onceUnlocked<Result>(write: () => Promise<Result | "locked">): Promise<Result | "locked"> {
    for (let tries = 1; ; tries++) {
      const result = await write();
      if (result !== "locked" || tries >= (stopping.aborted ? LOCKED_TRIES / 20 : LOCKED_TRIES))
        return result;
      await sleep(LOCKED_PAUSE_MS);
    }
  }

  /** Returns the request's outcome, or undefined if the delivery was cancelled, handed back or postponed. */
  return async function attempt(delivery: Held): Promise<Sent | undefined> {
    const { id, lease, tenantKey, event, to } = delivery;
    // The endpoint or default URL was removed, and the transaction that removed it did not cancel this delivery.
    if (!to) return void (await cancel(id));
    const origin = originOf(to.url);
    const about: About = {
      delivery: id,
      webhook_id: event.key,
      event: event.type,
      job: event.job?.id,
      tenant: to.owner.tenantId,
      endpoint: to.owner.endpointId ?? undefined,
      origin,
      attempt: delivery.attempt,
    };

    let postponement: { fault: string; delayS: number } | undefined;
    const sent = await send(delivery, to, about).catch((error) => {
      // A receiver's failure is returned, never thrown. So any error here is our fault, and uses up no attempt.
      const { cause, stack } = errorFields(error);
      const expected = error instanceof OurFault;
      postponement = { fault: storable(cause), delayS: expected ? error.retryInS : FAULT_DELAY_S };
      log.error(
        { ...about, cause, stack: expected ? undefined : stack, retry_in_s: postponement.delayS },
        "webhook postponed by a fault on our side",
      );
    });
    if (!sent) {
      const unsent = { id, lease, ...postponement };
      await onceUnlocked(async () => (await giveBack(unsent)).locked.has(id) && "locked");
      return undefined;
    }

    const { statusCode, error, excerpt, startedAt, durationMs } = sent;
    const decision = decide(error === null, delivery.attempt, settings.webhookRetryDelaysS);
    const attempted = {
      id,
      lease,
      url: to.url,
      origin,
      statusCode,
      error,
      excerpt,
      startedAt,
      durationMs,
      ...decision,
    };
    const recording = await onceUnlocked(async () => (await recordAttempt(attempted))(attempted));
    const next =
      typeof recording === "string" ? "superseded" : decision.state === "pending" ? "retry" : decision.state;
    // Object.assign, because on Node 20 a spread followed by more fields is several times slower.
    const line = Object.assign(about, {
      outcome: error ?? "delivered",
      status_code: statusCode,
      duration_ms: durationMs,
      next,
      retry_in_s: decision.retryInS ?? undefined,
    });
    log[next === "delivered" ? "info" : "warn"](line, "webhook attempt");
    if (typeof recording !== "string")
      onAttempt({ tenantKey, error, state: decision.state, ageS: recording.ageS });
    return sent;
  };
}
