// For a host's tests.
import type { Docsfra } from "../docsfra.js";

export { createTestDatabase, type TestDatabase } from "../db/test-database.js";
export { type Answer, type Received, type Receiver, startReceiver } from "./receiver.js";

/**
 * With no worker running, makes every due attempt, and returns when they are recorded. It also fails the jobs
 * that are past their deadline, and hands over alerts. `skipDelays` runs the retries too, until each webhook is
 * delivered or exhausted. It throws if a fault on the sending side, such as in `resultLinks`, holds one back.
 */
export const drain = (
  docsfra: Pick<Docsfra, "runDueWork">,
  options: { skipDelays?: boolean } = {},
): Promise<void> => docsfra.runDueWork(options);
