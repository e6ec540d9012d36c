// A database is stamped with the name of its deployment, so that a restored copy sends no webhooks (see
// ../queue/environment.ts). This file checks that name, and lets an operator change it with `adopt`.
import { z } from "zod";
import { only, type Query, sql } from "../db/sql.js";
import { deleteAllAlerts } from "../deliveries/alerts.js";
import { cancelAll } from "../deliveries/change.js";
import { foreignAdvice, isStamped, otherName, restamp } from "../queue/environment.js";
import { workersEnvironments, workersOf } from "../queue/presence.js";
import { pauseEveryTenant } from "../tenants/throttles.js";
import { check, DocsfraError } from "../values/errors.js";
import { dropTasks } from "./tasks.js";

async function otherNameOn(query: Query, environment: string): Promise<string | null> {
  return (await only(query<{ name: string | null }>(sql`select ${otherName(sql`${environment}`)} as name`)))
    .name;
}

/** Why this process may send nothing from this database, or undefined if it may. */
export async function refusalOf(query: Query, environment: string): Promise<string | undefined> {
  const other = await otherNameOn(query, environment);
  return other === null ? undefined : foreignAdvice(environment, other);
}

export async function assertMaySend(query: Query, environment: string): Promise<void> {
  const refusal = await refusalOf(query, environment);
  if (refusal) throw new DocsfraError("wrong_environment", refusal);
}

/**
 * Throws if a test webhook must not be sent from this database. An operator's shell often lacks the deployment's
 * settings, and so has another name. It may still send a test while the database's own workers run, because that shows
 * that the database is no copy.
 */
export async function assertMayTest(query: Query, environment: string): Promise<void> {
  const refusal = !(await workersOf(query, "webhooks")).connected && (await refusalOf(query, environment));
  if (refusal) throw new DocsfraError("unavailable", `the test was not sent: ${refusal}`);
}

export type Adopted = {
  environment: string;
  /** The other name that the database had, if any. */
  previous: string | null;
  /** The pending deliveries that were cancelled, and the tenants that were paused. */
  cancelled: number;
  paused: number;
};

/** `moved`: this is the same deployment under a new name. `copy`: the original goes on elsewhere. */
export async function adopt(query: Query, environment: string, how: "moved" | "copy"): Promise<Adopted> {
  check(z.enum(["moved", "copy"], 'must be "moved" or "copy"'), how);
  const refuse = (cause: string) => new DocsfraError("wrong_environment", `${cause}; nothing was changed`);
  const workers = await workersEnvironments(query);
  // Run from a shell that lacks the deployment's settings, this would give the database a name that no worker has.
  if (workers.length > 0 && !workers.some(({ name }) => name === environment)) {
    throw refuse(
      `this process is "${environment}", but the workers are "${workers[0]?.name}": run it with their settings`,
    );
  }
  const adopted = { environment, previous: await otherNameOn(query, environment), cancelled: 0, paused: 0 };
  if (how === "copy") {
    // Run by mistake on the original database, this would stop every tenant's webhooks.
    if (workers.some(({ foreign }) => !foreign))
      throw refuse("the database is no copy: its own workers are running on it");
    if (adopted.previous === null && (await isStamped(query)))
      throw refuse(`the database is no copy: it belongs to "${environment}" already`);
    adopted.paused = await pauseEveryTenant(query);
    await dropTasks(query);
    await deleteAllAlerts(query);
    adopted.cancelled = await cancelAll(query);
  }
  // The name is changed last, so that after an interruption the database still sends nothing.
  await restamp(query, environment);
  return adopted;
}
