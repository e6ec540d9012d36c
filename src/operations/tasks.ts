// Work that can take minutes: a bulk replay, or a tenant's erasure. A task and its progress are stored in a row, so it
// outlasts the request that started it, and a restart. Workers give the tasks one short turn each, in rotation.

import { z } from "zod";
import { isOutage } from "../db/outage.js";
import { only, type Query, sql } from "../db/sql.js";
import { queryIn, type Transact } from "../db/transaction.js";
import type { Chore } from "../queue/chores.js";
import { errorFields, type Logger } from "../telemetry/log.js";
import { findEnabled } from "../tenants/endpoints.js";
import { closeTenant } from "../tenants/erase.js";
import { inScope, keyOfTenant, namesOf, type Scope, tenantIdSchema } from "../tenants/lookup.js";
import { check } from "../values/errors.js";
import { newId } from "../values/ids.js";
import type { DeliveryFilter } from "./deliveries.js";
import type { EraseOptions } from "./erase.js";
import { missedPage, type Period, periodSchema, replayFilterSchema, replayPage } from "./replay.js";

/** An erasure goes on for this long before the next task has its turn. */
const TURN_MS = 1000;

/** If a worker dies during a turn, another takes the task after this many seconds. */
const LEASE_S = 10;

export type TaskRequest =
  | { type: "replayAll"; filter: DeliveryFilter; dryRun?: boolean }
  | { type: "replayMissed"; endpointId: string; tenantId?: string; period: Period; dryRun?: boolean }
  | { type: "deleteTenant"; tenantId: string };

/**
 * `count` is the number of deliveries replayed or jobs erased. A task is `stopped` if it failed, and is then safe to
 * start again.
 */
export type Task = {
  id: string;
  state: "running" | "done" | "stopped";
  count: number;
  noDestination: number;
};

/** What is left of a task. It names its tenant by key, since the id may go to a new tenant once this one is erased. */
type Rest = TaskRequest & { tenantKey: string | null; cursor?: string };

type Progress = Pick<Task, "count" | "noDestination">;

export type TaskNeeds = {
  query: Query;
  transact: Transact;
  log: Logger;
  deleteTenant(id: string, options: EraseOptions): Promise<{ jobs: number }>;
};

/** Strict, because a misspelt `type` or a misplaced `dryRun` must not erase or send anything. */
const requestSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("replayAll"), filter: z.unknown(), dryRun: z.boolean().optional() }),
  z.strictObject({
    type: z.literal("replayMissed"),
    endpointId: z.string(),
    tenantId: tenantIdSchema,
    period: periodSchema,
    dryRun: z.boolean().optional(),
  }),
  z.strictObject({ type: z.literal("deleteTenant"), tenantId: z.string() }),
]);

const DUE = sql`from docsfra.tasks where rest is not null and seen_at <= now()`;

export const pruneTasks = (query: Query) =>
  query(sql`delete from docsfra.tasks where rest is null and seen_at < now() - interval '1 hour'`);

/** Stops every task that has not ended. */
export const dropTasks = (query: Query) =>
  query(sql`update docsfra.tasks set state = 'stopped', rest = null where rest is not null`);

/** For how many seconds a task has waited for its turn, or 0. */
export async function oldestTaskS(query: Query): Promise<number> {
  const oldest = sql`select coalesce(date_part('epoch', now() - min(seen_at)), 0) as seconds ${DUE}`;
  return (await only(query<{ seconds: number }>(oldest))).seconds;
}

