// Records which kinds of document reader have ever run on this database.
import { only, type Query, sql } from "../db/sql.js";

/** The table may also hold `unknown`, which a migration writes for a reader that ran before the table existed. */
export type ReaderKind = "built_in" | "host";

export async function noteReader(query: Query, kind: ReaderKind): Promise<void> {
  await query(sql`insert into docsfra.readers (kind) values (${kind}) on conflict do nothing`);
}

/** SQL that is true once a host's own `processDocument` has run. */
export const HOST_READER_HAS_RUN = sql`exists (select from docsfra.readers where kind = 'host')`;

export const hostReaderHasRun = async (query: Query): Promise<boolean> =>
  (await only(query<{ found: boolean }>(sql`select ${HOST_READER_HAS_RUN} as found`))).found;

export const anyReaderHasRun = async (query: Query): Promise<boolean> =>
  (await query(sql`select from docsfra.readers limit 1`)).length > 0;
