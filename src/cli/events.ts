import type { Command } from "commander";
import { type Docsfra, DocsfraError, type EventFilter, type Scope } from "../index.js";
import { snakeKeys } from "../values/case.js";
import { jsonOption, limitOption, tenantOption, timeOptions } from "./arguments.js";
import { confirmErasure, type EraseFlags, withEraseOptions } from "./confirm.js";
import { type ListFlags, runList } from "./list.js";
import { type JsonFlag, print, printData, printJson } from "./output.js";
import { type TenantFlag, withDocsfra, withScope } from "./session.js";

type Flags = JsonFlag & TenantFlag;

async function findEvent(docsfra: Docsfra, id: string, scope: Scope) {
  const event = await docsfra.getEvent(id.trim(), scope);
  if (event) return event;
  throw new DocsfraError("event_not_found", "no event has this id; see `docsfra events list`");
}

export function addEventCommands(program: Command): void {
  const events = program.command("events").description("list, show and erase events");
  const command = (usage: string, description: string) =>
    events.command(usage).description(description).addOption(jsonOption());

  timeOptions(command("list", "list events, newest first"), "made")
    .addOption(tenantOption())
    .option("--type <type>", "only those of this type")
    .option("--ref <ref>", "only those with this ref")
    .addOption(limitOption())
    .action(({ type, ref, since, until, ...flags }: ListFlags & EventFilter) =>
      runList(flags, (docsfra, page) => docsfra.listEvents({ type, ref, since, until, ...page }), [
        ["EVENT", 36, (event) => event.id],
        ["TYPE", 24, (event) => event.type],
        ["CREATED", 24, (event) => event.createdAt],
        ["TENANT", 20, (event) => event.tenantName],
        ["REF", 0, (event) => event.ref],
      ]),
    );

  command("show <id>", "show an event and its webhook's body")
    .addOption(tenantOption())
    .action((id: string, flags: Flags) =>
      withScope(flags, async (docsfra, scope) => {
        const { data, payload, ...event } = await findEvent(docsfra, id, scope);
        // `data` and `payload` are the host's own JSON, so their keys are not converted to snake_case.
        if (flags.json) return printJson({ ...(snakeKeys(event) as object), data, payload });
        await printData(event, flags);
        await print("");
        await printJson(payload);
      }),
    );

  command("types", "list the types that the config file declares, and a job's two").action(
    (flags: JsonFlag) =>
      withDocsfra(
        (docsfra) =>
          printData(
            docsfra.listEventTypes().map(({ type, description }) => ({ type, description })),
            flags,
          ),
        { keyless: true },
      ),
  );

  withEraseOptions(command("delete <id>", "erase an event and its deliveries"))
    .addOption(tenantOption())
    .action((given: string, flags: Flags & EraseFlags) =>
      withScope(flags, async (docsfra, scope) => {
        const { id, type, tenantName } = await findEvent(docsfra, given, scope);
        if (!flags.dryRun) {
          await confirmErasure(`an event ${type} of ${tenantName}`, id, flags);
          await docsfra.transaction((tx) => docsfra.deleteEvent(tx, id, scope));
        }
        await printData({ id, type, tenantName, dryRun: Boolean(flags.dryRun) }, flags);
      }),
    );
}
