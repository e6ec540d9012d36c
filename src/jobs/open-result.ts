import { Readable } from "node:stream";
import { type Query, raw, sql } from "../db/sql.js";
import type { Keyring } from "../encryption/keyring.js";
import { DocsfraError } from "../values/errors.js";
import { checkLink, type Link } from "./result-links.js";

const SLICE_BYTES = 256 * 1024;

/**
 * Streams the result that a signed link names. It is read in slices, so a slow reader holds little memory and no
 * connection.
 */
export async function openResult(
  query: Query,
  keyring: Keyring,
  link: Link,
): Promise<{ size: number; stream: Readable }> {
  const job = checkLink(keyring, link);
  const column = raw(link.file.endsWith(".md") ? "markdown" : "json");

  async function slice(offset: number) {
    const [row] = await query<{ size: number; bytes: Buffer }>(sql`
      select length(${column}) as size, substr(${column}, ${offset + 1}, ${SLICE_BYTES}) as bytes
      from docsfra.results where job_id = ${job}`);
    if (!row) throw new DocsfraError("result_not_found", "the result has been erased");
    return row;
  }
  const { size, bytes } = await slice(0);
  async function* slices() {
    yield bytes;
    for (let offset = SLICE_BYTES; offset < size; offset += SLICE_BYTES) yield (await slice(offset)).bytes;
  }
  return { size, stream: Readable.from(slices(), { objectMode: false }) };
}
