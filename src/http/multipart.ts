import type { IncomingMessage } from "node:http";
import type { Readable } from "node:stream";
import { MIMEType } from "node:util";
import busboy from "busboy";
import { DocsfraError } from "../errors.js";
import { cutToBytes, storable } from "../text.js";
import { HttpError } from "./errors.js";
import type { Spool, Spooled } from "./spool.js";

const MIB = 2 ** 20;
export const MAX_FILE_MIB = 25;

/** More than the longest valid value takes in UTF-8. */
const MAX_FIELD_BYTES = 16 * 1024;

/** Boundaries, part headers and fields. */
const MAX_OVERHEAD_BYTES = MIB;

/** A client that sends less than this for long only holds a connection. */
const MIN_BYTES_PER_S = 1024;

export type FormLimits = {
  files: number;
  totalMib: number;
  /** The text fields that are allowed, and how often each may come. */
  fields: Record<string, number>;
};

export type Form = { files: (Spooled & { filename: string })[]; fields: Record<string, string[]> };

const invalid = (field: string, cause: string) =>
  new DocsfraError("invalid_field", `${cutToBytes(field, 100)}: ${cause}`);
const malformed = (cause: string) =>
  new HttpError(400, "malformed_multipart", `the multipart body is malformed or cut short: ${cause}`);

/** Reads a form with its files into `spool`. It stops at the first thing that is wrong, without reading on. */
export function readForm(request: IncomingMessage, spool: Spool, limits: FormLimits, idleMs: number) {
  return new Promise<Form>((resolve, reject) => {
    const maxBodyBytes = limits.totalMib * MIB + MAX_OVERHEAD_BYTES;
    const tooLarge = () =>
      new DocsfraError("too_large", `file: at most ${limits.totalMib} MiB in one request`);
    if (Number(request.headers["content-length"]) > maxBodyBytes) throw tooLarge();
    const { parser, delimiters } = startParser(request);
    const form: Form = { files: [], fields: {} };
    let spooling = Promise.resolve();
    let [fileCount, fileBytes, bodyBytes] = [0, 0, 0];

    // Each byte buys a little time, up to `idleMs`. So silence and a trickle both run out.
    let deadline = performance.now() + idleMs;
    const watch = setInterval(() => {
      if (performance.now() < deadline) return;
      fail(
        new HttpError(
          408,
          "upload_too_slow",
          `the upload stopped, or fell below ${MIN_BYTES_PER_S} bytes a second`,
        ),
      );
    }, idleMs / 10);
    function count(bytes: Buffer) {
      deadline = Math.min(performance.now() + idleMs, deadline + (1000 * bytes.length) / MIN_BYTES_PER_S);
      bodyBytes += bytes.length;
      delimiters.scan(bytes);
      if (bodyBytes > maxBodyBytes) fail(tooLarge());
    }

    function fail(error: unknown) {
      clearInterval(watch);
      request.off("data", count).unpipe(parser);
      // Not from inside one of its own events.
      setImmediate(() => parser.destroy());
      reject(error);
    }

    async function* withinLimits(stream: Readable) {
      let size = 0;
      for await (const bytes of stream) {
        size += bytes.length;
        fileBytes += bytes.length;
        if (size > MAX_FILE_MIB * MIB)
          throw new DocsfraError("too_large", `file: at most ${MAX_FILE_MIB} MiB each`);
        if (fileBytes > limits.totalMib * MIB) throw tooLarge();
        yield bytes;
      }
      if (size === 0) throw invalid("file", `file ${form.files.length + 1} is empty`);
    }

    const allowed = (name: string) => Object.hasOwn(limits.fields, name);
    const unknown = (name: string) =>
      invalid(name, `is an unknown field; use file, ${Object.keys(limits.fields).join(", ")}`);

    parser.on("file", (name = "", stream, { filename = "" }) => {
      stream.on("error", (error) => fail(malformed(error.message)));
      if (name !== "file")
        return fail(allowed(name) ? invalid(name, "must be text, not a file") : unknown(name));
      if (++fileCount > limits.files) {
        return fail(
          limits.files === 1
            ? invalid(name, "is repeated; send several files to POST /v1/batches")
            : new DocsfraError("too_large", `file: at most ${limits.files} files in a batch`),
        );
      }
      spooling = spooling.then(async () => {
        const spooled = await spool.append(withinLimits(stream));
        form.files.push({ ...spooled, filename: cutToBytes(storable(filename), 1024) });
      });
      spooling.catch(fail);
    });

    parser.on("field", (name = "", value: string | undefined, { valueTruncated }) => {
      if (name === "file")
        return fail(invalid(name, "must be a file, not text; with curl, write -F file=@path"));
      if (!allowed(name)) return fail(unknown(name));
      if (valueTruncated) return fail(invalid(name, "is too long"));
      if (value === undefined || value.includes("\uFFFD")) return fail(invalid(name, "is not valid UTF-8"));
      form.fields[name] = [...(form.fields[name] ?? []), value];
      if (form.fields[name].length > Number(limits.fields[name]))
        fail(invalid(name, "is repeated too often"));
    });

    parser.on("error", (error: Error) => fail(malformed(error.message)));
    parser.on("finish", () => {
      clearInterval(watch);
      // busboy passes over such a part in silence, which would lose a document or its URL.
      if (delimiters.count() > fileCount + Object.values(form.fields).flat().length + 1) {
        fail(
          malformed("a part's Content-Disposition is missing or unreadable; check the quotes in file names"),
        );
      } else if (fileCount === 0) fail(invalid("file", "is required"));
      else spooling.then(() => resolve(form), fail);
    });
    if (request.destroyed) return fail(malformed("the connection closed"));
    request.on("close", () => request.complete || fail(malformed("the connection closed")));
    request.on("data", count).pipe(parser);
  });
}

function startParser({ headers }: IncomingMessage) {
  if (!/^multipart\/form-data\b/i.test(headers["content-type"] ?? "")) {
    throw new HttpError(
      415,
      "unsupported_media_type",
      "send multipart/form-data, with the document in the field file",
    );
  }
  try {
    const parser = busboy({ headers, defParamCharset: "utf8", limits: { fieldSize: MAX_FIELD_BYTES } });
    const boundary = new MIMEType(String(headers["content-type"])).params.get("boundary");
    return { parser, delimiters: occurrences(Buffer.from(`\r\n--${boundary}`)) };
  } catch {
    throw malformed("its Content-Type names no boundary");
  }
}

/** Counts a delimiter in a body that comes in pieces. */
function occurrences(delimiter: Buffer) {
  let count = 0;
  // The first delimiter has no line end before it.
  let tail = Buffer.from("\r\n");
  return {
    count: () => count,
    scan(bytes: Buffer) {
      const text = Buffer.concat([tail, bytes]);
      for (let at = text.indexOf(delimiter); at !== -1; at = text.indexOf(delimiter, at + 1)) count++;
      tail = text.subarray(1 - delimiter.length);
    },
  };
}
