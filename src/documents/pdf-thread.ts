import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PDFiumModule } from "@hyzyla/pdfium";
import { createPageReader, type PageReader, type Pdfium } from "./pdf-page.js";
import type { Reading } from "./process-document.js";
import { cleanText, type Page, toResult } from "./to-result.js";

/** Keeps the Markdown and the JSON below the library's size limit, even if every character needs an escape. */
const MAX_CHARACTERS = 8_000_000;

/** A page with this many characters inside its margins counts as text, even over an image such as a letterhead. */
const MIN_BODY_LENGTH = 40;
/** A page with less text counts as a stamped scan if images cover this share of it. */
const SCAN_SHARE = 0.5;
/** A page with less text and this many path segments (about 100 letters) counts as text converted to outlines. */
const OUTLINED_TEXT_SEGMENTS = 2000;

const PASSWORD_ERROR = 4;
const SECURITY_ERROR = 5;

const wasm = new WebAssembly.Module(
  readFileSync(createRequire(import.meta.url).resolve("@hyzyla/pdfium/pdfium.wasm")),
);

class TooLarge extends Error {}

const failure = (code: string, message: string, pageCount?: number): Reading => ({
  error: { code, message, pageCount },
});

/**
 * Reads a PDF's text layer and form values. Each document gets a new PDFium instance, so no state leaks to the next.
 */
export default async function read(task: { bytes: Uint8Array; memoryMb: number }): Promise<Reading> {
  // Readers allow up to 1 KiB of other bytes before the header.
  if (!Buffer.from(task.bytes.subarray(0, 1029)).includes("%PDF-")) {
    return failure("unsupported_format", "The file is not a PDF.");
  }
  try {
    return readPdf((await startPdfium(task.memoryMb)) as Pdfium, task.bytes);
  } catch (error) {
    if (error instanceof TooLarge) return failure("document_too_large", error.message);
    throw error;
  }
}

function startPdfium(memoryMb: number) {
  return PDFiumModule({
    instantiateWasm(imports, done) {
      // A thread's resource limits do not cover WebAssembly memory.
      const env = imports.env as { emscripten_resize_heap(bytes: number): boolean };
      const resize = env.emscripten_resize_heap;
      env.emscripten_resize_heap = (bytes) => {
        if (bytes >>> 0 <= memoryMb * 2 ** 20) return resize(bytes);
        throw new TooLarge(`Reading the document takes more than ${memoryMb} MiB of memory.`);
      };
      done(new WebAssembly.Instance(wasm, imports));
      return {};
    },
  });
}

// This calls PDFium's C API, because the package's classes never close a page and distinguish errors only by message.
function readPdf(pdfium: Pdfium, bytes: Uint8Array): Reading {
  const { malloc } = pdfium.wasmExports;
  pdfium._FPDF_InitLibraryWithConfig({});
  const file = malloc(bytes.length);
  pdfium.HEAPU8.set(bytes, file);
  const document = pdfium._FPDF_LoadMemDocument(file, bytes.length, 0);
  if (!document) {
    return [PASSWORD_ERROR, SECURITY_ERROR].includes(pdfium._FPDF_GetLastError())
      ? failure("encrypted_document", "The PDF is encrypted and needs a password.")
      : failure("corrupt_document", "The PDF is damaged and cannot be opened.");
  }

  let characters = 0;
  const reader = createPageReader(pdfium, document, (count) => {
    characters += count;
    if (characters > MAX_CHARACTERS) {
      throw new TooLarge(`The document has more than ${MAX_CHARACTERS.toLocaleString("en")} characters.`);
    }
  });

  const pages = Array.from({ length: pdfium._FPDF_GetPageCount(document) }, (_, index) => {
    const page = pdfium._FPDF_LoadPage(document, index);
    if (!page) return { text: "", read: false, onlyStamp: false };
    const content = readPage(reader, page);
    pdfium._FPDF_ClosePage(page);
    return content;
  });
  return (
    toResult(pages) ??
    failure("no_readable_pages", "No page has a text layer. Scanned pages need OCR.", pages.length)
  );
}

/** A page counts as read unless its content has no text layer, as in a scan. An empty page counts as read. */
function readPage(reader: PageReader, page: number): Page {
  const layer = reader.text(page);
  const { entries, drawnOn } = reader.annotations(page);
  const text = cleanText([layer.text, ...entries].join("\n"));
  if (text !== "" && layer.bodyLength >= MIN_BODY_LENGTH) return { text, read: true, onlyStamp: false };

  const { imageShare, segments, hasOcr } = reader.graphics(page);
  // The raw layer is tested, because a font with no Unicode mapping gives only control characters, which `text` has
  // lost.
  const blank = layer.text.trim() === "" && imageShare === 0 && segments === 0 && !drawnOn;
  const read = text === "" ? blank : hasOcr || (imageShare < SCAN_SHARE && segments < OUTLINED_TEXT_SEGMENTS);
  return { text, read, onlyStamp: !read && layer.bodyLength === 0 && entries.length === 0 };
}
