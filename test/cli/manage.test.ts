import { expect, test } from "vitest";
import { FAILURE, startApp } from "../support/app.js";
import { cli, cliJson } from "../support/cli.js";
import { startReceiver } from "../support/receiver.js";

test("a tenant is set up, tested, paused and watched by its id or its name", async () => {
  const [app, receiver] = [await startApp(), await startReceiver(({ path }) => (path === "/" ? 200 : 500))];
  const run = (line, input = "") => cliJson(line.split(" "), app.settings, { input });
  const headers = "\uFEFFAuthorization: Bearer hunter2\r\n\r\n X-Team :a:b\r\n";
  const upsert = `tenant upsert org-1 --name Örnek --default-callback-url ${receiver.url} --headers-stdin --max-per-second 2.5`;
  expect(await run(upsert, headers)).toEqual({ id: "org-1", created: true });
  expect(await run("tenant test örnek")).toMatchObject({ status_code: 200, error: null });
  expect(receiver.requests[0].headers).toMatchObject({ authorization: "Bearer hunter2", "x-team": "a:b" });
  expect(await run("tenant pause org-1")).toMatchObject({
    paused: true,
    max_per_second: 2.5,
    header_names: expect.any(Array),
  });

  const job = await app.complete(undefined, { tenantId: "org-1" });
  await app.docsfra.createTenant({ name: "Twin" });
  await app.docsfra.createTenant({ name: "twin" });
  const [endpoints, secret, failing, ambiguous, keyless] = await Promise.all([
    run("endpoints --tenant Örnek"),
    run("tenant secret org-1"),
    cli(["tenant", "test", "org-1", "--url", `${receiver.url}broken`], app.settings),
    cli(["jobs", "list", "--tenant", "twin"], app.settings),
    cli(["explain", job], { databaseUrl: app.url }),
  ]);
  expect(endpoints).toMatchObject([{ tenant_id: "org-1", paused: true, backlog: 1 }]);
  expect(secret.webhook_secret).toBe(await app.docsfra.getWebhookSecret("org-1"));
  expect([failing.code, ambiguous.stderr, keyless.stdout]).toEqual([
    1,
    expect.stringContaining("2 tenants"),
    expect.stringMatching(/^PAUSED/),
  ]);
  expect(await run("tenant resume org-1")).toMatchObject({ paused: false });
});

test("a job is created, listed and retried, and its delivery sent now and cancelled", async () => {
  const app = await startApp();
  const run = (line) => cliJson(line.split(" "), app.settings);
  expect(
    await run("jobs create --tenant acme --id 42 --ref inv --callback-url https://h.example/ --deadline 2h"),
  ).toEqual({ id: "42", created: true });
  await app.transact((tx) => app.docsfra.failJob(tx, "42", FAILURE));
  const { id } = await app.delivery("42");
  const [listed, sent] = await Promise.all([
    run("jobs list --status failed --ref inv --since 1h"),
    run(`deliveries send-now ${id}`),
  ]);
  expect([listed, sent]).toMatchObject([[{ id: "42", delivery_state: "pending" }], { state: "pending" }]);
  expect(Date.parse(listed[0].deadline)).toBeGreaterThan(Date.now());
  expect(await run("deliveries cancel 42")).toMatchObject({ state: "cancelled", job_id: "42" });
  expect(await run("jobs retry 42")).toEqual({ outcome: "queued" });
});

test.each([
  ["jobs", "job"],
  ["tenant", "tenant"],
])("`%s delete` erases nothing on a dry run or until the id is typed", async (noun, model) => {
  const app = await startApp();
  const job = await app.complete(undefined, { externalItemRef: "a-ref" });
  const id = noun === "jobs" ? job : app.tenant.id;
  const erase = (args, input = "") => cli([noun, "delete", ...args], app.settings, { input });
  const refused = await Promise.all([
    erase([id, "--dry-run"]),
    erase([id]),
    erase([id], "yes\n"),
    erase(["a-ref", "--yes"]),
  ]);
  expect([refused.map(({ code }) => code), await app.prisma.job.count()]).toEqual([[0, 1, 1, 1], 1]);
  expect([(await erase([id], `${id}\n`)).code, await app.prisma[model].count()]).toEqual([0, 0]);
});
