// node scripts/programs.mjs start|demo|test
// Installs the system programs that a command of this clone lacks. It runs after the build, and is not in the package.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { config } from "dotenv";
import { postgresPrograms } from "../dist/local/cluster.js";
import { isProduction } from "../dist/values/settings.js";

const PATH = [process.env.PATH, "/usr/sbin"].join(delimiter);

/** What the tests need beside PostgreSQL: each Debian package, with a program of it. */
const FOR_TESTS = {
  curl: "curl",
  openssl: "openssl",
  procps: "ps",
  python3: "python3",
  pgbouncer: "pgbouncer",
  "tinyproxy-bin": "tinyproxy",
  "chromium-headless-shell": "chromium-headless-shell",
};

/** Debian starts these as it installs them. We only ever run private copies. */
const SERVICES = ["postgresql", "pgbouncer"];

/** @param {string} program */
const isInstalled = (program) => PATH.split(delimiter).some((folder) => existsSync(join(folder, program)));

/** @param {string[]} command @param {import("node:child_process").SpawnSyncOptions} options */
const succeeds = ([program = "", ...args], options = { stdio: "ignore", timeout: 5000 }) =>
  spawnSync(program, args, options).status === 0;

/** @param {string | undefined} command */
function needsPostgres(command) {
  if (command === "demo") return !process.env.TEST_DATABASE_URL?.trim() && !succeeds(["docker", "info"]);
  if (command !== "start") return true;
  config({ quiet: true });
  return !process.env.DATABASE_URL?.trim() && !isProduction();
}

/** @param {string[]} packages */
function install(packages) {
  const sudo = process.getuid?.() === 0 ? [] : ["sudo", "--non-interactive"];
  /** @param {string[]} command */
  const asRoot = (...command) =>
    succeeds([...sudo, "/usr/bin/env", `PATH=${PATH}`, "DEBIAN_FRONTEND=noninteractive", ...command], {
      stdio: ["ignore", 2, 2],
    });
  if (!isInstalled("apt-get") || !succeeds([...sudo, "/usr/bin/env"])) return false;

  console.error(`Installing with apt, since this command needs them: ${packages.join(" ")}`);
  // One source that cannot be reached fails the update, yet the others may have all that we need.
  asRoot("apt-get", "update", "-qq");
  if (!asRoot("apt-get", "install", "-qqy", "--no-install-recommends", ...packages)) return false;
  for (const service of SERVICES.filter((name) => packages.includes(name))) {
    console.error(`Turning off the system's ${service} service, which the installation turned on.`);
    asRoot("invoke-rc.d", service, "stop");
    asRoot("update-rc.d", service, "disable");
  }
  return true;
}

const command = process.argv[2];
const missing = [
  ...(!postgresPrograms() && needsPostgres(command) ? ["postgresql"] : []),
  ...Object.entries(command === "test" ? FOR_TESTS : {}).flatMap(([name, program]) =>
    isInstalled(program) ? [] : name,
  ),
];

if (missing.length > 0 && !install(missing)) {
  const names = missing.join(" ");
  const how =
    process.platform === "darwin"
      ? `brew install ${names.replace(/-bin|-headless-shell/g, "")}`
      : `sudo apt install ${names}`;
  console.error(`Some programs are missing. Run: ${how}`);
  // Most tests run without them.
  if (command !== "test") process.exit(1);
}
