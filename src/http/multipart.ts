import { on } from "node:events";
import { pipeline, type Readable } from "node:stream";
import { MIMEType } from "node:util";
import busboy from "busboy";
import { HttpError } from "./errors.js";

/** busboy's own limit on a part's headers. */
const MAX_HEAD_BYTES = 16 * 1024;

/**
 * Far more parts than any valid form has. The limit is needed because each part costs a stream, and one chunk can
 * hold thousands.
 */
const MAX_PARTS = 1000;

const AS_FILE = Buffer.from("\r\nContent-Type: application/octet-stream");

export type Part = {
  name: string;
  filename: string | undefined;
  /** Its Content-Type as it was sent, or blank. */
  type: string;
  /** Must be read to its end before the next part comes. */
  bytes: AsyncIterable<Buffer>;
};

const malformed = (cause: string) =>
  new HttpError("malformed_multipart", `the multipart body is malformed or cut short: ${cause}`);

const asRefusal = (error: unknown) =>
  error instanceof HttpError && error.code !== "bad_request" ? error : malformed((error as Error).message);

/** The parts of a multipart body, each as a stream of its bytes. */
export async function* partsOf(contentType: string, body: AsyncIterable<Uint8Array>): AsyncGenerator<Part> {
  const { parser, boundary } = startParser(contentType);
  const types: string[] = [];
  // Errors reach us through the loop below. Without a listener, a second one would end the process.
  const ignore = () => {};
  parser.on("error", ignore).on("file", (_name, stream) => stream.on("error", ignore));
  const files = on(parser, "file", { close: ["finish"] });
  pipeline(labelledAsFiles(body, boundary, types), parser, ignore);

  let count = 0;
  try {
    for await (const [name = "", stream, { filename }] of files) {
      yield { name, filename, type: types[count++] ?? "", bytes: bytesOf(stream) };
    }
  } catch (error) {
    throw asRefusal(error);
  } finally {
    parser.destroy();
  }
  // busboy silently skips a part with a bad Content-Disposition, which would lose a document or its URL.
  if (count < types.length)
    throw malformed("a part's Content-Disposition is missing or unreadable; check the quotes in file names");
}

async function* bytesOf(stream: Readable) {
  try {
    yield* stream;
  } catch (error) {
    throw asRefusal(error);
  }
}

function startParser(contentType: string) {
  if (!/^multipart\/form-data\b/i.test(contentType)) {
    const advice = "send multipart/form-data, with the document in the field file";
    throw new HttpError("unsupported_media_type", advice);
  }
  try {
    const parser = busboy({ headers: { "content-type": contentType }, defParamCharset: "utf8" });
    return { parser, boundary: String(new MIMEType(contentType).params.get("boundary")) };
  } catch {
    throw malformed("its Content-Type names no boundary");
  }
}

/**
 * busboy treats a part with no filename as text, even a PDF, and can decode only a few charsets. But it gives the raw
 * bytes of a part whose first Content-Type is application/octet-stream. So this inserts that header at the start of
 * every part, and appends the part's real type to `types`.
 */
async function* labelledAsFiles(body: AsyncIterable<Uint8Array>, boundary: string, types: string[]) {
  const delimiter = Buffer.from(`\r\n--${boundary}`);
  // The first delimiter has no line end before it.
  let held = Buffer.from("\r\n");
  function take(length: number) {
    const taken = held.subarray(0, Math.max(0, length));
    held = held.subarray(taken.length);
    return taken;
  }

  for await (const bytes of body) {
    held = Buffer.concat([held, bytes]);
    let at = held.indexOf(delimiter);
    for (; at !== -1; at = held.indexOf(delimiter)) {
      const start = at + delimiter.length;
      const after = held.toString("latin1", start, start + 2);
      if (after === "--") {
        yield take(start);
        continue;
      }
      if (after.length === 2 && after !== "\r\n") throw malformed("a part contains the boundary");
      const head = held.subarray(start, start + MAX_HEAD_BYTES);
      const end = head.indexOf("\r\n\r\n");
      if (end === -1 && head.length === MAX_HEAD_BYTES) throw malformed("a part's headers are too long");
      if (end === -1) break;
      types.push(/^content-type:(.*)/im.exec(head.toString("latin1", 0, end))?.[1]?.trim() ?? "");
      if (types.length > MAX_PARTS) throw new HttpError("too_large", `at most ${MAX_PARTS} parts in a form`);
      yield take(start);
      yield AS_FILE;
    }
    // Hold back headers that are not whole yet, or what may be the start of a delimiter.
    yield take(at === -1 ? held.length - delimiter.length : at);
  }
  yield held;
}
