import { OurFault } from "./blame.js";
import { Failure } from "./outcome.js";
import { afterWaiting, type StallMeter } from "./stalls.js";

/**
 * The timeout of one request, not counting time lost to stalls, during which our own event loop was blocked.
 *
 * A request is a chain of steps: look up, connect, shake hands, write, read. A stall costs the receiver time only by
 * delaying our next step, so the deadline is extended when that step is taken. A receiver that hangs allows no next
 * step, and so times out however often we stall.
 */
export class Deadline {
  readonly start = performance.now();
  /** Set during a TLS handshake, whose steps have no events. Tells whether bytes came since it was last called. */
  hasAdvanced: (() => boolean) | undefined;

  readonly #timeoutMs: number;
  readonly #meter: StallMeter;
  readonly #stalledAtStart: number;
  #givenBackMs = 0;
  #longestHoldUpMs = 0;
  #hadGrace = false;
  #cancel: (() => void) | undefined;

  constructor(timeoutMs: number, meter: StallMeter) {
    this.#timeoutMs = timeoutMs;
    this.#meter = meter;
    this.#stalledAtStart = meter.stalledMs();
  }

  /** Call at each step of the request. It extends the deadline by the time stalled since the previous step. */
  step(): void {
    const holdUpMs = this.#stalledMs() - this.#givenBackMs;
    this.#givenBackMs += holdUpMs;
    this.#longestHoldUpMs = Math.max(this.#longestHoldUpMs, holdUpMs);
  }

  /**
   * Call just before writing the request. Returns an error if the unextended timeout has passed, because the delivery's
   * lease is based on that timeout, and another worker may be sending the webhook by now.
   */
  stepToWrite(): Failure | OurFault | undefined {
    this.step();
    if (performance.now() - this.start <= this.#timeoutMs) return undefined;
    // A receiver that used nearly all the time itself has timed out, whatever short stall came on top.
    return this.#givenBackMs > this.#timeoutMs / 10 ? this.#stall() : this.#timeout();
  }

  /** Returns an `OurFault` if a stall left the connection idle for so long that the receiver may have closed it. */
  keptWaiting(): OurFault | undefined {
    return this.#longestHoldUpMs > this.#timeoutMs / 10 ? this.#stall() : undefined;
  }

  /** The time since the start during which the event loop ran. */
  awakeMs(): number {
    return performance.now() - this.start - this.#stalledMs();
  }

  /** Calls `expire` when the time is up, unless `unwatch` comes first. */
  watch(expire: (reason: Failure | OurFault) => void, waitMs = this.#leftMs()): void {
    this.#cancel = afterWaiting(waitMs, () => {
      if (this.hasAdvanced?.()) this.step();
      if (this.#givenBackMs > this.#timeoutMs) return expire(this.#stall());
      if (this.#leftMs() > 0) return this.watch(expire);
      // If the whole machine was frozen, the answer may still be in transit, so the request gets one short grace
      // period.
      const graceMs = Math.min(this.#stalledMs() - this.#givenBackMs, this.#timeoutMs / 10);
      if (this.#hadGrace || graceMs < 1) return expire(this.#timeout());
      this.#hadGrace = true;
      this.watch(expire, graceMs);
    });
  }

  unwatch(): void {
    this.#cancel?.();
    // A kept connection refers to the deadline of its first request. This closure would keep that whole request in
    // memory.
    this.#cancel = undefined;
  }

  #stalledMs(): number {
    return this.#meter.stalledMs() - this.#stalledAtStart;
  }

  #leftMs(): number {
    return Math.max(0, this.start + this.#timeoutMs + this.#givenBackMs - performance.now());
  }

  #timeout(): Failure {
    return new Failure("timeout", `no response within ${this.#timeoutMs} ms`);
  }

  #stall(): OurFault {
    const ms = Math.ceil(this.#stalledMs());
    return new OurFault(`the worker's event loop was blocked for ${ms} ms during the request`, 1);
  }
}
