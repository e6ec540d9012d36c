import type { Query } from "../db/sql.js";
import { DocsfraError } from "../errors.js";
import type { Keyring } from "../keyring.js";
import { noWorkerHasKey } from "../queue/presence.js";

/**
 * Call before storing a tenant's secrets. Written with a key that the workers lack, as from an operator's shell
 * with an old or quoted one, they would stop that tenant's webhooks.
 */
export async function assertWorkersCanRead(query: Query, keyring: Keyring): Promise<void> {
  if (!(await noWorkerHasKey(query, keyring.keyIds[0]))) return;
  throw new DocsfraError(
    "unreadable_secret",
    "no running worker has the first key in this process's DOCSFRA_SECRET_KEY, so none could read what it would store; nothing was changed",
  );
}
