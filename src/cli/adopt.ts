import { type Command, Option } from "commander";
import { DocsfraError } from "../index.js";
import { jsonOption } from "./arguments.js";
import { type JsonFlag, printData } from "./output.js";
import { withDocsfra } from "./session.js";

export function addAdoptCommand(program: Command): void {
  program
    .command("adopt")
    .description("give a restored database this deployment's name, so that its workers may send")
    .option("--moved", "it is the same deployment under a new name: what is pending gets sent")
    .addOption(
      new Option(
        "--copy",
        "it is a copy, such as staging: cancel what is pending, and pause every tenant",
      ).conflicts("moved"),
    )
    .addOption(jsonOption())
    .action(async (flags: JsonFlag & { moved?: boolean; copy?: boolean }) => {
      if (!flags.moved && !flags.copy)
        throw new DocsfraError("invalid_field", "say what the database is: give --moved or --copy");
      const how = flags.copy ? "copy" : "moved";
      await printData(await withDocsfra((docsfra) => docsfra.adopt(how), { keyless: true }), flags);
    });
}
