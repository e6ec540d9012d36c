import { type Query, sql } from "../db/sql.js";

export type Body = { id: string; lease: string; text: string };

/**
 * Stores bodies before they are first sent. Returns a row for each delivery whose lease we still hold, and none for an
 * erased, cancelled or locked one. If a body was already stored, it is returned as `earlier`, and must be sent instead.
 */
export async function storeBodies(
  query: Query,
  bodies: Body[],
): Promise<Map<string, { earlier: string | null }>> {
  const rows = await query<{ id: string; earlier: string | null }>(sql`
    insert into docsfra.delivery_bodies as b (delivery_id, text)
    select given.id, given.text
    from json_to_recordset(${JSON.stringify(bodies)}) as given (id uuid, lease uuid, text text),
    lateral (select from docsfra.deliveries where id = given.id and lease = given.lease for key share skip locked) ours
    -- The update changes nothing. It returns the earlier body, even one that is newer than our snapshot.
    on conflict (delivery_id) do update set text = b.text
    returning delivery_id as id, case when xmax <> 0 then text end as earlier`);
  return new Map(rows.map((row) => [row.id, row]));
}
