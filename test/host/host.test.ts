import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { Writable } from "node:stream";
import Fastify from "fastify";
import { beforeAll, expect, inject, onTestFinished, test } from "vitest";
import { query } from "../../scripts/harness/database.js";
import { loopbackSettings, until } from "../../scripts/harness/processes.js";
import { docsfraRoutes } from "../../src/http/plugin.js";
import { verifyWebhook } from "../../src/verify.js";
import { newDatabase, pdf, startApp } from "../support/app.js";
import { prismaCli } from "../support/cli.js";
import { listen, startReceiver } from "../support/receiver.js";

const [OURS, HOST] = [".", "test/host"];

beforeAll(() => void execFileSync("npx", ["prisma", "generate"], { cwd: HOST, stdio: "pipe" }));

/** An empty database, for a role that may only create schemas in it and tables in `public`. */
async function plainRoleDatabase() {
  const [username, password] = [`docsfra_${randomBytes(6).toString("hex")}`, randomBytes(12).toString("hex")];
  await query(inject("serverUrl"), `create role ${username} login password '${password}'`);
  onTestFinished(() => query(inject("serverUrl"), `drop role ${username}`));
  const { url, name } = await newDatabase("template0");
  await query(
    url,
    `grant create on database ${name} to ${username}; grant create on schema public to ${username}`,
  );
  return Object.assign(new URL(url), { username, password }).href;
}

async function startHost(databaseUrl, options = {}) {
  const { createHost } = await import("./host.js");
  const host = await createHost({
    ...loopbackSettings(databaseUrl),
    publicUrl: "",
    logLevel: "silent",
    ...options,
  });
  onTestFinished(host.close);
  return host;
}

test.each([
  ["ours", [OURS, HOST]],
  ["the host's", [HOST, OURS]],
])(
  "with %s migrations first and no superuser, both writes commit or roll back together, without drift",
  async (_name, order) => {
    const url = await plainRoleDatabase();
    for (const folder of order)
      expect(await prismaCli(folder, url, "migrate deploy")).toMatchObject({ code: 0 });
    const [host, receiver] = [await startHost(url), await startReceiver()];
    const router = await listen(host.router);
    const tenant = await host.signUp("Acme", receiver.url);
    const { apiKey } = await host.docsfra.rotateApiKey(tenant.id);
    const jobId = await host.receiveInvoice(tenant.id, "inv-1");
    const poll = async () =>
      (await fetch(`${router.url}status/${jobId}`, { headers: { "x-api-key": apiKey } })).json();

    await expect(host.finishInvoice(jobId, "text that PostgreSQL refuses: \0")).rejects.toThrow();
    expect([(await poll()).status, await host.docsfra.prisma.delivery.count()]).toEqual(["queued", 0]);

    await host.finishInvoice(jobId, "Total: 10");
    const { payload } = await receiver.request();
    expect(payload.result.markdown_url).toBe(`https://files.example/${jobId}.md`);
    expect(await poll()).toEqual(payload);
    expect((await host.prisma.invoice.findFirst()).text).toBe("Total: 10");

    const diff = "migrate diff --from-config-datasource --to-schema prisma/schema.prisma --exit-code";
    for (const folder of order) {
      for (const command of [diff, "migrate status"])
        expect(await prismaCli(folder, url, command)).toMatchObject({ code: 0 });
    }
  },
);

test("a host with its own ids does everything from its own code", async () => {
  const { url } = await newDatabase();
  await query(
    url,
    `set search_path = public; ${readFileSync(`${HOST}/prisma/migrations/20261231000000_invoices/migration.sql`, "utf8")}`,
  );
  const host = await startHost(url, { webhookRetryDelaysS: "600" });
  const { docsfra, prisma } = host;
  const [wrong, right] = [await startReceiver(() => 404), await startReceiver()];
  await prisma.organization.createMany({
    data: Array.from({ length: 2000 }, (_, n) => ({ name: `Org ${n}`, webhookUrl: `${wrong.url}?org=${n}` })),
  });

  const first = await host.backfill();
  const tenantId = first[0].id;
  const everyTenant = async () => {
    const page = await docsfra.listTenants({ limit: 1000 });
    return [
      page,
      await docsfra.listTenants({ limit: 1000, cursor: page.next }),
      await docsfra.getWebhookSecret(tenantId),
    ];
  };
  const [before, second] = [await everyTenant(), await host.backfill()];
  expect([tenantId, first.filter(({ created }) => created).length]).toEqual([
    expect.stringMatching(/^c[a-z0-9]{24}$/),
    2000,
  ]);
  expect([second, await everyTenant()]).toEqual([first.map(({ id }) => ({ id, created: false })), before]);

  const attempted = (id, count) =>
    until("the attempt", async () =>
      (await docsfra.getDeliveries(String(id))).find(({ attemptCount }) => attemptCount === count),
    );
  const arrived = async (number) => {
    const { body, headers } = await right.request(number);
    return verifyWebhook(body, headers["x-signature"], await docsfra.getWebhookSecret(tenantId));
  };
  const [lost, pending, rejected] = await Promise.all(
    ["a", "b", "c"].map((number) => host.receiveInvoice(tenantId, number)),
  );
  for (const id of [lost, pending]) await host.finishInvoice(id, "Total: 10");
  await docsfra.sendNow((await attempted(lost, 1)).id);
  expect((await attempted(lost, 2)).state).toBe("exhausted");
  const retrying = await attempted(pending, 1);

  await host.setWebhookUrl(tenantId, right.url);
  expect([(await docsfra.sendTest(tenantId)).statusCode, (await arrived(1)).event]).toEqual([
    200,
    "webhook.test",
  ]);
  await docsfra.sendNow(retrying.id);
  expect(await arrived(2)).toMatchObject({ id: String(pending), external_item_ref: "b" });
  expect(pending).toBeGreaterThan(Number.MAX_SAFE_INTEGER);

  const failures = async () =>
    (await docsfra.listDeliveries({ tenantId, state: "exhausted", unresolved: true })).items;
  expect(await failures()).toMatchObject([{ jobId: String(lost), statusCode: 404 }]);
  expect((await docsfra.replayAll({ tenantId })).replayed).toBe(1);
  expect((await arrived(3)).id).toBe(String(lost));
  await expect.poll(failures).toEqual([]);

  await host.rejectInvoice(rejected);
  expect(await arrived(4)).toMatchObject({ id: String(rejected), status: "failed" });
  await host.reopenInvoice(rejected);
  await host.finishInvoice(rejected, "Total: 20");
  expect(await arrived(5)).toMatchObject({ id: String(rejected), status: "completed" });
});

