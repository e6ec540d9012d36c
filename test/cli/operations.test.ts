import { expect, test } from "vitest";
import { reservePort } from "../../scripts/harness/ports.js";
import { pdf, startApp, UNKNOWN_ID } from "../support/app.js";
import { cli, cliJson, startCli, startServe } from "../support/cli.js";
import { hang, startReceiver } from "../support/receiver.js";

test("an endpoint answers 403 until exhausted; explain names it; once it is fixed, bulk replay delivers each job once", async () => {
  const app = await startApp({ webhookRetryDelaysS: "0.05,0.05,0.05,0.05" });
  const receiver = await startReceiver(
    (_request, response) => void response.writeHead(403).end("Blocked by the firewall"),
  );
  const url = `${receiver.url.replace("//", "//user:hunter2@")}hook?token=opensesame`;
  const tenant = await cliJson(
    ["tenant", "create", "--name", "Acme", "--default-callback-url", url],
    app.settings,
  );
  const serve = await startServe(
    { ...app.settings, port: app.port, resultLinkTtlS: 1000 },
    "api,webhooks,processor",
  );
  const refs = ["inv-1", "inv-2", "inv-3"];
  const parts = refs.flatMap((ref) => [pdf(ref), ["external_item_ref", ref]]);
  const { documents } = (await app.upload(parts, { path: "/v1/batches", key: tenant.api_key })).body;
  for (const { id } of documents) await app.settled(id);
  expect(receiver.requests).toHaveLength(15);

  const { stdout } = await cli(["explain", "inv-2"], app.settings);
  expect(stdout).toMatch(/^EXHAUSTED: All 5 attempts failed.*answered 403/);
  expect(stdout.match(/403 +\d+ ms +http_status +Blocked by the firewall/g)).toHaveLength(5);
  expect(stdout).toContain(`docsfra deliveries replay ${documents[1].id}`);
  expect((await cli(["status"], app.settings)).code).toBe(0);
  const filter = ["--tenant", tenant.id, "--state", "exhausted", "--since", "1h"];
  const listed = await cliJson(["deliveries", "list", ...filter], app.settings);
  expect(listed.map(({ status_code }) => status_code)).toEqual([403, 403, 403]);

  receiver.answer = () => 200;
  const stale = receiver.requests.splice(0).map(({ payload }) => payload.result.markdown_url);
  const replay = (...flags) => cliJson(["deliveries", "replay", ...filter, ...flags], app.settings);
  expect(await replay("--dry-run")).toEqual({ dry_run: true, replayed: 3, no_destination: 0 });
  expect(await app.prisma.delivery.count()).toBe(3);
  expect((await replay()).replayed).toBe(3);
  await app.drained();
  expect((await replay()).replayed).toBe(0);

  expect(receiver.requests.map(({ payload }) => payload.external_item_ref).sort()).toEqual(refs);
  for (const { payload } of receiver.requests) {
    expect(stale).not.toContain(payload.result.markdown_url);
    expect(await (await fetch(payload.result.markdown_url)).text()).toBe(`${payload.external_item_ref}\n`);
  }
  expect((await app.docsfra.explain("inv-2")).verdict).toBe("delivered");
  expect(stdout + JSON.stringify(listed)).not.toContain("hunter2");
  const logged = serve.output.stdout + serve.output.stderr;
  for (const secret of ["hunter2", "opensesame", "signature=", tenant.api_key, tenant.webhook_secret]) {
    expect(logged).not.toContain(secret);
  }
});

test("explain gives each verdict", async () => {
  const app = await startApp({
    webhookMaxPerOrigin: 1,
    webhookTimeoutMs: 16000,
    webhookRetryDelaysS: "600",
  });
  const [failing, stuck] = [await startReceiver(() => 500), await startReceiver(hang)];
  const { explain } = app.docsfra;
  const retrying = await app.complete(failing.url);
  expect(await cliJson(["explain", retrying], app.settings)).toMatchObject({
    verdict: "overdue",
    summary: expect.stringContaining("no webhook worker"),
  });

  const stranded = await (
    await app.instance({ secretKey: ["another key which the worker does not have", app.settings.secretKey] })
  ).createTenant({ name: "x" });
  const jobs = {
    retrying,
    unfinished: await app.newJob(),
    no_destination: await app.complete(undefined),
    sending: await app.complete(stuck.url),
    waiting: await app.complete(stuck.url),
    postponed: await app.complete(failing.url, { tenantId: stranded.id }),
  };
  await app.docsfra.startWorker();
  const { runAt, id: webhookId } = await app.attempted(retrying);
  expect((await explain(webhookId)).job.id).toBe(retrying);
  await Promise.all([stuck.request(), app.delivery(jobs.postponed, ({ fault }) => fault)]);
  for (const [verdict, id] of Object.entries(jobs)) expect((await explain(id)).verdict).toBe(verdict);
  expect((await explain(retrying)).summary).toContain(runAt.toISOString());
  expect((await explain(jobs.no_destination)).nextStep).toContain("--default-callback-url");
  await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: failing.url });
  expect(await explain(jobs.no_destination)).toMatchObject({
    nextStep: expect.not.stringContaining("--default-callback-url"),
    actions: [{ type: "replay" }],
  });
  expect(await cli(["status"], app.settings)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("postponed"),
  });
  stuck.answer = () => 200;
  stuck.requests[0].response.end();
});

