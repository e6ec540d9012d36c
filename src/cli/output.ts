import { once } from "node:events";
import { printable } from "../text.js";

/** All output passes here, so no text of a tenant's or a receiver's can steer the terminal. */
export async function print(...lines: string[]): Promise<void> {
  if (!process.stdout.write(`${lines.map(printable).join("\n")}\n`)) await once(process.stdout, "drain");
}

/** For a person, apart from the data: progress, notices and errors. */
export function tell(...lines: string[]): void {
  process.stderr.write(`${lines.map(printable).join("\n")}\n`);
}

/** The escapes that `print` adds are valid JSON. */
export const printJson = (data: unknown) => print(...JSON.stringify(data, null, 2).split("\n"));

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

/** A record as names and values, or a list of records as a table. */
export function printData(data: object | object[], { json }: JsonFlag): Promise<void> {
  if (json) return printJson(data);
  if (!Array.isArray(data)) return print(...columns(Object.entries(data)));
  if (data.length === 0) return print("None.");
  return print(
    ...columns([Object.keys(data[0]).map((name) => name.toUpperCase()), ...data.map(Object.values)]),
  );
}
