// Reads the text, annotations and graphics of one page through PDFium's C API. Handles and pointers are numbers.
import type { PDFiumModule } from "@hyzyla/pdfium";

/** The package declares only a few of the functions that it exports. */
type Undeclared =
  | `_FPDFAnnot_${"GetFlags" | "GetSubtype" | "GetStringValue" | "IsOptionSelected"}`
  | `_FPDFAnnot_GetFormField${"Type" | "Flags" | "Name" | "AlternateName" | "Value"}`
  | `_FPDFAnnot_GetOption${"Count" | "Label"}`
  | `_FPDFPage_${"GetAnnotCount" | "GetAnnot" | "CloseAnnot"}`
  | `_FPDFPageObj_${"GetMatrix" | "GetFillColor"}`
  | `_FPDFFormObj_${"CountObjects" | "GetObject"}`
  | `_FPDFPath_${"CountSegments" | "GetDrawMode"}`
  | "_FPDFTextObj_GetTextRenderMode"
  | "_FPDFText_GetBoundedText"
  | "_FPDF_GetPageBoundingBox";
export type Pdfium = Awaited<ReturnType<typeof PDFiumModule>> &
  Record<Undeclared, (...args: number[]) => number>;

const OBJECT = { text: 1, path: 2, image: 3, shading: 4, form: 5 };
const INVISIBLE_TEXT = 3;
const ANNOTATION = { freeText: 3, stamp: 13, ink: 15, widget: 20 };
const NOT_SHOWN = 2 | 32;
const FIELD = { checkbox: 2, radio: 3, combo: 4, list: 5, text: 6 };
const PASSWORD_FIELD = 1 << 13;

/** Scanners, fax machines and courts put their stamps within this share of the page from its edge. */
const MARGIN = 0.08;

export type PageReader = ReturnType<typeof createPageReader>;