test("a ref that matches several jobs lists them, and nobody's text can steer the terminal", async () => {
  const app = await startApp();
  await app.docsfra.startWorker();
  const evil = "a\x1b[2J\u009b31m\u202e\r\nDELIVERED";
  const receiver = await startReceiver((_request, response) => void response.writeHead(500).end(evil));
  const ids = await app.completeMany(2, { callbackUrl: receiver.url, externalItemRef: evil });
  await app.attempted(ids[0]);
  const outputs = await Promise.all(
    [[evil], [ids[0]], [ids[0], "--json"]].map((args) => cli(["explain", ...args], app.settings)),
  );
  for (const { stdout } of outputs) expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e|^DELIVERED/mu);
  for (const id of ids) expect(outputs[0].stdout).toContain(id);
  expect(JSON.parse(outputs[2].stdout).job.external_item_ref).toBe(evil);
});

test("status fails when no worker runs or the workers finish nothing, and not for a receiver that is down", async () => {
  const app = await startApp({ webhookMaxPerOrigin: 1, webhookTimeoutMs: 500 });
  const status = () => cli(["status"], app.settings);
  expect((await status()).code).toBe(0);
  await app.completeMany(100, { callbackUrl: (await startReceiver(hang)).url });
  await app.sql("update docsfra.deliveries set run_at = now() - interval '1 hour'");
  expect(await status()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no webhooks worker runs"),
  });

  await app.sql(
    "insert into docsfra.heartbeats (id, role, version, seen_at, worked_at) values ($1, 'webhooks', 3, now() + interval '1 hour', now() - interval '1 hour')",
    [UNKNOWN_ID],
  );
  expect(await status()).toMatchObject({ code: 1, stderr: expect.stringContaining("finish nothing") });
  await app.prisma.heartbeat.deleteMany();

  await app.docsfra.startWorker();
  await app.sql("update docsfra.heartbeats set worked_at = now() - interval '1 hour'");
  await expect.poll(app.docsfra.status).toMatchObject({ stalled: false });
  expect(await cliJson(["status"], app.settings)).toMatchObject({ stalled: false, webhook_workers: 1 });

  await app.serve();
  await app.upload([pdf()]);
  await app.sql(
    "update docsfra.uploads set created_at = now() - interval '1 hour', run_at = now() - interval '1 hour'",
  );
  expect(await status()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no processor worker runs"),
  });
});

