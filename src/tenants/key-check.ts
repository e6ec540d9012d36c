// What is encrypted with a wrong key, as from an operator's shell with an old or quoted one, no worker can read,
// and the webhooks that need it stop. These checks take no lock, since they run in a host's transaction.
import { type Query, sql } from "../db/sql.js";
import type { Keyring } from "../encryption/keyring.js";
import { workersKeyIds } from "../queue/presence.js";
import { DocsfraError } from "../values/errors.js";

/** After a key was lost, some tenants may still have a secret that no key opens, so several are tried. */
const SAMPLE = 100;

/**
 * The keyrings whose first key has opened a stored secret. They are remembered, because reading other tenants' rows
 * would make Serializable callers conflict with each other.
 */
const proven = new WeakSet<Keyring>();

/** Whether any of the keys opens a secret of the newest tenants, or nothing is stored yet. */
async function fitsDatabase(query: Query, keyring: Keyring): Promise<boolean> {
  if (proven.has(keyring)) return true;
  const tenants = await query<{ key: string; secret: string }>(sql`
    select id::text as key, webhook_secret as secret from docsfra.tenants order by id desc limit ${SAMPLE}::int`);
  if (tenants.some(({ key, secret }) => keyring.isByFirstKey(secret, key))) proven.add(keyring);
  return tenants.length === 0 || tenants.some(({ key, secret }) => keyring.opens(secret, key));
}

const refusal = (cause: string) => new DocsfraError("unreadable_secret", `${cause}; nothing was changed`);

/** Call before storing a tenant's secrets. The running workers decide, and while none runs, what is stored does. */
export async function assertWorkersCanRead(query: Query, keyring: Keyring): Promise<void> {
  const [theirs, fits] = [await workersKeyIds(query), await fitsDatabase(query, keyring)];
  if (theirs.length > 0 && !theirs.includes(keyring.keyIds[0])) {
    throw refusal(
      "no running worker has the first key in this process's DOCSFRA_SECRET_KEY, so none could read what it would store",
    );
  }
  if (theirs.length === 0 && !fits) {
    throw refusal(
      "no key in this process's DOCSFRA_SECRET_KEY opens the secrets in this database (if the old key is lost, start a worker with the new one first)",
    );
  }
}

/** Call before storing a job's or a batch's encrypted URL. Once the first key has proved right, it costs no statement. */
export async function assertKeyFits(query: Query, keyring: Keyring): Promise<void> {
  if (!proven.has(keyring)) await assertWorkersCanRead(query, keyring);
}
