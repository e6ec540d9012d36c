// The layout that docs/architecture.md describes.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";

/** A part may import only from the rows below its own. */
const LAYERS = [
  ["cli"],
  ["http", "local", "testing"],
  ["console"],
  ["index.ts"],
  ["docsfra.ts"],
  ["options.ts"],
  ["roles"],
  ["admin"],
  ["operations"],
  ["verify.ts"],
  ["documents"],
  ["jobs"],
  ["events"],
  ["dispatch"],
  ["deliveries"],
  ["tenants"],
  ["transport", "queue"],
  ["db"],
  ["telemetry", "encryption"],
  ["async", "values"],
  ["generated"],
];

const files = readdirSync("src", { recursive: true })
  .filter((name) => /\.tsx?$/.test(name) && !name.startsWith("generated"))
  .map((name) => {
    const text = readFileSync(join("src", name), "utf8");
    const imports = [...text.matchAll(/(?:^(?:import|export)( type)?\b[^;]*?from |import\()"([^"]+)"/gm)].map(
      ([, type, path]) => ({
        typeOnly: Boolean(type),
        path: path.startsWith(".")
          ? relative("src", join("src", dirname(name), path)).replace(/\.js$/, ".ts")
          : path,
      }),
    );
    return { name, part: name.split("/")[0], text, imports };
  });
const layerOf = (name) => LAYERS.findIndex((parts) => parts.includes(name.split("/")[0]));
const edges = files.flatMap((file) =>
  file.imports.map((edge) => ({ ...edge, from: file.name, part: file.part })),
);
const shown = (found) => found.map(({ from, path }) => `${from} -> ${path}`);

test("imports point downwards", () => {
  expect(files.filter(({ name }) => layerOf(name) < 0).map(({ name }) => name)).toEqual([]);
  const upwards = edges.filter(({ from, part, path }) => {
    if (layerOf(path) < 0 || path.split("/")[0] === part) return false;
    // The log asks which errors are outages.
    if (from === "telemetry/log.ts" && path === "db/outage.ts") return false;
    return layerOf(path) <= layerOf(from);
  });
  expect(shown(upwards)).toEqual([]);
});

test("no file imports itself by way of others", () => {
  const cycles = [];
  const done = new Set();
  function visit(name, trail) {
    if (trail.includes(name)) cycles.push([...trail.slice(trail.indexOf(name)), name].join(" -> "));
    else if (!done.has(name))
      for (const { path } of edges.filter(({ from }) => from === name)) visit(path, [...trail, name]);
    done.add(name);
  }
  for (const { name } of files) visit(name, []);
  expect(cycles).toEqual([]);
});

test("the transport knows no database, and only queue/ names graphile-worker", () => {
  expect(
    shown(
      edges.filter(
        ({ part, path }) => part === "transport" && /^(db\/|generated\/|pg$|telemetry\/log\.ts)/.test(path),
      ),
    ),
  ).toEqual([]);
  expect(
    shown(edges.filter(({ part, path }) => part !== "queue" && path.startsWith("graphile-worker"))),
  ).toEqual([]);
});

test("the CLI, the routes, the console and the testing kit have no way to the database but the public members", () => {
  const customers = files.filter(({ part }) => ["cli", "http", "console", "testing"].includes(part));
  const backDoors =
    /^(db\/(sql|pool|transaction)|generated\/client|pg$|encryption|dispatch|deliveries|tenants|operations|documents|events|admin|roles)/;
  const found = edges.filter(
    ({ from, path, typeOnly }) =>
      !typeOnly && backDoors.test(path) && customers.some(({ name }) => name === from),
  );
  expect(shown(found)).toEqual([]);
  expect(customers.filter(({ text }) => /\.prisma\b/.test(text)).map(({ name }) => name)).toEqual([]);
});

test("only deliveries/ and dispatch/ have SQL on their tables, and they have none on a job's or a tenant's", () => {
  const using = (tables) =>
    files.filter(({ text }) => new RegExp(`docsfra\\.(${tables})\\b(?!\\()`).test(text));
  const parts = (found) => [...new Set(found.map(({ part }) => part))];
  const outbox = ["deliveries", "dispatch"];
  expect(parts(using("deliveries|delivery_bodies|attempts|lanes|claims|scheduler|alerts"))).toEqual(outbox);
  for (const part of outbox)
    expect(parts(using("jobs|batches|results|tenants|endpoints|uploads"))).not.toContain(part);
});
