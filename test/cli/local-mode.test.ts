import { execSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { reservePort } from "../../scripts/harness/ports.js";
import { privateCluster } from "../../src/local/cluster.js";
import { cli, cliJson, needsPrograms, startServe, tempFolder } from "../support/cli.js";
import { signatureOf, startReceiver } from "../support/receiver.js";

test("local mode needs nothing, prints a curl line that works, keeps its data, and leaves no server", async (context) => {
  needsPrograms(context);
  const [cwd, receiver, settings] = [tempFolder(), await startReceiver(), { port: await reservePort() }];
  onTestFinished(() =>
    privateCluster(join(cwd, ".docsfra"))
      .stop("immediate")
      .catch(() => {}),
  );
  const running = () => existsSync(join(cwd, ".docsfra/postgres/data/postmaster.pid"));
  const serve = () => startServe(settings, "api,webhooks,processor", { cwd });

  const first = await serve();
  const [[curl], [secret]] = [await first.printed(/curl .*/), await first.printed(/whsec_\S+/)];
  const upload = (url) => JSON.parse(execSync(curl.replace("http://127.0.0.1:4000/", url), { cwd }));
  const { id } = upload(receiver.url);
  const { headers, body, payload } = await receiver.request();
  expect([payload.status, headers["x-signature"]]).toEqual(["completed", signatureOf(body, secret)]);
  expect(upload("http://h.example/").error.message).toContain("must use https");
  expect(first.output.stdout).not.toContain(secret);
  expect(statSync(join(cwd, ".docsfra")).mode & 0o077).toBe(0);
  expect(await cliJson(["tenant", "list"], {}, { cwd })).toHaveLength(1);
  expect(running()).toBe(true);

  // The next `serve` takes over the PostgreSQL server that a killed one left running.
  await first.kill();
  const second = await serve();
  expect(second.output.stderr).not.toContain("curl");
  expect(await (await fetch(payload.result.markdown_url)).text()).toContain("Hello");
  second.child.kill("SIGINT");
  expect([await second.exited, running()]).toEqual([0, false]);
  expect((await cliJson(["explain", id], {}, { cwd })).job.status).toBe("completed");
  expect(running()).toBe(false);
});

test("local mode is refused in production, and a command that only looks creates no database", async () => {
  const cwd = tempFolder();
  for (const [args, env] of [
    [["serve"], { NODE_ENV: "Production" }],
    [["status"], {}],
  ]) {
    expect(await cli(args, {}, { cwd, env })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("DATABASE_URL"),
    });
  }
  expect(readdirSync(cwd)).toEqual([]);
});
