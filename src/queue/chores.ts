// A chore is background work beside the webhooks: alerts, deadlines, bulk tasks, pruning. Each worker adds a job for
// every chore that is due, and any worker runs it. The chore's own tables say what is left, so a lost job is simply
// added again.
import type { TaskList } from "graphile-worker";
import { join, type Query, type Sql, sql } from "../db/sql.js";
import { errorFields, type Logger } from "../telemetry/log.js";
import { addJobs } from "./add-jobs.js";

const MINUTE_MS = 60_000;

export type Chore = {
  name: string;
  /** SQL that is true while the chore has work. A chore without it is due once a minute. */
  isDue?: Sql;
  /** Does one batch, and returns true if more may be left. Two workers may run it at once. */
  step(stopping: AbortSignal): Promise<boolean>;
};

/**
 * Returns a function that adds a job for each due chore, in one statement. `deliver` and `retry` jobs have priority.
 */
export function choreCaller(query: Query, chores: Chore[]) {
  let minuteAt = 0;
  return async function callChores(): Promise<void> {
    const isNewMinute = performance.now() >= minuteAt;
    const due = chores.map(
      ({ name, isDue = sql`${isNewMinute}` }) => sql`select ${name}::text as task where ${isDue}`,
    );
    if (due.length === 0) return;
    await query(
      sql`select ${addJobs(sql`
      select task, null::json as payload, null::timestamptz as run_at, 2 as priority, task as key
      from (${join(due, " union all ")}) due`)}`,
    );
    if (isNewMinute) minuteAt = performance.now() + MINUTE_MS;
  };
}

/**
 * graphile-worker's tasks for these chores. A process runs one copy of each at a time, so that chores cannot crowd out
 * other jobs.
 */
export function choreTasks(chores: Chore[], stopping: AbortSignal, log: Logger) {
  const running = new Map<string, Promise<void>>();
  const failures = new Map<string, string>();

  async function run({ name, step }: Chore): Promise<void> {
    try {
      while (!stopping.aborted && (await step(stopping)));
      failures.delete(name);
    } catch (error) {
      const fields = errorFields(error);
      if (failures.get(name) !== fields.cause) log.error(fields, `${name} failed and will be tried again`);
      failures.set(name, fields.cause);
    }
  }

  const tasks: TaskList = {};
  for (const chore of chores) {
    tasks[chore.name] = async () => {
      if (running.has(chore.name)) return;
      running.set(chore.name, run(chore));
      await running.get(chore.name);
      running.delete(chore.name);
    };
  }
  return { tasks, finished: () => Promise.all(running.values()) };
}
