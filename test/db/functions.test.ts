import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { query } from "../../scripts/harness/database.js";
import { newDatabase } from "../support/app.js";

test("prisma/sql has the current source of every function that the migrations make", async () => {
  const { url } = await newDatabase();
  const functions = () =>
    query(
      url,
      `select proname || '.sql' as file, pg_get_functiondef(oid) as source from pg_proc
       where pronamespace = 'docsfra'::regnamespace order by proname`,
    );
  const migrated = await functions();
  const files = readdirSync("prisma/sql");
  expect(migrated.map(({ file }) => file).sort()).toEqual(files.sort());
  for (const file of files) await query(url, readFileSync(`prisma/sql/${file}`, "utf8"));
  expect(await functions()).toEqual(migrated);
});
