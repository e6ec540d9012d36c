import type { Command } from "commander";
import type { Explained, Matches, Status } from "../index.js";
import { jsonOption, tenantOption } from "./arguments.js";
import { columns, type JsonFlag, print, printData } from "./output.js";
import { type TenantFlag, withDocsfra, withScope } from "./session.js";

/** How much of a receiver's response is printed. `--json` has the whole stored excerpt. */
const EXCERPT_CHARACTERS = 160;

const KEYLESS = { keyless: true };

export function addDiagnosisCommands(program: Command): void {
  program
    .command("explain <id-or-ref>")
    .description("say what became of a job's or an event's webhook, and what to do next")
    .addOption(tenantOption())
    .addOption(jsonOption())
    .action(async (idOrRef: string, flags: JsonFlag & TenantFlag) => {
      const explanation = await withScope(
        flags,
        (docsfra, scope) => docsfra.explain(idOrRef, scope),
        KEYLESS,
      );
      await (flags.json
        ? printData(explanation, flags)
        : print(explanation.matches ? matchLines(explanation) : explanationLines(explanation)));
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

function matchLines({ matches: jobs, events, more }: Matches): string[] {
  const rows = [
    ...jobs.map((job) => [job.id, job.verdict, job.createdAt, job.tenantName, job.externalItemRef]),
    ...events.map((event) => [event.id, event.verdict, event.createdAt, event.tenantName, event.ref]),
  ];
  const kinds = [jobs.length > 0 && "job", events.length > 0 && "event"].filter(Boolean);
  return [
    `${more ? "More than " : ""}${rows.length} ${kinds.join("s and ")}s match. Explain one by its id, with --tenant if that is not enough.`,
    ...columns([[kinds.join(" or ").toUpperCase(), "VERDICT", "CREATED", "TENANT", "REF"], ...rows]),
  ];
}

const headline = ({ verdict, summary }: { verdict: string; summary: string }) =>
  `${verdict.toUpperCase().replace("_", " ")}: ${summary}`;

function subjectRows({ job, event, others }: Explained): unknown[][] {
  const also = [
    ...others.jobs.map(({ id }) => `job ${id}`),
    ...others.events.map(({ webhookId }) => `event ${webhookId}`),
  ];
  const about = job ?? event;
  return [
    job ? ["Job", job.id] : ["Event", `${event?.id}  ${event?.type}  ${event?.createdAt}`],
    ["Tenant", `${about?.tenantName} (${about?.tenantId})`],
    ["Ref", job ? job.externalItemRef : event?.ref],
    ...(job ? [["Status", [job.status, job.errorCode, job.finishedAt].filter(Boolean).join("  ")]] : []),
    ...(also.length > 0 ? [["Also matches", also.join(", ")]] : []),
  ];
}

function explanationLines(explanation: Explained): string[] {
  const { endpoints, deliveries, nextStep } = explanation;
  return [
    headline(explanation),
    "",
    ...columns(subjectRows(explanation)),
    ...endpoints.flatMap((endpoint) => [
      "",
      `Endpoint ${endpoint.endpointId}  ${endpoint.url ?? "(deleted)"}`,
      `  ${headline(endpoint)}`,
      `  ${endpoint.nextStep}`,
    ]),
    ...deliveries.flatMap(({ id, state, resolved, url, attempts, pruned }) => [
      "",
      `Delivery ${id}  ${state}${resolved ? ", resolved" : ""}  ${url ?? ""}${pruned ? "  (its attempts are past retention)" : ""}`,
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
