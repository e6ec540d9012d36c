import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadConfig } from "../../src/cli/config.js";
import { pdf, startApp } from "../support/app.js";
import { cli, startCli, tempFolder } from "../support/cli.js";
import { startReceiver } from "../support/receiver.js";

const LINKS = `resultLinks: ({ id }) => ({ markdownUrl: "https://files.example/" + id, jsonUrl: "https://files.example/j" })`;

function save(name, code) {
  const cwd = tempFolder();
  writeFileSync(join(cwd, name), code);
  return { cwd, file: join(cwd, name) };
}

test("serve takes the host's functions and settings from docsfra.config.mjs, which sees .env", async () => {
  const [app, receiver] = [await startApp(), await startReceiver(() => 500)];
  const { cwd } = save(
    "docsfra.config.mjs",
    `const pageCount = Number(process.env.PAGES);
    export default {
      ${LINKS},
      processDocument: () => ({ pageCount }),
      onAlert: ({ type }) => console.error("the host heard", type),
      webhookRetryDelaysS: [0.01],
    };`,
  );
  writeFileSync(join(cwd, ".env"), "PAGES=7\nWEBHOOK_RETRY_DELAYS_S=3600");
  const serve = startCli(["serve"], { ...app.settings, port: app.port }, { cwd });
  await serve.printed(/"serving"/);
  await app.upload([["callback_url", receiver.url], pdf()]);
  const { payload } = await receiver.request(2);
  expect(payload).toMatchObject({
    page_count: 7,
    result: { markdown_url: `https://files.example/${payload.id}` },
  });
  expect((await app.api(`/v1/jobs/${payload.id}`)).body).toEqual(payload);
  await serve.printed(/the host heard deliveries.exhausted/);
});

test("a blank option in the config file hides the host's variable from serve and from a short command", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const { cwd } = save("docsfra.config.mjs", `export default { jobRetentionDays: "", webhookProxyUrl: "" };`);
  const how = { cwd, env: { JOB_RETENTION_DAYS: "for ever", WEBHOOK_PROXY_URL: "the host's" } };
  expect(await cli(["jobs", "list"], app.settings, how)).toMatchObject({ code: 0 });
  startCli(["serve", "--roles", "webhooks"], app.settings, how);
  expect((await app.settled(await app.complete(receiver.url))).state).toBe("delivered");
});

test.each([
  ["export default 5", "its default export must be the options"],
  ["export const resultLinks = () => {}", "its default export must be the options"],
  ["throw new Error('no bucket')", "no bucket"],
])("a file that holds `%s` is refused by name", async (code, cause) => {
  const { file } = save("c.mjs", code);
  await expect(loadConfig(file)).rejects.toThrow(`${file}: ${cause}`);
  await expect(loadConfig(`${file}x`)).rejects.toThrow("no such file");
});

/** What a host may have in its environment for its own use. */
const hostsOwn = ({ port }) => ({
  METRICS_PORT: String(port),
  PORT: "/run/app.sock",
  HOST: "app.invalid",
  PUBLIC_URL: "/",
});

test("the library leaves the host's own variables alone", async () => {
  const receiver = await startReceiver();
  for (const [name, value] of Object.entries(hostsOwn(receiver))) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const resultLinks = () => ({ markdownUrl: "https://files.example/m", jsonUrl: "https://files.example/j" });
  const app = await startApp({ publicUrl: undefined, resultLinks });
  await app.docsfra.startWorker();
  await app.complete(receiver.url);
  expect((await receiver.request()).payload.result.markdown_url).toBe("https://files.example/m");
  // A bad PUBLIC_URL is refused only by an instance that needs it.
  await expect((await app.instance({ resultLinks: undefined })).startWorker()).rejects.toThrow(
    "PUBLIC_URL: must be",
  );
});

test("a short command takes --config, and leaves the host's own variables alone", async () => {
  const [app, receiver] = [await startApp({ resultLinks: () => {} }), await startReceiver()];
  const id = await app.newJob();
  await app.transact((tx) => app.docsfra.completeJob(tx, id, { pageCount: 1 }));
  const { secretKey, databaseUrl } = app.settings;
  // The host's module keeps a handle open, as its own pool would.
  const { file } = save(
    "c.mjs",
    `setInterval(() => {}, 1000); export default { ${LINKS}, ...${JSON.stringify({ secretKey, databaseUrl })} };`,
  );
  const run = (...args) => cli([...args, "--config", file], {}, { env: hostsOwn(receiver) });
  const [migrated, shown] = await Promise.all([run("migrate"), run("jobs", "list", "--json")]);
  expect([migrated, shown]).toMatchObject([
    { code: 0, stderr: "" },
    { code: 0, stderr: "", stdout: expect.stringContaining(id) },
  ]);
});
