import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { query } from "../../scripts/harness/database.js";
import { loopbackSettings } from "../../scripts/harness/processes.js";
import { privateCluster } from "../../src/local/cluster.js";
import { cli, needsPrograms, tempFolder } from "../support/cli.js";
import { dumpOfRelease, recordOf } from "./restore.js";

test.for([
  ["0.1.0", recordOf("0.1.0").acme],
  ["0.2.0", recordOf("0.2.0").tenants.acme],
])("local mode migrates a folder with the data and key of %s", async ([release, tenant], context) => {
  needsPrograms(context);
  const cwd = tempFolder();
  const folder = join(cwd, ".docsfra");
  mkdirSync(folder);
  const cluster = privateCluster(folder);
  onTestFinished(() => cluster.stop("immediate").catch(() => {}));
  const url = await cluster.start();
  await query(url, dumpOfRelease(release));
  writeFileSync(join(folder, "key"), loopbackSettings(url).secretKey);

  expect(await cli(["tenant", "secret", tenant.id], {}, { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(tenant.webhookSecret),
  });
});
