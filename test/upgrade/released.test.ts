import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { dumpOfRelease } from "./restore.js";

/** A row of Prisma's history has an id, the file's SHA-256, a time and the migration's name. */
const APPLIED = /_prisma_migrations VALUES \('[^']+', '(\w{64})', '[^']+', '(\w+)'/g;

test.each([
  ["0.1.0", 1],
  ["0.2.0", 8],
])("the migrations of %s are as they were released", (release, count) => {
  const applied = [...dumpOfRelease(release).matchAll(APPLIED)];
  expect(applied).toHaveLength(count);
  for (const [, checksum, name] of applied) {
    const file = readFileSync(`prisma/migrations/${name}/migration.sql`);
    expect(createHash("sha256").update(file).digest("hex"), name).toBe(checksum);
  }
});
