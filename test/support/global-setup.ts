import { cleanUp } from "../../scripts/harness/cleanup.js";
import { anyServer, createDatabase, THROWAWAY } from "../../scripts/harness/database.js";
import { migrate } from "../../src/db/migrate.js";
import { describeError } from "../../src/telemetry/log.js";

export default async function setUp({ provide }) {
  // Vitest exits at a signal without running its teardown, so its handlers give way to ours.
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.removeAllListeners(signal).on(signal, () => cleanUp().then(() => process.exit(130)));
  }
  try {
    const server = await anyServer(THROWAWAY);
    const template = await createDatabase(server.url);
    await migrate(template.url);
    provide("serverUrl", server.url);
    provide("template", template.name);
  } catch (error) {
    console.error(describeError(error));
    await cleanUp();
    process.exit(1);
  }
  return cleanUp;
}
