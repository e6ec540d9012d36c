import { expect, test } from "vitest";
import { startApp } from "../support/app.js";

test.each([
  ["a misspelt type", (tenantId) => ({ type: "replay", tenantId })],
  [
    "an erasure with dryRun, which it lacks",
    (tenantId) => ({ type: "deleteTenant", tenantId, dryRun: true }),
  ],
  ["an erasure with no tenant", () => ({ type: "deleteTenant" })],
  ["a misspelt dryRun", (tenantId) => ({ type: "replayAll", filter: { tenantId }, dryrun: true })],
  ["a tenant outside the filter", (tenantId) => ({ type: "replayAll", filter: {}, tenantId })],
  ["a replay of what is pending", () => ({ type: "replayAll", filter: { state: "pending" } })],
])("startTask refuses %s, and starts nothing", async (_, requestFor) => {
  const { docsfra, tenant, sql } = await startApp();
  await expect(docsfra.startTask(requestFor(tenant.id))).rejects.toMatchObject({ code: "invalid_field" });
  expect(await sql("select from docsfra.tasks")).toEqual([]);
});
