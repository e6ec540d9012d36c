import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "./support/cli.js";

/** Runs the step on a PATH that has only these shell scripts, and gives what the script `apt-get` was asked. */
function check(command, programs) {
  const PATH = tempFolder();
  for (const [name, script] of Object.entries(programs))
    writeFileSync(join(PATH, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const env = { PATH, DATABASE_URL: "postgresql://h.example/d" };
  const { status, stderr } = spawnSync(process.execPath, ["scripts/programs.mjs", command], {
    env,
    encoding: "utf8",
  });
  const log = join(PATH, "apt-get.log");
  return { status, stderr, asked: existsSync(log) ? readFileSync(log, "utf8") : "" };
}

const apt = {
  "apt-get": 'echo "$@" >> "$0.log"',
  sudo: 'shift; exec "$@"',
  "invoke-rc.d": "",
  "update-rc.d": "",
};

test("a command installs only the programs that it needs and lacks, and says so", () => {
  const { status, stderr, asked } = check("test", { ...apt, curl: "" });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/Installing with apt.* openssl/)]);
  expect(asked).toMatch(/^install .* openssl .*python3 .*chromium-headless-shell$/m);
  expect(asked).not.toContain("curl");
  expect(check("start", apt)).toEqual({ status: 0, stderr: "", asked: "" });
});

test("where apt fails, the one command is named", () => {
  expect(check("test", { ...apt, "apt-get": "exit 1" }).stderr).toMatch(
    /Run: (sudo apt|brew) install .*curl openssl/,
  );
});
