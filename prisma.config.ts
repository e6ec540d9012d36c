import { delimiter, dirname, resolve } from "node:path";
import querystring from "node:querystring";
import { fileURLToPath } from "node:url";
import { config } from "dotenv";
import { defineConfig } from "prisma/config";

config({ quiet: true });
process.env.CHECKPOINT_DISABLE = "1";

/** Puts our migration history in our own schema, where a host's history never meets it. */
function inOwnSchema(databaseUrl: string): string {
  const [base, query] = databaseUrl.split("?");
  const parameters = new URLSearchParams(query);
  parameters.set("schema", "docsfra");
  // The engine runs in another folder than the command.
  for (const name of ["sslrootcert", "sslcert", "sslkey"]) {
    const file = parameters.get(name);
    if (file) parameters.set(name, resolve(file));
  }
  return `${base}?${parameters}`;
}

/** The CLI passes the URL to its engine as an argument, which every user of the machine can read. */
function withPasswordInEnvironment(databaseUrl: string): string {
  return databaseUrl.replace(/^(\w+:\/\/[^:/?]*):([^/?]*)@/, (_, start, password) => {
    process.env.PGPASSWORD = querystring.unescape(password);
    return `${start}@`;
  });
}

process.env.NODE_EXTRA_CA_CERTS &&= resolve(process.env.NODE_EXTRA_CA_CERTS);

const given = process.env.DATABASE_DIRECT_URL?.trim() || process.env.DATABASE_URL?.trim();
let url = given ? inOwnSchema(given) : undefined;

// Unless it is told of another, the CLI downloads a native engine. Windows cannot run a script in its place.
if (process.platform !== "win32") {
  process.env.PRISMA_SCHEMA_ENGINE_BINARY = fileURLToPath(
    new URL("prisma/schema-engine.mjs", import.meta.url),
  );
  // That script starts with `node`, which may not be on the PATH of a service or a cron job.
  process.env.PATH = [dirname(process.execPath), process.env.PATH].filter(Boolean).join(delimiter);
  url &&= withPasswordInEnvironment(url);
}

export default defineConfig({
  schema: "prisma/schema.prisma",
  migrations: { path: "prisma/migrations" },
  datasource: { url },
});
