import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { postgresPrograms, privateCluster, unprivilegedUser } from "../../src/local/cluster.js";
import { onExit } from "./cleanup.js";
import { type OwnServer, query, SETTINGS } from "./database.js";
import { reservePort } from "./ports.js";
import { until } from "./processes.js";

const run = promisify(execFile);

/** A hot standby that streams from `server`. Replication is synchronous, so a failover loses no commit. */
export async function startStandby(server: OwnServer) {
  const folder = join(server.folder, "standby");
  const [primaryHome, home] = [join(server.folder, "postgres"), join(folder, "postgres")];
  const data = join(home, "data");
  await run(join(postgresPrograms() ?? "", "pg_basebackup"), [
    ...["--dbname", server.url, "--pgdata", data],
    ...["--write-recovery-conf", "--checkpoint=fast", "--no-sync"],
  ]);
  fs.copyFileSync(join(primaryHome, "password"), join(home, "password"));
  const user = unprivilegedUser();
  if (user) await run("chown", ["-R", `${user.uid}:${user.gid}`, home]);

  const standby = privateCluster(folder);
  const starting = standby.start({ port: await reservePort(), settings: SETTINGS });
  const stop = onExit(() => starting.then(() => standby.stop()));
  await starting;
  await query(server.url, "alter system set synchronous_standby_names = '*'");
  await query(server.url, "select pg_reload_conf()");
  const inSync = "select from pg_stat_replication where sync_state = 'sync'";
  await until("the standby", async () => (await query(server.url, inSync)).length > 0);
  // This commit waits for the standby, which then has every earlier one too.
  await query(server.url, "select pg_logical_emit_message(true, 'harness', '')");

  return {
    /** The primary crashes and is thrown away. The standby takes its address, and is read-only until promoted. */
    async takeOver() {
      await server.crash();
      await stop();
      fs.writeFileSync(join(data, "postgresql.auto.conf"), "");
      fs.rmSync(join(primaryHome, "data"), { recursive: true });
      fs.renameSync(data, join(primaryHome, "data"));
      fs.rmSync(folder, { recursive: true });
      await server.start();
    },
    promote: () => query(server.url, "select pg_promote()"),
  };
}
