import { type Command, Option } from "commander";
import {
  DELIVERY_STATES,
  type DeliveryFilter,
  type DeliveryWithAttempts,
  type Docsfra,
  DocsfraError,
  type Replayed,
  type Scope,
} from "../index.js";
import { advising } from "./advice.js";
import { jsonOption, limitOption, tenantOption, timeOptions } from "./arguments.js";
import { type ListFlags, runList } from "./list.js";
import { type JsonFlag, print, printData, progress } from "./output.js";
import { withScope } from "./session.js";

type Flags = Omit<DeliveryFilter, "tenantId" | "endpointId"> &
  ListFlags & { endpoint?: string; dryRun?: boolean };

const filterOf = ({ state, event, eventId, endpoint, origin, since, until, unresolved }: Flags) => ({
  state,
  event,
  eventId,
  endpointId: endpoint,
  origin,
  since,
  until,
  unresolved,
});

function printDelivery(delivery: DeliveryWithAttempts, flags: JsonFlag) {
  if (flags.json) return printData(delivery, flags);
  const { id, url, state } = delivery;
  const outcome =
    state === "pending" ? `queued for its next attempt. \`docsfra explain ${id}\` shows the outcome` : state;
  return print(`Delivery ${id} to ${url} is ${outcome}.`);
}

export function addDeliveryCommands(program: Command): void {
  const deliveries = program.command("deliveries").description("list, replay and cancel webhook deliveries");
  const command = (usage: string, description: string) =>
    deliveries.command(usage).description(description).addOption(tenantOption()).addOption(jsonOption());
  const filtered = (usage: string, description: string, states: readonly string[]) =>
    timeOptions(command(usage, description), "finished, or made if pending,")
      .addOption(new Option("--state <state>", "only those in this state").choices(states))
      .option("--event <type>", "only those of this type of event")
      .option("--event-id <id>", "only this event's")
      .option("--endpoint <id>", "only those to this saved endpoint")
      .option("--origin <origin>", "only those to this host and port, and scheme if given");

  filtered("list", "list deliveries, newest first", DELIVERY_STATES)
    .option("--unresolved", "only what has not arrived, once for each destination")
    .addOption(limitOption())
    .action((flags: Flags) =>
      runList(flags, (docsfra, page) => docsfra.listDeliveries({ ...filterOf(flags), ...page }), [
        ["JOB OR EVENT", 36, (row) => row.jobId ?? row.eventId],
        ["STATE", 20, (row) => `${row.state}${row.resolved ? ", resolved" : ""}`],
        ["ATTEMPTS", 8, (row) => row.attemptCount],
        ["LAST OUTCOME", 19, (row) => row.statusCode ?? row.error],
        ["TIME", 24, (row) => row.finishedAt ?? row.createdAt],
        ["EVENT", 24, (row) => row.event],
        ["DELIVERY", 36, (row) => row.id],
        ["URL", 0, (row) => row.url],
      ]),
    );

  filtered(
    "replay [id]",
    "send one delivery or one job's webhook again, or all that match; the state defaults to exhausted",
    DELIVERY_STATES.filter((state) => state !== "pending"),
  )
    .option("--dry-run", "only count what a bulk replay would send")
    .action((id: string | undefined, flags: Flags) => {
      const bulkOnly = flags.dryRun || Object.values(filterOf(flags)).some((value) => value !== undefined);
      if (id !== undefined && flags.dryRun)
        throw new DocsfraError(
          "invalid_field",
          "--dry-run is for a bulk replay; for one webhook, see `docsfra explain`",
        );
      if (id === undefined ? !bulkOnly && !flags.tenant : bulkOnly) {
        throw new DocsfraError(
          "invalid_field",
          "give either the id of a job or a delivery, or filters such as --state exhausted",
        );
      }
      return withScope(
        flags,
        async (docsfra, scope) =>
          id === undefined
            ? replayAll(docsfra, scope, flags)
            : printDelivery(
                await replayOne(docsfra, id.trim(), scope).catch(
                  advising(
                    "delivery_pending",
                    "`docsfra deliveries send-now` makes its next attempt at once",
                  ),
                ),
                flags,
              ),
        { keyless: true },
      );
    });

  for (const [usage, member, description] of [
    ["send-now <id>", "sendNow", "make the next attempt of a pending delivery, or a job's, now"],
    ["cancel <id>", "cancelDelivery", "end a pending delivery, or a job's"],
  ] as const) {
    command(usage, description).action((id: string, flags: Flags) =>
      withScope(
        flags,
        async (docsfra, scope) =>
          printDelivery(await docsfra[member](await deliveryIdOf(docsfra, id.trim(), scope), scope), flags),
        { keyless: true },
      ),
    );
  }
}

/** A `catch` handler for an id that is no job's. Jobs are tried first, because a host may give a job any id. */
const ifNoJob =
  <T>(otherwise: () => T) =>
  (error: DocsfraError) =>
    error.code === "job_not_found" ? otherwise() : Promise.reject(error);

const replayOne = (docsfra: Docsfra, id: string, scope: Scope) =>
  docsfra.replay(id, scope).catch(
    ifNoJob(async () => {
      if (await docsfra.getDelivery(id, scope)) return docsfra.replayDelivery(id, scope);
      throw new DocsfraError("job_not_found", "no job has this id, and no delivery");
    }),
  );

/** Resolves a job's id to its latest delivery to its own or the default URL. A delivery's id is returned unchanged. */
async function deliveryIdOf(docsfra: Docsfra, id: string, scope: Scope): Promise<string> {
  const deliveries = await docsfra.getDeliveries(id, scope).catch(ifNoJob(() => undefined));
  if (!deliveries) {
    if ((await docsfra.getDelivery(id, scope)) || !(await docsfra.getEvent(id, scope))) return id;
    throw new DocsfraError(
      "delivery_not_found",
      "this is an event's id; `docsfra explain` lists the ids of its deliveries",
    );
  }
  if (deliveries.length === 0)
    throw new DocsfraError("job_unfinished", "the job has not finished, so it has no webhook yet");
  const own = deliveries.find(({ endpointId }) => endpointId === null);
  if (own) return own.id;
  throw new DocsfraError(
    "delivery_not_found",
    "the job's webhook goes only to saved endpoints, so give a delivery's id; see `docsfra explain`",
  );
}

async function replayAll(docsfra: Docsfra, scope: Scope, flags: Flags) {
  const verb = flags.dryRun ? "Would replay" : "Replayed";
  const onProgress = progress(({ replayed }: Replayed) => `${verb} ${replayed} so far`);
  const totals = await docsfra.replayAll(
    { ...scope, ...filterOf(flags) },
    { dryRun: flags.dryRun, onProgress },
  );
  if (flags.json) return printData(totals, flags);
  await print(
    `${verb} ${totals.replayed} ${flags.state ?? "exhausted"} deliveries. Left out for want of a destination: ${totals.noDestination}.`,
  );
}
