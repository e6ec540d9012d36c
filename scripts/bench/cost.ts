// What a worker costs its host: processor time beside many origins, and statements while there is nothing to do.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../../src/local/free-port.js";
import { onStage } from "./rig.js";
import { median } from "./shared.js";
import { interleaved, type Sections, times } from "./table.js";
import { drained } from "./traffic.js";

const IDLE_S = 60;

/** PostgreSQL's ReadyForQuery message, which ends its answer to each statement. */
const READY = "Z\0\0\0\u0005";

/** The processor time that a process has used so far, in microseconds. Linux counts it in hundredths of a second. */
function processorTime(pid: number | undefined): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").replace(/.*\) /, "").split(" ").slice(11);
  return 10_000 * (Number(user) + Number(system));
}

/** A relay to the database that counts the statements which pass through it. */
export async function countingRelay(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const counts = { statements: 0, connections: 0 };
  const server = createServer((near) => {
    const far = connect(Number(target.port), target.hostname);
    counts.connections++;
    far.on("data", (bytes) => {
      counts.statements += bytes.toString("latin1").split(READY).length - 1;
    });
    near.on("close", () => counts.connections--);
    near
      .on("error", () => far.destroy())
      .pipe(far.on("error", () => near.destroy()))
      .pipe(near);
  }).unref();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: Object.assign(new URL(databaseUrl), { host }).href, counts };
}

export const cost: Sections = {
  /** One tenant with one webhook for each origin. The worker first warms up on 5,000 others. */
  async origins(bench) {
    const runs = await interleaved(bench, [5000, 50_000], (origins) =>
      onStage(bench.rig, 2, async (stage) => {
        const { child } = await stage.startWorker();
        await stage.seed(5000, stage.ids.slice(1), { origins: 5000 });
        await drained(stage, 5000);
        const before = processorTime(child.pid);
        await stage.seed(origins, stage.ids.slice(0, 1), { origins });
        await drained(stage, 5000 + origins);
        return (processorTime(child.pid) - before) / origins;
      }),
    );
    const [few, many] = [median(runs(5000)), median(runs(50_000))];
    bench.row(
      "A worker's processor time for one webhook, with 50,000 origins",
      `${many.toFixed(0)} µs, ${times(many / few)} that with 5,000`,
      "1.5x",
      many <= 1.5 * few,
    );
  },

  /** `docsfra serve` with all three roles. A write is a transaction that took an id. */
  async idle({ rig, row }) {
    await onStage(rig, 1, async (stage) => {
      const { url, counts } = await countingRelay(stage.url);
      stage.serve([], { databaseUrl: url, port: await freePort() });
      await sleep(15_000);
      const writes = async () => Number((await stage.sql("select pg_current_xact_id()::text as id"))[0].id);
      const before = { writes: await writes(), statements: counts.statements };
      await sleep(1000 * IDLE_S);
      const perSecond = (counts.statements - before.statements) / IDLE_S;
      const written = ((await writes()) - before.writes) / IDLE_S;
      row(
        "An idle `serve`, each second",
        `${perSecond.toFixed(1)} statements, ${written.toFixed(1)} writes, on ${counts.connections} connections`,
        "10 statements",
        perSecond <= 10,
      );
    });
  },
};
