#!/usr/bin/env node
import { Command } from "commander";
import { describeError } from "../telemetry/log.js";
import { maskPasswords } from "../values/text.js";
import { version } from "../values/version.js";
import { addAdoptCommand } from "./adopt.js";
import { DEFAULT_CONFIG } from "./config.js";
import { addConsoleCommands } from "./console.js";
import { addDeliveryCommands } from "./deliveries.js";
import { addDiagnosisCommands } from "./diagnose.js";
import { addEndpointCommands } from "./endpoints.js";
import { loadEnvFile } from "./env-file.js";
import { addEventCommands } from "./events.js";
import { addJobCommands } from "./jobs.js";
import { addListenCommand } from "./listen.js";
import { tell } from "./output.js";
import { addResetCommand } from "./reset.js";
import { addServeCommands } from "./serve.js";
import { useConfigFile } from "./session.js";
import { handleSignals } from "./signals.js";
import { addTenantCommands } from "./tenant.js";

const program = new Command("docsfra")
  .description(
    "Signed document webhooks from a PostgreSQL outbox. Settings come from the environment and .env.",
  )
  .version(version)
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (message) => tell(maskPasswords(message.trim().replaceAll("\n", " "))) })
  .option(
    "--config <file>",
    `a module that exports the options of createDocsfra (default: ${DEFAULT_CONFIG})`,
  )
  .hook("preAction", (command) => {
    loadEnvFile();
    useConfigFile(command.opts().config);
  });

addServeCommands(program);
addConsoleCommands(program, addTenantCommands(program));
addJobCommands(program);
addEventCommands(program);
addEndpointCommands(program);
addDiagnosisCommands(program);
addDeliveryCommands(program);
addAdoptCommand(program);
addResetCommand(program);
addListenCommand(program);
handleSignals();

try {
  await program.parseAsync();
} catch (error) {
  const unreachable = /^(connect|getaddrinfo)$/.test((error as NodeJS.ErrnoException).syscall ?? "");
  tell(`error: ${unreachable ? "the database cannot be reached: " : ""}${describeError(error)}`);
  process.exitCode = 1;
}
// After an outage, graphile-worker may still hold a timer for a retry that no longer matters.
setTimeout(() => process.stdout.write("", () => process.exit()), 1000).unref();
