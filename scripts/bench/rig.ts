import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { migrate } from "../../dist/db/migrate.js";
import { createDocsfra } from "../../dist/index.js";
import { onExit } from "../harness/cleanup.js";
import { anyServer, createDatabase, query } from "../harness/database.js";
import {
  asEnvironment,
  CLI,
  type Environment,
  loopbackSettings,
  startNode,
  until,
} from "../harness/processes.js";
import { seedStatement } from "./seed.js";
import { type Path, type ReceiverReport, SECRET } from "./shared.js";

/** Without it, a burst of requests can make V8 collect got's objects the slow way, and cost a peer a third. */
const STEADY_GC = "--no-allocation-site-pretenuring";

/** A host that does nothing but deliver: default settings, no V8 flag, and its log going to a file. */
const PLAIN_HOST = `import { createDocsfra } from "docsfra"; await (await createDocsfra()).startWorker();`;

/** The type of event that the benchmark publishes. It has no schema, as a peer's job has none. */
export const EVENTS = { "invoice.read": {} };

/** Starts one of the benchmark's own programs, and waits for its first message. */
async function startProgram(file: string, args: string[] = [], env: Environment = {}) {
  const path = fileURLToPath(new URL(file, import.meta.url));
  const node = startNode([STEADY_GC, "--import", "tsx", path, ...args], env, {
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const died = node.exited.then(() => Promise.reject(new Error(`${[file, ...args].join(" ")} ended early`)));
  const [greeting] = await Promise.race([once(node.child, "message"), died]);
  return { ...node, greeting };
}

export type Rig = Awaited<ReturnType<typeof createRig>>;
export type Stage = Awaited<ReturnType<Rig["stage"]>>;

/** One PostgreSQL and one receiver for the whole run. */
export async function createRig() {
  const server = await anyServer();
  const template = await createDatabase(server.url);
  await migrate(template.url);
  const folder = mkdtempSync(join(tmpdir(), "docsfra-bench-"));
  onExit(() => rm(folder, { recursive: true }));
  const pem = join(folder, "receiver.pem");
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=bench -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-keyout", pem, "-out", pem], { stdio: "pipe" });
  const receiver = await startProgram("receiver.ts", [pem]);
  const [port, securePort]: number[] = receiver.greeting;

  async function ask(command: "report" | "reset"): Promise<ReceiverReport> {
    receiver.child.send(command);
    const [report] = await once(receiver.child, "message");
    if (report.badlySigned > 0) throw new Error(`${report.badlySigned} webhooks were badly signed`);
    return report;
  }

  /** A fresh database for one measurement. With `flushMs`, each flush of its log takes that long. */
  async function stage(tenantCount: number, { flushMs = 0 } = {}) {
    await ask("reset");
    const database = await createDatabase(server.url, template.name);
    const settings = loopbackSettings(database.url);
    const sql = (text: string, values?: unknown[]) => query(database.url, text, values);
    await sql(`alter database ${database.name} set commit_siblings = 0`);
    await sql(`alter database ${database.name} set commit_delay = ${1000 * flushMs}`);
    const docsfra = await createDocsfra({ ...settings, events: EVENTS });
    const tenants = [];
    for (let n = 0; n < tenantCount; n++)
      tenants.push(await docsfra.createTenant({ name: `tenant ${n}`, webhookSecret: SECRET }));
    const running: { kill(): Promise<unknown> }[] = [];
    const closers: (() => Promise<unknown>)[] = [];
    const receiverUrl = (path: Path, { https = false } = {}) =>
      https ? `https://127.0.0.1:${securePort}${path}` : `http://127.0.0.1:${port}${path}`;

    function start(args: string[], overrides: Record<string, unknown>) {
      const env = { ...asEnvironment({ ...settings, ...overrides }), NODE_EXTRA_CA_CERTS: pem };
      const node = startNode(args, env, {
        stdio: ["ignore", openSync(join(folder, `log ${running.length}`), "w"), "inherit"],
      });
      running.push(node);
      return node;
    }

    return {
      url: database.url,
      folder,
      settings,
      docsfra,
      tenants,
      ids: tenants.map(({ id }) => id),
      sql,
      receiverUrl,
      report: () => ask("report"),
      serve: (flags: string[], overrides: Record<string, unknown>) =>
        start([CLI, "serve", ...flags], overrides),

      async startWorker(overrides: Record<string, unknown> = {}) {
        const before = await docsfra.prisma.heartbeat.count();
        const node = start(["--input-type=module", "--eval", PLAIN_HOST], overrides);
        await until("the worker", async () => (await docsfra.prisma.heartbeat.count()) > before);
        return node;
      },
      async program(file: string, args: string[], env: Environment = {}) {
        const node = await startProgram(file, args, {
          DATABASE_URL: database.url,
          NODE_EXTRA_CA_CERTS: pem,
          ...env,
        });
        running.push(node);
        return node;
      },

      /** Adds `count` completed jobs, each with a delivery that is due or long finished. */
      async seed(
        count: number,
        tenants: string[],
        { url = receiverUrl("/"), origins = 1, finished = false, withHistory = true } = {},
      ) {
        const seed = { count, tenants, url, origins, finished, withHistory };
        if (!finished) return void (await sql(...seedStatement(seed)));
        // History can have millions of rows, so both cores write it, and its foreign keys are not checked.
        const unchecked = `${database.url}?options=${encodeURIComponent("-c session_replication_role=replica")}`;
        const half = Math.floor(count / 2);
        await Promise.all([
          query(unchecked, ...seedStatement(seed, 0, half)),
          query(unchecked, ...seedStatement(seed, half)),
        ]);
      },
      /** So that no sender pays for what the seeding left. */
      async settle() {
        await sql("vacuum analyze");
        await sql("checkpoint");
      },
      /** These are called in turn, before the stage's processes and its database go away. */
      onClose: (close: () => Promise<unknown>) => void closers.push(close),
      async close() {
        for (const close of closers) await close();
        await Promise.all(running.map((node) => node.kill()));
        await docsfra.close();
        await database.drop();
      },
    };
  }

  const [{ server_version }] = await query(server.url, "show server_version");
  return { stage, serverUrl: server.url, postgresVersion: String(server_version).split(" ")[0] };
}

export async function onStage<T>(
  rig: Rig,
  tenants: number,
  measure: (stage: Stage) => Promise<T>,
  options?: { flushMs: number },
) {
  const stage = await rig.stage(tenants, options);
  return measure(stage).finally(() => stage.close());
}
