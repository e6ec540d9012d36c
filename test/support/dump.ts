import { execFileSync } from "node:child_process";

/** All that a real `pg_dump` holds, with its binary columns decoded, so that a search finds text in those too. */
export function dumpOf({ url }) {
  const dump = execFileSync("pg_dump", ["--data-only", url], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: "pipe",
  });
  return dump.replace(/\\\\x([0-9a-f]+)/g, (_, hex) => Buffer.from(hex, "hex").toString());
}
