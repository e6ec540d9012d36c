// For a host's tests.
import type { Docsfra } from "../docsfra.js";

export { createTestDatabase, type TestDatabase } from "../db/test-database.js";
export { type Answer, type Received, type Receiver, startReceiver } from "./receiver.js";

/**
 * Makes every due attempt without a running worker, and resolves when all are recorded. It also fails overdue jobs
 * and delivers alerts. `skipDelays` runs the retries too, until each webhook is delivered or exhausted. Throws if a
 * fault on the sending side, such as in `resultLinks`, postpones a webhook.
 */
export const drain = (
  docsfra: Pick<Docsfra, "runDueWork">,
  options: { skipDelays?: boolean } = {},
): Promise<void> => docsfra.runDueWork(options);
