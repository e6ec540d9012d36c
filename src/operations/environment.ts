// What people do about the name on the database: see ../queue/environment.ts.
import { z } from "zod";
import { only, type Query, sql } from "../db/sql.js";
import { check, DocsfraError } from "../errors.js";
import { deleteAllAlerts } from "../outbox/alerts.js";
import { cancelAll } from "../outbox/change.js";
import { pauseEach } from "../outbox/throttles.js";
import { foreignAdvice, STAMP, stamp } from "../queue/environment.js";
import { workersOf } from "../queue/presence.js";
import { ALL_TENANT_KEYS } from "../tenants/lookup.js";
import { dropTasks } from "./tasks.js";

/** The name on the database, or null if no worker has run on it. */
const stampOf = async (query: Query): Promise<string | null> =>
  (await only(query<{ name: string | null }>(sql`select ${STAMP} as name`))).name;

/** Why this process may send nothing from this database, or undefined if it may. */
export async function refusalOf(query: Query, environment: string): Promise<string | undefined> {
  const stamped = await stampOf(query);
  return stamped === null || stamped === environment ? undefined : foreignAdvice(environment, stamped);
}

export async function assertMaySend(query: Query, environment: string): Promise<void> {
  const refusal = await refusalOf(query, environment);
  if (refusal) throw new DocsfraError("wrong_environment", refusal);
}

/**
 * An operator's shell often lacks the deployment's settings, and so its name. It may still send a test while the
 * database's own workers run, which they do not on a copy.
 */
export async function assertMayTest(query: Query, environment: string): Promise<void> {
  const refusal = !(await workersOf(query, "webhooks")).connected && (await refusalOf(query, environment));
  if (refusal) throw new DocsfraError("unavailable", `the test was not sent: ${refusal}`);
}

export type Adopted = {
  environment: string;
  previous: string | null;
  /** The pending deliveries that were cancelled, and the tenants that were paused. */
  cancelled: number;
  paused: number;
};

/** `moved`: this is the same deployment under a new name. `copy`: the original goes on elsewhere. */
export async function adopt(query: Query, environment: string, how: "moved" | "copy"): Promise<Adopted> {
  check(z.enum(["moved", "copy"], 'must be "moved" or "copy"'), how);
  const adopted = { environment, previous: await stampOf(query), cancelled: 0, paused: 0 };
  if (how === "copy") {
    // Run by mistake where the original lives, it would stop every tenant's webhooks.
    const isOwn = adopted.previous === environment;
    if (isOwn || (await workersOf(query, "webhooks")).connected) {
      const sign = isOwn ? `it belongs to "${environment}" already` : "its own workers are running on it";
      throw new DocsfraError("wrong_environment", `the database is no copy: ${sign}; nothing was changed`);
    }
    adopted.paused = await pauseEach(query, ALL_TENANT_KEYS);
    await dropTasks(query);
    await deleteAllAlerts(query);
    adopted.cancelled = await cancelAll(query);
  }
  // Last, so that an interruption leaves a database that still sends nothing.
  await stamp(query, environment);
  return adopted;
}
