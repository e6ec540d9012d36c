import { type Command, Option } from "commander";
import { type Docsfra, DocsfraError, type NewEndpoint, type Replayed, type SavedEndpoint } from "../index.js";
import { advising } from "./advice.js";
import { jsonOption, limitOption, tenantOption, time } from "./arguments.js";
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
import { type ListFlags, runList } from "./list.js";
import { type JsonFlag, print, printData, progress } from "./output.js";
import { type TenantFlag, withScope } from "./session.js";

type Flags = JsonFlag & TenantFlag;
type FieldFlags = Flags & DestinationFlags & Pick<NewEndpoint, "url" | "events" | "description">;

const eventsOption = () =>
  new Option(
    "--events <types...>",
    "the types that it wants, such as invoice.paid, 'invoice.*' or '*'",
  ).argParser((given: string, earlier: string[] = []) => [
    ...earlier,
    ...given.split(/[\s,]+/).filter(Boolean),
  ]);

const withFieldOptions = (command: Command) =>
  withDestinationOptions(command).option("--description <text>", "what it is for; '' for nothing");

async function changesFrom(flags: FieldFlags) {
  return {
    url: flags.url,
    events: flags.events,
    description: flags.description,
    ...(await destinationFrom(flags)),
  };
}

async function findEndpoint(docsfra: Docsfra, id: string, scope = {}): Promise<SavedEndpoint> {
  const endpoint = await docsfra.getEndpoint(id.trim(), scope);
  if (endpoint) return endpoint;
  throw new DocsfraError("endpoint_not_found", "no endpoint has this id; see `docsfra endpoints list`");
}

/** Runs `use` on the endpoint with this id, and prints what it returns. */
const onEndpoint = (
  id: string,
  flags: Flags,
  use: (docsfra: Docsfra, endpoint: SavedEndpoint) => Promise<object>,
) =>
  withScope(flags, async (docsfra, scope) =>
    printData(await use(docsfra, await findEndpoint(docsfra, id, scope)), flags),
  );

/** Flattens `lastFailure` to one line for the table. JSON output keeps the object. */
const shown = (endpoint: SavedEndpoint, { json }: JsonFlag) =>
  json ? endpoint : { ...endpoint, lastFailure: lastFailureOf(endpoint) };

const lastFailureOf = ({ lastFailure }: Pick<SavedEndpoint, "lastFailure">) =>
  lastFailure && `${lastFailure.at}  ${lastFailure.cause}`;

async function change(
  docsfra: Docsfra,
  { id, tenantId, version }: SavedEndpoint,
  changes: Partial<NewEndpoint>,
  flags: JsonFlag,
) {
  // Without `ifVersion`, the upsert would recreate an endpoint that someone has just deleted.
  await tellingOfHeaders(
    () => docsfra.getEndpoint(id),
    changes,
    () =>
      docsfra.transaction((tx) =>
        docsfra.upsertEndpoint(tx, { ...changes, id, tenantId }, { ifVersion: version }),
      ),
  );
  return shown(await findEndpoint(docsfra, id), flags);
}

