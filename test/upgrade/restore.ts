// Each release has two files here. They were made by a throwaway script, which ran a build of that release's commit
// against a loopback receiver that it told how to answer, killed the worker, and ran pg_dump. No row was written by
// hand. The JSON file has the keys and ids that the release gave out, and the bytes that its receiver got.
import { readFileSync } from "node:fs";
import { query } from "../../scripts/harness/database.js";
import { loopbackSettings } from "../../scripts/harness/processes.js";
import { migrate } from "../../src/db/migrate.js";
import { createKeyring } from "../../src/encryption/keyring.js";
import { openUrl, sealUrl } from "../../src/encryption/sealed-url.js";
import { newDatabase, startApp, until } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";

const read = (file) => readFileSync(new URL(file, import.meta.url), "utf8");

export const recordOf = (release) => JSON.parse(read(`${release}.json`));
export const dumpOfRelease = (release) => read(`${release}.sql`);

/** Our links are made afresh for each poll and each replay, so only their paths can be compared. */
export const withoutLinks = (body) =>
  String(body).replace(/https?:[^"]*(\/v1\/results\/[^"?]+)\?[^"]+/g, "$1");

/** The database of a release, migrated, with its callback URLs pointing to a receiver of this test. */
export async function upgradedFrom(release, options = {}) {
  const [{ url }, receiver] = [await newDatabase("template0"), await startReceiver()];
  const { receiver: oldHost } = recordOf(release);
  const move = (text) => text.replaceAll(oldHost, `127.0.0.1:${receiver.port}`);
  // A URL with a password or a query holds its host a second time, encrypted.
  const keyring = createKeyring([loopbackSettings(url).secretKey]);
  const dump = dumpOfRelease(release).replace(/http:\/\/[^'#\s]+#[^']+/g, (sealed) =>
    sealUrl(keyring, move(openUrl(keyring, sealed))),
  );
  await query(url, move(dump));
  await migrate(url);
  const app = await startApp({ databaseUrl: url, webhookRetentionDays: 36_500, ...options });
  await app.serve();
  const requestFor = (id) =>
    until("the webhook", () => receiver.requests.find(({ payload }) => payload.id === id));
  return { app, receiver, requestFor };
}
