import type { Completion } from "../jobs/transition.js";

/**
 * `read` is false if some of the page's content could not be extracted. Such a page may still have text, and
 * `onlyStamp` says that all of it is in the margins.
 */
export type Page = { text: string; read: boolean; onlyStamp: boolean };

export function cleanText(raw: string): string {
  return (
    raw
      .replace(/\r\n?/g, "\n")
      // PDFium leaves U+FFFE where it has joined a word that was hyphenated across lines.
      .replaceAll("\uFFFE", "")
      .replace(/[^\P{Cc}\t\n]/gu, "")
      .trim()
  );
}

/** Builds the Markdown and the per-page JSON. Returns undefined if there is no text, or only a scanner's stamps. */
export function toResult(pages: Page[]): Completion | undefined {
  const withText = pages.filter((page) => page.text !== "");
  if (withText.every((page) => page.onlyStamp)) return undefined;
  return {
    pageCount: pages.length,
    partial: pages.some((page) => !page.read),
    result: {
      markdown: `${withText.map((page) => escapeMarkdown(page.text)).join("\n\n---\n\n")}\n`,
      json: {
        page_count: pages.length,
        pages: pages.map(({ read, text }, index) => ({ number: index + 1, read, text })),
      },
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
