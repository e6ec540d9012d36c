// The feed: how soon a reader hears, what waiting costs, how it scales, and what it costs the caller.
import { setTimeout as sleep } from "node:timers/promises";
import { cursorOf } from "../../dist/events/cursor.js";
import type { FeedPage } from "../../dist/index.js";
import { freePort } from "../../src/local/free-port.js";
import { until } from "../harness/processes.js";
import { countingRelay } from "./cost.js";
import { onStage, type Stage } from "./rig.js";
import { NEW_ID } from "./seed.js";
import { median, now } from "./shared.js";
import { type Bench, type Sections, spread, times } from "./table.js";
import { COMPLETION } from "./traffic.js";

const COMMITS = 150;
const WAITING = { tenants: 200, each: 10 };
const EVENTS = { few: 10_000, many: 1_000_000 };

/** `docsfra serve` with only the API, in a process of its own. Returns a function that asks it as a tenant. */
async function startApi(stage: Stage, databaseUrl = stage.url) {
  const port = await freePort();
  stage.serve(["--roles", "api"], { databaseUrl, port });
  const base = `http://127.0.0.1:${port}`;
  await until("the API", () => fetch(`${base}/readyz`).catch(() => undefined));
  return async (tenant: number, path: string, signal?: AbortSignal): Promise<FeedPage> => {
    const headers = { authorization: `Bearer ${stage.tenants[tenant]?.apiKey}` };
    const response = await fetch(base + path, { headers, signal });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as FeedPage;
  };
}
type Api = Awaited<ReturnType<typeof startApi>>;

/** A tenant creates and completes a job. Gives the time at which its COMMIT was sent. */
const complete = ({ docsfra, ids }: Stage, tenant = 0) =>
  docsfra.prisma.$transaction(async (tx) => {
    const { id } = await docsfra.createJob(tx, { tenantId: String(ids[tenant]) });
    await docsfra.completeJob(tx, id, COMPLETION);
    return now();
  });

/** From each COMMIT to the answer of a request that was waiting. The commits fall at any point between two looks. */
async function latencies(stage: Stage, api: Api, count: number): Promise<number[]> {
  const all = [];
  let { next } = await api(0, "/v1/events?after=now");
  for (let n = 0; n < count; n++) {
    const answer = api(0, `/v1/events?wait=60&after=${next}`);
    const sent = await sleep(15 + 55 * Math.random()).then(() => complete(stage));
    ({ next } = await answer);
    all.push(now() - sent);
  }
  return all;
}

/** The other tenants each have one request waiting on their feed, and the rest on their jobs. */
async function besideWaiting(stage: Stage, api: Api, counts: { statements: number }) {
  const { docsfra, ids } = stage;
  const leaving = new AbortController();
  const waiting = [];
  let ended = 0;
  for (let tenant = 1; tenant <= WAITING.tenants; tenant++) {
    const jobs = Array(WAITING.each - 1).fill({ tenantId: ids[tenant] });
    const created = await docsfra.transaction((tx) => docsfra.createJobs(tx, jobs));
    for (const path of ["/v1/events", ...created.map(({ id }) => `/v1/jobs/${id}`)]) {
      const end = () => ended++;
      waiting.push(api(tenant, `${path}?wait=60`, AbortSignal.any([leaving.signal])).then(end, end));
    }
  }
  // Every request has begun to wait once a second goes by with few statements.
  await until("the requests to wait", async () => {
    const before = counts.statements;
    return (await sleep(1000, counts)).statements - before < 100;
  });
  const [before, start] = [counts.statements, now()];
  await sleep(5000);
  const statements = (1000 * (counts.statements - before)) / (now() - start);
  const heard = await latencies(stage, api, COMMITS);
  if (ended > 0) throw new Error(`${ended} requests did not wait to the end of the measurement`);
  leaving.abort();
  await Promise.all(waiting);
  return { statements, heard };
}

async function waits({ rig, rounds, row }: Bench): Promise<void> {
  await onStage(rig, 1 + WAITING.tenants, async (stage) => {
    const { url, counts } = await countingRelay(stage.url);
    const api = await startApi(stage, url);
    await latencies(stage, api, 20);
    const runs = [];
    for (let round = 0; round < rounds; round++) runs.push(await besideWaiting(stage, api, counts));

    const waiting = `${(WAITING.tenants * WAITING.each).toLocaleString("en")} waiting requests`;
    const { p99, text } = spread(runs.map(({ heard }) => heard));
    row(`Commit to a waiting reader, beside ${waiting}`, text, "p99 100 ms", p99 <= 100);
    const statements = median(runs.map((run) => run.statements));
    row(`Statements for ${waiting}`, `${statements.toFixed(1)}/s`, "20/s", statements <= 20);
  });
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = now();
  await work();
  return now() - start;
}

