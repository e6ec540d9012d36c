import type { Command } from "commander";
import { explain } from "../operations/explain.js";
import { readStatus } from "../operations/status.js";
import { findTenant } from "../tenants/tenants.js";
import { jsonOption } from "./arguments.js";
import { columns, type JsonFlag, print, printJson } from "./output.js";
import { withDatabase } from "./session.js";

/** The rest of an answer is in `--json`. */
const EXCERPT_CHARACTERS = 160;

export function addDiagnosisCommands(program: Command): void {
  program
    .command("explain <job-id-or-ref>")
    .description("say what became of a job's webhook, and what to do next")
    .option("--tenant <id>", "look only at this tenant's jobs")
    .addOption(jsonOption())
    .action(async (query: string, { tenant, json }: JsonFlag & { tenant?: string }) => {
      const explanation = await withDatabase(async (session) =>
        explain(
          session,
          query,
          tenant === undefined ? undefined : (await findTenant(session.prisma, tenant)).id,
        ),
      );
      await (json ? printJson(explanation) : print(...explanationLines(explanation)));
    });

  program
    .command("status")
    .description("show the backlog; exits 1 if we have stalled, which a receiver's outage is not")
    .addOption(jsonOption())
    .action(async ({ json }: JsonFlag) => {
      const status = await withDatabase(readStatus);
      const { waiting, sending, retrying, postponed } = status;
      const lines = columns([
        ["Status", status.stalled ? "stalled" : "ok"],
        ["Workers", `${status.webhook_workers} for webhooks, ${status.processor_workers} for uploads`],
        [
          "Webhooks",
          `${waiting} waiting, ${sending} sending, ${retrying} retrying later, ${postponed} postponed`,
        ],
        ["Oldest due", `${status.oldest_due_s.toFixed(1)} s`],
        ["Uploads", `${status.uploads} unfinished, the oldest for ${status.oldest_upload_s.toFixed(1)} s`],
      ]);
      await (json ? printJson(status) : print(...lines));
      if (status.stalled) throw new Error(`stalled: ${status.problems.join("; ")}`);
    });
}

function explanationLines(explanation: Awaited<ReturnType<typeof explain>>): string[] {
  if (explanation.matches) {
    const { matches, more } = explanation;
    return [
      `${more ? "More than " : ""}${matches.length} jobs match, newest first. Explain one by its id.`,
      ...columns([
        ["JOB", "VERDICT", "CREATED", "TENANT", "REF"],
        ...matches.map((job) => [
          job.id,
          job.verdict,
          job.created_at,
          job.tenant_name,
          job.external_item_ref,
        ]),
      ]),
    ];
  }
  const { job, deliveries, verdict, summary, next_step } = explanation;
  return [
    `${verdict.toUpperCase().replace("_", " ")}: ${summary}`,
    "",
    ...columns([
      ["Job", job.id],
      ["Tenant", `${job.tenant_name} (${job.tenant_id})`],
      ["Ref", job.external_item_ref],
      ["Status", [job.status, job.error_code, job.finished_at].filter(Boolean).join("  ")],
    ]),
    ...deliveries.flatMap(({ id, state, url, attempts, pruned }) => [
      "",
      `Delivery ${id}  ${state}  ${url ?? ""}${pruned ? "  (its attempts are past retention)" : ""}`,
      ...columns(
        attempts.map((attempt) => [
          `  ${attempt.number}`,
          attempt.started_at,
          attempt.status_code,
          `${attempt.duration_ms} ms`,
          attempt.error ?? "ok",
          attempt.response_excerpt?.replace(/\s+/g, " ").slice(0, EXCERPT_CHARACTERS) ?? "",
        ]),
      ),
    ]),
    "",
    `Next: ${next_step}`,
  ];
}
