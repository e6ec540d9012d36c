import { build } from "esbuild";

const options = { entryPoints: ["server.mjs"], bundle: true, platform: "node", minify: true };

await build({ ...options, format: "cjs", outfile: "out/server.cjs" });
await build({
  ...options,
  format: "esm",
  outfile: "out/server.mjs",
  banner: {
    js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);',
  },
});
