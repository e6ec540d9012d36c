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
import { jsonOption, limitOption, tenantOption, timeOptions } from "./arguments.js";
import { type ListFlags, runList } from "./list.js";
import { type JsonFlag, print, printData, progress } from "./output.js";
import { withScope } from "./session.js";

type Flags = Omit<DeliveryFilter, "tenantId"> & ListFlags & { dryRun?: boolean };

const filterOf = ({ state, origin, since, until, unresolved }: Flags) => ({
  state,
  origin,
  since,
  until,
  unresolved,
});

const printDelivery = (delivery: DeliveryWithAttempts, flags: JsonFlag) =>
  flags.json
    ? printData(delivery, flags)
    : print(`Delivery ${delivery.id} to ${delivery.url} is ${delivery.state}.`);

export function addDeliveryCommands(program: Command): void {
  const deliveries = program.command("deliveries").description("list, replay and cancel webhook deliveries");
  const command = (usage: string, description: string) =>
    deliveries.command(usage).description(description).addOption(tenantOption()).addOption(jsonOption());
  const filtered = (usage: string, description: string, states: readonly string[]) =>
    timeOptions(command(usage, description), "finished, or made if pending,")
      .addOption(new Option("--state <state>", "only those in this state").choices(states))
      .option("--origin <origin>", "only those to this host and port, and scheme if given");

  filtered("list", "list deliveries, newest first", DELIVERY_STATES)
    .option("--unresolved", "leave out what has arrived, by itself or by a replay")
    .addOption(limitOption())
    .action((flags: Flags) =>
      runList(flags, (docsfra, page) => docsfra.listDeliveries({ ...filterOf(flags), ...page }), [
        ["JOB", 36, (row) => row.jobId],
        ["STATE", 20, (row) => `${row.state}${row.resolved ? ", made good" : ""}`],
        ["ATTEMPTS", 8, (row) => row.attemptCount],
        ["LAST OUTCOME", 19, (row) => row.statusCode ?? row.error],
        ["TIME", 24, (row) => row.finishedAt ?? row.createdAt],
        ["URL", 0, (row) => row.url],
      ]),
    );

  filtered(
    "replay [job-id]",
    "send one job's webhook again, or all that match; the state defaults to exhausted",
    DELIVERY_STATES.filter((state) => state !== "pending"),
  )
    .option("--dry-run", "only count what a bulk replay would send")
    .action((jobId: string | undefined, flags: Flags) => {
      const bulkOnly = flags.state ?? flags.origin ?? flags.since ?? flags.until ?? flags.dryRun;
      if (jobId !== undefined && flags.dryRun)
        throw new DocsfraError(
          "invalid_field",
          "--dry-run is for a bulk replay; for one job, see `docsfra explain`",
        );
      if (jobId === undefined ? !bulkOnly && !flags.tenant : bulkOnly) {
        throw new DocsfraError("invalid_field", "give either a job id, or filters such as --state exhausted");
      }
      return withScope(
        flags,
        async (docsfra, scope) =>
          jobId === undefined
            ? replayAll(docsfra, scope, flags)
            : printDelivery(await docsfra.replay(jobId.trim(), scope), flags),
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

/** `deliveries list` shows the ids of jobs, so one of those stands for its job's last delivery. */
async function deliveryIdOf(docsfra: Docsfra, id: string, scope: Scope): Promise<string> {
  const deliveries = await docsfra
    .getDeliveries(id, scope)
    .catch((error) => (error.code === "job_not_found" ? undefined : Promise.reject(error)));
  if (!deliveries) return id;
  if (!deliveries[0])
    throw new DocsfraError("job_unfinished", "the job has not finished, so it has no webhook yet");
  return deliveries[0].id;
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
