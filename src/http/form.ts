import { MIB } from "./body.js";
import { HttpError, invalid } from "./errors.js";
import { type Part, partsOf } from "./multipart.js";
import type { Call } from "./route.js";
import type { Spool, Spooled } from "./spool.js";

export const MAX_FILE_MIB = 25;

/** More than the longest valid value takes in UTF-8. */
const MAX_FIELD_BYTES = 16 * 1024;

/** The allowance for boundaries, part headers and text fields, on top of the files. */
const MAX_OVERHEAD_BYTES = MIB;

export type FormLimits = {
  files: number;
  totalMib: number;
  /** The text fields that are allowed, and how often each may come. */
  fields: Record<string, { times: number }>;
};

export type Form = { files: (Spooled & { filename: string })[]; fields: Record<string, string[]> };

const tooLarge = (limit: string) => new HttpError("too_large", `file: at most ${limit}`);

/** Reads a multipart form, and writes its files to `spool`. Throws at the first invalid part. */
export async function readForm({ request, body }: Call, limits: FormLimits, spool: Spool): Promise<Form> {
  const form: Form = { files: [], fields: {} };
  const tooLargeInAll = () => tooLarge(`${limits.totalMib} MiB in one request`);
  let total = 0;

  async function* withinLimits(file: AsyncIterable<Buffer>) {
    let size = 0;
    for await (const bytes of file) {
      size += bytes.length;
      total += bytes.length;
      if (size > MAX_FILE_MIB * MIB) throw tooLarge(`${MAX_FILE_MIB} MiB each`);
      if (total > limits.totalMib * MIB) throw tooLargeInAll();
      yield bytes;
    }
    if (size === 0) throw invalid("file", `file ${form.files.length + 1} is empty`);
  }

  async function addFile({ filename, type, bytes }: Part) {
    // Plain text with no filename is most often a path that was meant to be read.
    if (filename === undefined && /^(text\/plain\b|$)/i.test(type))
      throw invalid("file", "must be a file, not text: give it a filename; with curl, write -F file=@path");
    if (form.files.length === limits.files) {
      throw limits.files === 1
        ? invalid("file", "is repeated; send several files to POST /v1/batches")
        : tooLarge(`${limits.files} files in a batch`);
    }
    const spooled = await spool.append(withinLimits(bytes));
    form.files.push({ ...spooled, filename: filename ?? "" });
  }

  async function addField(part: Part) {
    const { name } = part;
    const field = Object.hasOwn(limits.fields, name) && limits.fields[name];
    if (!field)
      throw invalid(name, `is an unknown field; use file, ${Object.keys(limits.fields).join(", ")}`);
    if (part.filename !== undefined) throw invalid(name, "must be text, not a file: give it no filename");
    const earlier = form.fields[name] ?? [];
    if (earlier.length === field.times) throw invalid(name, "is repeated too often");
    form.fields[name] = [...earlier, await readText(part)];
  }

  const bytes = body.within(limits.totalMib * MIB + MAX_OVERHEAD_BYTES, tooLargeInAll);
  for await (const part of partsOf(request.headers.get("content-type") ?? "", bytes)) {
    await (part.name === "file" ? addFile(part) : addField(part));
  }
  if (form.files.length === 0) throw invalid("file", "is required");
  return form;
}

async function readText({ name, type, bytes }: Part): Promise<string> {
  let value = Buffer.alloc(0);
  for await (const more of bytes) {
    if (value.length + more.length > MAX_FIELD_BYTES) throw invalid(name, "is too long");
    value = Buffer.concat([value, more]);
  }
  const decoder = decoderFor(/;\s*charset="?([^\s";]+)/i.exec(type)?.[1]);
  const text = decoder.decode(value);
  if (text.includes("\uFFFD")) throw invalid(name, `is not valid ${decoder.encoding.toUpperCase()}`);
  return text;
}

function decoderFor(charset: string | undefined) {
  try {
    return new TextDecoder(charset);
  } catch {
    // For an unknown charset, such as Java's ISO8859_15_FDIS, fall back to UTF-8, which still decodes ASCII
    // correctly.
    return new TextDecoder();
  }
}
