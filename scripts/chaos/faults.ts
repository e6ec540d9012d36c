import { setTimeout as sleep } from "node:timers/promises";
import type { ownServer } from "../harness/database.js";
import { CLI, type Environment, startNode } from "../harness/processes.js";
import type { Random } from "./random.js";

const PLAN = { kill: 22, freeze: 4, crash: 3 };

/** Runs three workers and, over `durationMs`, does each planned harm to them and to PostgreSQL. */
export async function runFaults(
  server: Awaited<ReturnType<typeof ownServer>>,
  env: Environment,
  random: Random,
  durationMs: number,
) {
  const done = { kill: 0, freeze: 0, crash: 0, diedAlone: 0 };
  function startWorker() {
    const { child, exited } = startNode([CLI, "serve", "--roles", "webhooks"], env);
    exited.then(() => child.signalCode === "SIGKILL" || done.diedAlone++);
    return child;
  }
  const workers = [startWorker(), startWorker(), startWorker()];
  let frozen: { at: number; thawed: Promise<unknown> } | undefined;

  const plan = (Object.keys(PLAN) as (keyof typeof PLAN)[])
    .flatMap((fault) => Array.from({ length: PLAN[fault] }, (_, n) => ({ fault, order: random(fault, n) })))
    .sort((a, b) => a.order - b.order);

  for (const [step, { fault }] of plan.entries()) {
    await sleep((durationMs / plan.length) * (0.5 + random("pause", step)));
    // One worker is frozen at a time, and it is spared until it has woken.
    const awake = [0, 1, 2].filter((at) => at !== frozen?.at);
    const at = Number(awake[Math.floor(awake.length * random("victim", step))]);
    const worker = workers[at];
    process.stderr.write(`${fault} `);
    if (fault === "kill") {
      worker?.kill("SIGKILL");
      workers[at] = startWorker();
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
    } else {
      await server.crash();
      await sleep(2000 * random("down", step));
      await server.start();
    }
    done[fault]++;
  }
  await frozen?.thawed;
  return done;
}