/** One tenant with `count` endings of jobs, which nobody has read and no worker has placed. */
async function filled(stage: Stage, count: number) {
  const { docsfra, ids, sql } = stage;
  const tenantId = String(ids[0]);
  await stage.seed(EVENTS.few, ids, { finished: true, withHistory: false });
  await sql(
    `insert into docsfra.events (id, tenant_id, type, job_id, ending, created_at)
     select ${NEW_ID}, tenant_id, type, job_id, ending, clock_timestamp() from docsfra.events, generate_series(2, $1)`,
    [count / EVENTS.few],
  );
  await sql(
    "insert into docsfra.feed_queue (tenant_id, event_id, created_at) select tenant_id, id, created_at from docsfra.events order by id",
  );
  await stage.settle();
  const present = () => timed(() => docsfra.readEvents(tenantId, { after: "now" }));
  return {
    present,
    firstPage: () => timed(() => docsfra.readEvents(tenantId)),
    async anyPage() {
      const position = 1 + Math.floor((count - 100) * Math.random());
      const { eventId } = await docsfra.prisma.feedEntry.findFirstOrThrow({ where: { tenantId, position } });
      const after = cursorOf(tenantId, { position, event: eventId });
      return timed(() => docsfra.readEvents(tenantId, { after }));
    },
  };
}

async function scale({ rig, rounds, row }: Bench): Promise<void> {
  await onStage(rig, 1, (small) =>
    onStage(rig, 1, async (large) => {
      const [few, many] = [await filled(small, EVENTS.few), await filled(large, EVENTS.many)];
      const among = `among ${EVENTS.many.toLocaleString("en")} events`;

      /** The two take turns, because a machine's speed drifts. */
      async function compare(call: keyof typeof few, turns: number) {
        const runs: [number, number][] = [];
        for (let n = 0; n < turns; n++) runs.push([await few[call](), await many[call]()]);
        const ms = median(runs.map(([, ms]) => ms));
        return { ms, ratio: ms / median(runs.map(([ms]) => ms)) };
      }
      // Each of these calls places 1,000, so the smaller feed has enough for nine.
      const unplaced = [await compare("firstPage", 9), await compare("present", 1)] as const;
      await Promise.all([small.settle(), large.settle()]);
      const placed = [await compare("anyPage", 50 * rounds), await compare("present", 50 * rounds)] as const;

      // Each row has the worse of its two readings: before the events have their places in the feed, and after.
      for (const [name, before, after] of [
        ["A page of the feed", unplaced[0], placed[0]],
        ["after=now", unplaced[1], placed[1]],
      ] as const) {
        const [{ ms, ratio }, when] =
          before.ratio > after.ratio ? [before, ", if no worker has run"] : [after, ""];
        const result = `${ms.toFixed(1)} ms, ${times(ratio)} that among ${EVENTS.few.toLocaleString("en")}${when}`;
        row(`${name} ${among}`, result, "2x", ratio <= 2);
      }
    }),
  );
}

/** A tenant commits 50 times a second, and in every other second its feed is followed. */
async function caller({ rig, rounds, row }: Bench): Promise<void> {
  await onStage(rig, 1, async (stage) => {
    const api = await startApi(stage);
    async function second(): Promise<number> {
      const all: number[] = [];
      for (let n = 0, start = now(); n < 50; n++) {
        await sleep(Math.max(0, start + 20 * n - now()));
        all.push(await timed(() => complete(stage, 0)));
      }
      return median(all);
    }
    async function follow(after: string, count: number): Promise<void> {
      const { events, next } = await api(0, `/v1/events?wait=60&after=${after}`);
      if (events.length < count) await follow(next, count - events.length);
    }
    const turns = [];
    for (let n = 0; n < 2 + 6 * rounds; n++) {
      const alone = await second();
      const { next } = await api(0, "/v1/events?after=now");
      const [read] = await Promise.all([second(), follow(next, 50)]);
      if (n >= 2) turns.push({ read, alone });
    }
    const ratio = median(turns.map(({ read, alone }) => read / alone));
    const result = `p50 ${median(turns.map(({ read }) => read)).toFixed(1)} ms, ${times(ratio)} that with no reader`;
    row("The caller's transaction while its feed is read", result, "1.05x", ratio <= 1.05);
  });
}

export const feed: Sections = {
  async feed(bench) {
    for (const measure of [waits, scale, caller]) await measure(bench);
  },
};
