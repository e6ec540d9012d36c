import { createHash, randomUUID } from "node:crypto";
import { open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DocsfraError } from "../values/errors.js";

/** An upload is stored one chunk at a time, so that it is never in memory whole. */
const CHUNK_BYTES = 64 * 1024;

export type Spool = Awaited<ReturnType<typeof openSpool>>;
export type Spooled = Awaited<ReturnType<Spool["append"]>>;

/** A full or read-only disk is an outage, not a mistake in the code. */
function unwritable({ code }: NodeJS.ErrnoException): never {
  throw new DocsfraError("unavailable", `TMPDIR: uploads cannot be written to ${tmpdir()} (${code})`);
}

/** Holds a request's files on disk, so that a slow client holds neither memory nor a database connection. */
export async function openSpool() {
  const path = join(tmpdir(), `docsfra-upload-${randomUUID()}`);
  const file = await open(path, "ax+", 0o600).catch(unwritable);
  // An unlinked file is freed when the process ends, even after a crash.
  await unlink(path);
  let length = 0;

  return {
    /** Appends one uploaded file. Calls must not overlap. */
    async append(source: AsyncIterable<Buffer> | Buffer[]) {
      const start = length;
      const hash = createHash("sha256");
      for await (const bytes of source) {
        hash.update(bytes);
        await file.appendFile(bytes).catch(unwritable);
        length += bytes.length;
      }
      const end = length;
      return {
        size: end - start,
        sha256: hash.digest("hex"),
        async *chunks() {
          for (let position = start; position < end; ) {
            const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - position));
            const { bytesRead } = await file.read({ buffer, position });
            position += bytesRead;
            yield buffer.subarray(0, bytesRead);
          }
        },
      };
    },
    close: () => file.close(),
  };
}

/** Throws if an upload could not be written to disk now. */
export async function checkSpool(): Promise<void> {
  const spool = await openSpool();
  await spool.append([Buffer.alloc(1)]).finally(spool.close);
}
