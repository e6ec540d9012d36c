// Re-encrypts every stored secret with the keyring's first key. This is needed after a key rotation, and for the rows
// that 0.1.0 stored unencrypted.
import { setTimeout as sleep } from "node:timers/promises";
import { NIL as FIRST_KEY } from "uuid";
import { type Query, raw, sql } from "../db/sql.js";
import { isEncrypted, type Keyring } from "../encryption/keyring.js";
import { openUrl, sealUrl } from "../encryption/sealed-url.js";
import { excerptOf } from "../transport/outcome.js";
import { DocsfraError } from "../values/errors.js";

/** Pages are small because each is held in memory, and an event's data can be 256 KiB. */
const PAGE = 250;

/** Returns a value as it should be stored, which may be unchanged. `key` is the key of the value's row. */
type Rewrite = (keyring: Keyring, stored: string, key: string) => string;

const asSecret: Rewrite = (keyring, stored, key) => {
  if (keyring.isByFirstKey(stored, key)) return stored;
  return keyring.encrypt(isEncrypted(stored) ? keyring.decrypt(stored, key, "it") : stored, key);
};
const asUrl: Rewrite = (keyring, stored) => sealUrl(keyring, openUrl(keyring, stored));
const asExcerpt: Rewrite = (_keyring, stored) => excerptOf(stored) ?? stored;

/**
 * The columns to rewrite. URLs are copied from earlier tables to later ones, so in this order an unencrypted URL is
 * never copied into a table that is already done.
 */
const STEPS = (
  [
    ["tenants", "webhook_secret", "id", asSecret],
    ["tenants", "next_secret", "id", asSecret],
    ["tenants", "headers", "id", asSecret],
    ["tenants", "default_callback_url", "id", asUrl],
    ["endpoints", "webhook_secret", "id", asSecret],
    ["endpoints", "next_secret", "id", asSecret],
    ["endpoints", "headers", "id", asSecret],
    ["endpoints", "url", "id", asUrl],
    ["events", "data", "id", asSecret],
    ["batches", "callback_url", "id", asUrl],
    ["jobs", "callback_url", "id", asUrl],
    ["deliveries", "url", "id", asUrl],
    ["delivery_bodies", "text", "delivery_id", asSecret],
    ["attempts", "response_excerpt", "delivery_id", asExcerpt],
  ] as const
).map(([table, column, key, rewrite]) => ({
  name: `${table}.${column}`,
  table: raw(`docsfra.${table}`),
  column: raw(column),
  key: raw(key),
  /** The id that users know the row by. */
  id: raw(
    ["tenants", "endpoints", "events", "batches", "jobs"].includes(table)
      ? "coalesce(host_id, id::text)"
      : key,
  ),
  rewrite,
}));

type Place = { step: string; afterId: string };

export type Reencrypted = {
  /** How many values were written again. */
  reencrypted: number;
  /** How many values no key could decrypt. They are left as they are, and `examples` names the first few. */
  unreadable: number;
  examples: string[];
};

/** Rewrites one page, and adds to `totals`. Returns where to continue, or undefined after the last page. */
async function resealPage(
  query: Query,
  keyring: Keyring,
  place: Place,
  totals: Reencrypted,
): Promise<Place | undefined> {
  const at = STEPS.findIndex(({ name }) => name === place.step);
  const step = STEPS[at];
  if (!step) return undefined;
  const { table, column, key, id } = step;
  const rows = await query<{ key: string; known_as: string; stored: string | null }>(sql`
    select ${key} as key, ${id} as known_as, ${column} as stored from ${table} where ${key} > ${place.afterId}
    order by ${key} fetch first (${PAGE}::int) rows with ties`);

  const unreadable: string[] = [];
  const changes = rows.flatMap(({ key, known_as, stored }) => {
    try {
      const fresh = stored && step.rewrite(keyring, stored, key);
      return fresh === stored ? [] : { key, stored, fresh };
    } catch (error) {
      if (!(error instanceof DocsfraError)) throw error;
      unreadable.push(`${step.name} of ${known_as}`);
      return [];
    }
  });
  const written = await query(sql`
    update ${table} t set ${column} = c.fresh
    from json_to_recordset(${JSON.stringify(changes)}) as c (key uuid, stored text, fresh text),
    lateral (select from ${table} where ${key} = c.key and ${column} = c.stored limit 1 for no key update skip locked) free
    where t.${key} = c.key and t.${column} = c.stored returning 1`);
  totals.reencrypted += written.length;
  // Some rows were locked or have changed meanwhile, so the same page is tried again shortly.
  if (written.length < changes.length) return sleep(200, place);

  totals.unreadable += unreadable.length;
  totals.examples = [...totals.examples, ...unreadable].slice(0, 10);
  const [last, following] = [rows.at(-1), STEPS[at + 1]];
  if (last && rows.length >= PAGE) return { step: step.name, afterId: last.key };
  return following && { step: following.name, afterId: FIRST_KEY };
}

const noTotals = (): Reencrypted => ({ reencrypted: 0, unreadable: 0, examples: [] });

export async function reencrypt(query: Query, keyring: Keyring, onProgress?: (soFar: Reencrypted) => void) {
  const totals = noTotals();
  for (let place: Place | undefined = { step: String(STEPS[0]?.name), afterId: FIRST_KEY }; place; ) {
    place = await resealPage(query, keyring, place, totals);
    onProgress?.({ ...totals });
  }
  return totals;
}

/** Does one page of the work that the migration from 0.1.0 has left. True if there is more. */
export async function resealAfterUpgrade(query: Query, keyring: Keyring): Promise<boolean> {
  const [place] = await query<Place & { dueAt: string }>(sql`
    select step, after_id as "afterId", due_at::text as "dueAt" from docsfra.reseals
    where due_at <= now() order by due_at limit 1`);
  if (!place) return false;
  // Decrypting one secret throws if this worker has the wrong key. The worker would otherwise encrypt plain values with
  // a key that no other process has.
  const [newest] = await query<{ key: string; secret: string }>(
    sql`select id as key, webhook_secret as secret from docsfra.tenants order by id desc limit 1`,
  );
  if (newest) keyring.decrypt(newest.secret, newest.key, "the tenants' secrets");
  const next = await resealPage(query, keyring, place, noTotals());
  await query(
    next
      ? sql`update docsfra.reseals set step = ${next.step}, after_id = ${next.afterId} where due_at = ${place.dueAt}`
      : sql`delete from docsfra.reseals where due_at = ${place.dueAt}`,
  );
  return next !== undefined;
}
