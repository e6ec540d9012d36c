import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { config } from "dotenv";
import { defineConfig } from "prisma/config";

config({ quiet: true });
process.env.CHECKPOINT_DISABLE = "1";

// The CLI downloads a native engine after it has read this file, unless it is told of another.
const fromPrisma = createRequire(createRequire(import.meta.url).resolve("prisma/package.json"));
const engines = dirname(fromPrisma.resolve("@prisma/engines/package.json"));
if (!readdirSync(engines).some((name) => name.startsWith("schema-engine"))) {
  process.env.PRISMA_SCHEMA_ENGINE_BINARY ??= join(
    dirname(fileURLToPath(import.meta.url)),
    "prisma/schema-engine.mjs",
  );
}

/** Puts our migration history in our own schema, where a host's history never meets it. */
function inOwnSchema(databaseUrl: string): string {
  const [base, query] = databaseUrl.split("?");
  const parameters = new URLSearchParams(query);
  parameters.set("schema", "docsfra");
  return `${base}?${parameters}`;
}

const url = process.env.DATABASE_URL?.trim();

export default defineConfig({
  schema: "prisma/schema.prisma",
  migrations: { path: "prisma/migrations" },
  datasource: { url: url ? inOwnSchema(url) : undefined },
});
