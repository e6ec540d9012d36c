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
import { asEnvironment, CLI, type Environment, loopbackSettings, startNode } from "../harness/processes.js";
import { type ReceiverReport, SECRET } from "./shared.js";

/** Without it, a burst of requests can make V8 collect got's objects the slow way, and cost a peer a third. */
const STEADY_GC = "--no-allocation-site-pretenuring";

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
  const logs = mkdtempSync(join(tmpdir(), "docsfra-bench-"));
  onExit(() => rm(logs, { recursive: true }));
  const receiver = await startProgram("receiver.ts");
  const port: number = receiver.greeting;

  async function ask(command: "report" | "reset"): Promise<ReceiverReport> {
    receiver.child.send(command);
    const [report] = await once(receiver.child, "message");
    if (report.badlySigned > 0) throw new Error(`${report.badlySigned} webhooks were badly signed`);
    return report;
  }

  /** A fresh database for one measurement. */
  async function stage(tenantCount: number) {
    await ask("reset");
    const database = await createDatabase(server.url, template.name);
    const settings = loopbackSettings(database.url);
    const docsfra = await createDocsfra(settings);
    const sql = (text: string, values?: unknown[]) => query(database.url, text, values);
    const tenants = [];
    for (let n = 0; n < tenantCount; n++) {
      tenants.push(await docsfra.createTenant({ name: `tenant ${n}`, webhookSecret: SECRET }));
    }
    const running: { kill(): Promise<unknown> }[] = [];

    return {
      url: database.url,
      docsfra,
      tenants,
      sql,
      receiverUrl: (path: string) => `http://127.0.0.1:${port}${path}`,
      report: () => ask("report"),

      /** `docsfra serve`, built, with default settings and its log going to a file. */
      serve(role: string, overrides: Record<string, unknown> = {}) {
        const stdio = ["ignore", openSync(join(logs, "log"), "w"), "inherit"] as const;
        const node = startNode(
          [CLI, "serve", "--roles", role],
          asEnvironment({ ...settings, ...overrides }),
          {
            stdio: [...stdio],
          },
        );
        running.push(node);
        return node;
      },
      async peer(name: string, env: Environment = {}) {
        const node = await startProgram("peers.ts", [name], { DATABASE_URL: database.url, ...env });
        running.push(node);
        return node;
      },

      /** Adds `count` completed jobs, spread evenly, each with a delivery that is due or long delivered. */
      async seed(count: number, tenantIds: string[], { path = "/", origins = 1, delivered = false } = {}) {
        await sql(SEED, [count, tenantIds, origins, port, path, delivered]);
      },
      /** So that no sender pays for what the seeding left. */
      async settle() {
        await sql("vacuum analyze");
        await sql("checkpoint");
      },
      async close() {
        await Promise.all(running.map((node) => node.kill()));
        await docsfra.close();
        await database.drop();
      },
    };
  }

  const [{ server_version }] = await query(server.url, "show server_version");
  return { stage, postgresVersion: String(server_version).split(" ")[0] };
}

/** Ordered by time, like the ids that the library makes. */
const NEW_ID = `(lpad(to_hex((date_part('epoch', clock_timestamp()) * 1000)::bigint), 12, '0')
  || '7' || substr(md5(random()::text), 1, 3) || '8' || substr(md5(random()::text), 1, 15))::uuid`;

const SEED = `
with made as materialized (
  select ${NEW_ID} as job, ${NEW_ID} as delivery, ($2::uuid[])[1 + n % cardinality($2::uuid[])] as tenant, n,
    format('http://%s:%s%s', case $3::int when 1 then '127.0.0.1' else 'o' || n % $3 || '.localhost' end, $4::int, $5::text) as url
  from generate_series(0, $1 - 1) n
),
jobs as (
  insert into docsfra.jobs (id, tenant_id, callback_url, external_item_ref, status, page_count, result_stored, finished_at)
  select job, tenant, url, 'invoice-' || n, 'completed', 4, true, now() from made
),
deliveries as (
  insert into docsfra.deliveries (id, job_id, tenant_id, number, url, origin, state, phase, run_at, attempt_count, finished_at)
  select delivery, job, tenant, 1, url, docsfra.origin_of(url),
    case when $6 then 'delivered' else 'pending' end::docsfra.delivery_state,
    case when not $6 then 'waiting' end::docsfra.delivery_phase,
    case when not $6 then clock_timestamp() end, $6::int, case when $6 then now() end
  from made
),
bodies as (insert into docsfra.delivery_bodies select delivery, repeat('x', 600) from made where $6)
insert into docsfra.attempts select delivery, 1, now(), 5, 200 from made where $6`;
