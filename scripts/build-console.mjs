// Compiles the console's web application into one module of strings, so that a host builds nothing and its
// bundler has no files to lose.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const { outputFiles, metafile } = await build({
  entryPoints: ["src/console/web/main.tsx"],
  outdir: "assets",
  write: false,
  metafile: true,
  bundle: true,
  minify: true,
  external: ["icon.svg"],
  target: ["chrome123", "firefox120", "safari17.5"],
  legalComments: "none",
  banner: { js: "/*! The licences of the libraries in this file are in licenses.txt, beside it. */" },
});

/** The notice of each package that has code in the bundle. */
function licenses() {
  const sources = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(
    sources.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(fs.readFileSync(`${folder}/package.json`, "utf8"));
    const file = fs.readdirSync(folder).find((entry) => /^(un)?licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? fs.readFileSync(`${folder}/${file}`, "utf8") : ""}`;
  });
  return notices.join(`\n${"-".repeat(80)}\n`);
}

const files = [
  ...outputFiles.map(({ path, text }) => ({
    name: basename(path),
    type: `text/${path.endsWith(".css") ? "css" : "javascript"}; charset=utf-8`,
    text,
  })),
  { name: "icon.svg", type: "image/svg+xml", text: fs.readFileSync("src/console/web/icon.svg", "utf8") },
  { name: "licenses.txt", type: "text/plain; charset=utf-8", text: licenses() },
];
const json = JSON.stringify(files);

fs.writeFileSync(
  "src/generated/console-assets.ts",
  `export const version: string = "${createHash("sha256").update(json).digest("hex").slice(0, 12)}";
export const files: { name: string; type: string; text: string }[] = ${json};\n`,
);
