import { type Command, Option } from "commander";
import { DocsfraError } from "../errors.js";
import { reencryptSecrets, rotateSecret } from "../tenants/secrets.js";
import { createTenant, findTenant, listTenants, rotateApiKey, updateTenant } from "../tenants/tenants.js";
import { duration, jsonOption, readStdin } from "./arguments.js";
import { type JsonFlag, printData } from "./output.js";
import { withDatabase } from "./session.js";

type Flags = JsonFlag & { name?: string; defaultCallbackUrl?: string; secretStdin?: boolean };

const urlOption = () =>
  new Option("--default-callback-url <url>", "where webhooks go when an upload names no URL; '' for nowhere");
const secretOption = () => new Option("--secret-stdin", "read the webhook secret from standard input");
const secretFrom = async ({ secretStdin }: Flags) => (secretStdin ? readStdin() : undefined);

export function addTenantCommands(program: Command): void {
  const tenant = program.command("tenant").description("manage tenants, their keys and their secrets");
  const command = (usage: string, description: string) =>
    tenant.command(usage).description(description).addOption(jsonOption());

  command("create", "create a tenant and show its API key and webhook secret, this once")
    .requiredOption("--name <name>", "a name for operators")
    .addOption(urlOption())
    .addOption(secretOption())
    .action(async (flags: Flags & { name: string }) => {
      const given = {
        name: flags.name,
        defaultCallbackUrl: flags.defaultCallbackUrl,
        webhookSecret: await secretFrom(flags),
      };
      const made = await withDatabase((session) => createTenant(session, given), { create: true });
      await printData(
        { id: made.id, name: made.name, api_key: made.apiKey, webhook_secret: made.webhookSecret },
        flags,
      );
    });

  command("list", "list the tenants").action(async (flags: Flags) =>
    printData(await withDatabase(({ prisma }) => listTenants(prisma)), flags),
  );

  command("update <id>", "change a tenant; a secret given here takes over at once")
    .option("--name <name>", "a name for operators")
    .addOption(urlOption())
    .addOption(secretOption())
    .action(async (id: string, flags: Flags) => {
      const changes = {
        name: flags.name,
        defaultCallbackUrl: flags.defaultCallbackUrl,
        webhookSecret: await secretFrom(flags),
      };
      if (Object.values(changes).every((value) => value === undefined)) {
        throw new DocsfraError("invalid_field", "give --name, --default-callback-url or --secret-stdin");
      }
      await printData(await withDatabase((session) => updateTenant(session, id, changes)), flags);
    });

  command("rotate-secret <id>", "show a new webhook secret, which takes over after a grace period")
    .addOption(
      new Option("--grace <duration>", "the grace period").argParser(duration).default(86_400, "24h"),
    )
    .addOption(new Option("--now", "no grace period, as for a leaked secret").conflicts("grace"))
    .addOption(secretOption())
    .action(async (id: string, flags: Flags & { grace: number; now?: boolean }) => {
      const secret = await secretFrom(flags);
      const rotation = await withDatabase(async (session) =>
        rotateSecret(session, (await findTenant(session.prisma, id)).id, flags.now ? 0 : flags.grace, secret),
      );
      await printData(rotation, flags);
    });

  command("rotate-api-key <id>", "show a new API key; the old one stops working at once").action(
    async (id: string, flags: Flags) =>
      printData(await withDatabase(({ prisma }) => rotateApiKey(prisma, id)), flags),
  );

  command("reencrypt", "encrypt every webhook secret again with the first key of DOCSFRA_SECRET_KEY").action(
    async (flags: Flags) => {
      const { reencrypted, unreadable } = await withDatabase(reencryptSecrets);
      await printData({ reencrypted, unreadable: unreadable.length }, flags);
      if (unreadable.length > 0) {
        throw new DocsfraError(
          "unreadable_secret",
          `no key opens the secret of tenant ${unreadable.join(", ")}`,
        );
      }
    },
  );
}
