import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { freePort } from "./free-port.js";

/** The folder of `initdb` and `pg_ctl`: on the PATH, or where Debian keeps them. */
export function postgresPrograms(): string | undefined {
  const debian = "/usr/lib/postgresql";
  const folders = [
    ...(process.env.PATH ?? "").split(delimiter),
    spawnSync("pg_config", ["--bindir"], { encoding: "utf8" }).stdout?.trim(),
    ...(fs.existsSync(debian) ? fs.readdirSync(debian).reverse() : []).map((name) =>
      join(debian, name, "bin"),
    ),
  ];
  const found = folders.find((folder) => folder && fs.existsSync(join(folder, "initdb")));
  // `initdb` on the PATH may be a symlink, and only the folder of its target is sure to have `pg_ctl` too.
  return found && dirname(fs.realpathSync(join(found, "initdb")));
}

/** PostgreSQL refuses to run as root. */
export function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string, name: string) =>
    Number(spawnSync("id", [flag, name], { encoding: "utf8" }).stdout);
  const name = id("-u", "postgres") ? "postgres" : "nobody";
  return { uid: id("-u", name), gid: id("-g", name) };
}

/** A private PostgreSQL in `folder`, on a loopback port and behind a generated password. */
export function privateCluster(folder: string) {
  const programs = postgresPrograms() ?? "";
  if (!programs) {
    throw new Error(
      "PostgreSQL's server programs are missing: run `apt install postgresql` or `brew install postgresql`",
    );
  }
  const user = unprivilegedUser();
  const home = join(folder, "postgres");
  // The unprivileged user may have no access to the parent folders, as under /root. So it reaches our folder through
  // an inherited file descriptor.
  const asSeen = (path: string) => (user ? "/proc/self/fd/3" : path);

  async function run(inFolder: string, program: string, ...args: string[]): Promise<void> {
    const descriptor = fs.openSync(inFolder, "r");
    const child = spawn(join(programs, program), args, {
      ...user,
      cwd: "/",
      env: { PATH: process.env.PATH, LC_ALL: "C" },
      stdio: ["ignore", "ignore", "pipe", descriptor],
      // Detached, so that Ctrl-C does not reach PostgreSQL. We stop it ourselves once our work has drained.
      detached: true,
    });
    fs.closeSync(descriptor);
    const [complaint, [code]] = await Promise.all([child.stderr && text(child.stderr), once(child, "exit")]);
    if (code !== 0)
      throw new Error(`${program} failed in ${home}: ${complaint?.trim().replace(/\s+/g, " ")}`);
  }
  const control = (...args: string[]) => run(home, "pg_ctl", "-D", `${asSeen(home)}/data`, ...args);

  /** Builds the cluster in a temporary folder and renames that, so that an interruption leaves no partial cluster. */
  async function create(): Promise<void> {
    const draft = fs.mkdtempSync(`${home}-`);
    try {
      fs.writeFileSync(join(draft, "password"), randomBytes(24).toString("hex"), { mode: 0o600 });
      if (user) for (const path of [draft, join(draft, "password")]) fs.chownSync(path, user.uid, user.gid);
      const [data, password] = [`--pgdata=${asSeen(draft)}/data`, `--pwfile=${asSeen(draft)}/password`];
      await run(
        draft,
        "initdb",
        data,
        password,
        "--username=docsfra",
        "--auth=scram-sha-256",
        "--encoding=UTF8",
      );
      fs.renameSync(draft, home);
    } finally {
      fs.rmSync(draft, { recursive: true, force: true });
    }
  }

  return {
    /** Starts the server if it is not running, and returns its URL. */
    async start(options: { port?: number; settings?: string[] } = {}): Promise<string> {
      // Another command may create or start the cluster at the same moment. Our step then fails, and we use its
      // result.
      if (!fs.existsSync(home)) await create().catch((error) => fs.existsSync(home) || Promise.reject(error));
      const settings = [
        `port=${options.port ?? (await freePort())}`,
        "listen_addresses=127.0.0.1",
        "unix_socket_directories=",
        ...(options.settings ?? []),
      ];
      const flags = settings.map((setting) => `-c ${setting}`).join(" ");
      await control("status")
        .catch(() => control("start", "--log", `${asSeen(home)}/log`, "-o", flags))
        .catch((error) => control("status").catch(() => Promise.reject(error)));
      const port = fs.readFileSync(join(home, "data/postmaster.pid"), "utf8").split("\n")[3];
      return `postgresql://docsfra:${fs.readFileSync(join(home, "password"), "utf8")}@127.0.0.1:${port}/postgres`;
    },

    /** `immediate` simulates a crash: the next start recovers from the write-ahead log. */
    stop: (mode: "fast" | "immediate" = "fast") => control("stop", "--mode", mode),
  };
}
