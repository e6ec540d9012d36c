// Compiles the console's web application into one module of strings, so that a host builds nothing and its
// bundler has no files to lose.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { basename } from "node:path";
import { build, transform } from "esbuild";
import { licenses } from "./licenses.mjs";

const { outputFiles, metafile } = await build({
  entryPoints: ["src/console/web/main.tsx"],
  outdir: "assets",
  write: false,
  metafile: true,
  bundle: true,
  minify: true,
  jsxImportSource: "console",
  alias: { "console/jsx-runtime": "./src/console/web/jsx-runtime.ts" },
  external: ["icon.svg"],
  target: ["chrome123", "firefox120", "safari17.5"],
  legalComments: "none",
  banner: { js: "/*! The licences of the libraries in this file are in licenses.txt, beside it. */" },
});

// Nothing is compiled yet, so the module that writes the sample is compiled here. Its output is ASCII.
const { code } = await transform(fs.readFileSync("src/local/sample-pdf.ts", "utf8"), { loader: "ts" });
const { samplePdf } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

const files = [
  ...outputFiles.map(({ path, text }) => ({
    name: basename(path),
    type: `text/${path.endsWith(".css") ? "css" : "javascript"}; charset=utf-8`,
    text,
  })),
  { name: "icon.svg", type: "image/svg+xml", text: fs.readFileSync("src/console/web/icon.svg", "utf8") },
  { name: "sample.pdf", type: "application/pdf", text: samplePdf(["Hello from DocsFra."]).toString() },
  { name: "licenses.txt", type: "text/plain; charset=utf-8", text: licenses(metafile) },
];
const json = JSON.stringify(files);

fs.writeFileSync(
  "src/generated/console-assets.ts",
  `export const version: string = "${createHash("sha256").update(json).digest("hex").slice(0, 12)}";
export const files: { name: string; type: string; text: string }[] = ${json};\n`,
);
