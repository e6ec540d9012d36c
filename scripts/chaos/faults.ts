import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { type OwnServer, query } from "../harness/database.js";
import { CLI, type Environment, startNode } from "../harness/processes.js";
import { startStandby } from "../harness/standby.js";
import type { Calls } from "./calls.js";
import type { Random } from "./random.js";

/** A long run repeats the plan, once for every three minutes, but for the failover. */
const planFor = (durationMs: number) => {
  const times = Math.ceil(durationMs / 180_000);
  return { kill: 22 * times, freeze: 4 * times, crash: 3 * times, failover: 1 };
};

type Run = {
  random: Random;
  calls: Calls;
  /** How long the run should take, and the part of its jobs that has ended. A slow machine takes longer. */
  durationMs: number;
  progress(): number;
};

export type Faults = Awaited<ReturnType<typeof runFaults>>;

/** Runs three workers and, over the whole run, does each planned harm to them and to PostgreSQL. */
export async function runFaults(
  server: OwnServer,
  env: Environment,
  { random, calls, durationMs, progress }: Run,
) {
  const done = { kill: 0, freeze: 0, crash: 0, failover: 0, atScheduler: 0, diedAlone: 0 };
  /** The attempts of each of the three workers, with those of the processes that replace it. */
  const attempts = [0, 0, 0];
  function startWorker(at: number) {
    const { child, exited } = startNode([CLI, "serve", "--roles", "webhooks"], env, {
      stdio: ["ignore", "pipe", "inherit"],
    });
    exited.then((code) => {
      if (child.signalCode === "SIGKILL") return;
      done.diedAlone++;
      process.stderr.write(`\na worker ended by itself, with ${child.signalCode ?? `exit code ${code}`}\n`);
    });
    const worker = { kill: (signal: NodeJS.Signals) => child.kill(signal), id: undefined as unknown };
    if (child.stdout) {
      createInterface(child.stdout).on("line", (line) => {
        // A kill can cut a line short.
        if (line.endsWith('"msg":"scheduling"}')) worker.id = JSON.parse(line).worker;
        else if (line.endsWith('"msg":"webhook attempt"}')) attempts[at] = Number(attempts[at]) + 1;
      });
    }
    return worker;
  }
  const workers = [0, 1, 2].map(startWorker);

  /** Which worker schedules now, or -1 between two of them. */
  async function scheduler(): Promise<number> {
    const [row] = await query(server.url, "select worker_id from docsfra.scheduler");
    return row ? workers.findIndex(({ id }) => id === row.worker_id) : -1;
  }
  let frozen: { at: number; thawed: Promise<unknown> } | undefined;

  const counts = planFor(durationMs);
  const plan = (Object.keys(counts) as (keyof typeof counts)[])
    .flatMap((fault) => Array.from({ length: counts[fault] }, (_, n) => ({ fault, order: random(fault, n) })))
    .sort((a, b) => a.order - b.order);

  for (const [step, { fault }] of plan.entries()) {
    await sleep((durationMs / plan.length) * (0.5 + random("pause", step)));
    while (progress() < step / plan.length) await sleep(100);
    // One worker is frozen at a time, and it is spared until it has woken. Every other fault aims at the scheduler.
    const awake = [0, 1, 2].filter((at) => at !== frozen?.at);
    const schedulerAt = await scheduler();
    const isAimed = done[fault] % 2 === 0 && awake.includes(schedulerAt);
    const at = isAimed ? schedulerAt : Number(awake[Math.floor(awake.length * random("victim", step))]);
    if (at === schedulerAt && (fault === "kill" || fault === "freeze")) done.atScheduler++;
    const worker = workers[at];
    process.stderr.write(`${fault} `);
    if (fault === "kill") {
      worker?.kill("SIGKILL");
      workers[at] = startWorker(at);
    } else if (fault === "freeze") {
      const before = frozen;
      if (before) workers[before.at]?.kill("SIGCONT");
      worker?.kill("SIGSTOP");
      // Both shorter and longer than a lease.
      const thawed = sleep(5000 + 25_000 * random("frozen", step)).then(() => {
        if (frozen?.thawed !== thawed) return;
        worker?.kill("SIGCONT");
        frozen = undefined;
      });
      frozen = { at, thawed };
    } else if (fault === "failover") {
      const standby = await startStandby(server);
      await sleep(2000);
      await calls.duringOutage(async () => {
        await standby.takeOver();
        // Long enough for every process to connect to a server that is still read-only.
        await sleep(3000 + 2000 * random("standby", step));
        await standby.promote();
      });
    } else {
      await calls.duringOutage(async () => {
        await server.crash();
        await sleep(2000 * random("down", step));
        await server.start();
      });
    }
    done[fault]++;
  }
  await frozen?.thawed;
  return Object.assign(done, { attempts });
}
