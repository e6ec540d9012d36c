// A host's history of a million jobs, imported in pages.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { ImportedJob } from "../../dist/index.js";
import { onStage } from "./rig.js";
import { now } from "./shared.js";
import { type Sections, seconds } from "./table.js";

const [JOBS, PAGE] = [1_000_000, 1000];

/** What is still in use after a garbage collection. */
function heapMb(): number {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  return process.memoryUsage().heapUsed / 1e6;
}

/** One in twenty has failed. */
function oldJob(n: number, tenantId: string): ImportedJob {
  const job = {
    id: `old-${n}`,
    tenantId,
    externalItemRef: `invoice-${n}`,
    finishedAt: new Date(1.6e12 + n * 60_000),
  };
  return n % 20 === 0
    ? { ...job, status: "failed", code: "corrupt_document", message: "It is damaged." }
    : {
        ...job,
        status: "completed",
        pageCount: 4,
        result: { markdown: `# Invoice ${n}`, json: { total: n } },
      };
}

export const importing: Sections = {
  import: ({ rig, row }) =>
    onStage(rig, 10, async ({ docsfra, ids, sql }) => {
      const start = now();
      const heaps = [];
      let created = 0;
      for (let done = 0; done < JOBS; done += PAGE) {
        const page = Array.from({ length: PAGE }, (_, at) => oldJob(done + at, String(ids[at % ids.length])));
        const outcomes = await docsfra.transaction((tx) => docsfra.importJobs(tx, page));
        created += outcomes.filter((outcome) => outcome.created).length;
        if ((done + PAGE) % (JOBS / 5) === 0) heaps.push(heapMb());
      }
      const tookMs = now() - start;
      const [stored] =
        await sql(`select (select count(*)::int from docsfra.jobs where finished_at is not null) as jobs,
          (select count(*)::int from docsfra.events) as events`);
      if (created !== JOBS || stored.jobs !== JOBS || stored.events !== 0)
        throw new Error(`${created} were created, and there are ${JSON.stringify(stored)}`);
      const [first = 0, last = 0] = [heaps[0], heaps.at(-1)];
      row(
        "Import 1,000,000 jobs",
        `${seconds(tookMs)}; a heap of ${first.toFixed(0)} MB after a fifth, and ${last.toFixed(0)} MB at the end`,
        "no more than 10 MB of growth",
        last - first < 10,
      );
    }),
};
