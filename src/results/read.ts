import { Readable } from "node:stream";
import type pg from "pg";

const SLICE_BYTES = 256 * 1024;

/** A stored result as a stream, or undefined. A slow reader holds one slice, and no connection. */
export async function readResult(pool: pg.Pool, jobId: string, format: "markdown" | "json") {
  async function slice(offset: number): Promise<{ size: number; bytes: Buffer } | undefined> {
    const { rows } = await pool.query(
      `select length(${format}) as size, substr(${format}, $2, ${SLICE_BYTES}) as bytes
       from docsfra.results where job_id = $1`,
      [jobId, offset + 1],
    );
    return rows[0];
  }
  async function* slices({ size, bytes }: { size: number; bytes: Buffer }) {
    yield bytes;
    for (let offset = SLICE_BYTES; offset < size; offset += SLICE_BYTES) {
      const next = await slice(offset);
      if (!next) throw new Error("the result was deleted while it was read");
      yield next.bytes;
    }
  }
  const first = await slice(0);
  return first && { size: first.size, stream: Readable.from(slices(first), { objectMode: false }) };
}
