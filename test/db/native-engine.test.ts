// Prisma 6's native engine cannot be installed without a download, so this stands in for how it runs a raw query.
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { events, useEveryMember } from "../host/every-member.js";
import { startApp } from "../support/app.js";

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
  const { docsfra, url } = await startApp({ events });
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  const tx = asNativeEngine(client);
  await expect(tx.$queryRaw`select from docsfra.jobs where id = ${crypto.randomUUID()}`).rejects.toThrow(
    "uuid = text",
  );

  await useEveryMember(docsfra, async (work) => {
    await client.query("begin");
    await work(tx);
    await client.query("commit");
  });
});