export function createTasks({ query, transact, log, deleteTenant }: TaskNeeds) {
  /**
   * Runs one turn of an erasure. Like `takeTurn`, it records its work in `progress`, and returns what is left or null.
   */
  async function erase(tenantId: string, rest: Rest, progress: Progress, stopping: AbortSignal) {
    const [turn, endsAt] = [new AbortController(), performance.now() + TURN_MS];
    function onProgress({ jobs }: { jobs: number }) {
      progress.count = jobs;
      if (stopping.aborted || performance.now() > endsAt) turn.abort();
    }
    return deleteTenant(tenantId, { signal: turn.signal, onProgress }).then(
      () => null,
      (error) => (turn.signal.aborted ? rest : Promise.reject(error)),
    );
  }

  async function takeTurn(rest: Rest, progress: Progress, stopping: AbortSignal): Promise<Rest | null> {
    const { tenantKey, cursor } = rest;
    const tenantId =
      tenantKey === null ? undefined : (await namesOf(query, [tenantKey])).get(tenantKey)?.tenantId;
    if (tenantKey !== null && tenantId === undefined) return null;
    if (rest.type === "deleteTenant") return erase(String(tenantId), rest, progress, stopping);
    const { replayed, noDestination, next } =
      rest.type === "replayAll"
        ? await replayPage(query, { ...rest.filter, tenantId, cursor }, rest.dryRun)
        : await missedPage(query, rest.endpointId, { tenantId }, { ...rest.period, cursor }, rest.dryRun);
    Object.assign(progress, { count: replayed, noDestination });
    return next ? { ...rest, cursor: next } : null;
  }

  /**
   * Validates a request, and returns its tenant's key. It runs at the start, since the caller cannot see a later
   * refusal.
   */
  async function tenantOf(request: TaskRequest): Promise<string | null> {
    check(requestSchema, request);
    if (request.type === "replayMissed")
      return (await findEnabled(query, request.endpointId, { tenantId: request.tenantId })).tenantKey;
    const { tenantId } = request.type === "replayAll" ? check(replayFilterSchema, request.filter) : request;
    return tenantId === undefined ? null : keyOfTenant(query, tenantId);
  }

  /** Gives one turn to the task that has waited longest. False if none waits. */
  async function step(stopping: AbortSignal): Promise<boolean> {
    const afterLease = sql`now() + make_interval(secs => ${LEASE_S})`;
    const [task] = await query<{ id: string; rest: string }>(sql`
      update docsfra.tasks set seen_at = ${afterLease}
      where id = (select id ${DUE} order by seen_at limit 1 for no key update skip locked) returning id, rest`);
    if (!task) return false;
    const progress = { count: 0, noDestination: 0 };
    const save = (state: Task["state"], rest: string | null, nextTurn = sql`now()`) =>
      query(sql`
        update docsfra.tasks
        set state = ${state}, rest = ${rest}, seen_at = ${nextTurn},
          count = count + ${progress.count}, no_destination = no_destination + ${progress.noDestination}
        where id = ${task.id} and rest = ${task.rest}`);

    await takeTurn(JSON.parse(task.rest), progress, stopping).then(
      (rest) => (rest ? save("running", JSON.stringify(rest)) : save("done", null)),
      (error) => {
        const fields = { task: task.id, ...errorFields(error) };
        // The turn may have timed out on a host's lock, so this task waits a while and lets the others run.
        if (isOutage(error))
          return save("running", task.rest, afterLease).finally(() =>
            log.warn(fields, "a task will go on later"),
          );
        return save("stopped", null).finally(() => log.error(fields, "a task stopped before its end"));
      },
    );
    return true;
  }

  const members = {
    /** Has a webhook worker run `replayAll`, `replayMissed` or `deleteTenant`, and returns at once. */
    async startTask(request: TaskRequest): Promise<Task> {
      const [tenantKey, isReplay] = [await tenantOf(request), request.type !== "deleteTenant"];
      const rest: Rest = { ...request, tenantKey };
      const id = newId();
      await transact(async (tx) => {
        if (!isReplay && tenantKey) await closeTenant(queryIn(tx), tenantKey);
        // An erasure's row names no tenant, or it would be erased with that tenant before it could say "done".
        await queryIn(tx)(sql`
          insert into docsfra.tasks (id, tenant_id, rest)
          values (${id}::uuid, ${isReplay ? tenantKey : null}::uuid, ${JSON.stringify(rest)}::text)`);
      });
      return { id, state: "running", count: 0, noDestination: 0 };
    },

    async getTask(id: string, scope: Scope = {}): Promise<Task | null> {
      if (!z.regexes.guid.test(id)) return null;
      const [task] = await query<Task>(sql`
        select id, state, count, no_destination as "noDestination" from docsfra.tasks
        where id = ${id} and ${inScope(scope)}`);
      return task ?? null;
    },
  };

  return { members, chore: { name: "bulk tasks", isDue: sql`exists (select ${DUE})`, step } satisfies Chore };
}
