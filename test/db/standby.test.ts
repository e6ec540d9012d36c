import { expect, onTestFinished, test } from "vitest";
import { ownServer } from "../../scripts/harness/database.js";
import { startStandby } from "../../scripts/harness/standby.js";
import { migrate } from "../../src/db/migrate.js";
import { startApp } from "../support/app.js";
import { needsPrograms } from "../support/cli.js";
import { startReceiver } from "../support/receiver.js";

// Vitest fails the run at an error that nobody handles, which would have ended a host's process.
test("on a hot standby the process stays up and is not ready, and it resumes after promotion", async (context) => {
  needsPrograms(context);
  const server = await ownServer();
  onTestFinished(server.stop);
  await migrate(server.url);
  const [app, receiver] = [await startApp({ databaseUrl: server.url }), await startReceiver()];
  await app.serve();
  await app.docsfra.startWorker({ roles: ["webhooks", "processor"] });
  const first = await app.complete(receiver.url);
  await app.settled(first);

  const standby = await startStandby(server);
  await standby.takeOver();
  await expect.poll(() => JSON.stringify(app.logs)).toMatch(/read-only: it is a standby/);
  await expect.poll(async () => (await app.api(`/v1/jobs/${first}`)).status).toBe(200);
  expect(await app.api("/readyz")).toMatchObject({ status: 503, body: { error: { code: "unavailable" } } });
  await expect(migrate(server.url)).rejects.toThrow("read-only");

  await standby.promote();
  await expect.poll(async () => (await app.api("/readyz")).status).toBe(200);
  const second = await app.complete(receiver.url);
  await app.settled(second);
  expect(receiver.requests.map(({ payload }) => payload.id)).toEqual([first, second]);
});
