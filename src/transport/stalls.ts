// We share the host's event loop, and the host may block it. Time lost that way must not be charged to a receiver.

const TICK_MS = 20;

/** A longer gap between two ticks means that the event loop was blocked. We call that a stall. */
const GAP_MS = 2 * TICK_MS;

export type StallMeter = ReturnType<typeof createStallMeter>;

/** Adds up the time for which the event loop stood still. It ticks only between a `start` and its `stop`. */
export function createStallMeter() {
  let users = 0;
  let totalMs = 0;
  let lastTick = 0;
  let timer: NodeJS.Timeout | undefined;

  /** Includes a stall that is still going on, or that ended since the last tick. */
  const stalledMs = () => totalMs + Math.max(0, performance.now() - lastTick - GAP_MS);

  function tick() {
    totalMs = stalledMs();
    lastTick = performance.now();
    if (users > 0) return;
    clearInterval(timer);
    timer = undefined;
  }

  return {
    stalledMs,
    start() {
      users++;
      if (timer) return;
      lastTick = performance.now();
      timer = setInterval(tick, TICK_MS).unref();
    },
    stop() {
      users--;
    },
  };
}

/**
 * Like `setTimeout`, but sockets are read before `callback` runs. After a stall Node runs timers first, so a
 * plain timer would give up on an answer that came long ago. Returns the function that cancels it.
 */
export function afterWaiting(ms: number, callback: () => void): () => void {
  let immediate: NodeJS.Immediate | undefined;
  const timer = setTimeout(() => {
    immediate = setImmediate(callback);
  }, Math.ceil(ms));
  return () => {
    clearTimeout(timer);
    clearImmediate(immediate);
  };
}
