import { createInterface } from "node:readline/promises";
import { type Command, Option } from "commander";
import { DocsfraError } from "../index.js";
import { tell } from "./output.js";

export type EraseFlags = { dryRun?: boolean; yes?: boolean };

export const withEraseOptions = (command: Command) =>
  command
    .option("--dry-run", "only say what would be erased")
    .addOption(new Option("--yes", "do not ask for confirmation").conflicts("dryRun"));

/** An erasure cannot be undone, so a person types the id again. A script passes `--yes`. */
export async function confirmErasure(what: string, id: string, { yes }: EraseFlags): Promise<void> {
  if (yes) return;
  tell(`This erases ${what}, for good. Type ${id} to go on:`);
  const input = createInterface({ input: process.stdin });
  for await (const line of input) {
    input.close();
    if (line.trim() === id) return;
    break;
  }
  throw new DocsfraError("invalid_field", "nothing was erased: type the id, or pass --yes");
}
