import type { Command } from "commander";
import { type Docsfra, DocsfraError, type Tenant, type TenantChanges } from "../index.js";
import { jsonOption } from "./arguments.js";
import { confirmErasure, type EraseFlags, withEraseOptions } from "./confirm.js";
import {
  type DestinationFlags,
  destinationFrom,
  type RotationFlags,
  rotationFrom,
  tellingOfHeaders,
  withDestinationOptions,
  withRotationOptions,
} from "./destination.js";
import { type JsonFlag, printData, progress } from "./output.js";
import { everyItem, findTenant, withDocsfra } from "./session.js";

type FieldFlags = JsonFlag & DestinationFlags & { name?: string; defaultCallbackUrl?: string };

const withFieldOptions = (command: Command) =>
  withDestinationOptions(
    command.option(
      "--default-callback-url <url>",
      "where webhooks go when a job names no URL; '' for nowhere",
    ),
  );

async function changesFrom(flags: FieldFlags): Promise<TenantChanges> {
  const { secret: webhookSecret, ...rest } = await destinationFrom(flags);
  return { name: flags.name, defaultCallbackUrl: flags.defaultCallbackUrl, webhookSecret, ...rest };
}

/** Runs `use` on the tenant with this id or name, and prints what it returns. */
const onTenant = (
  idOrName: string,
  flags: JsonFlag,
  use: (docsfra: Docsfra, tenant: Tenant) => Promise<object>,
) =>
  withDocsfra(async (docsfra) => printData(await use(docsfra, await findTenant(docsfra, idOrName)), flags));

export function addTenantCommands(program: Command): Command {
  const tenant = program.command("tenant").description("manage tenants, each named by its id or its name");
  const command = (usage: string, description: string) =>
    tenant.command(usage).description(description).addOption(jsonOption());

  withFieldOptions(
    command("create", "create a tenant and show its API key, this once, and its webhook secret"),
  )
    .requiredOption("--name <name>", "a name for operators")
    .option("--id <id>", "your own id for it")
    .action(async (flags: FieldFlags & { name: string; id?: string }) => {
      const given = { ...(await changesFrom(flags)), name: flags.name, id: flags.id };
      await printData(await withDocsfra((docsfra) => docsfra.createTenant(given), { create: true }), flags);
    });

  withFieldOptions(command("upsert <id>", "create or update the tenant with your own id; it gets no API key"))
    .requiredOption("--name <name>", "a name for operators")
    .action(async (id: string, flags: FieldFlags & { name: string }) => {
      const given = { ...(await changesFrom(flags)), name: flags.name, id };
      const upsert = (docsfra: Docsfra) =>
        tellingOfHeaders(
          () => docsfra.getTenant(id),
          given,
          () => docsfra.transaction((tx) => docsfra.upsertTenant(tx, given)),
        );
      await printData(await withDocsfra(upsert, { create: true }), flags);
    });

  command("list", "list the tenants, newest first")
    .option("--search <text>", "only those with this in their name or id")
    .action(({ search, json }: JsonFlag & { search?: string }) =>
      withDocsfra(
        async (docsfra) => {
          const rows: object[] = [];
          for await (const one of everyItem((paging) => docsfra.listTenants({ search, ...paging }))) {
            const { id, name, defaultCallbackUrl, paused, secretRotatesAt, createdAt } = one;
            rows.push(json ? one : { id, name, defaultCallbackUrl, paused, secretRotatesAt, createdAt });
          }
          await printData(rows, { json });
        },
        { keyless: true },
      ),
    );

  command("show <id>", "show a tenant's settings").action((id: string, flags: JsonFlag) =>
    onTenant(id, flags, async (_docsfra, found) => found),
  );

  withFieldOptions(command("update <id>", "change a tenant; a secret given here takes over at once"))
    .option("--name <name>", "a name for operators")
    .action(async (id: string, flags: FieldFlags) => {
      const changes = await changesFrom(flags);
      if (Object.values(changes).every((value) => value === undefined)) {
        throw new DocsfraError(
          "invalid_field",
          "give something to change, such as --name or --default-callback-url",
        );
      }
      await onTenant(id, flags, (docsfra, found) =>
        tellingOfHeaders(
          () => docsfra.getTenant(found.id),
          changes,
          () => docsfra.updateTenant(found.id, changes),
        ),
      );
    });

  for (const [verb, paused, description] of [
    ["pause", true, "pause a tenant's webhooks; they wait, and use up no attempt"],
    ["resume", false, "send a paused tenant's webhooks again"],
  ] as const) {
    command(`${verb} <id>`, description).action((id: string, flags: JsonFlag) =>
      onTenant(id, flags, (docsfra, found) => docsfra.updateTenant(found.id, { paused })),
    );
  }

  command("test <id>", "send a signed test webhook; exits 1 unless it gets a 2xx")
    .option("--url <url>", "send it here, in place of the tenant's default")
    .action((id: string, { url, json }: JsonFlag & { url?: string }) =>
      onTenant(id, { json }, async (docsfra, found) => {
        const attempt = await docsfra.sendTest(found.id, { url });
        if (attempt.error) process.exitCode = 1;
        return attempt;
      }),
    );

  command("secret <id>", "show the webhook secret in force").action((id: string, flags: JsonFlag) =>
    onTenant(id, flags, async (docsfra, found) => ({
      id: found.id,
      webhookSecret: await docsfra.getWebhookSecret(found.id),
    })),
  );

  withRotationOptions(
    command("rotate-secret <id>", "show a new webhook secret, which takes over after a grace period"),
  ).action(async (id: string, flags: JsonFlag & RotationFlags) => {
    const rotation = await rotationFrom(flags);
    await onTenant(id, flags, (docsfra, found) => docsfra.rotateSecret(found.id, rotation));
  });

  command("rotate-api-key <id>", "show a new API key; the old one stops working at once").action(
    (id: string, flags: JsonFlag) => onTenant(id, flags, (docsfra, found) => docsfra.rotateApiKey(found.id)),
  );

  withEraseOptions(
    command("delete <id>", "erase a tenant and all that we hold of it; run it again if it is interrupted"),
  ).action((given: string, flags: JsonFlag & EraseFlags) =>
    onTenant(given, flags, async (docsfra, { id, name }) => {
      const { jobs, events } = await docsfra.deleteTenant(id, { dryRun: true });
      if (flags.dryRun) return { id, name, dryRun: true, jobs, ...(events && { events }) };
      await confirmErasure(
        `the tenant ${name} and its ${jobs} jobs, with its ${events ?? 0} published events and its endpoints`,
        id,
        flags,
      );
      const onProgress = progress((erased: { jobs: number }) => `Erased ${erased.jobs} of ${jobs} jobs`);
      return { id, name, dryRun: false, ...(await docsfra.deleteTenant(id, { onProgress })) };
    }),
  );

  command(
    "reencrypt",
    "encrypt every secret, URL, event and stored body again with the first key of DOCSFRA_SECRET_KEY",
  ).action(async (flags: JsonFlag) => {
    const onProgress = progress(
      ({ reencrypted }: { reencrypted: number }) => `Encrypted ${reencrypted} so far`,
      { first: false },
    );
    const { examples, ...totals } = await withDocsfra((docsfra) => docsfra.reencrypt({ onProgress }));
    await printData(totals, flags);
    if (totals.unreadable > 0) {
      throw new DocsfraError(
        "unreadable_secret",
        `no key opens ${totals.unreadable} values, such as ${examples.join(", ")}`,
      );
    }
  });
  return tenant;
}
