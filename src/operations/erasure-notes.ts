// Notes that an erasure leaves, so that `sweepErasures` can later remove the shared rows that it left unused. A note
// holds only our own random keys, and nothing that a user gave.
import { type Query, sql } from "../db/sql.js";

/** The sweep always checks the tenant's lanes. It checks the job's idempotency key and the batch unless they are null. */
export type Note = { tenant: string; job: string | null; batch: string | null };
type StoredNote = Note & { id: string };

export async function addNotes(query: Query, notes: Note[]): Promise<void> {
  await query(sql`
    insert into docsfra.erasure_notes (tenant_id, job_id, batch_id)
    select * from json_to_recordset(${JSON.stringify(notes)}::json) as (tenant uuid, job uuid, batch uuid)`);
}

export const readNotes = (query: Query, count: number) =>
  query<StoredNote>(sql`
    select id, tenant_id as tenant, job_id as job, batch_id as batch from docsfra.erasure_notes limit ${count}`);

export async function deleteNotes(query: Query, notes: StoredNote[]): Promise<void> {
  await query(sql`delete from docsfra.erasure_notes where id = any (${notes.map(({ id }) => id)}::uuid[])`);
}
