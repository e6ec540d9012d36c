// What an erasure leaves for the sweep. A note holds only our own random keys, and nothing that a user gave.
// Notes are rows of `rate_limits`, which is small, is free of shared locks and goes with its tenant. Their `action`
// is the word "erasure" and the note as JSON, which no limited action can be.
import { type Query, sql } from "../db/sql.js";
import { newId } from "../ids.js";

/** The tenant's lanes are always looked at again. So are the job's idempotency key and the batch, unless null. */
export type Note = { tenant: string; job: string | null; batch: string | null };
type StoredNote = Note & { id: string };

const PREFIX = "erasure ";

const asRows = (notes: StoredNote[]) => {
  const rows = notes.map((note) => ({ tenant: note.tenant, action: PREFIX + JSON.stringify(note) }));
  return sql`json_to_recordset(${JSON.stringify(rows)}::json) as note (tenant uuid, action text)`;
};

/** Each gets an id of its own, so that no transaction waits for another's equal note. */
export async function addNotes(query: Query, notes: Note[]): Promise<void> {
  await query(sql`
    insert into docsfra.rate_limits (tenant_id, action, started_at, count)
    select tenant, action, now(), 0 from ${asRows(notes.map((note) => ({ id: newId(), ...note })))}`);
}

export async function readNotes(query: Query, count: number): Promise<StoredNote[]> {
  const rows = await query<{ action: string }>(
    sql`select action from docsfra.rate_limits where starts_with(action, ${PREFIX}) limit ${count}::int`,
  );
  return rows.map(({ action }) => JSON.parse(action.slice(PREFIX.length)));
}

export async function deleteNotes(query: Query, notes: StoredNote[]): Promise<void> {
  await query(
    sql`delete from docsfra.rate_limits where (tenant_id, action) in (select * from ${asRows(notes)})`,
  );
}
