import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadEnvFile } from "../../src/cli/env-file.js";
import { createDocsfra } from "../../src/index.js";
import { readSettings, variables } from "../../src/values/settings.js";
import { tempFolder } from "../support/cli.js";

function fromFile(content, env = {}) {
  const path = join(tempFolder(), ".env");
  writeFileSync(path, content);
  loadEnvFile(path, env);
  return readSettings({}, env);
}

const [A, B] = ["a".repeat(32), "b".repeat(32)];
const CLEAN = `PUBLIC_URL=https://api.example.com
DOCSFRA_SECRET_KEY=${A},${B}
WEBHOOK_ALLOW_HTTP=true
WEBHOOK_RETRY_DELAYS_S=1,2
WEBHOOK_ALLOW_NETWORKS=10.0.0.0/8,fd00::/8
`;

test.each(
  Object.entries({
    "Windows line ends and a byte order mark": `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`,
    "double quotes": CLEAN.replace(/=(.*)/g, '="$1"'),
    "single quotes with spaces inside": CLEAN.replace(/=(.*)/g, "=' $1 '"),
    "spaces around values and commas": CLEAN.replace(/[=,]/g, " $& "),
    "export and comments": CLEAN.replace(/.+/g, "export $& # why"),
    "TRUE and trailing commas": CLEAN.replace("true", "TRUE").replace("1,2", "1,2,"),
    "a trailing slash": CLEAN.replace(".com", ".com/"),
    "empty values": `${CLEAN}PORT=\nDATABASE_URL=""\nMETRICS_PORT= # off\n`,
  }),
)("a .env with %s reads like a clean one", (_name, content) => {
  const settings = fromFile(content);
  expect(settings).toEqual(fromFile(CLEAN));
  expect(settings).toMatchObject({
    secretKey: [A, B],
    webhookAllowHttp: true,
    webhookRetryDelaysS: [1, 2],
    port: 3000,
  });
});

test.each([
  "PORT=3,000",
  "PORT 3000",
  "port=3000",
  "WEBHOOK_TIMEOUT_MS=10s",
  "WEBHOOK_RETRY_DELAYS_S=60;300",
  "WEBHOOK_RETRY_DELAYS_S=,",
  "WEBHOOK_ALLOW_HTTP=maybe",
  "WEBHOOK_ALLOW_NETWORKS=10.0.0.1",
  "WEBHOOK_ALLOW_NETWORKS=10/8",
  "PUBLIC_URL=api.example.com",
  "DOCSFRA_SECRET_KEY=hunter2",
  `DOCSFRA_SECRET_KEY=${A}#hunter2`,
  `DOCSFRA_SECRET_KEY="${A}hunter2`,
  `DOCSFRA_SECRET_KEY=“${A}hunter2”`,
  `DOCSFRA_SECRET_KEY="${A}","${B}hunter2"`,
  "DATABASE_URL=mysql://u:hunter2@h/d",
  'DATABASE_URL="postgres://u:hunter2#x@h/d"',
])("%s gets a message that names the setting and shows no secret", (line) => {
  expect(() => fromFile(line)).toThrow(/^\w+/.exec(line)[0].toUpperCase());
  expect(() => fromFile(line)).not.toThrow("hunter2");
});

test("a UTF-16 file is refused, and the environment wins over the file", () => {
  expect(() => fromFile(Buffer.from(`\uFEFF${CLEAN}`, "utf16le"))).toThrow("UTF-8");
  expect(fromFile("PORT=1", { PORT: "2" }).port).toBe(2);
});

test(".env.example explains every setting, and shows the real defaults", () => {
  const example = readFileSync(".env.example", "utf8");
  expect([...example.matchAll(/^# .+\n#?([A-Z_]+)=/gm)].map(([, name]) => name).sort()).toEqual(
    variables.toSorted(),
  );
  expect(fromFile(example.replace(/^#(?=[A-Z_]+=)/gm, ""))).toEqual(readSettings({}, {}));
});

test("the library names a missing setting and a misspelt option", async () => {
  const options = {
    databaseUrl: "postgresql://localhost/none",
    secretKey: A,
    publicUrl: "https://h.example",
  };
  await expect(createDocsfra({ ...options, databaseUrl: "" })).rejects.toThrow("DATABASE_URL: is required");
  const withoutLinks = await createDocsfra({ ...options, publicUrl: "" });
  await expect(withoutLinks.startWorker()).rejects.toThrow("PUBLIC_URL: is required");
  await expect(createDocsfra({ ...options, webhookTimeout: 5 })).rejects.toThrow(
    "webhookTimeout: is not an option",
  );
});

test("the environment's direct URL is not used beside another database", () => {
  const env = { DATABASE_URL: "postgresql://pooler/dev", DATABASE_DIRECT_URL: "postgresql://direct/dev" };
  const directOf = (databaseUrl) => readSettings({ databaseUrl }, env).databaseDirectUrl;
  expect([undefined, env.DATABASE_URL, "postgresql://pooler/test"].map(directOf)).toEqual([
    env.DATABASE_DIRECT_URL,
    env.DATABASE_DIRECT_URL,
    undefined,
  ]);
  const file = Object.entries(env)
    .map((entry) => entry.join("="))
    .join("\n");
  expect(fromFile(file).databaseDirectUrl).toBe(env.DATABASE_DIRECT_URL);
  expect(fromFile(file, { DATABASE_URL: "postgresql://pooler/test" }).databaseDirectUrl).toBeUndefined();
});
