// Prisma 6's native engine cannot be installed without a download, so this stands in for how it runs a raw query.
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { COMPLETION, FAILURE, startApp } from "../support/app.js";

const { TEXT, INT8, INT4, BOOL, JSON: JSON_TYPE, JSONB } = pg.types.builtins;

/** It declares each parameter's type, where pg lets PostgreSQL infer it. It cannot read every column, such as `void`. */
function asNativeEngine(client) {
  return {
    async $queryRaw(strings, ...values) {
      const text = strings.reduce((sql, part, at) => `${sql}$${at}${part}`);
      const declared = values.map((value) =>
        value === null ? 0 : { string: TEXT, number: INT8, boolean: BOOL }[typeof value],
      );
      expect(declared, text).not.toContain(undefined);
      // pg sends `types` as the parameters' types, and also asks it for the parsers of the result.
      const types = Object.assign(declared, { getTypeParser: pg.types.getTypeParser });
      const { rows, fields } = await client.query({ text, values, types });
      for (const { dataTypeID } of fields)
        expect([TEXT, INT4, BOOL, JSON_TYPE, JSONB], text).toContain(dataTypeID);
      return rows;
    },
  };
}

test("every member that takes the host's transaction works when strings are bound as text", async () => {
  const { docsfra, url } = await startApp();
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  const tx = asNativeEngine(client);
  await expect(tx.$queryRaw`select from docsfra.jobs where id = ${crypto.randomUUID()}`).rejects.toThrow(
    "uuid = text",
  );

  await client.query("begin");
  const [tenantId, deadline] = ["acct", new Date("2999-01-01")];
  const tenant = (n) => ({
    ...{ id: tenantId, name: `Acme ${n}`, defaultCallbackUrl: `https://example.com/${n}?token` },
    ...{
      headers: { "x-token": `${n}` },
      webhookSecret: `${n}`.repeat(32),
      maxPerSecond: n / 2,
      paused: n === 1,
    },
  });
  await docsfra.upsertTenant(tx, tenant(1));
  for (const created of [true, false])
    expect(await docsfra.createBatch(tx, { id: "batch", tenantId, externalBatchRef: "ref" })).toMatchObject({
      created,
    });
  await docsfra.createJobs(tx, [
    { id: "done", tenantId },
    { id: "retried", tenantId },
  ]);
  await docsfra.createJob(tx, { id: "erased", tenantId, batchId: "batch", deadline });
  for (const outcome of ["started", "already_started"])
    expect(await docsfra.startJob(tx, "done", { tenantId })).toEqual({ outcome });
  await docsfra.completeJob(tx, "done", COMPLETION, { tenantId });
  for (const id of ["retried", "erased"]) await docsfra.failJob(tx, id, FAILURE);
  await docsfra.retryJob(tx, "retried", { tenantId, deadline });
  await docsfra.upsertTenant(tx, tenant(2));
  await docsfra.deleteJob(tx, "erased", { tenantId });
  await client.query("commit");

  const { items } = await docsfra.listDeliveries({ tenantId });
  expect(items.map(({ jobId, state }) => `${jobId} ${state}`).sort()).toEqual([
    "done pending",
    "retried cancelled",
  ]);
});
