// Long polling: calls that wait for a change in the database. They hold no connection. While any call waits, one timer
// checks for all of them in one statement. LISTEN would not work through a transaction pooler, and would add a NOTIFY
// to each writer's transaction.
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { isOutage } from "../db/outage.js";
import { join, type Query, type Sql, sql } from "../db/sql.js";
import { untraced } from "../telemetry/tracing.js";
import { DocsfraError } from "../values/errors.js";
import { waitSecondsSchema } from "../values/wait.js";

/** Fewer than 20 statements a second. */
const INTERVAL_MS = 55;
const OUTAGE_REST_MS = 500;

/** This limit is counted in each process separately. */
const MAX_WAITING_PER_TENANT = 100;

export type WaitOptions = {
  /** How long to wait, up to 60 seconds. The default is 0. */
  waitS?: number;
  /** Ends the wait early. The call then returns what there is. */
  signal?: AbortSignal;
};

export const waitFields = {
  waitS: waitSecondsSchema.default(0),
  signal: z
    .custom<AbortSignal>((signal) => signal instanceof AbortSignal, "must be an AbortSignal")
    .optional(),
};

/**
 * `changed` is an SQL condition on `watched.key` and `watched.position`. Watches of one kind must pass the same object,
 * so that they are checked together.
 */
export type Watch = { changed: Sql; key: string | null; position?: number };

/** A "look" reads the current answer. It also returns a `watch` if the caller should wait for a better one. */
type Look<T> = (isStopped: () => boolean) => Promise<{ answer: T; watch?: Watch }>;

type Waiter = Watch & { wake(): void; fail(error: unknown): void };

export type Waiting = ReturnType<typeof createWaiting>;

/** `query` must count against no tenant's share of the pool. */
export function createWaiting(query: Query) {
  const waiters = new Set<Waiter>();
  const counts = new Map<string, number>();
  const calls = new Set<Promise<unknown>>();
  let watching = false;
  let closed = false;

  async function watchAll(): Promise<void> {
    watching = true;
    while (waiters.size > 0) {
      const asked = [...waiters];
      const interval = sleep(INTERVAL_MS);
      try {
        for (const { place } of await query<{ place: number }>(changedAmong(asked))) asked[place]?.wake();
      } catch (error) {
        // The outage may end before the waits do. If it does not, each call fails at its final look.
        if (isOutage(error)) await sleep(OUTAGE_REST_MS);
        else for (const waiter of asked) waiter.fail(error);
      }
      await interval;
    }
    watching = false;
  }

  /** Resolves at a change, when the time is up, or when the call is stopped. */
  function nextChange(watch: Watch, ms: number, signal?: AbortSignal): Promise<void> {
    let forget: () => void;
    return new Promise<void>((resolve, fail) => {
      const wake = () => resolve();
      const waiter = { ...watch, wake, fail };
      const timer = setTimeout(wake, Math.ceil(ms));
      signal?.addEventListener("abort", wake);
      waiters.add(waiter);
      forget = () => {
        waiters.delete(waiter);
        signal?.removeEventListener("abort", wake);
        clearTimeout(timer);
      };
      if (!watching) void untraced(watchAll);
    }).finally(() => forget());
  }

  async function counted<T>(tenantId: string, wait: () => Promise<T>): Promise<T> {
    const count = counts.get(tenantId) ?? 0;
    if (count >= MAX_WAITING_PER_TENANT) {
      const message = `at most ${MAX_WAITING_PER_TENANT} requests of a tenant may wait at once; one wait on the feed covers all of its jobs`;
      throw new DocsfraError("too_many_waiting", message, 1);
    }
    counts.set(tenantId, count + 1);
    try {
      return await wait();
    } finally {
      const left = (counts.get(tenantId) ?? 1) - 1;
      if (left > 0) counts.set(tenantId, left);
      else counts.delete(tenantId);
    }
  }

  async function lookUntil<T>(tenantId: string, { waitS = 0, signal }: WaitOptions, look: Look<T>) {
    const deadline = performance.now() + 1000 * waitS;
    const isStopped = () => closed || signal?.aborted === true;
    const mayWait = () => !isStopped() && performance.now() < deadline;
    let seen = await look(isStopped);
    if (!seen.watch || !mayWait()) return seen.answer;
    return counted(tenantId, async () => {
      while (seen.watch && mayWait()) {
        await nextChange(seen.watch, deadline - performance.now(), signal);
        seen = await look(isStopped);
      }
      return seen.answer;
    });
  }

  return {
    /** Looks, and looks again at each change, until there is nothing to wait for or the wait ends. */
    until<T>(tenantId: string, options: WaitOptions, look: Look<T>): Promise<T> {
      const call = lookUntil(tenantId, options, look).finally(() => calls.delete(call));
      calls.add(call);
      return call;
    },

    /** Ends every wait, and resolves when each has its answer. */
    async close(): Promise<void> {
      closed = true;
      for (const waiter of waiters) waiter.wake();
      await Promise.allSettled(calls);
    },
  };
}

/** A query for the `place` in the list of each watch whose condition holds. */
function changedAmong(watches: Watch[]): Sql {
  const all = watches.map(({ changed, key, position = 0 }, place) => ({ changed, key, position, place }));
  const selections = [...new Set(all.map(({ changed }) => changed))].map((changed) => {
    const some = all.filter((watch) => watch.changed === changed);
    const column = (name: "place" | "key" | "position") => some.map((watch) => watch[name]);
    // Watches of the same key and position are grouped, so that the condition is checked once for them all.
    return sql`
      select unnest(places) as place from (
        select key, position, array_agg(place) as places
        from unnest(${column("place")}::int[], ${column("key")}::uuid[], ${column("position")}::bigint[]) given (place, key, position)
        group by key, position offset 0) as watched
      where ${changed}`;
  });
  return join(selections, " union all ");
}
