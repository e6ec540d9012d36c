// What is encrypted with a wrong key, as from an operator's shell with an old or quoted one, no worker can read,
// and the webhooks that need it stop. These checks take no lock, since they run in a host's transaction.
import { type Query, sql } from "../db/sql.js";
import { DocsfraError } from "../errors.js";
import type { Keyring } from "../keyring.js";
import { noWorkerHasKey } from "../queue/presence.js";

/** After a key was lost, some tenants may still have a secret that no key opens, so several are tried. */
const SAMPLE = 100;

/** Remembered, because reading other tenants' rows would make Serializable callers conflict with each other. */
const proven = new WeakSet<Keyring>();

/** Whether any of the keys opens a secret of the newest tenants, or nothing is stored yet. */
async function fitsDatabase(query: Query, keyring: Keyring): Promise<boolean> {
  if (proven.has(keyring)) return true;
  const tenants = await query<{ key: string; secret: string }>(sql`
    select id::text as key, webhook_secret as secret from docsfra.tenants order by id desc limit ${SAMPLE}::int`);
  for (const { key, secret } of tenants) {
    try {
      keyring.decrypt(secret, key, "a tenant's secret");
      proven.add(keyring);
      return true;
    } catch {
      // It was written with another key.
    }
  }
  return tenants.length === 0;
}

/** Call before storing a tenant's secrets. The running workers decide, and while none runs, what is stored does. */
export async function assertWorkersCanRead(query: Query, keyring: Keyring): Promise<void> {
  if (await noWorkerHasKey(query, keyring.keyIds[0])) {
    throw new DocsfraError(
      "unreadable_secret",
      "no running worker has the first key in this process's DOCSFRA_SECRET_KEY, so none could read what it would store; nothing was changed",
    );
  }
  if (await fitsDatabase(query, keyring)) return;
  // No key has an empty id, so this is true whenever a worker runs. That worker has our key, which replaces a lost one.
  if (await noWorkerHasKey(query, "")) return;
  throw new DocsfraError(
    "unreadable_secret",
    "no key in this process's DOCSFRA_SECRET_KEY opens the secrets in this database; nothing was changed. If the old key is lost, start a worker with the new one first",
  );
}

/** Call before storing a job's or a batch's encrypted URL. Once the key has proved right, it costs no statement. */
export async function assertKeyFits(query: Query, keyring: Keyring): Promise<void> {
  if (!(await fitsDatabase(query, keyring))) await assertWorkersCanRead(query, keyring);
}
