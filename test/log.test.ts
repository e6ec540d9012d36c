import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, openSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { errorFields } from "../src/telemetry/log.js";

const LINES = 5000;

/** A process that logs more than a pipe holds, says so on standard error, and then does `ending`. */
function startLogging(stdout, ending = "", through = []) {
  const script = `import { createLogger } from "./dist/telemetry/log.js";
    const handlers = () => [process, process.stdout].flatMap((source) => source.eventNames().map(String)).join();
    const before = handlers();
    const log = createLogger("info");
    for (let n = 1; n <= ${LINES}; n++) log.info({ n }, "a line".padEnd(200));
    console.error(handlers() === before ? "logged" : "added handlers");
    ${ending}`;
  const [program, ...args] = [...through, process.execPath, "--input-type=module", "--eval", script];
  const child = spawn(program, args, {
    stdio: ["ignore", stdout, "pipe"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, exited: once(child, "exit"), logged: once(child.stderr, "data").then(String) };
}

test.for(["full", "closed", "unread"])(
  "a process whose output is %s goes on, and ends",
  async (state, { skip }) => {
    if (state === "full" && !existsSync("/dev/full")) skip("there is no /dev/full");
    const { child, exited, logged } = startLogging(
      state === "full" ? openSync("/dev/full", "w") : "pipe",
      "await log.flush()",
    );
    if (state === "closed") child.stdout.destroy();
    expect(await logged).toBe("logged\n");
    expect(await exited).toEqual([0, null]);
  },
);

test.runIf(process.platform === "linux")(
  "a process whose terminal is not read goes on, and ends",
  async () => {
    const onTerminal = `import os, sys
reader, terminal = os.openpty(); os.set_inheritable(reader, True); os.dup2(terminal, 1); os.execv(sys.argv[1], sys.argv[1:])`;
    expect(await startLogging("ignore", "", ["python3", "-c", onTerminal]).exited).toEqual([0, null]);
  },
);

test.each([
  ["by itself", ""],
  ["by process.exit after a flush", "await log.flush(); process.exit()"],
])("a reader gets every line of a process that ends %s", async (_how, ending) => {
  const lines = (await text(startLogging("pipe", ending).child.stdout)).trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).n)).toEqual(Array.from({ length: LINES }, (_, n) => n + 1));
});

test("a stack has the frames of a bug and nothing of its message, and an outage has none", () => {
  const bug = new Error(
    "a call with\n    at secret-argument\nfailed at https://user:secret@h.example/?token=secret",
  );
  expect(errorFields(bug).stack).toMatch(/^at .*log\.test\.ts/);
  expect(JSON.stringify(errorFields(bug))).not.toContain("secret");
  expect(errorFields(new Error("Connection terminated"))).toEqual({ cause: "Connection terminated" });
});

test("whatever a host's callback throws can be described", () => {
  const odd = [
    Object.create(null),
    Object.assign(new Error(), { message: Object.create(null) }),
    Symbol("x"),
    null,
  ];
  expect(odd.map((thrown) => typeof errorFields(thrown).cause)).toEqual(Array(4).fill("string"));
});