test("metrics count attempts and exhaustions, show the backlog, and name no tenant", async () => {
  const metricsPort = await reservePort();
  const app = await startApp({ metricsPort, webhookRetryDelaysS: "600" });
  const receiver = await startReceiver(({ path }) => (path === "/ok" ? 200 : 500));
  await app.docsfra.startWorker();
  const exhausted = await app.complete(receiver.url);
  await app.attempted(exhausted);
  await app.makeRetriesDue();
  await app.settled(exhausted);
  await app.attempted(await app.complete(receiver.url));
  await app.settled(await app.complete(`${receiver.url}ok`));
  const scrape = async () => (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
  await expect
    .poll(async () => (await scrape()).split("\n"))
    .toEqual(
      expect.arrayContaining([
        'docsfra_webhook_attempts_total{outcome="delivered"} 1',
        'docsfra_webhook_attempts_total{outcome="http_status"} 3',
        "docsfra_webhook_exhausted_total 1",
        "docsfra_webhook_delivery_seconds_count 1",
        'docsfra_webhook_backlog{phase="retrying"} 1',
        "docsfra_webhook_oldest_due_seconds 0",
        "docsfra_stalled 0",
      ]),
    );
  expect(await scrape()).not.toMatch(new RegExp(`${app.tenant.id}|127\\.0`));
});

test("bulk replay that is killed and run again makes one new delivery for each job", async () => {
  const app = await startApp();
  await app.sql(
    `with jobs as (
       insert into docsfra.jobs (id, tenant_id, callback_url, status, page_count, finished_at)
       select gen_random_uuid(), $1, case when n > 5 then 'https://h.example/' end, 'completed', 1, now()
       from generate_series(1, 6005) n returning id, tenant_id),
     events as (
       insert into docsfra.events (id, tenant_id, type, job_id, ending, created_at)
       select id, tenant_id, 'document.completed', id, '{}', now() from jobs)
     insert into docsfra.deliveries (id, event_id, subject_id, tenant_id, number, state, finished_at)
     select gen_random_uuid(), id, id, tenant_id, 1, 'skipped', now() from jobs`,
    [app.tenant.id],
  );
  const args = ["deliveries", "replay", "--state", "skipped"];
  const interrupted = startCli(args, app.settings);
  await interrupted.printed(/Replayed \d+ so far/);
  await interrupted.kill();
  expect((await cliJson(args, app.settings)).no_destination).toBe(5);
  expect(await app.sql("select number, count(*)::int from docsfra.deliveries group by 1 order by 1")).toEqual(
    [
      { number: 1, count: 6005 },
      { number: 2, count: 6000 },
    ],
  );
  expect(await cliJson(["deliveries", "list", "--state", "pending"], app.settings)).toHaveLength(6000);
  expect(await cliJson(["deliveries", "list", "--until", "2000-01-01 00:00+03:00"], app.settings)).toEqual(
    [],
  );
});

test("retention deletes the bodies and attempts of old finished deliveries, and nothing else", async () => {
  const [app, receiver] = [
    await startApp(),
    await startReceiver(({ path }) => (path === "/down" ? 500 : 200)),
  ];
  const worker = await app.instance();
  await worker.startWorker();
  const [old, recent, pending] = [
    await app.complete(receiver.url),
    await app.complete(receiver.url),
    await app.complete(`${receiver.url}down`),
  ];
  for (const id of [old, recent, pending]) await app.attempted(id);
  await worker.close();
  await app.sql(
    `update docsfra.deliveries set created_at = created_at - interval '90 days',
       finished_at = finished_at - case subject_id when $1 then interval '31 days' else interval '29 days' end`,
    [old],
  );
  await app.docsfra.startWorker();
  expect(await app.delivery(old, ({ pruned }) => pruned)).toMatchObject({
    state: "delivered",
    statusCode: 200,
  });
  const { attempt, deliveryBody, result, job } = app.prisma;
  expect(await Promise.all([attempt, deliveryBody, result, job].map((model) => model.count()))).toEqual([
    2, 2, 3, 3,
  ]);
  expect((await cli(["explain", old], app.settings)).stdout).toMatch(/^DELIVERED.*past retention/s);
});

test("a mistake gives one line that names it, and a non-zero exit", async () => {
  const { settings, newJob } = await startApp();
  for (const [args, cause, overrides] of [
    [["deliveries", "cancel", await newJob()], "not finished"],
    [["explain", "nothing"], "no job"],
    [["deliveries", "replay"], "filters"],
    [["deliveries", "replay", UNKNOWN_ID, "--dry-run"], "bulk"],
    [["deliveries", "replay", UNKNOWN_ID, "--state", "skipped"], "either"],
    [["deliveries", "replay", "--state", "exhausted", "--tenant", ""], "no tenant"],
    [["deliveries", "list", "--since", "2026-12-31T03:00"], "zone"],
    [["serve", "--roles", "web"], "api, webhooks, processor"],
    [["serve"], "DOCSFRA_SECRET_KEY", { secretKey: "" }],
    [
      ["status"],
      "cannot be reached",
      { databaseUrl: `postgresql://u:hunter2@127.0.0.1:${await reservePort()}/d` },
    ],
    [
      ["migrate"],
      "ECONNREFUSED",
      { databaseUrl: `postgresql://u:hunter2@127.0.0.1:${await reservePort()}/d` },
    ],
  ]) {
    const { code, stderr } = await cli(args, { ...settings, ...overrides });
    expect([code, stderr]).toEqual([1, expect.stringMatching(new RegExp(`^error: .*${cause}.*\n$`))]);
    expect(stderr).not.toContain("hunter2");
  }
});
