// What a person, or a change of the default URL, can do to a pending delivery.
import { AGE_POSITION } from "../db/page.js";
import { type Query, type Sql, sql } from "../db/sql.js";
import { INTO_LINE } from "./release.js";

/** Bounds one statement that changes many deliveries. */
const BATCH = 2000;

/** A request that is under way may still arrive, but ending its lease keeps it from being recorded. */
const CANCEL = sql`state = 'cancelled', finished_at = now(), phase = null, run_at = null, lease = null,
  lease_until = null, fault = null`;

async function cancelWhere(query: Query, which: Sql): Promise<boolean> {
  const rows = await query(
    sql`update docsfra.deliveries set ${CANCEL} where ${which} and state = 'pending' returning 1`,
  );
  return rows.length > 0;
}

/** These two and `sendNow` say whether a delivery was pending. */
export const cancel = (query: Query, id: string) => cancelWhere(query, sql`id = ${id}::uuid`);
export const cancelFor = (query: Query, subject: string) =>
  cancelWhere(query, sql`subject_id = ${subject}::uuid`);

/** Cancels every pending delivery, a batch to a statement, and returns how many. */
export async function cancelAll(query: Query): Promise<number> {
  for (let total = 0; ; ) {
    const rows = await query(sql`
      update docsfra.deliveries set ${CANCEL}
      where id = any (array(select id from docsfra.deliveries where state = 'pending' limit ${BATCH} for no key update))
      returning 1`);
    if (rows.length === 0) return total;
    total += rows.length;
  }
}

/** Puts a delivery first in its lane, and marks it so that the scheduler ends that lane's backoff. One that is being sent stays as it is. */
export async function sendNow(query: Query, id: string): Promise<boolean> {
  const rows = await query(sql`
    with moved as (
      update docsfra.deliveries d
      set ${INTO_LINE}, by_hand = true, run_at = least(now(), (
        select min(run_at) - interval '1 millisecond' from docsfra.deliveries
        where phase = 'waiting' and tenant_id = d.tenant_id and origin = d.origin))
      where id = ${id}::uuid and state = 'pending' and lease is null
    )
    select from docsfra.deliveries where id = ${id}::uuid and state = 'pending'`);
  return rows.length > 0;
}

/**
 * Gives these deliveries their tenant's new default, on the schedule that they had, or cancels them if there is
 * none. One that is locked is passed over: the worker that comes to send it sees the change, and calls this again.
 */
export async function redirect(query: Query, ids: string[], url: string | null): Promise<void> {
  const change =
    url === null
      ? CANCEL
      : sql`url = ${url}::text, origin = docsfra.origin_of(${url}::text), queued_xact = docsfra.this_xact()`;
  await query(sql`
    update docsfra.deliveries set ${change}
    where id = any (array(
      select id from json_array_elements_text(${JSON.stringify(ids)}::json) given,
      lateral (
        select id from docsfra.deliveries where id = given::uuid and finished_at is null and follows_default
        for no key update skip locked) d))`);
}

/** Redirects every pending delivery that goes to this tenant's default. */
export async function followDefault(query: Query, tenant: string, url: string | null): Promise<void> {
  for (let after = ["-infinity", tenant]; ; ) {
    const rows = await query<{ position: string }>(sql`
      select ${AGE_POSITION} from docsfra.deliveries
      where tenant_id = ${tenant}::uuid and state = 'pending' and not made_good and follows_default
        and (created_at, id) > (${after[0]}::text::timestamptz, ${after[1]}::uuid)
      order by created_at, id limit ${BATCH}::int`);
    const positions = rows.map(({ position }) => position.split(" "));
    if (rows.length > 0)
      await redirect(
        query,
        positions.map(([, id]) => String(id)),
        url,
      );
    const last = positions[BATCH - 1];
    if (!last) return;
    after = last;
  }
}
