import type pg from "pg";
import { inTime } from "../async/in-time.js";
import { checkDatabase } from "../db/readiness.js";
import { describeError } from "../telemetry/log.js";
import { DocsfraError } from "../values/errors.js";

/** The limit on the database check, so that a health probe gets its answer before its own timeout. */
const ANSWER_MS = 1900;

export type Health = {
  ok: boolean;
  problems: string[];
  database: "ok" | "unavailable" | "not_migrated" | "unsupported_database";
};

/** Whether this process can do its work. `down` lists the roles whose worker should be running here and is not. */
export async function readHealth(pool: pg.Pool, down: string[]): Promise<Health> {
  const fault: unknown = await inTime(ANSWER_MS, () => checkDatabase(pool)).catch((error) => error);
  const problems = down.map((role) => `the ${role} worker is not running; its log names the cause`);
  if (!fault) return { ok: problems.length === 0, problems, database: "ok" };

  const refusal = fault instanceof DocsfraError ? fault : undefined;
  const code = refusal?.code;
  return {
    ok: false,
    problems: [refusal?.message ?? `the database cannot be reached: ${describeError(fault)}`, ...problems],
    database: code === "not_migrated" || code === "unsupported_database" ? code : "unavailable",
  };
}
