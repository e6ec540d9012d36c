import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { ownServer, query } from "../../scripts/harness/database.js";
import { postgresPrograms } from "../../src/local/cluster.js";
import { startApp } from "../support/app.js";
import { needsPrograms } from "../support/cli.js";
import { startReceiver } from "../support/receiver.js";

const run = (program, args, input = "") => execFileSync(join(postgresPrograms(), program), args, { input });

test("a role that may only read can back up, and a restore on another server delivers what was pending", async (context) => {
  needsPrograms(context);
  const [username, password] = [`docsfra_${randomBytes(6).toString("hex")}`, randomBytes(12).toString("hex")];
  await query(
    inject("serverUrl"),
    `create role ${username} login password '${password}' in role pg_read_all_data`,
  );
  onTestFinished(() => query(inject("serverUrl"), `drop role ${username}`));

  const [app, receiver] = [await startApp(), await startReceiver(() => 500)];
  const worker = await app.instance();
  await worker.startWorker();
  const retried = await app.complete(receiver.url);
  await app.attempted(retried);
  await worker.close();
  const unsent = await app.complete(receiver.url);
  const dump = run("pg_dump", ["--no-owner", Object.assign(new URL(app.url), { username, password }).href]);

  const server = await ownServer();
  onTestFinished(server.stop);
  run("psql", ["--set=ON_ERROR_STOP=1", "--no-psqlrc", server.url], dump);
  receiver.answer = () => 200;
  const restored = await startApp({ databaseUrl: server.url });
  await restored.docsfra.startWorker();
  expect(await restored.settled(unsent)).toMatchObject({ state: "delivered", attemptCount: 1 });
  await restored.makeRetriesDue();
  expect(await restored.settled(retried)).toMatchObject({ state: "delivered", attemptCount: 2 });
});
