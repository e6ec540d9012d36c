import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { migrate } from "../db/migrate.js";
import { createPool } from "../db/pool.js";
import { isMigrated } from "../db/readiness.js";
import { DocsfraError } from "../values/errors.js";
import { isProduction, type Settings } from "../values/settings.js";
import { privateCluster } from "./cluster.js";

export const LOCAL_FOLDER = ".docsfra";

/** Tries for a few seconds, because another command may be starting or stopping the server just now. */
async function connectTo(cluster: ReturnType<typeof privateCluster>) {
  const giveUpAt = performance.now() + 3000;
  for (;;) {
    try {
      const databaseUrl = await cluster.start();
      const pool = createPool({ url: databaseUrl, size: 2, timeoutMs: 0 });
      return { databaseUrl, pool, presence: await pool.connect() };
    } catch (error) {
      if (performance.now() > giveUpAt) throw error;
      await sleep(250);
    }
  }
}

/** Starts or joins the database in `.docsfra/`, and fills in the settings that local mode does not ask for. */
export async function enterLocalMode(given: Settings, { create }: { create: boolean }) {
  const refuse = (cause: string) => new DocsfraError("invalid_setting", `DATABASE_URL: is required ${cause}`);
  if (isProduction()) throw refuse("when NODE_ENV=production; local mode is refused");
  if (!create && !fs.existsSync(LOCAL_FOLDER))
    throw refuse("here; for local mode, go to the folder where `docsfra serve` runs");

  const folder = join(process.cwd(), LOCAL_FOLDER);
  const cluster = privateCluster(folder);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  fs.writeFileSync(join(folder, ".gitignore"), "*\n");
  const keyFile = join(folder, "key");
  // Two first runs may both write a key. Appending, and reading only the first line, gives both the same one.
  if (!fs.existsSync(keyFile))
    fs.appendFileSync(keyFile, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600 });
  const key = fs.readFileSync(keyFile, "utf8").slice(0, 64);

  // Each command holds a shared advisory lock while it runs, and the last one to exit stops the server.
  const { databaseUrl, pool, presence } = await connectTo(cluster);
  await presence.query("select pg_advisory_lock_shared(hashtext('local mode'))");

  async function leave(): Promise<void> {
    const last = await presence
      .query("select pg_advisory_unlock_all()")
      .then(() => presence.query("select where pg_try_advisory_lock(hashtext('local mode'))"))
      .then(
        ({ rowCount }) => rowCount === 1,
        () => false,
      );
    if (last) await cluster.stop();
    presence.release(true);
    await pool.end();
  }

  try {
    if (!(await isMigrated(pool))) await migrate(databaseUrl);
  } catch (error) {
    await leave();
    throw error;
  }

  const host = ["0.0.0.0", "::"].includes(given.host) ? "127.0.0.1" : given.host;
  const ownUrl = given.publicUrl ?? `http://${host.includes(":") ? `[${host}]` : host}:${given.port}`;
  // A command in a second terminal has neither the server's PORT nor its PUBLIC_URL, so the server leaves its URL
  // in a file. The lock keeps a second server, or `migrate`, from replacing that while the first one runs.
  const urlFile = join(folder, "url");
  if (create && (await presence.query("select where pg_try_advisory_lock(hashtext('local url'))")).rowCount)
    fs.writeFileSync(urlFile, ownUrl);
  const serverUrl = !create && fs.existsSync(urlFile) ? fs.readFileSync(urlFile, "utf8") : ownUrl;

  const settings: Settings = {
    ...given,
    databaseUrl,
    // The environment's name defaults to PUBLIC_URL's host, and workers stop sending when it changes. A fixed name
    // keeps them sending when PUBLIC_URL becomes a tunnel's.
    environment: given.environment ?? "localhost",
    secretKey: given.secretKey ? [...given.secretKey, key] : [key],
    publicUrl: given.publicUrl ?? serverUrl,
    webhookAllowHttp: given.webhookAllowHttp || "loopback",
    webhookAllowNetworks: [...given.webhookAllowNetworks, "127.0.0.0/8", "::1/128"],
  };
  return { settings, leave };
}
