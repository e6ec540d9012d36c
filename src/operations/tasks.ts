// Work that can take minutes runs in the process that was asked, and keeps its progress in a row. So no request
// stays open for it, and any replica can say how far it is.
import { z } from "zod";
import { type Query, sql } from "../db/sql.js";
import { check } from "../errors.js";
import { newId } from "../ids.js";
import { errorFields, type Logger } from "../log.js";
import { startLoop } from "../queue/loop.js";
import { inScope, keyOfTenant, type Scope } from "../tenants/lookup.js";
import { untraced } from "../tracing.js";
import type { DeliveryFilter } from "./deliveries.js";
import type { EraseOptions } from "./erase.js";
import { type Replayed, type ReplayOptions, replayFilterSchema } from "./replay.js";

export type TaskRequest =
  | { type: "replayAll"; filter: DeliveryFilter; dryRun?: boolean }
  | { type: "deleteTenant"; tenantId: string };

/** `count` is of deliveries replayed, or of jobs erased. A task that has `stopped` is safe to start again. */
export type Task = {
  id: string;
  state: "running" | "done" | "stopped";
  count: number;
  noDestination: number;
};

export type TaskNeeds = {
  query: Query;
  log: Logger;
  replayAll(filter: DeliveryFilter, options: ReplayOptions): Promise<Replayed>;
  deleteTenant(id: string, options: EraseOptions): Promise<{ jobs: number }>;
};

/** Strict, because a misspelt `type` or a misplaced `dryRun` must not erase or send anything. */
const requestSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("replayAll"), filter: z.unknown(), dryRun: z.boolean().optional() }),
  z.strictObject({ type: z.literal("deleteTenant"), tenantId: z.string() }),
]);

export const pruneTasks = (query: Query) =>
  query(sql`delete from docsfra.tasks where seen_at < now() - interval '1 hour'`);

export function createTasks({ query, log, replayAll, deleteTenant }: TaskNeeds) {
  const closing = new AbortController();
  const running = new Set<Promise<unknown>>();

  async function run(task: Task, request: TaskRequest): Promise<void> {
    const save = () =>
      query(sql`
        update docsfra.tasks
        set state = ${task.state}, count = ${task.count}, no_destination = ${task.noDestination}, seen_at = now()
        where id = ${task.id}`);
    const onProgress = (soFar: Replayed | { jobs: number }) => {
      if ("jobs" in soFar) task.count = soFar.jobs;
      else Object.assign(task, { count: soFar.replayed, noDestination: soFar.noDestination });
    };
    const controls = { signal: closing.signal, onProgress };
    const saving = startLoop("saving a task's progress", 500, log, save);
    try {
      onProgress(
        request.type === "replayAll"
          ? await replayAll(request.filter, { ...controls, dryRun: request.dryRun })
          : await deleteTenant(request.tenantId, controls),
      );
      task.state = "done";
    } catch (error) {
      if (!closing.signal.aborted) log.error(errorFields(error), `${request.type} stopped before its end`);
      task.state = "stopped";
    }
    await saving.stop();
    await save().catch((error) => log.warn(errorFields(error), "a task's end could not be saved"));
  }

  const members = {
    /** Starts `replayAll` or `deleteTenant`, and returns at once. */
    async startTask(request: TaskRequest): Promise<Task> {
      // Checked here, since nobody hears of a refusal once the work has started.
      check(requestSchema, request);
      const { tenantId } = request.type === "replayAll" ? check(replayFilterSchema, request.filter) : request;
      const named = tenantId === undefined ? null : await keyOfTenant(query, tenantId);
      // An erasure's row names no tenant, or it would be erased with that tenant before it could say "done".
      const key = request.type === "replayAll" ? named : null;
      const task: Task = { id: newId(), state: "running", count: 0, noDestination: 0 };
      await query(sql`insert into docsfra.tasks (id, tenant_id) values (${task.id}, ${key})`);
      const ended = untraced(() => run({ ...task }, request)).finally(() => running.delete(ended));
      running.add(ended);
      return task;
    },

    /** A task that has saved nothing for 30 s has lost its process. */
    async getTask(id: string, scope: Scope = {}): Promise<Task | null> {
      if (!z.regexes.guid.test(id)) return null;
      const [task] = await query<Task>(sql`
        select id, count, no_destination as "noDestination",
          case when state = 'running' and seen_at < now() - interval '30 seconds' then 'stopped' else state end as state
        from docsfra.tasks
        where id = ${id} and ${inScope(scope)}`);
      return task ?? null;
    },
  };

  return {
    members,
    async stop(): Promise<void> {
      closing.abort();
      await Promise.all(running);
    },
  };
}
