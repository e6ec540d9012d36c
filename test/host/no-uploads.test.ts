import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { asEnvironment } from "../../scripts/harness/processes.js";
import { COMPLETION, startApp } from "../support/app.js";
import { tempFolder } from "../support/cli.js";
import { startReceiver } from "../support/receiver.js";

const PRINT_IMPORTS = `import { writeSync } from "node:fs";
  export const load = (url, context, next) => (writeSync(2, url + "\\n"), next(url, context));`;

test.each([
  ["import", "(name) => import(name)"],
  ["require", "require"],
])(
  "by %s, a host with a read-only disk that reads no uploads loads no PDF reader, and logs nothing of them",
  async (_name, load) => {
    const [app, receiver] = [await startApp(), await startReceiver()];
    const script = `require("node:module").register(${JSON.stringify(`data:text/javascript,${PRINT_IMPORTS}`)});
      (async (load) => {
        const docsfra = await (await load("docsfra")).createDocsfra();
        const handler = (await load("docsfra/http")).createHandler(docsfra);
        await docsfra.startWorker();
        await docsfra.transaction(async (tx) => {
          await docsfra.createJob(tx, { id: "1", tenantId: "${app.tenant.id}", callbackUrl: "${receiver.url}" });
          await docsfra.completeJob(tx, "1", ${JSON.stringify(COMPLETION)});
        });
        await handler.fetch(new Request("http://host/v1/jobs/1"));
        while ((await docsfra.getDeliveries("1"))[0].state === "pending");
        await docsfra.close();
        console.error(Object.keys(require.cache).join("\\n"));
      })(${load});`;
    const env = {
      ...asEnvironment({ ...app.settings, logLevel: "debug" }),
      TMPDIR: join(tempFolder(), "missing"),
    };
    const { stdout: logged, stderr: loaded } = await promisify(execFile)(
      process.execPath,
      ["--eval", script],
      { env },
    );

    expect(receiver.requests).toHaveLength(1);
    expect(loaded).toContain("/dist/http/handler.");
    expect(loaded).not.toMatch(/pdf|piscina/i);
    expect(logged).toContain("deliver");
    expect(logged).not.toMatch(/upload|TMPDIR|pdf/i);
  },
);