test("resultLinks that throw, hang or give no URL postpone only their own webhook, at no attempt", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const links = { markdownUrl: "https://files.example/a.md", jsonUrl: "https://files.example/a.json" };
  const answers = {
    throws: () => Promise.reject(new Error("S3 is down")),
    hangs: () => new Promise(() => {}),
    wrong: () => ({}),
    fine: () => links,
  };
  const ids = [];
  const host = await app.instance({ resultLinks: ({ externalItemRef }) => answers[externalItemRef]() });
  for (const externalItemRef of Object.keys(answers)) {
    ids.push(await app.newJob({ callbackUrl: receiver.url, externalItemRef }));
    await app.transact((tx) => host.completeJob(tx, ids.at(-1), { pageCount: 1 }));
  }
  await host.startWorker();
  expect((await receiver.request()).payload.id).toBe(ids.pop());
  for (const id of ids) {
    expect(await app.delivery(id, ({ fault }) => fault)).toMatchObject({
      attemptCount: 0,
      fault: expect.stringContaining("resultLinks"),
    });
  }
});

test("a worker without resultLinks sends no dead links for a result that the host keeps", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const host = await app.instance({ resultLinks: () => ({}) });
  const id = await app.newJob({ callbackUrl: receiver.url });
  await app.transact((tx) => host.completeJob(tx, id, { pageCount: 1 }));
  await app.docsfra.startWorker();
  expect((await app.delivery(id, ({ fault }) => fault)).fault).toContain("no resultLinks option");
  expect(receiver.requests).toEqual([]);
});

test("the Fastify plugin serves under a prefix, leaves the host's routes alone, and logs no signed link", async () => {
  const app = await startApp();
  const docsfra = await app.instance({ publicUrl: `${app.base}/docs` });
  let logged = "";
  const stream = new Writable({
    write(line, _encoding, done) {
      logged += line;
      done();
    },
  });
  const server = Fastify({ logger: { stream } }).post("/echo", async ({ body }) => body);
  await server
    .register(docsfraRoutes, { docsfra, prefix: "/docs" })
    .listen({ host: "127.0.0.1", port: app.port });
  onTestFinished(() => server.close());
  await docsfra.startWorker({ roles: ["processor"] });

  const location = (await app.upload([pdf("Hosted")], { path: "/docs/v1/documents" })).headers.get(
    "location",
  );
  const result = await until("the result", async () => (await app.api(location)).body.result);
  expect(await (await fetch(result.markdown_url)).text()).toBe("Hosted\n");
  expect((await server.inject({ method: "POST", url: "/echo", body: { a: 1 } })).json()).toEqual({ a: 1 });
  expect([logged.includes("/docs/v1/jobs/"), logged.includes("signature=")]).toEqual([true, false]);
});

test("the types take plain and extended transactions, and refuse a root client", () => {
  expect(spawnSync("npx", ["tsc", "--project", HOST], { encoding: "utf8" })).toMatchObject({
    status: 0,
    stdout: "",
  });
});

test.each([
  ["docsfra", /fastify|pdfium|piscina|commander|dist\/cli/],
  ["docsfra/verify", /node_modules|dist\/(?!verify)/],
])("importing %s loads nothing of %s", (name, unwanted) => {
  const hook = `import { writeSync } from "node:fs"; export const load = (url, context, next) => (writeSync(1, url + " "), next(url, context));`;
  const script = `import { register } from "node:module";
    register(${JSON.stringify(`data:text/javascript,${hook}`)});
    await import("${name}");`;
  const loaded = execFileSync(process.execPath, ["--input-type=module", "--eval", script], {
    encoding: "utf8",
  });
  expect(loaded).toContain("/dist/");
  expect(loaded).not.toMatch(unwanted);
});
