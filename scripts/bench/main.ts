// npm run bench -- [--only drain,latency] [--rounds 3]
import { availableParallelism, machine } from "node:os";
import { parseArgs } from "node:util";
import { columns } from "../../src/cli/output.js";
import { runScript } from "../harness/cleanup.js";
import { caller } from "./caller.js";
import { cost } from "./cost.js";
import { drain } from "./drain.js";
import { feed } from "./feed.js";
import { importing } from "./import.js";
import { latency } from "./latency.js";
import { production } from "./production.js";
import { createRig } from "./rig.js";
import { size } from "./size.js";
import type { Bench, Sections } from "./table.js";
import { trouble } from "./trouble.js";
import { upgrade } from "./upgrade.js";

const { values: flags } = parseArgs({
  options: { only: { type: "string" }, rounds: { type: "string", default: "3" } },
});
const sections: Sections = {
  ...drain,
  ...latency,
  ...caller,
  ...production,
  ...trouble,
  ...size,
  ...cost,
  ...upgrade,
  ...importing,
  ...feed,
};

await runScript(async () => {
  const [all, rounds] = [Object.keys(sections), Number(flags.rounds)];
  const chosen = flags.only?.split(",") ?? all;
  if (!chosen.every((name) => all.includes(name))) throw new Error(`--only takes ${all.join(",")}`);
  if (!(rounds >= 1)) throw new Error("--rounds takes a number from 1");

  const rig = await createRig();
  const table = [["Measure", "Result", "Target", ""]];
  const row: Bench["row"] = (name, result, target = "", met) => {
    console.error(`${name}: ${result}`);
    table.push([name, result, target, met === undefined ? "" : met ? "met" : "MISSED"]);
  };
  for (const name of chosen) await sections[name]?.({ rig, rounds, row });

  const hardware = `${availableParallelism()} ${machine()} cores, Node ${process.versions.node}`;
  console.log(`\n${hardware}, PostgreSQL ${rig.postgresVersion}, median of ${rounds}\n`);
  console.log(columns(table).join("\n"));
});
