// npm run chaos -- [--seed 1] [--jobs 10000] [--published 1] [--upgrade]
// The seed fixes the plan: which jobs roll back, how receivers answer, and the faults. Timing is the machine's.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { migrate } from "../../dist/db/migrate.js";
import { createDocsfra, type Docsfra } from "../../dist/index.js";
import { runScript } from "../harness/cleanup.js";
import { ownServer } from "../harness/database.js";
import { inParallel } from "../harness/in-parallel.js";
import { asEnvironment, loopbackSettings } from "../harness/processes.js";
import { buildRelease } from "../harness/release.js";
import { audit } from "./audit.js";
import { hostOf, type Job } from "./callers.js";
import { createCalls } from "./calls.js";
import { runFaults } from "./faults.js";
import type { Ledger } from "./ledger.js";
import { seeded } from "./random.js";
import { startReaders } from "./readers.js";
import { createReceivers } from "./receivers.js";
import { report } from "./report.js";
import { createTenants, PUBLISHED_TYPES, saveEndpoints, TENANT_IDS } from "./tenants.js";
import { startRelease } from "./upgrade.js";

const { values: flags } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    jobs: { type: "string", default: "10000" },
    published: { type: "string", default: "1" },
    upgrade: { type: "boolean", default: false },
  },
});
const JOBS = Number(flags.jobs);

/** However many jobs there are, they end in at most this many transactions. */
const TRANSACTIONS = Math.min(JOBS, 10_000);

/** Each of those transactions also publishes this many events. */
const PUBLISHED = Number(flags.published);

/** At most 500 events a second, so that the workers keep up and most webhooks are sent while the faults go on. */
const DURATION_MS = Math.max(8 * TRANSACTIONS, 30_000, 2 * (JOBS + PUBLISHED * TRANSACTIONS));

/** The time from one transaction of jobs to the next. The callers go on for a little longer than the faults. */
const EVERY_MS = (1.05 * DURATION_MS) / TRANSACTIONS;

/** The run ends when nothing has finished for this long: a lease, and then three attempts that hang. */
const SETTLE_MS = 70_000;

/** The jobs that end in the transaction with this number. */
function jobsOf(prefix: string, n: number): [Job, ...Job[]] {
  const job = (at: number) => ({
    id: `${prefix}.${n}.${at}`,
    tenantId: String(TENANT_IDS[(n + at) % TENANT_IDS.length]),
  });
  return [job(0), ...Array.from({ length: JOBS / TRANSACTIONS - 1 }, (_, at) => job(at + 1))];
}

/** Eight callers do `work` for one number after another, at a steady pace, for as long as `goesOn` holds. */
async function keepCalling(goesOn: (n: number) => boolean, work: (n: number) => Promise<void>) {
  const start = Date.now();
  let next = 0;
  await inParallel(8, 8, async () => {
    for (let n = next++; goesOn(n); n = next++) {
      await sleep(Math.max(0, start + EVERY_MS * n - Date.now()));
      await work(n);
    }
  });
}

async function settle({ prisma }: Docsfra): Promise<void> {
  for (let [pending, changedAt] = [-1, Date.now()]; pending !== 0 && Date.now() - changedAt < SETTLE_MS; ) {
    const left = await sleep(1000).then(() => prisma.delivery.count({ where: { state: "pending" } }));
    if (left !== pending) [pending, changedAt] = [left, Date.now()];
  }
}

await runScript(async () => {
  if (!Number.isInteger(JOBS) || JOBS % TRANSACTIONS !== 0 || JOBS < 1000)
    throw new Error("--jobs takes a number from 1000 to 10000, or a multiple of 10000");
  if (!(Number.isInteger(PUBLISHED) && PUBLISHED >= 1 && PUBLISHED <= 1000))
    throw new Error("--published takes a number from 1 to 1000");
  const release = flags.upgrade ? await buildRelease() : undefined;
  const server = await ownServer();
  await (release?.migrate ?? migrate)(server.url);
  // Only the retry delays are cut. The timeout and the lease, which set the time to recover, are the defaults.
  const settings = { ...loopbackSettings(server.url), webhookRetryDelaysS: "1,1,1,1" };
  const env = asEnvironment(settings);
  const events = Object.fromEntries(PUBLISHED_TYPES.map((type) => [type, {}]));
  const docsfra = await createDocsfra({ ...settings, events });
  const released = await release?.createDocsfra(settings);

  const [random, calls, ledger] = [seeded(flags.seed), createCalls(), new Map() as Ledger];
  const receivers = createReceivers(random);
  const defaults = await createTenants(released ?? docsfra, receivers);
  const needs = { random, calls, ledger, defaults, published: PUBLISHED };
  const newHost = hostOf({ docsfra, isRelease: false }, needs);
  const oldHost = released && hostOf({ docsfra: released, isRelease: true }, needs);
  const old = release && oldHost && startRelease(release, oldHost, server.url, env);

  let [hasEndpoints, ended] = [false, 0];
  const callingBefore =
    oldHost &&
    keepCalling(
      () => !hasEndpoints,
      (n) => oldHost.work(jobsOf("early", n)),
    );
  await old?.upgrade();
  const readers = startReaders(await createDocsfra(settings), calls);

  const progress = () => ended / TRANSACTIONS;
  const harming = runFaults(server, env, { random, calls, durationMs: DURATION_MS, progress });
  const endpoints = await saveEndpoints(docsfra, receivers, calls);
  hasEndpoints = true;
  const calling = keepCalling(
    (n) => n < TRANSACTIONS,
    async (n) => {
      // After an upgrade, half of the calls still come from the release.
      await (oldHost && random("caller", n) < 0.5 ? oldHost : newHost).work(jobsOf("job", n));
      ended++;
    },
  );
  const [faults] = await Promise.all([harming, calling, callingBefore]);
  process.stderr.write("\nwaiting for the rest\n");
  await settle(docsfra);

  const findings = audit(ledger, [...defaults, ...endpoints]);
  const feed = await readers.audit(ledger);
  report({ seed: flags.seed, ledger, calls, faults, findings, feed, upgrade: old?.audit(ledger, receivers) });
});
