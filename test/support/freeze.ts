import { execFileSync } from "node:child_process";

/** SIGSTOP takes a moment to reach every thread of a process. This returns when it has. */
export function freeze(child) {
  child.kill("SIGSTOP");
  const states = () =>
    execFileSync("ps", ["-L", "-o", "state=", "-p", String(child.pid)], { encoding: "utf8" });
  while (/[^T\s]/.test(states()));
}
