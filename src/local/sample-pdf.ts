/** A grey image of four pixels, stretched over the whole page. */
const SCAN = "q 612 0 0 792 0 0 cm BI /W 2 /H 2 /CS /G /BPC 8 /F /AHx ID C0E0E0C0> EI Q";

/**
 * Builds a PDF with one line of ASCII text on each page. "" gives an unreadable scanned page, and null an empty page.
 */
export function samplePdf(pages: (string | null)[]): Buffer {
  const font = "<< /Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>";
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, page) => `${3 + 2 * page} 0 R`).join(" ")}] >>`,
    ...pages.flatMap((line, page) => {
      const text = line ? `BT /F1 14 Tf 72 720 Td (${line.replace(/[\\()]/g, "\\$&")}) Tj ET` : "";
      const content = line === "" ? SCAN : text;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources ${font} /Contents ${4 + 2 * page} 0 R >>`,
        `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
      ];
    }),
  ];
  let pdf = "%PDF-1.4\n";
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [number, object] of objects.entries()) {
    index += `${String(pdf.length).padStart(10, "0")} 00000 n \n`;
    pdf += `${number + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${pdf.length}\n%%EOF\n`;
  return Buffer.from(pdf + index + trailer, "latin1");
}
