import { once } from "node:events";
import { snakeKeys } from "../values/case.js";
import { printable } from "../values/text.js";

/** Escapes control characters, so that text from a tenant or a receiver cannot control the terminal. */
export async function print(...lines: (string | string[])[]): Promise<void> {
  if (!process.stdout.write(`${lines.flat().map(printable).join("\n")}\n`))
    await once(process.stdout, "drain");
}

/** Writes progress, notices and errors to standard error, so that they stay out of piped data. */
export function tell(...lines: string[]): void {
  process.stderr.write(`${lines.map(printable).join("\n")}\n`);
}

/** The output stays valid JSON, because `print` escapes a character as `\uXXXX`. */
export const printJson = (data: unknown) => print(JSON.stringify(data, null, 2).split("\n"));

export function columns(rows: unknown[][]): string[] {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell ?? "-"))));
  const widths = cells[0]?.map((_, at) =>
    cells.reduce((width, row) => Math.max(width, row[at]?.length ?? 0), 0),
  );
  return cells.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths?.[at] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

export type JsonFlag = { json?: boolean };

/** Prints a result with snake_case keys: a record as names and values, or a list of records as a table. */
export function printData(given: object, { json }: JsonFlag): Promise<void> {
  const data = snakeKeys(given) as object | object[];
  if (json) return printJson(data);
  if (!Array.isArray(data)) return print(...columns(Object.entries(data)));
  if (data.length === 0) return print("None.");
  return print(columns([Object.keys(data[0]).map((name) => name.toUpperCase()), ...data.map(Object.values)]));
}

export type Column<Item> = [title: string, width: number, cell: (item: Item) => unknown];

/** Streams a list of any length. The columns have fixed widths, because later rows are not known yet. */
export async function printList<Item>(
  items: AsyncIterable<Item>,
  { json }: JsonFlag,
  layout: Column<Item>[],
) {
  const line = (cell: (column: Column<Item>) => unknown) =>
    layout.map((column) => printable(String(cell(column) ?? "-")).padEnd(column[1])).join("  ");
  await print(json ? "[" : line(([title]) => title));
  let separator = " ";
  for await (const item of items) {
    await print(json ? separator + JSON.stringify(snakeKeys(item)) : line(([, , cell]) => cell(item)));
    separator = ",";
  }
  if (json) await print("]");
}

/**
 * Returns a callback that reports progress at most once a second. With `first: false`, it is silent for the first
 * second.
 */
export function progress<State>(
  describe: (state: State) => string,
  { first = true } = {},
): (state: State) => void {
  let nextAt = first ? 0 : performance.now() + 1000;
  return (state) => {
    if (performance.now() < nextAt) return;
    nextAt = performance.now() + 1000;
    tell(describe(state));
  };
}
