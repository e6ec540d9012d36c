import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

test("the database's modules change no global, handler or variable of the host's", () => {
  const script = `const look = () => [Reflect.ownKeys(globalThis), process.eventNames()].flat().map(String).concat(JSON.stringify(process.env));
    // Each of these adds globals under names of its own.
    for (const name of ["@prisma/client/runtime/client", "graphile-worker", "pg", "pino", "zod"]) await import(name);
    const before = look();
    const { createPool, createPrisma } = await import("./dist/db/pool.js");
    await import("./dist/queue/runner.js");
    createPrisma(createPool({ url: "postgresql://h.example/none", size: 1, timeoutMs: 0 }));
    console.log(JSON.stringify(look().filter((name) => !before.includes(name))));`;
  const added = execFileSync(process.execPath, ["--input-type=module", "--eval", script]);
  expect(JSON.parse(String(added))).toEqual([]);
});

test("only one module looks for the package's files, which a bundle would not have", () => {
  const files = ["db", "queue", "generated", "values"].flatMap((folder) =>
    readdirSync(`dist/${folder}`, { recursive: true }).map((name) => `dist/${folder}/${name}`),
  );
  const looking = files.filter(
    (file) => file.endsWith(".js") && readFileSync(file, "utf8").includes("import.meta"),
  );
  expect(looking).toEqual(["dist/values/installed.js"]);
});
