// npm run chaos -- [--seed 1] [--jobs 10000]
// The seed fixes the plan: which jobs roll back, how receivers answer, and the faults. Timing is the machine's.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { migrate } from "../../dist/db/migrate.js";
import { createDocsfra, type Transaction } from "../../dist/index.js";
import { columns } from "../../src/cli/output.js";
import { runScript } from "../harness/cleanup.js";
import { ownServer } from "../harness/database.js";
import { inParallel } from "../harness/in-parallel.js";
import { asEnvironment, loopbackSettings, until } from "../harness/processes.js";
import { runFaults } from "./faults.js";
import { seeded } from "./random.js";
import { createReceivers } from "./receivers.js";

const TENANTS = 10;

/** However many jobs there are, they end in this many transactions. */
const TRANSACTIONS = 10_000;

/** The run ends when nothing has finished for this long: a lease, and then three attempts that hang. */
const SETTLE_MS = 70_000;

const { seed, jobs: count } = parseArgs({
  options: { seed: { type: "string", default: "1" }, jobs: { type: "string", default: "10000" } },
}).values;
const JOBS = Number(count);
const DURATION_MS = Math.max(80_000, JOBS / 1.5);
const random = seeded(seed);

await runScript(async () => {
  if (!Number.isInteger(JOBS / TRANSACTIONS) || JOBS <= 0)
    throw new Error("--jobs takes a multiple of 10000");
  const server = await ownServer();
  await migrate(server.url);
  // Only the retry delays are cut. The timeout and the lease, which set the time to recover, are the defaults.
  const settings = { ...loopbackSettings(server.url), webhookRetryDelaysS: "1,1,1,1" };
  const docsfra = await createDocsfra(settings);
  const receivers = createReceivers(random);
  const tenantIds: string[] = [];
  for (let n = 0; n < TENANTS; n++) {
    const webhookSecret = `secret ${n}`;
    const defaultCallbackUrl = await receivers.start(webhookSecret);
    tenantIds.push(
      (await docsfra.createTenant({ name: `tenant ${n}`, webhookSecret, defaultCallbackUrl })).id,
    );
  }

  /** Tries until it has an answer: a commit that a crash cuts off may or may not have happened. */
  const transact = <T>(work: (tx: Transaction) => Promise<T>, expected?: Error) =>
    until("the database", () =>
      docsfra.transaction(work).then(
        (value) => ({ value }),
        (error) => error === expected && { value: undefined },
      ),
    );

  const committedAt = new Map<string, number>();
  const rollback = new Error("rolled back on purpose");
  const start = Date.now();
  let [ended, largestBacklog] = [0, 0];
  const producing = inParallel(TRANSACTIONS, 8, async (n) => {
    await sleep(Math.max(0, start + (1.05 * DURATION_MS * n) / TRANSACTIONS - Date.now()));
    const jobs = Array.from({ length: JOBS / TRANSACTIONS }, (_, at) => ({
      id: `${n}.${at}`,
      tenantId: String(tenantIds[(n + at) % TENANTS]),
      externalItemRef: `${n}.${at} çağrı 📄`,
    }));
    await transact((tx) => docsfra.createJobs(tx, jobs));
    const rollsBack = random("rollback", n) < 0.1;
    await transact(async (tx) => {
      for (const { id } of jobs) {
        if (random("fail", id) < 0.2)
          await docsfra.failJob(tx, id, { code: "corrupt_document", message: "Bad." });
        else await docsfra.completeJob(tx, id, { pageCount: 1, result: { markdown: "text", json: {} } });
      }
      if (rollsBack) throw rollback;
    }, rollback);
    if (!rollsBack) for (const { id } of jobs) committedAt.set(id, Date.now());
    ended++;
    largestBacklog = Math.max(largestBacklog, committedAt.size - receivers.seen.size);
  });
  const [faults] = await Promise.all([
    runFaults(server, asEnvironment(settings), random, {
      durationMs: DURATION_MS,
      progress: () => ended / TRANSACTIONS,
    }),
    producing,
  ]);

  process.stderr.write("\nwaiting for the rest\n");
  for (let [pending, changedAt] = [-1, Date.now()]; pending !== 0 && Date.now() - changedAt < SETTLE_MS; ) {
    const left = await sleep(1000).then(() => docsfra.prisma.delivery.count({ where: { state: "pending" } }));
    if (left !== pending) [pending, changedAt] = [left, Date.now()];
  }

  const { seen, counts } = receivers;
  const jobs = [...seen.values()];
  const waits = [...committedAt].flatMap(([id, at]) =>
    (seen.get(id)?.arrivals ?? []).map((arrival, n, all) => arrival - (all[n - 1] ?? at)),
  );
  const allAttempts = faults.attempts.reduce((sum, count) => sum + count);
  const mustBeZero = {
    lost: [...committedAt.keys()].filter((id) => !seen.get(id)?.accepted).length,
    "sent for a rolled-back job": [...seen.keys()].filter((id) => !committedAt.has(id)).length,
    "badly signed": counts.badlySigned,
    "changed body": jobs.filter((job) => job.bodies.size > 1).length,
    "workers that died by themselves": faults.diedAlone,
    "workers that made under a tenth of the attempts": faults.attempts.filter(
      (count) => count < allAttempts / 10,
    ).length,
  };
  const report = {
    seed,
    jobs: `${committedAt.size} committed, ${JOBS - committedAt.size} rolled back`,
    faults: `${faults.kill} kills and ${faults.freeze} freezes, ${faults.atScheduler} of them of the scheduler`,
    database: `${faults.crash} crashes, ${faults.failover} failover to a synchronous standby`,
    "attempts by each worker": faults.attempts.join(", "),
    ...mustBeZero,
    duplicates: jobs.reduce((sum, job) => sum + Math.max(0, job.accepted - 1), 0),
    "most waiting for a first request": largestBacklog,
    "longest wait": `${(waits.reduce((most, wait) => Math.max(most, wait), 0) / 1000).toFixed(1)} s`,
  };
  console.log(columns(Object.entries(report)).join("\n"));
  if (Object.values(mustBeZero).some((count) => count > 0)) throw new Error("a guarantee was broken");
});