export function addEndpointCommands(program: Command): void {
  const endpoints = program
    .command("endpoints")
    .description("manage saved endpoints, and show how each destination is doing");
  const command = (usage: string, description: string, options = {}) =>
    endpoints
      .command(usage, options)
      .description(description)
      .addOption(tenantOption())
      .addOption(jsonOption());

  command(
    "list",
    "list the saved endpoints and the origins, with their health, pace, backlog and last failure",
    { isDefault: true },
  )
    .option("--failing", "only those that are failing or disabled")
    .addOption(limitOption())
    .action(({ failing, ...flags }: ListFlags & { failing?: boolean }) =>
      runList(flags, (docsfra, page) => docsfra.listEndpoints({ failing, ...page }), [
        ["TENANT", 20, (row) => row.tenantName],
        ["ORIGIN", 36, (row) => row.origin],
        ["HEALTH", 16, (row) => `${row.health}${row.paused || row.tenantPaused ? ", paused" : ""}`],
        ["PER SECOND", 10, (row) => row.perSecond],
        ["BACKLOG", 7, (row) => row.backlog],
        ["ENDPOINT", 36, (row) => row.id ?? (row.isDefault ? "(the default URL)" : "(jobs' own URLs)")],
        ["LAST FAILURE", 0, lastFailureOf],
      ]),
    );

  withFieldOptions(command("add", "save an endpoint and show its secret; --tenant is required"))
    .requiredOption("--url <url>", "where its webhooks go")
    .addOption(eventsOption().makeOptionMandatory())
    .option("--id <id>", "your own id for it")
    .action(async (flags: FieldFlags & { id?: string }) => {
      const changes = await changesFrom(flags);
      await withScope(flags, async (docsfra, { tenantId }) => {
        if (!tenantId) throw new DocsfraError("invalid_field", "give --tenant");
        const { id } = await docsfra.transaction(async (tx) => {
          const saved = await docsfra.upsertEndpoint(tx, { ...changes, id: flags.id, tenantId });
          if (saved.created) return saved;
          throw new DocsfraError(
            "id_taken",
            "an endpoint has this id already; see `docsfra endpoints update`",
          );
        });
        await printData({ id, webhookSecret: await docsfra.getEndpointSecret(id) }, flags);
      });
    });

  command("show <id>", "show an endpoint's settings and health").action((id: string, flags: Flags) =>
    onEndpoint(id, flags, async (_docsfra, endpoint) => shown(endpoint, flags)),
  );

  withFieldOptions(command("update <id>", "change an endpoint; a secret given here takes over at once"))
    .option("--url <url>", "where its webhooks go, pending ones too")
    .addOption(eventsOption())
    .action(async (id: string, flags: FieldFlags) => {
      const changes = await changesFrom(flags);
      if (Object.values(changes).every((value) => value === undefined))
        throw new DocsfraError("invalid_field", "give something to change, such as --url or --events");
      await onEndpoint(id, flags, (docsfra, endpoint) => change(docsfra, endpoint, changes, flags));
    });

  for (const [verb, paused, description] of [
    ["pause", true, "pause an endpoint's webhooks; they wait, and use up no attempt"],
    ["resume", false, "send to a paused or disabled endpoint again"],
  ] as const) {
    command(`${verb} <id>`, description).action((id: string, flags: Flags) =>
      onEndpoint(id, flags, (docsfra, endpoint) => change(docsfra, endpoint, { paused }, flags)),
    );
  }

  command("test <id>", "send a signed test webhook; exits 1 unless it gets a 2xx")
    .option("--type <type>", "send this type's example")
    .action((id: string, flags: Flags & { type?: string }) =>
      onEndpoint(id, flags, async (docsfra, endpoint) => {
        const attempt = await docsfra
          .sendTest(endpoint.tenantId, { endpointId: endpoint.id, type: flags.type })
          .catch(advising("invalid_field", "the CLI reads your `events` from docsfra.config.mjs"));
        if (attempt.error) process.exitCode = 1;
        return attempt;
      }),
    );

  command("secret <id>", "show the secret in force").action((id: string, flags: Flags) =>
    onEndpoint(id, flags, async (docsfra, endpoint) => ({
      id: endpoint.id,
      webhookSecret: await docsfra.getEndpointSecret(endpoint.id),
    })),
  );

  withRotationOptions(
    command("rotate-secret <id>", "show a new secret, which takes over after a grace period"),
  ).action(async (id: string, flags: Flags & RotationFlags) => {
    const rotation = await rotationFrom(flags);
    await onEndpoint(id, flags, (docsfra, endpoint) => docsfra.rotateEndpointSecret(endpoint.id, rotation));
  });

  command("replay-missed <id>", "send each event that matches, has not arrived there and is not pending")
    .requiredOption("--since <time>", "events since: 2h, 2026-12-31, 2026-12-31T03:00Z", time)
    .option("--until <time>", "the same, before this time", time)
    .option("--dry-run", "only count them")
    .action(
      (
        id: string,
        { since, until, dryRun, ...flags }: Flags & { since: Date; until?: Date; dryRun?: boolean },
      ) =>
        withScope(
          flags,
          async (docsfra, scope) => {
            const verb = dryRun ? "Would send" : "Queued";
            const onProgress = progress(({ replayed }: Replayed) => `${verb} ${replayed} so far`, {
              first: false,
            });
            const totals = await docsfra.replayMissed(id.trim(), { since, until, dryRun, onProgress }, scope);
            await (flags.json
              ? printData(totals, flags)
              : print(`${verb} ${totals.replayed} missed events.`));
          },
          { keyless: true },
        ),
    );

  withEraseOptions(command("delete <id>", "delete an endpoint, and cancel its pending webhooks")).action(
    (given: string, flags: Flags & EraseFlags) =>
      onEndpoint(given, flags, async (docsfra, { id, origin, tenantName, backlog }) => {
        if (!flags.dryRun) {
          await confirmErasure(
            `the endpoint at ${origin} of ${tenantName}, and cancels its ${backlog} pending webhooks`,
            id,
            flags,
          );
          await docsfra.transaction((tx) => docsfra.deleteEndpoint(tx, id));
        }
        return { id, origin, tenantName, cancelled: backlog, dryRun: Boolean(flags.dryRun) };
      }),
  );
}
