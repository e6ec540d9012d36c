import type { Docsfra, Page, Paging, Scope } from "../index.js";
import { type Column, type JsonFlag, printList } from "./output.js";
import { everyItem, type TenantFlag, withScope } from "./session.js";

export type ListFlags = JsonFlag & TenantFlag & { limit?: number };

/** Prints one of the library's lists, and applies the command's `--tenant`, `--limit` and `--json`. */
export function runList<Item>(
  flags: ListFlags,
  list: (docsfra: Docsfra, page: Scope & Paging) => Promise<Page<Item>>,
  layout: Column<Item>[],
): Promise<void> {
  function printAll(docsfra: Docsfra, scope: Scope) {
    const items = everyItem((paging) => list(docsfra, { ...scope, ...paging }), flags.limit);
    return printList(items, flags, layout);
  }
  return withScope(flags, printAll, { keyless: true });
}
