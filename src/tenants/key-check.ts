// Checks this process's encryption key before it stores a secret. No worker could read a value encrypted with a wrong
// key, such as an old one in an operator's shell, and the webhooks that need the value would stop. These checks take no
// lock, since they run in a host's transaction.
import { type Query, sql } from "../db/sql.js";
import type { Keyring } from "../encryption/keyring.js";
import { workersKeyIds } from "../queue/presence.js";
import { DocsfraError } from "../values/errors.js";

/** How many tenants' secrets are tried. One is not enough, because after a lost key some can never be decrypted. */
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

/**
 * Call before storing a tenant's secrets. A running worker must have our first key. If no worker runs, one of our keys
 * must decrypt the stored secrets.
 */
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
