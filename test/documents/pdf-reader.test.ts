import { deflateSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { createPdfReader } from "../../src/documents/pdf-reader.js";
import { samplePdf } from "../../src/local/sample-pdf.js";
import { readSettings } from "../../src/values/settings.js";

function reader(options = {}) {
  const { read, close } = createPdfReader(readSettings(options, {}), console);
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

test("a thread that dies before it has a document is logged, and ends no process", async () => {
  const [logged, stop] = [[], new AbortController()];
  const log = { error: (fields) => logged.push(fields) };
  // A new thread reads NODE_OPTIONS again, so this one fails before it has loaded the reader.
  vi.stubEnv("NODE_OPTIONS", "--require ./no-such-module.cjs");
  const { read, close } = createPdfReader(readSettings({ processorConcurrency: 1 }, {}), log);
  onTestFinished(close);
  const reading = read({ bytes: Buffer.from(plain, "latin1"), signal: stop.signal });
  await expect.poll(() => logged).toEqual([{ cause: "MODULE_NOT_FOUND" }]);
  stop.abort();
  await expect(reading).rejects.toThrow("aborted");
});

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

const FONT = "/Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>";
const stream = (content, keys = "") =>
  `<< ${keys} /Length ${content.length} >>\nstream\n${content}\nendstream`;
const line = (text, y = 400) => `BT /F1 12 Tf 72 ${y} Td (${text}) Tj ET `;
const image = (width, height, y = 0) =>
  `q ${width} 0 0 ${height} 0 ${y} cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q `;
const SCAN = image(612, 792);
const STAMP = line("Case 1:26-cv-00001 Document 12 Filed 01/02/26 Page 2 of 9, scanned with a phone", 20);
const LETTER = line("Dear customer, thank you for your order of last week.");

/**
 * Builds a PDF with one page for each of `contents`. The first page has `annotations`, and /Inner draws a unit image.
 * The file has no cross-reference table, so PDFium rebuilds one.
 */
function pdfOf(contents, annotations = []) {
  const references = (first, items, step) => items.map((_, n) => `${first + step * n} 0 R`).join(" ");
  const annots = references(4 + 2 * contents.length, annotations, 1);
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R /AcroForm << /Fields [${annots}] >> >>`,
    `<< /Type /Pages /Count ${contents.length} /Kids [${references(4, contents, 2)}] >>`,
    stream(image(1, 1), "/Subtype /Form /BBox [0 0 1 1]"),
    ...contents.flatMap((content, n) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents ${5 + 2 * n} 0 R /Annots [${n ? "" : annots}]
        /Resources << ${FONT} /XObject << /Inner 3 0 R >> >> >>`,
      stream(content),
    ]),
    ...annotations.map((keys) => `<< /Type /Annot /Rect [200 400 300 420] ${keys} >>`),
  ];
  return `%PDF-1.4\n${objects.map((object, n) => `${n + 1} 0 obj\n${object}\nendobj\n`).join("")}trailer\n<< /Root 1 0 R >>\n`;
}

test("a document is partial only if a page's content was lost", async () => {
  const read = reader();
  const curves = `72 72 m ${"80 90 100 90 110 72 c 100 60 80 60 72 72 c ".repeat(400)} f `;
  const kinds = {
    "an empty page": ["", false],
    "a page of spaces, painted white": [`1 g 0 0 612 792 re f 0 g ${line("  ")}`, false],
    "a short text with a logo and a frame": [
      `${image(120, 60, 700)} 20 20 570 750 re S ${line("Invoice")}`,
      false,
    ],
    "a letter on a full-page letterhead": [SCAN + LETTER, false],
    "a scan with a text layer": [`${SCAN} 3 Tr ${LETTER}`, false],
    "a scan of two words, with a text layer": [`${SCAN} 3 Tr ${line("Part two")}`, false],
    "a scan": [SCAN, true],
    "a small picture alone": [image(100, 100), true],
    "a drawing alone": ["100 100 m 300 400 l 500 100 l f", true],
    "a scan with a long stamp in its margin": [SCAN + STAMP, true],
    "a scan with a watermark": [SCAN + line("COPY"), true],
    "a stamped scan in strips": [image(612, 264) + image(612, 264, 264) + image(612, 264, 528) + STAMP, true],
    "a stamped scan inside a form object": [`q 612 0 0 792 0 0 cm /Inner Do Q ${STAMP}`, true],
    "outlined letters with a page number": [curves + line("2", 30), true],
  };
  for (const [kind, [content, lost]] of Object.entries(kinds)) {
    const { partial, result } = await read(pdfOf([LETTER, content]));
    expect([kind, partial, result.json.pages[1].read]).toEqual([kind, lost, !lost]);
  }
});

test("a document of only stamped scans fails, and one with a few words on a picture keeps them", async () => {
  const read = reader();
  expect((await read(pdfOf([SCAN + STAMP, ""]))).error.code).toBe("no_readable_pages");
  expect(await read(pdfOf([SCAN + line("Annual report")]))).toMatchObject({
    partial: true,
    result: { markdown: "Annual report\n" },
  });
});

test("a sample's empty string is a page that cannot be read, and its null an empty page", async () => {
  const { result } = await reader()(samplePdf(["Text", "", null]));
  expect(result.json.pages.map(({ read }) => read)).toEqual([true, false, true]);
});

test("a form gives what was filled in, without its passwords and hidden fields", async () => {
  const states = (name) => `/AP << /N << /${name} 3 0 R /Off 3 0 R >> >>`;
  const fields = [
    "/FT /Tx /T (amount) /V (1250.00)",
    "/FT /Tx /T (f1_02) /TU (Name:) /V <FEFF00C70061011F00720131>",
    "/FT /Tx /T (address) /Ff 4096 /V (1 Main St\\rTown)",
    "/FT /Tx /T (empty)",
    "/FT /Tx /T (pin) /Ff 8192 /V (hunter2)",
    "/FT /Tx /T (hidden) /F 2 /V (internal)",
    `/FT /Btn /T (agreed) /V /Yes /AS /Yes ${states("Yes")}`,
    `/FT /Btn /T (newsletter) /V /Off /AS /Off ${states("Yes")}`,
    `/FT /Btn /T (pay) /Ff 32768 /V /Card /AS /Off ${states("Cash")}`,
    `/FT /Btn /T (pay) /Ff 32768 /V /Card /AS /Card ${states("Card")}`,
    "/FT /Btn /T (submit) /Ff 65536",
    "/FT /Ch /T (country) /Ff 131072 /Opt [[(fr) (France)] [(de) (Germany)]] /V (de)",
    "/FT /Ch /T (title) /Ff 393216 /Opt [(Dr)] /V (Captain)",
    "/FT /Ch /T (days) /Ff 2097152 /Opt [(Mon) (Tue) (Wed)] /V [(Mon) (Wed)]",
  ];
  const annotations = [
    ...fields.map((keys) => `/Subtype /Widget ${keys}`),
    "/Subtype /FreeText /Contents (Typed on top)",
  ];
  const { partial, result } = await reader()(pdfOf([line("Order")], annotations));
  expect(partial).toBe(false);
  expect(result.json.pages[0].text.split("\n")).toEqual([
    "Order",
    "amount: 1250.00",
    "Name: Çağrı",
    "address: 1 Main St",
    "Town",
    "agreed: Yes",
    "pay: Card",
    "country: Germany",
    "title: Captain",
    "days: Mon, Wed",
    "Typed on top",
  ]);
});
