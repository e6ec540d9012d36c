import type { Command } from "commander";
import type { Explanation, Status } from "../index.js";
import { jsonOption, limitOption, tenantOption } from "./arguments.js";
import { type ListFlags, runList } from "./list.js";
import { columns, type JsonFlag, print, printData } from "./output.js";
import { type TenantFlag, withDocsfra, withScope } from "./session.js";

/** The rest of an answer is in `--json`. */
const EXCERPT_CHARACTERS = 160;

const KEYLESS = { keyless: true };

export function addDiagnosisCommands(program: Command): void {
  program
    .command("explain <job-id-or-ref>")
    .description("say what became of a job's webhook, and what to do next")
    .addOption(tenantOption())
    .addOption(jsonOption())
    .action(async (idOrRef: string, flags: JsonFlag & TenantFlag) => {
      const explanation = await withScope(
        flags,
        (docsfra, scope) => docsfra.explain(idOrRef, scope),
        KEYLESS,
      );
      await (flags.json ? printData(explanation, flags) : print(explanationLines(explanation)));
    });

  program
    .command("status")
    .description("show the backlog; exits 1 if we have stalled, which a receiver's outage is not")
    .addOption(jsonOption())
    .action(async (flags: JsonFlag) => {
      const status = await withDocsfra((docsfra) => docsfra.status(), KEYLESS);
      await (flags.json ? printData(status, flags) : print(statusLines(status)));
      if (status.stalled) throw new Error(`stalled: ${status.problems.join("; ")}`);
    });

  program
    .command("endpoints")
    .description("show how each tenant's origins are doing")
    .command("list", { isDefault: true })
    .description("list each origin's health, pace, backlog and last failure")
    .addOption(tenantOption())
    .option("--failing", "only those that are failing")
    .addOption(limitOption())
    .addOption(jsonOption())
    .action(({ failing, ...flags }: ListFlags & { failing?: boolean }) =>
      runList(flags, (docsfra, page) => docsfra.listEndpoints({ failing, ...page }), [
        ["TENANT", 20, (row) => row.tenantName],
        ["ORIGIN", 36, (row) => row.origin],
        ["HEALTH", 15, (row) => `${row.health}${row.paused ? ", paused" : ""}`],
        ["PER SECOND", 10, (row) => row.perSecond],
        ["BACKLOG", 7, (row) => row.backlog],
        ["LAST FAILURE", 0, ({ lastFailure }) => lastFailure && `${lastFailure.at}  ${lastFailure.cause}`],
      ]),
    );
}

function statusLines(status: Status): string[] {
  const { waiting, sending, retrying, postponed, paused, approximate, oldestUnfinishedJob: job } = status;
  return columns([
    ["Status", status.stalled ? "stalled" : "ok"],
    ["Workers", `${status.webhookWorkers} for webhooks, ${status.processorWorkers} for uploads`],
    [
      "Webhooks",
      `${approximate ? "about " : ""}${waiting} waiting, ${sending} sending, ${retrying} retrying later, ${postponed} postponed, ${paused} paused`,
    ],
    ["Oldest due", `${status.oldestDueS.toFixed(1)} s`],
    ["Uploads", `${status.uploads} unfinished, the oldest for ${status.oldestUploadS.toFixed(1)} s`],
    ["Oldest unfinished job", job ? `${job.id}, for ${job.ageS.toFixed(0)} s` : "none"],
    ...status.notices.map((notice) => ["Note", notice]),
  ]);
}

function explanationLines(explanation: Explanation): string[] {
  if (explanation.matches) {
    const { matches, more } = explanation;
    return [
      `${more ? "More than " : ""}${matches.length} jobs match, newest first. Explain one by its id.`,
      ...columns([
        ["JOB", "VERDICT", "CREATED", "TENANT", "REF"],
        ...matches.map((job) => [job.id, job.verdict, job.createdAt, job.tenantName, job.externalItemRef]),
      ]),
    ];
  }
  const { job, deliveries, verdict, summary, nextStep } = explanation;
  return [
    `${verdict.toUpperCase().replace("_", " ")}: ${summary}`,
    "",
    ...columns([
      ["Job", job.id],
      ["Tenant", `${job.tenantName} (${job.tenantId})`],
      ["Ref", job.externalItemRef],
      ["Status", [job.status, job.errorCode, job.finishedAt].filter(Boolean).join("  ")],
    ]),
    ...deliveries.flatMap(({ id, state, resolved, url, attempts, pruned }) => [
      "",
      `Delivery ${id}  ${state}${resolved ? ", made good" : ""}  ${url ?? ""}${pruned ? "  (its attempts are past retention)" : ""}`,
      ...columns(
        attempts.map((attempt) => [
          `  ${attempt.number}`,
          attempt.startedAt,
          attempt.statusCode,
          `${attempt.durationMs} ms`,
          attempt.error ?? "ok",
          attempt.responseExcerpt?.replace(/\s+/g, " ").slice(0, EXCERPT_CHARACTERS) ?? "",
        ]),
      ),
    ]),
    "",
    `Next: ${nextStep}`,
  ];
}
