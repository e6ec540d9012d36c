// Wires up the library methods that exist for the console and the portal.
import type { Query } from "../db/sql.js";
import { createTasks, pruneTasks, type TaskNeeds } from "../operations/tasks.js";
import { type ActivityFilter, createActivityCounter, getActivity, pruneActivity } from "./activity.js";
import { createAuditLog } from "./audit.js";
import { createSignIns, pruneSignIns } from "./sign-ins.js";

export function createConsoleParts(needs: TaskNeeds & { publicUrl(): string }) {
  const { query, log, publicUrl } = needs;
  const counter = createActivityCounter(query, log);
  const tasks = createTasks(needs);
  return {
    members: {
      ...createSignIns(query, publicUrl),
      ...createAuditLog(query),
      ...tasks.members,
      /** What was delivered and what failed in the last hour, day or week. */
      getActivity: (filter: ActivityFilter) => getActivity(query, filter),
    },
    onAttempt: counter.count,
    bulkTasks: tasks.chore,
    stop: counter.stop,
  };
}

export async function pruneConsole(query: Query): Promise<void> {
  for (const prune of [pruneSignIns, pruneActivity, pruneTasks]) await prune(query);
}
