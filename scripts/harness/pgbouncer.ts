import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unprivilegedUser } from "../../src/local/cluster.js";
import { onExit } from "./cleanup.js";
import { query } from "./database.js";
import { reservePort } from "./ports.js";
import { until } from "./processes.js";

/** PgBouncer on loopback, in front of one database. `settings` are lines of its configuration. */
export async function startPgBouncer(databaseUrl: string, settings: string[]) {
  const { hostname, port, pathname, username, password } = new URL(databaseUrl);
  const folder = mkdtempSync(join(tmpdir(), "docsfra-pgbouncer-"));
  chmodSync(folder, 0o755);
  const listenPort = await reservePort();
  writeFileSync(
    join(folder, "users"),
    `"${decodeURIComponent(username)}" "${decodeURIComponent(password)}"\n`,
  );
  const lines = [
    "[databases]",
    `* = host=${hostname} port=${port || 5432}`,
    "[pgbouncer]",
    ...["listen_addr = 127.0.0.1", `listen_port = ${listenPort}`, "unix_socket_dir ="],
    ...["auth_type = scram-sha-256", "auth_file = users"],
    ...settings,
  ];
  writeFileSync(join(folder, "pgbouncer.ini"), lines.join("\n"));

  const child = spawn("pgbouncer", ["pgbouncer.ini"], {
    ...unprivilegedUser(),
    cwd: folder,
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
    stdio: "ignore",
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const stop = onExit(async () => {
    child.kill("SIGKILL");
    await exited;
    rmSync(folder, { recursive: true });
  });
  const url = `postgresql://${username}:${password}@127.0.0.1:${listenPort}${pathname}`;
  await until("PgBouncer", () => query(url, "select").catch(() => undefined));
  return { url, stop };
}
