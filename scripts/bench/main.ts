// npm run bench -- [--large] [--only drain,latency,transaction,fairness,retry,scale,polling] [--rounds 3]
import { availableParallelism, machine } from "node:os";
import { parseArgs } from "node:util";
import { columns } from "../../src/cli/output.js";
import { runScript } from "../harness/cleanup.js";
import * as measure from "./measures.js";
import { createRig, type Rig } from "./rig.js";
import { SENDERS } from "./senders.js";
import { median, percentile } from "./shared.js";

const { values: flags } = parseArgs({
  options: { large: { type: "boolean" }, only: { type: "string" }, rounds: { type: "string", default: "3" } },
});
const rounds = Number(flags.rounds);
const table = [["Measure", "Result", "Ratio", "Target"]];
const row = (name: string, result: string, ratio = "", target = "") =>
  table.push([name, result, ratio, target]);
const perSecond = (rate: number) => `${Math.round(rate).toLocaleString("en")}/s`;
const percent = (part: number, whole: number) => `${Math.round((100 * part) / whole)}%`;

/** Runs each variant once a round, so that a slow minute of the machine falls on all of them. */
async function interleaved<Name extends string, T>(
  what: string,
  names: Name[],
  run: (name: Name) => Promise<T>,
) {
  const results = new Map(names.map((name) => [name, [] as T[]]));
  for (let round = 1; round <= rounds; round++) {
    for (const name of names) {
      process.stderr.write(`${what}, round ${round} of ${rounds}: ${name}`);
      const result = await run(name);
      process.stderr.write(typeof result === "number" ? `, ${perSecond(result)}\n` : "\n");
      results.get(name)?.push(result);
    }
  }
  return (name: Name) => results.get(name) ?? [];
}

function spread(runs: number[][]): string {
  const at = (fraction: number) => median(runs.map((run) => percentile(run, fraction))).toFixed(1);
  return `p50 ${at(0.5)} ms, p99 ${at(0.99)} ms`;
}

const sections: Record<string, (rig: Rig) => Promise<void>> = {
  async drain(rig) {
    const rates = await interleaved("drain", Object.keys(SENDERS), (name) => measure.drain(rig, name));
    const targets: Record<string, string> = { textbook: "6x", "pg-boss": "1.0x", "got alone": "toward 0.9x" };
    for (const name of Object.keys(SENDERS)) {
      const ratio = median(rates("docsfra")) / median(rates(name));
      row(
        `Drain 20,000: ${name}`,
        perSecond(median(rates(name))),
        targets[name] && `we ${ratio.toFixed(2)}x`,
        targets[name],
      );
    }
  },

  async latency(rig) {
    const runs = await interleaved("latency", Object.keys(SENDERS), (name) => measure.latency(rig, name));
    for (const name of Object.keys(SENDERS)) {
      row(
        `Commit to receiver: ${name}`,
        spread(runs(name)),
        "",
        name === "docsfra" ? "p50 < 15, p99 < 50" : "",
      );
    }
  },

  async transaction(rig) {
    const names = ["completeJob", "no outbox"];
    const rates = await interleaved("transaction", names, (name) =>
      measure.transactions(rig, name === names[0]),
    );
    const [ours = 0, bare = 0] = names.map((name) => median(rates(name)));
    row("Transaction: completeJob", perSecond(ours), percent(ours, bare), "70%");
    row("Transaction: no outbox", perSecond(bare));
  },

  async fairness(rig) {
    const runs = await interleaved("fairness", ["hanging", "backlog"], (name) => measure.beside(rig, name));
    row("Healthy tenant, 20 others hang", spread(runs("hanging")), "", "p99 < 1000");
    row("Healthy tenant, one has 50,000 due", spread(runs("backlog")), "", "p99 < 1000");
  },

  async retry(rig) {
    const late = (await interleaved("retry", ["idle"], () => measure.retries(rig)))("idle").flat();
    row(
      "Retry, late by",
      `${Math.min(...late).toFixed(0)} to ${Math.max(...late).toFixed(0)} ms`,
      "",
      "0 to 500",
    );
  },

  async scale(rig) {
    const runs = await interleaved("scale", ["small", "10,000 origins", "1 origin"], async (name) =>
      name === "small"
        ? { rate: await measure.drain(rig, "docsfra"), firstHalf: 0, secondHalf: 0 }
        : measure.large(rig, name === "1 origin" ? 1 : 10_000),
    );
    const small = median(runs("small").map(({ rate }) => rate));
    row("Drain 20,000, beside the large runs", perSecond(small));
    for (const name of ["10,000 origins", "1 origin"] as const) {
      const of = (key: "rate" | "firstHalf" | "secondHalf") => median(runs(name).map((run) => run[key]));
      row(
        `Drain 200,000 beside 1,000,000: ${name}`,
        perSecond(of("rate")),
        percent(of("rate"), small),
        "80%",
      );
      row(
        "  peak memory in each half",
        `${of("firstHalf").toFixed(0)} MB, ${of("secondHalf").toFixed(0)} MB`,
        "",
        "< 350",
      );
    }
  },

  async polling(rig) {
    process.stderr.write("polling\n");
    const { ours, bare } = await measure.polling(rig, rounds);
    row("Poll among 1,000,000: docsfra", perSecond(median(ours)), percent(median(ours), median(bare)), "50%");
    row("Poll among 1,000,000: bare route", perSecond(median(bare)));
  },
};

await runScript(async () => {
  const all = Object.keys(sections);
  const chosen =
    flags.only?.split(",") ?? all.filter((name) => flags.large || !["scale", "polling"].includes(name));
  if (!chosen.every((name) => all.includes(name))) throw new Error(`--only takes ${all.join(",")}`);
  if (!(rounds >= 1)) throw new Error("--rounds takes a number from 1");
  const rig = await createRig();
  for (const name of chosen) await sections[name]?.(rig);
  const hardware = `${availableParallelism()} ${machine()} cores, Node ${process.versions.node}`;
  console.log(`\n${hardware}, PostgreSQL ${rig.postgresVersion}, median of ${rounds}\n`);
  console.log(columns(table).join("\n"));
});
