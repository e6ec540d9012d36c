import { type Command, Option } from "commander";
import { DocsfraError } from "../errors.js";
import { DeliveryState } from "../generated/client.js";
import { type Filter, type Listed, listDeliveries, replayDeliveries } from "../operations/deliveries.js";
import { findTenant } from "../tenants/tenants.js";
import { replayJob } from "../webhooks/replay.js";
import { jsonOption, time, whole } from "./arguments.js";
import { type JsonFlag, print, printData, tell } from "./output.js";
import { type Session, withDatabase } from "./session.js";

type Flags = Filter & JsonFlag & { limit?: number; dryRun?: boolean };

export function addDeliveryCommands(program: Command): void {
  const deliveries = program.command("deliveries").description("list and replay webhook deliveries");
  const command = (usage: string, description: string, states: string[]) =>
    deliveries
      .command(usage)
      .description(description)
      .option("--tenant <id>", "only this tenant's")
      .addOption(new Option("--state <state>", "only those in this state").choices(states))
      .option(
        "--since <time>",
        "finished, or made if pending, since: 2h, 2026-12-31, 2026-12-31T03:00Z",
        time,
      )
      .option("--until <time>", "the same, before this time", time)
      .addOption(jsonOption());
  const states = Object.values(DeliveryState);

  command("list", "list deliveries, newest first", states)
    .option("--limit <count>", "stop after this many", whole(1, 1e9))
    .action((flags: Flags) => withTenantChecked(flags, (session) => list(session, flags)));

  command(
    "replay [job-id]",
    "send one job's webhook again, or all that match; the state defaults to exhausted",
    states.filter((state) => state !== "pending"),
  )
    .option("--dry-run", "only count what a bulk replay would send")
    .action((jobId: string | undefined, flags: Flags) => {
      const bulkOnly = flags.state ?? flags.since ?? flags.until ?? flags.dryRun;
      if (jobId === undefined ? !bulkOnly && !flags.tenant : bulkOnly) {
        throw new DocsfraError("invalid_field", "give either a job id, or filters such as --state exhausted");
      }
      return withTenantChecked(flags, async (session) => {
        if (jobId === undefined) return replayAll(session, flags);
        const delivery = await replayJob(session, jobId.trim(), flags.tenant);
        await (flags.json
          ? printData(delivery, flags)
          : print(`Delivery ${delivery.id} to ${delivery.url} is pending.`));
      });
    });
}

/** A mistyped or empty tenant id must not pass for a tenant with nothing to show. */
function withTenantChecked({ tenant }: Flags, use: (session: Session) => Promise<void>) {
  return withDatabase(async (session) => {
    if (tenant !== undefined) await findTenant(session.prisma, tenant);
    await use(session);
  });
}

// Rows are printed as they come, so the widths are fixed.
const line = (job: string, state: string, attempts: string, outcome: string, at: string, url: string) =>
  [job.padEnd(36), state.padEnd(9), attempts.padEnd(8), outcome.padEnd(19), at.padEnd(24), url].join("  ");

const lineOf = (row: Listed) =>
  line(
    row.job_id,
    row.state,
    String(row.attempt_count),
    String(row.status_code ?? row.error ?? "-"),
    (row.finished_at ?? row.created_at).toISOString(),
    row.url ?? "-",
  );

async function list(session: Session, flags: Flags) {
  await print(flags.json ? "[" : line("JOB", "STATE", "ATTEMPTS", "LAST OUTCOME", "TIME", "URL"));
  let count = 0;
  for await (const row of listDeliveries(session, flags)) {
    await print(flags.json ? `${count > 0 ? "," : " "}${JSON.stringify(row)}` : lineOf(row));
    if (++count === flags.limit) break;
  }
  if (flags.json) await print("]");
}

async function replayAll(session: Session, { state = "exhausted", dryRun = false, ...flags }: Flags) {
  const verb = dryRun ? "Would replay" : "Replayed";
  let totals = { replayed: 0, no_destination: 0 };
  for await (totals of replayDeliveries(session, { ...flags, state }, dryRun)) {
    if (totals.replayed > 0) tell(`${verb} ${totals.replayed} so far`);
  }
  if (flags.json) return printData({ dry_run: dryRun, ...totals }, flags);
  await print(
    `${verb} ${totals.replayed} ${state} deliveries. Left out for want of a destination: ${totals.no_destination}.`,
  );
}
