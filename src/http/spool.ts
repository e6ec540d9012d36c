import { createHash, randomUUID } from "node:crypto";
import { open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Prisma copies a chunk several times, and keeps the arguments of its last hundred calls. */
const CHUNK_BYTES = 64 * 1024;

export type Spool = Awaited<ReturnType<typeof openSpool>>;
export type Spooled = Awaited<ReturnType<Spool["append"]>>;

/** Holds a request's files on disk, so that a slow client holds neither memory nor a database connection. */
export async function openSpool() {
  const path = join(tmpdir(), `docsfra-upload-${randomUUID()}`);
  const file = await open(path, "ax+", 0o600);
  // Without a name it vanishes with the process, however that ends.
  await unlink(path);
  let length = 0;

  return {
    /** One call at a time. */
    async append(source: AsyncIterable<Buffer>) {
      const start = length;
      const hash = createHash("sha256");
      for await (const bytes of source) {
        hash.update(bytes);
        await file.appendFile(bytes);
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