/** `spend` is called with each text's length before the text is copied, and may throw to enforce a size limit. */
export function createPageReader(pdfium: Pdfium, document: number, spend: (characters: number) => void) {
  const { malloc, free } = pdfium.wasmExports;
  const out = malloc(24);
  const floats = (count: number) => [...new Float32Array(pdfium.HEAPU8.buffer, out, count)];
  const integers = (count: number) => [...new Int32Array(pdfium.HEAPU8.buffer, out, count)];

  // An FPDF_FORMFILLINFO of version 1, with no callbacks.
  const formInfo = malloc(256);
  new Int32Array(pdfium.HEAPU8.buffer, formInfo, 64).fill(0)[0] = 1;
  const form = pdfium._FPDFDOC_InitFormFillEnvironment(document, formInfo);

  /** `write` fills a buffer with UTF-16, and returns the bytes written, the terminator included. */
  function decode(size: number, write: (buffer: number, size: number) => number): string {
    const buffer = malloc(size);
    const length = Math.max(0, write(buffer, size) - 2);
    const text = new TextDecoder("utf-16le").decode(pdfium.HEAPU8.subarray(buffer, buffer + length));
    free(buffer);
    return text;
  }

  function stringFrom(getter: (...args: number[]) => number, ...args: number[]): string {
    const size = getter(...args, 0, 0);
    spend(size / 2);
    return decode(size, (buffer) => getter(...args, buffer, size));
  }

  function fieldValue(widget: number): string {
    const type = pdfium._FPDFAnnot_GetFormFieldType(form, widget);
    const value = () => stringFrom(pdfium._FPDFAnnot_GetFormFieldValue, form, widget);
    if (type === FIELD.checkbox || type === FIELD.radio) {
      // The field's value is that of its checked button, or "Off" if none is checked.
      const checked = value();
      return checked === "Off" ? "" : checked;
    }
    if (type === FIELD.text)
      return pdfium._FPDFAnnot_GetFormFieldFlags(form, widget) & PASSWORD_FIELD ? "" : value();
    if (type !== FIELD.combo && type !== FIELD.list) return "";
    const chosen = range(pdfium._FPDFAnnot_GetOptionCount(form, widget))
      .filter((option) => pdfium._FPDFAnnot_IsOptionSelected(form, widget, option))
      .map((option) => stringFrom(pdfium._FPDFAnnot_GetOptionLabel, form, widget, option));
    return chosen.join(", ") || value();
  }

  function entryOf(annotation: number, subtype: number): string {
    if (subtype === ANNOTATION.freeText) {
      pdfium.HEAPU8.set(Buffer.from("Contents\0"), out);
      return stringFrom(pdfium._FPDFAnnot_GetStringValue, annotation, out);
    }
    const value = subtype === ANNOTATION.widget ? fieldValue(annotation).trim() : "";
    if (!value) return "";
    const label =
      stringFrom(pdfium._FPDFAnnot_GetFormFieldAlternateName, form, annotation) ||
      stringFrom(pdfium._FPDFAnnot_GetFormFieldName, form, annotation);
    return `${label.replace(/:\s?$/, "")}: ${value}`;
  }

  /** The factor by which an object scales areas. An image is a unit square, so for one this is its area. */
  function scaleOf(object: number): number {
    pdfium._FPDFPageObj_GetMatrix(object, out);
    const [a = 0, b = 0, c = 0, d = 0] = floats(4);
    return Math.abs(a * d - b * c);
  }

  /** Browsers and word processors paint an empty page white, so a white fill does not count as content. */
  function leavesInk(path: number): boolean {
    pdfium._FPDFPath_GetDrawMode(path, out, out + 4);
    const [filled, stroked] = integers(2);
    if (stroked || !filled) return Boolean(stroked);
    const known = pdfium._FPDFPageObj_GetFillColor(path, out, out + 4, out + 8, out + 12);
    return !known || integers(3).some((channel) => channel < 255);
  }

  return {
    /** The text layer, and how many of its characters stand inside the margins. */
    text(page: number): { text: string; bodyLength: number } {
      const layer = pdfium._FPDFText_LoadPage(page);
      const count = Math.max(0, pdfium._FPDFText_CountChars(layer));
      spend(count);
      // Two bytes a character, four beyond the basic plane, and a terminator.
      const text = decode(4 * count + 2, (buffer) => 2 * pdfium._FPDFText_GetText(layer, 0, count, buffer));
      pdfium._FPDF_GetPageBoundingBox(page, out);
      const [left = 0, top = 0, right = 0, bottom = 0] = floats(4);
      const [x, y] = [MARGIN * (right - left), MARGIN * (top - bottom)];
      const bodyLength = pdfium._FPDFText_GetBoundedText(
        layer,
        left + x,
        top - y,
        right - x,
        bottom + y,
        0,
        0,
      );
      pdfium._FPDFText_ClosePage(layer);
      return { text, bodyLength };
    },

    /** Form values and typed notes, which the text layer lacks, and whether the page has a stamp or ink annotation. */
    annotations(page: number): { entries: string[]; drawnOn: boolean } {
      const entries = new Set<string>();
      let drawnOn = false;
      for (const index of range(pdfium._FPDFPage_GetAnnotCount(page))) {
        const annotation = pdfium._FPDFPage_GetAnnot(page, index);
        if (!(pdfium._FPDFAnnot_GetFlags(annotation) & NOT_SHOWN)) {
          const subtype = pdfium._FPDFAnnot_GetSubtype(annotation);
          entries.add(entryOf(annotation, subtype));
          drawnOn ||= subtype === ANNOTATION.stamp || subtype === ANNOTATION.ink;
        }
        pdfium._FPDFPage_CloseAnnot(annotation);
      }
      return { entries: [...entries].filter(Boolean), drawnOn };
    },

    /**
     * The share of the page that images cover, the number of path segments, and whether there is invisible OCR text.
     */
    graphics(page: number): { imageShare: number; segments: number; hasOcr: boolean } {
      const found = { imageShare: 0, segments: 0, hasOcr: false };
      function visit(object: number, scale: number) {
        const type = pdfium._FPDFPageObj_GetType(object);
        if (type === OBJECT.image) found.imageShare += scale * scaleOf(object);
        if (type === OBJECT.shading) found.segments++;
        if (type === OBJECT.path && leavesInk(object))
          found.segments += pdfium._FPDFPath_CountSegments(object);
        if (type === OBJECT.text)
          found.hasOcr ||= pdfium._FPDFTextObj_GetTextRenderMode(object) === INVISIBLE_TEXT;
        if (type !== OBJECT.form) return;
        const inner = scale * scaleOf(object);
        for (const index of range(pdfium._FPDFFormObj_CountObjects(object))) {
          visit(pdfium._FPDFFormObj_GetObject(object, index), inner);
        }
      }
      const area = pdfium._FPDF_GetPageWidth(page) * pdfium._FPDF_GetPageHeight(page);
      for (const index of range(pdfium._FPDFPage_CountObjects(page))) {
        visit(pdfium._FPDFPage_GetObject(page, index), 1 / area);
      }
      return found;
    },
  };
}

const range = (length: number) => Array.from({ length }, (_, index) => index);
