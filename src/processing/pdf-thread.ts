import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PDFiumModule } from "@hyzyla/pdfium";
import type { Reading } from "./process-document.js";
import { toResult } from "./to-result.js";

/** Keeps both results below the library's limit, even if every character needs an escape. */
const MAX_CHARACTERS = 8_000_000;

const PASSWORD_ERROR = 4;
const SECURITY_ERROR = 5;

const wasm = new WebAssembly.Module(
  readFileSync(createRequire(import.meta.url).resolve("@hyzyla/pdfium/pdfium.wasm")),
);

class TooLarge extends Error {}

const failure = (code: string, message: string, pageCount?: number): Reading => ({
  error: { code, message, pageCount },
});

/** Reads a PDF's text layer. Each document gets a new PDFium, so nothing of it reaches the next. */
export default async function read(task: { bytes: Uint8Array; memoryMb: number }): Promise<Reading> {
  // Readers allow up to 1 KiB of other bytes before the header.
  if (!Buffer.from(task.bytes.subarray(0, 1029)).includes("%PDF-")) {
    return failure("unsupported_format", "The file is not a PDF.");
  }
  try {
    return readPdf(await startPdfium(task.memoryMb), task.bytes);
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

// PDFium's own functions: the package's classes never close a page, and tell errors apart only by message.
function readPdf(pdfium: Awaited<ReturnType<typeof startPdfium>>, bytes: Uint8Array): Reading {
  const { malloc, free } = pdfium.wasmExports;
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
  function textOf(page: number): string {
    const layer = pdfium._FPDFText_LoadPage(page);
    const count = Math.max(0, pdfium._FPDFText_CountChars(layer));
    characters += count;
    if (characters > MAX_CHARACTERS) {
      throw new TooLarge(`The document has more than ${MAX_CHARACTERS.toLocaleString("en")} characters.`);
    }
    // Two bytes a character, four beyond the basic plane, and a terminator.
    const buffer = malloc(4 * count + 2);
    const length = Math.max(0, pdfium._FPDFText_GetText(layer, 0, count, buffer) - 1);
    const text = new TextDecoder("utf-16le").decode(pdfium.HEAPU8.subarray(buffer, buffer + 2 * length));
    free(buffer);
    pdfium._FPDFText_ClosePage(layer);
    pdfium._FPDF_ClosePage(page);
    return text;
  }

  const pages = Array.from({ length: pdfium._FPDF_GetPageCount(document) }, (_, index) => {
    const page = pdfium._FPDF_LoadPage(document, index);
    return page ? textOf(page) : "";
  });
  return (
    toResult(pages) ??
    failure("no_readable_pages", "No page has a text layer. Scanned pages need OCR.", pages.length)
  );
}
