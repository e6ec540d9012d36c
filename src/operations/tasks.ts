// Work that can take minutes: a bulk replay, or a tenant's erasure. The request and its progress are a row, and
// workers do it a batch at a time. So it outlasts the request that asked for it, and a restart.
import { z } from "zod";
import { isOutage } from "../db/outage.js";
import { only, type Query, sql } from "../db/sql.js";
import { queryIn, type Transact } from "../db/transaction.js";
import { check } from "../errors.js";
import { newId } from "../ids.js";
import { errorFields, type Logger } from "../log.js";
import type { Chore } from "../queue/chores.js";
import { closeTenant } from "../tenants/erase.js";
import { inScope, keyOfTenant, namesOf, type Scope } from "../tenants/lookup.js";
import type { DeliveryFilter } from "./deliveries.js";
import type { EraseOptions } from "./erase.js";
import { replayFilterSchema, replayPage } from "./replay.js";

/** An erasure goes on for this long before the next task has its turn. */
const TURN_MS = 1000;

/** If a worker dies during a turn, another takes the task after this many seconds. */
const LEASE_S = 10;

export type TaskRequest =
  | { type: "replayAll"; filter: DeliveryFilter; dryRun?: boolean }
  | { type: "deleteTenant"; tenantId: string };

/** `count` is of deliveries replayed, or of jobs erased. A task has `stopped` if it failed, and is safe to start again. */
export type Task = {
  id: string;
  state: "running" | "done" | "stopped";
  count: number;
  noDestination: number;
};

/** What is left of a task. It names its tenant by key, since the id may go to a new tenant once this one is erased. */
type Rest = {
  type: TaskRequest["type"];
  tenantKey: string | null;
  filter?: DeliveryFilter & { cursor?: string };
  dryRun?: boolean;
};

type Progress = Pick<Task, "count" | "noDestination"> & { rest: Rest | null };

export type TaskNeeds = {
  query: Query;
  transact: Transact;
  log: Logger;
  deleteTenant(id: string, options: EraseOptions): Promise<{ jobs: number }>;
};

/** Strict, because a misspelt `type` or a misplaced `dryRun` must not erase or send anything. */
const requestSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("replayAll"), filter: z.unknown(), dryRun: z.boolean().optional() }),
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
  async function erase(tenantId: string, rest: Rest, stopping: AbortSignal): Promise<Progress> {
    const signal = AbortSignal.any([stopping, AbortSignal.timeout(TURN_MS)]);
    const progress: Progress = { count: 0, noDestination: 0, rest: null };
    const onProgress = ({ jobs }: { jobs: number }) => Object.assign(progress, { count: jobs });
    await deleteTenant(tenantId, { signal, onProgress }).catch((error) => {
      if (error !== signal.reason) throw error;
      progress.rest = rest;
    });
    return progress;
  }

  async function replay(tenantId: string | undefined, rest: Rest): Promise<Progress> {
    const { replayed, noDestination, next } = await replayPage(
      query,
      { ...rest.filter, tenantId },
      rest.dryRun,
    );
    return {
      count: replayed,
      noDestination,
      rest: next ? { ...rest, filter: { ...rest.filter, cursor: next } } : null,
    };
  }

  async function takeTurn(rest: Rest, stopping: AbortSignal): Promise<Progress> {
    if (rest.tenantKey === null) return replay(undefined, rest);
    const tenantId = (await namesOf(query, [rest.tenantKey])).get(rest.tenantKey)?.tenantId;
    if (tenantId === undefined) return { count: 0, noDestination: 0, rest: null };
    return rest.type === "replayAll" ? replay(tenantId, rest) : erase(tenantId, rest, stopping);
  }

  /** Gives one turn to the task that has waited longest. False if none waits. */
  async function step(stopping: AbortSignal): Promise<boolean> {
    const [task] = await query<{ id: string; rest: string }>(sql`
      update docsfra.tasks set seen_at = now() + make_interval(secs => ${LEASE_S})
      where id = (select id ${DUE} order by seen_at limit 1 for no key update skip locked) returning id, rest`);
    if (!task) return false;
    let ending: Task["state"] = "done";
    const { count, noDestination, rest } = await takeTurn(JSON.parse(task.rest), stopping).catch((error) => {
      if (isOutage(error)) throw error;
      log.error({ task: task.id, ...errorFields(error) }, "a task stopped before its end");
      ending = "stopped";
      return { count: 0, noDestination: 0, rest: null };
    });
    await query(sql`
      update docsfra.tasks
      set state = ${rest ? "running" : ending}, rest = ${rest && JSON.stringify(rest)}, seen_at = now(),
        count = count + ${count}, no_destination = no_destination + ${noDestination}
      where id = ${task.id} and rest = ${task.rest}`);
    return true;
  }

  const members = {
    /** Has a webhook worker run `replayAll` or `deleteTenant`, and returns at once. */
    async startTask(request: TaskRequest): Promise<Task> {
      // Checked here, since nobody hears of a refusal once the work has started.
      check(requestSchema, request);
      const isReplay = request.type === "replayAll";
      const { tenantId } = isReplay ? check(replayFilterSchema, request.filter) : request;
      const tenantKey = tenantId === undefined ? null : await keyOfTenant(query, tenantId);
      const rest: Rest = isReplay ? { ...request, tenantKey } : { type: request.type, tenantKey };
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
