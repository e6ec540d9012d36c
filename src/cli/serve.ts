import { writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { type Command, InvalidArgumentError } from "commander";
import { destination, pino } from "pino";
import { migrate } from "../db/migrate.js";
import { createDocsfra, type Docsfra } from "../docsfra.js";
import { LOCAL_FOLDER } from "../local/local-mode.js";
import { samplePdf } from "../local/sample-pdf.js";
import { required, type Settings } from "../settings.js";
import { print, tell } from "./output.js";
import { withSettings } from "./session.js";
import { untilStopped } from "./signals.js";

const ROLES = ["api", "webhooks", "processor"] as const;
type Role = (typeof ROLES)[number];

/** A log reader that stalls must not stall webhooks. Past this much, lines are dropped. */
const LOG_BUFFER_BYTES = 16 * 2 ** 20;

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
    .action(({ roles = [...ROLES] }: { roles?: Role[] }) => {
      const stopped = untilStopped();
      return withSettings((settings, local) => serve(settings, roles, local, stopped), { create: true });
    });

  program
    .command("migrate")
    .description("run `prisma migrate deploy` on DocsFra's migrations")
    .action(() =>
      withSettings(
        async (settings) => print(...(await migrate(required(settings, "databaseUrl"))).split("\n")),
        {
          create: true,
        },
      ),
    );
}

async function serve(settings: Settings, roles: Role[], local: boolean, stopped: Promise<void>) {
  // New connections outlive a collection, and V8 then takes every request's objects for long-lived.
  setFlagsFromString("--no-allocation-site-pretenuring");
  const logger = pino(
    { level: settings.logLevel },
    destination({ sync: false, maxLength: LOG_BUFFER_BYTES }),
  );
  // Two instances, so that the workers stop at once while the API finishes its requests.
  const api = await createDocsfra({ ...settings, logger });
  const workers = await createDocsfra({ ...settings, logger });
  const server = roles.includes("api") ? (await import("../http/server.js")).createServer(api) : undefined;
  try {
    const address = await server?.listen({ host: settings.host, port: settings.port }).catch((error) => {
      throw new Error(`HOST, PORT: ${error.message}`);
    });
    if (local) await welcome(api, settings, server !== undefined);
    await workers.startWorker({ roles: roles.filter((role) => role !== "api") });
    logger.info({ roles, address }, "serving");
    await stopped;
    logger.info("stopping");
  } finally {
    await Promise.all([server?.close(), workers.close()]);
    await api.close();
  }
}

/** On standard error, so that the key does not end up among the logs. */
async function welcome(docsfra: Docsfra, { publicUrl }: Settings, api: boolean) {
  tell(
    `Local mode: PostgreSQL and its key are in ${LOCAL_FOLDER}/, and http callbacks to loopback are allowed.`,
  );
  if (!api || (await docsfra.prisma.tenant.count()) > 0) return;
  writeFileSync(`${LOCAL_FOLDER}/sample.pdf`, samplePdf(["Hello from DocsFra."]));
  const { id, apiKey, webhookSecret } = await docsfra.createTenant({ name: "local" });
  tell(
    "",
    "A first tenant was created. Its key and secret are shown only now.",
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
