import { writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { type Command, InvalidArgumentError } from "commander";
import { migrate } from "../db/migrate.js";
import { createDocsfra, type Docsfra, type Options } from "../index.js";
import { LOCAL_FOLDER } from "../local/local-mode.js";
import { samplePdf } from "../local/sample-pdf.js";
import { createLogger, describeError } from "../telemetry/log.js";
import { asOptions, required, type Settings } from "../values/settings.js";
import { print, tell } from "./output.js";
import { type Mode, withOptions } from "./session.js";
import { untilStopped } from "./signals.js";

const ROLES = ["api", "webhooks", "processor"] as const;
type Role = (typeof ROLES)[number];
type Flags = { roles?: Role[]; erase?: boolean };

function parseRoles(given: string): Role[] {
  const roles = given
    .toLowerCase()
    .split(",")
    .flatMap((role) => role.trim() || []) as Role[];
  if (roles.length > 0 && roles.every((role) => ROLES.includes(role))) return roles;
  throw new InvalidArgumentError(`Choose from ${ROLES.join(", ")}, with commas between.`);
}

export function addServeCommands(program: Command): void {
  program
    .command("serve")
    .description("run the API and the workers; in local mode if there is no DATABASE_URL")
    .option("--roles <roles>", `which of ${ROLES.join(",")} to run (default: all)`, parseRoles)
    .option("--erase", "let tenants erase the jobs that your application made, and not only their uploads")
    .action((flags: Flags) => {
      const stopped = untilStopped();
      return withOptions((options, mode) => serve(options, flags, mode, stopped), {
        create: true,
        serves: true,
      });
    });

  program
    .command("migrate")
    .description("run `prisma migrate deploy` on DocsFra's migrations")
    .action(() =>
      withOptions(
        async (options) =>
          print((await migrate(options.databaseDirectUrl ?? required(options, "databaseUrl"))).split("\n")),
        { create: true },
      ),
    );
}

async function serve(options: Options & Settings, flags: Flags, mode: Mode, stopped: Promise<void>) {
  const { roles = [...ROLES], erase } = flags;
  // The objects of new connections survive a garbage collection. V8 would conclude that every request's objects are
  // long-lived, and allocate them in the old generation, which is slow to collect.
  setFlagsFromString("--no-allocation-site-pretenuring");
  const own = createLogger(options.logLevel);
  const logger = options.logger ?? own;
  // The API and the workers have separate instances, so that the workers can stop while the API finishes its
  // requests.
  const api = await createDocsfra(
    asOptions({ ...options, logger, registry: undefined, metricsPort: undefined }),
  );
  const workers = await createDocsfra(asOptions({ ...options, logger }));
  let server: Awaited<ReturnType<typeof listen>>;
  try {
    // A process without the API listens only if PORT is set, because an API beside it may need the default port.
    if (roles.includes("api") || mode.portGiven)
      server = await listen(api, workers, { ...options, erase }, roles.includes("api"));
    if (mode.local) await welcome(api, roles.includes("api"));
    // Unless `--roles` names the processor, the built-in reader must not take uploads meant for a host's own reader.
    await workers.startWorker({ roles: roles.filter((role) => role !== "api"), standIn: !flags.roles });
    logger.info({ roles, address: server?.address }, "serving");
    await stopped;
    logger.info({}, "stopping");
  } finally {
    await Promise.all([server?.close(), workers.close()]);
    await api.close();
    await own.flush();
  }
}

/** Without the `api` role, a process serves only /healthz and /readyz, and keeps working if it cannot listen. */
async function listen(
  api: Docsfra,
  workers: Docsfra,
  { host, port, erase }: Settings & Flags,
  servesApi: boolean,
) {
  const { startServer } = await import("../http/server.js");
  try {
    return await startServer(api, {
      host,
      port,
      erase,
      api: servesApi,
      health: (servesApi ? api : workers).health,
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall === undefined) throw error;
    const cause = `HOST, PORT: ${describeError(error)}`;
    if (servesApi) throw new Error(cause);
    api.log.warn({ cause }, "this process serves no /healthz or /readyz; give it a PORT of its own");
    return undefined;
  }
}

/** Prints to standard error, so that the API key and the console link stay out of the logs. */
async function welcome(docsfra: Docsfra, api: boolean) {
  tell(
    `Local mode: PostgreSQL and its key are in ${LOCAL_FOLDER}/, and http callbacks to loopback are allowed.`,
  );
  if (!api) return;
  const { url } = await docsfra.createConsoleLink();
  tell(
    "",
    `The console: ${url}`,
    "This link works once, within 15 minutes. `npx docsfra console` prints another.",
  );
  if ((await docsfra.listTenants({ limit: 1 })).items.length > 0) return;
  const { publicUrl } = docsfra.settings;
  writeFileSync(`${LOCAL_FOLDER}/sample.pdf`, samplePdf(["Hello from DocsFra."]));
  const { id, apiKey, webhookSecret } = await docsfra.createTenant({ name: "local" });
  tell(
    "",
    "A first tenant was created. Its key is shown only now.",
    `  id              ${id}`,
    `  api_key         ${apiKey}`,
    `  webhook_secret  ${webhookSecret}`,
    "",
    "In this folder, run `npx docsfra listen` in a second terminal, and upload from a third:",
    "",
    `  curl -sS -H "Authorization: Bearer ${apiKey}" -F file=@${LOCAL_FOLDER}/sample.pdf -F callback_url=http://127.0.0.1:4000/ ${publicUrl}/v1/documents`,
    "",
  );
}
