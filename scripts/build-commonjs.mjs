// Builds each entry point a second time, as one CommonJS file, for `require` and for bundlers. It reads what tsc
// has written to dist/. Dependencies stay outside, so that the host can update and instrument them.
import * as fs from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { licenses } from "./licenses.mjs";

const { exports, dependencies } = JSON.parse(fs.readFileSync("package.json", "utf8"));
/** @type {string[]} */
const entryPoints = Object.values(exports).flatMap((entry) => entry.import ?? []);

const COPIED_IN = [
  // These are ES modules only, which Jest cannot require.
  "got",
  "p-limit",
  "sql-template-tag",
  "uuid",
  // Without the parts below, which no host's bundler gets past.
  "graphile-worker",
];

/** graphile-worker loads config and task files, which we have none of, by computed paths and with TypeScript. */
const LEFT_OUT = {
  cosmiconfig: "exports.cosmiconfigSync = () => ({ search() {} })",
  "./getTasks": "",
  "./plugins/LoadTaskFromJsPlugin": "exports.LoadTaskFromJsPlugin = { name: 'none', version: '0.0.0' }",
};

/** @type {import("esbuild").Plugin} */
const replacements = {
  name: "replacements",
  setup({ onResolve, onLoad }) {
    const filter = new RegExp(`^(${Object.keys(LEFT_OUT).join("|")})$`);
    onResolve({ filter }, ({ path }) => ({ path, namespace: "left-out" }));
    onLoad({ filter, namespace: "left-out" }, ({ path }) => ({ contents: Reflect.get(LEFT_OUT, path) }));
    // Prisma ships its query compiler in both formats.
    onResolve({ filter: /^@prisma\/client\/.*\.mjs$/ }, ({ path }) => ({
      path: path.replace(/mjs$/, "js"),
      external: true,
    }));
  },
};

const { metafile } = await build({
  entryPoints,
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20.19",
  external: Object.keys(dependencies).filter((name) => !COPIED_IN.includes(name)),
  plugins: [replacements],
  // Jest refuses `import()`.
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "thisFile" },
  // A host's ES module bundle has no `__filename`.
  banner: { js: '"use strict";\nconst thisFile = typeof __filename === "string" ? __filename : undefined;' },
  metafile: true,
  logLevel: "warning",
});

fs.writeFileSync("dist/licenses.txt", licenses(metafile));
for (const entry of entryPoints) {
  fs.writeFileSync(entry.replace(/\.js$/, ".d.cts"), `export * from "./${basename(entry)}";\n`);
}
