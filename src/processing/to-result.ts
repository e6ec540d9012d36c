import type { Completion } from "../jobs/transition.js";

/** Markdown and per-page JSON from each page's text. Undefined if no page has any. */
export function toResult(texts: string[]): Completion | undefined {
  const pages = texts.map((raw, index) => {
    const text = raw
      .replace(/\r\n?/g, "\n")
      // PDFium's marks for a hyphen at the end of a line, which it has joined to the next.
      .replaceAll("\uFFFE", "")
      .replace(/[^\P{Cc}\t\n]/gu, "")
      .trim();
    return { number: index + 1, read: text !== "", text };
  });
  const read = pages.filter((page) => page.read);
  if (read.length === 0) return undefined;
  return {
    pageCount: pages.length,
    partial: read.length < pages.length,
    result: {
      markdown: `${read.map((page) => escapeMarkdown(page.text)).join("\n\n---\n\n")}\n`,
      json: { page_count: pages.length, pages },
    },
  };
}

/** A document's text must not turn into links, HTML or headings when the Markdown is rendered. */
function escapeMarkdown(text: string): string {
  return text
    .replace(/[\\`*_[\]<>|~]|&(?=#?\w{1,32};)/g, "\\$&")
    .replace(/^[ \t]+/gm, "")
    .replace(/^(#|[-=]+[ \t]*$)/gm, "\\$&");
}
