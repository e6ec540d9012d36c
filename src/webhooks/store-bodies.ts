import type pg from "pg";

// The first body stored for a delivery stays. The idle update returns it, even if it is newer than our snapshot.
const STORE = `
with given as (select distinct on (id) * from json_to_recordset($1) as (id uuid, text text) order by id),
stored as (
  insert into docsfra.delivery_bodies (delivery_id, text) select id, text from given
  on conflict (delivery_id) do update set text = delivery_bodies.text
  returning delivery_id as id, text, xmax <> 0 as existed
)
select id, text from stored where existed`;

/** Stores bodies before they are sent. Returns, by delivery, those that were there already and must be used. */
export async function storeBodies(pool: pg.Pool, bodies: { id: string; text: string }[]) {
  const { rows } = await pool.query({ name: "store_bodies", text: STORE, values: [JSON.stringify(bodies)] });
  return new Map<string, string>(rows.map(({ id, text }) => [id, text]));
}
