import { type Command, Option } from "commander";
import { type Docsfra, DocsfraError, JOB_STATUSES, type Job, type JobFilter, type Scope } from "../index.js";
import { jsonOption, laterTime, limitOption, tenantOption, timeOptions } from "./arguments.js";
import { confirmErasure, type EraseFlags, withEraseOptions } from "./confirm.js";
import { type ListFlags, runList } from "./list.js";
import { type JsonFlag, printData } from "./output.js";
import { type TenantFlag, withScope } from "./session.js";

type Flags = JsonFlag & TenantFlag;
type FilterFlags = ListFlags & Pick<JobFilter, "status" | "ref" | "since" | "until"> & { batch?: string };
type CreateFlags = Flags & {
  id?: string;
  ref?: string;
  batch?: string;
  callbackUrl?: string;
  deadline?: Date;
};

const deadlineOption = () =>
  new Option("--deadline <time>", "when it fails if it is unfinished: 2h, 2026-12-31T03:00Z").argParser(
    laterTime,
  );

async function findJob(docsfra: Docsfra, id: string, scope: Scope): Promise<Job> {
  const found = await docsfra.explain(id, { ...scope, as: "job" });
  if (found.matches || !found.job) throw new DocsfraError("job_not_found", "no job has this id");
  return found.job;
}

export function addJobCommands(program: Command): void {
  const jobs = program.command("jobs").description("list, retry and erase jobs");
  const command = (usage: string, description: string) =>
    jobs.command(usage).description(description).addOption(tenantOption()).addOption(jsonOption());

  timeOptions(command("list", "list jobs, newest first"), "created")
    .addOption(new Option("--status <status>", "only those with this status").choices(JOB_STATUSES))
    .option("--batch <id>", "only this batch's")
    .option("--ref <ref>", "only those with this external item ref")
    .addOption(limitOption())
    .action(({ status, batch: batchId, ref, since, until, ...flags }: FilterFlags) =>
      runList(flags, (docsfra, page) => docsfra.listJobs({ status, batchId, ref, since, until, ...page }), [
        ["JOB", 36, (job) => job.id],
        ["STATUS", 10, (job) => job.status],
        ["WEBHOOK", 9, (job) => job.deliveryState],
        ["CREATED", 24, (job) => job.createdAt],
        ["TENANT", 20, (job) => job.tenantName],
        ["REF", 0, (job) => job.externalItemRef],
      ]),
    );

  command("create", "create a job for your own code to finish; --tenant is required")
    .option("--id <id>", "your own id for it")
    .option("--ref <ref>", "its external item ref")
    .option("--batch <id>", "the batch that it belongs to")
    .option("--callback-url <url>", "where its webhook goes, in place of the tenant's default")
    .addOption(deadlineOption())
    .action(({ id, ref: externalItemRef, batch: batchId, callbackUrl, deadline, ...flags }: CreateFlags) =>
      withScope(flags, async (docsfra, { tenantId }) => {
        if (!tenantId) throw new DocsfraError("invalid_field", "give --tenant");
        const job = { id, tenantId, externalItemRef, batchId, callbackUrl, deadline };
        await printData(await docsfra.transaction((tx) => docsfra.createJob(tx, job)), flags);
      }),
    );

  command("retry <id>", "take a failed job back to queued, for your own code to run again")
    .addOption(deadlineOption())
    .action((id: string, { deadline, ...flags }: Flags & { deadline?: Date }) =>
      withScope(flags, async (docsfra, scope) =>
        printData(
          await docsfra.transaction((tx) => docsfra.retryJob(tx, id.trim(), { ...scope, deadline })),
          flags,
        ),
      ),
    );

  withEraseOptions(command("delete <id>", "erase a job, its result and its webhooks")).action(
    (given: string, flags: Flags & EraseFlags) =>
      withScope(flags, async (docsfra, scope) => {
        const { id, status, tenantName } = await findJob(docsfra, given.trim(), scope);
        if (!flags.dryRun) {
          await confirmErasure(`a ${status} job of ${tenantName}`, id, flags);
          await docsfra.transaction((tx) => docsfra.deleteJob(tx, id, scope));
        }
        await printData({ id, status, tenantName, dryRun: Boolean(flags.dryRun) }, flags);
      }),
  );
}
