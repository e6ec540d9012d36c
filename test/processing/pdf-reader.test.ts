import { deflateSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { samplePdf } from "../../src/local/sample-pdf.js";
import { createPdfReader } from "../../src/processing/pdf-reader.js";
import { readSettings } from "../../src/settings.js";

function reader(options = {}) {
  const { read, close } = createPdfReader(readSettings(options, {}));
  onTestFinished(close);
  return (bytes, signal = undefined) => read({ bytes: Buffer.from(bytes, "latin1"), signal });
}

const plain = samplePdf(["Secret"]).toString("latin1");
const withContent = (content) => {
  const packed = deflateSync(content).toString("latin1");
  return plain.replace(
    /<< \/Length .*endstream/s,
    () => `<< /Length ${packed.length} /Filter /FlateDecode >>\nstream\n${packed}\nendstream`,
  );
};

test("each kind of unreadable file gets its code", async () => {
  const read = reader();
  const hash = `<${"ab".repeat(32)}>`;
  const encrypted = plain.replace(
    "/Root",
    `/Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O ${hash} /U ${hash} >> /Root`,
  );
  for (const [code, bytes] of [
    ["unsupported_format", "PK\x03\x04 a Word file"],
    ["corrupt_document", plain.slice(0, 40)],
    ["encrypted_document", encrypted],
    ["no_readable_pages", samplePdf(["", " "])],
  ]) {
    expect((await read(bytes)).error.code).toBe(code);
  }
});

test("text stays text in the Markdown, and is untouched in the JSON", async () => {
  const text = "# <b>[a](b)</b> *1* &amp;";
  const { result } = await reader()(`junk before the header\n${samplePdf([text]).toString("latin1")}`);
  expect(result.markdown).toBe("\\# \\<b\\>\\[a\\](b)\\</b\\> \\*1\\* \\&amp;\n");
  expect(result.json).toEqual({ page_count: 1, pages: [{ number: 1, read: true, text }] });
});

test("a document that inflates past the memory limit fails, and the next is read", async () => {
  const read = reader({ processorMemoryMb: 64, processorConcurrency: 1 });
  expect((await read(withContent(Buffer.alloc(200e6, " ")))).error.code).toBe("document_too_large");
  expect((await read(plain)).pageCount).toBe(1);
});

test("a document that keeps PDFium busy is stopped by the signal, and the next is read", async () => {
  const read = reader({ processorConcurrency: 1 });
  await read(plain);
  await expect(read(withContent("q Q ".repeat(2e7)), AbortSignal.timeout(50))).rejects.toThrow("aborted");
  expect((await read(plain)).pageCount).toBe(1);
});
