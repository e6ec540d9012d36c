import type { Command } from "commander";
import { reset } from "../db/reset.js";
import { DocsfraError } from "../index.js";
import { isProduction, required } from "../values/settings.js";
import { confirmErasure } from "./confirm.js";
import { print } from "./output.js";
import { withOptions } from "./session.js";

export function addResetCommand(program: Command): void {
  program
    .command("reset")
    .description("for development: erase every tenant, job and event, and migrate anew")
    .option("--yes", "do not ask for confirmation")
    .action(async (flags: { yes?: boolean }) => {
      if (isProduction())
        throw new DocsfraError("invalid_setting", "NODE_ENV: is production, so nothing was erased");
      await withOptions(async (options) => {
        const url = options.databaseDirectUrl ?? required(options, "databaseUrl");
        const server = /^[^/]*\/\/(?:[^/?]*@)?([^/?]*)/.exec(url)?.[1] || "this machine";
        const database = await reset(url, (name) =>
          confirmErasure(`all of DocsFra's data in the database ${name} on ${server}`, name, flags),
        );
        await print(`DocsFra's schemas in the database ${database} on ${server} are empty and migrated.`);
      });
    });
}
