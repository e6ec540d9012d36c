import assert from "node:assert/strict";
import { createServer } from "node:http";
import { createDocsfra } from "docsfra";
import { createHandler } from "docsfra/http";

async function main() {
  const plain = await createDocsfra();
  await assert.rejects(plain.startWorker({ roles: ["processor"] }), /cannot run from a bundle alone/);
  await plain.close();

  const docsfra = await createDocsfra({
    processDocument: ({ bytes }) => ({
      pageCount: 1,
      result: { markdown: Buffer.from(bytes).toString("latin1"), json: {} },
    }),
  });
  await docsfra.startWorker();
  createServer(createHandler(docsfra).node).listen(process.env.PORT, "127.0.0.1");
}

main();
