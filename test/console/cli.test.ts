import { exec } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { reservePort } from "../../scripts/harness/ports.js";
import { uploadCommand } from "../../src/console/web/snippets.js";
import { privateCluster } from "../../src/local/cluster.js";
import { cli, cliJson, needsPrograms, startCli, startServe, tempFolder } from "../support/cli.js";
import { startConsole } from "./support.js";

test("the CLI prints links that work, lists and revokes their sign-ins, and reads the audit log", async () => {
  const app = await startConsole();
  const [printed, link] = await Promise.all([
    cli(["console", "--name", "support", "--read-only"], app.settings),
    cliJson(["tenant", "portal", "acme", "--name", "engineer"], app.settings),
  ]);
  const operator = await app.signIn("console", { url: printed.stdout });
  const portal = await app.signIn("portal", link);
  expect((await operator("/session")).body).toMatchObject({ name: "support", readOnly: true });
  await portal(`/tenants/${app.tenant.id}/secret/reveal`, {});

  const [signIns, audit] = await Promise.all([
    cliJson(["sign-ins", "list", "--tenant", "acme"], app.settings),
    cli(["audit"], app.settings),
  ]);
  expect(signIns).toMatchObject([{ id: link.id, name: "engineer" }]);
  expect(audit.stdout).toMatch(/secret\.reveal +done +portal +engineer +acme/);
  await cli(["sign-ins", "revoke", link.id], app.settings);
  expect((await portal("/session")).status).toBe(401);

  const { id } = app.tenant;
  await (await app.operator())(`/tenants/${id}/erase`, { typed: id });
  await app.docsfra.deleteTenant(id);
  expect(await cliJson(["audit", "--tenant", id], app.settings)).toMatchObject([{ action: "tenant.erase" }]);
});

test("a first run on another port: its links open, and the console's command reaches `listen` for a new tenant", async (context) => {
  needsPrograms(context);
  const cwd = tempFolder();
  onTestFinished(() =>
    privateCluster(join(cwd, ".docsfra"))
      .stop("immediate")
      .catch(() => {}),
  );
  const port = await reservePort();
  const serve = await startServe({ port }, "api,webhooks,processor", { cwd });
  const [url, token] = await serve.printed(/http\S+#link=(\S+)/);
  const listener = startCli(["listen", "--port", "0"], {}, { cwd });
  const [receiverUrl] = await listener.printed(/http:\S+/);
  const [link, tenant] = await Promise.all([
    cliJson(["console"], {}, { cwd }),
    cliJson(["tenant", "create", "--name", "late", "--default-callback-url", receiverUrl], {}, { cwd }),
  ]);
  expect([url, link.url].map((each) => Number(new URL(each).port))).toEqual([port, port]);

  await promisify(exec)(uploadCommand(`http://127.0.0.1:${port}`), {
    cwd: tempFolder(),
    env: { PATH: process.env.PATH, API_KEY: tenant.api_key },
  });
  expect((await listener.printed(/verified \S+|refused/))[0]).toBe("verified document.completed,");
  expect(serve.output.stdout).not.toContain(token);
});
