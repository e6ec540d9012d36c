import type { Command } from "commander";
import {
  type ConsoleLinkOptions,
  type Docsfra,
  DocsfraError,
  type PortalLinkOptions,
  type SignInLink,
} from "../index.js";
import { jsonOption, limitOption, tenantOption } from "./arguments.js";
import { type ListFlags, runList } from "./list.js";
import { type JsonFlag, print, printData, tell } from "./output.js";
import { findTenant, withDocsfra } from "./session.js";

const withLinkOptions = (command: Command) =>
  command
    .option("--name <name>", "who it is for, as the audit log will name them")
    .option("--read-only", "no changes, secrets or result links")
    .addOption(jsonOption());

const withListOptions = (command: Command) =>
  command.addOption(tenantOption()).addOption(limitOption()).addOption(jsonOption());

/** Only the link goes to standard output, so that it can be piped to a browser. */
async function printLink(link: SignInLink, flags: JsonFlag): Promise<void> {
  if (flags.json) return printData(link, flags);
  await print(link.url);
  tell("It works once, within 15 minutes, and opens a sign-in of 12 hours.");
}

export function addConsoleCommands(program: Command, tenant: Command): void {
  withLinkOptions(program.command("console").description("print a link that opens the console")).action(
    async ({ json, ...options }: JsonFlag & ConsoleLinkOptions) =>
      printLink(await withDocsfra((docsfra) => docsfra.createConsoleLink(options)), { json }),
  );

  withLinkOptions(tenant.command("portal <id>").description("print a link that opens a tenant's portal"))
    .option("--return-url <url>", "where the portal's link back to your application goes")
    .action((id: string, { json, ...options }: JsonFlag & PortalLinkOptions) =>
      withDocsfra(async (docsfra) =>
        printLink(await docsfra.createPortalLink((await findTenant(docsfra, id)).id, options), { json }),
      ),
    );

  const signIns = program
    .command("sign-ins")
    .description("list and revoke sign-ins to the console and portal");

  withListOptions(
    signIns.command("list").description("list the sign-ins and the unused links, newest first"),
  ).action((flags: ListFlags) =>
    runList(flags, (docsfra, page) => docsfra.listSignIns(page), [
      ["SIGN-IN", 36, ({ id }) => id],
      ["STATE", 11, ({ openedAt }) => (openedAt ? "signed in" : "unused link")],
      ["ACCESS", 9, ({ readOnly }) => (readOnly ? "read-only" : "full")],
      ["ENDS", 24, ({ expiresAt }) => expiresAt],
      ["TENANT", 20, ({ tenantName }) => tenantName],
      ["NAME", 0, ({ name }) => name],
    ]),
  );

  signIns
    .command("revoke <id>")
    .description("end a sign-in or an unused link at once")
    .addOption(jsonOption())
    .action(async (id: string, flags: JsonFlag) => {
      const revoked = await withDocsfra((docsfra) => docsfra.revokeSignIn(id.trim()), { keyless: true });
      if (!revoked)
        throw new DocsfraError("invalid_field", "no sign-in has this id; see `docsfra sign-ins list`");
      await printData({ id: revoked.id, name: revoked.name, revoked: true }, flags);
    });

  withListOptions(
    program.command("audit").description("list who changed or revealed what in the console and portal"),
  ).action(({ tenant, ...flags }: ListFlags) =>
    runList(
      flags,
      async (docsfra, page) =>
        docsfra.listAuditEntries({ ...page, tenantId: await auditedTenant(docsfra, tenant) }),
      [
        ["WHEN", 24, ({ at }) => at],
        ["ACTION", 18, ({ action }) => action],
        ["RESULT", 17, ({ confirmed }) => (confirmed ? "done" : "failed or cut off")],
        ["IN", 7, ({ byOperator }) => (byOperator ? "console" : "portal")],
        ["WHO", 24, ({ actor }) => actor],
        ["TENANT", 20, ({ tenantName }) => tenantName],
        ["DETAIL", 0, ({ subject, detail }) => subject ?? detail],
      ],
    ),
  );
}

/** The audit log is searched first, because it still has the id of an erased tenant, which `findTenant` refuses. */
async function auditedTenant(docsfra: Docsfra, idOrName: string | undefined): Promise<string | undefined> {
  if (idOrName === undefined) return undefined;
  const tenantId = idOrName.trim();
  const { items } = await docsfra.listAuditEntries({ tenantId, limit: 1 });
  return items.length > 0 ? tenantId : (await findTenant(docsfra, idOrName)).id;
}
