import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { reservePort } from "../../scripts/harness/ports.js";
import { privateCluster } from "../../src/local/cluster.js";
import { cli, cliJson, needsPrograms, startServe, tempFolder } from "../support/cli.js";
import { newBrowser, openLink, see } from "./browser.js";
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
  expect(audit.stdout).toMatch(/secret\.reveal +portal +engineer +acme/);
  await cli(["sign-ins", "revoke", link.id], app.settings);
  expect((await portal("/session")).status).toBe(401);
});

test("local mode prints a link that opens the console, and keeps it out of the log", async (context) => {
  needsPrograms(context);
  const cwd = tempFolder();
  onTestFinished(() =>
    privateCluster(join(cwd, ".docsfra"))
      .stop("immediate")
      .catch(() => {}),
  );
  const serve = await startServe({ port: await reservePort() }, "api,webhooks", { cwd });
  const [url, token] = await serve.printed(/http\S+#link=(\S+)/);
  await see(await openLink(await newBrowser(), { url }), "Send your first webhook");
  expect(serve.output.stdout).not.toContain(token);
});
