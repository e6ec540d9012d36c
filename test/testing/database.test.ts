import { randomBytes } from "node:crypto";
import { expect, inject, onTestFinished, test } from "vitest";
import { query } from "../../scripts/harness/database.js";
import { createTestDatabase } from "../../src/testing/index.js";
import { startApp } from "../support/app.js";

test("callers at once get migrated databases of their own from one template, with no superuser", async () => {
  const server = inject("serverUrl");
  const [username, password] = [`docsfra_${randomBytes(6).toString("hex")}`, randomBytes(12).toString("hex")];
  await query(server, `create role ${username} login createdb password '${password}'`);
  const owned = async () =>
    (await query(server, "select datname from pg_database where datdba = $1::regrole", [username])).map(
      ({ datname }) => datname,
    );
  onTestFinished(async () => {
    for (const name of await owned()) await query(server, `drop database ${name} with (force)`);
    await query(server, `drop role ${username}`);
  });
  const serverUrl = Object.assign(new URL(server), {
    username,
    password,
    search: "application_name=a/b",
  }).href;

  const databases = await Promise.all([1, 2, 3].map(() => createTestDatabase(serverUrl)));
  for (const { url } of databases) {
    expect(url).toMatch(/\/docsfra_test_\w+\?application_name=a\/b$/);
    const { docsfra } = await startApp({ databaseUrl: url });
    expect(await docsfra.health()).toMatchObject({ ok: true });
    expect((await docsfra.listTenants()).items).toHaveLength(1);
  }

  // The instances are still connected.
  await Promise.all(databases.map(({ drop }) => drop().then(drop)));
  expect(await owned()).toEqual([expect.stringMatching(/^docsfra_template_[0-9a-f]+$/)]);
});

test("a server URL that is missing or wrong is refused, and no default is tried", async () => {
  for (const missing of [undefined, " "])
    await expect(createTestDatabase(missing)).rejects.toThrow("serverUrl: must be a URL");
  await expect(createTestDatabase("localhost:5432")).rejects.toThrow("serverUrl: must be a URL");
});
