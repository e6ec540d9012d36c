// The manual's examples, run as printed.

import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { query } from "../scripts/harness/database.js";
import { reservePort } from "../scripts/harness/ports.js";
import { asEnvironment, startNode } from "../scripts/harness/processes.js";
import { loadConfig } from "../src/cli/config.js";
import { createCatalogue } from "../src/events/catalogue.js";
import { payloadSchema } from "../src/jobs/payload.js";
import { COMPLETION, newDatabase, pdf, startApp } from "./support/app.js";
import { tempFolder } from "./support/cli.js";
import { startReceiver } from "./support/receiver.js";

const blocks = (page, language) =>
  [...readFileSync(page, "utf8").matchAll(/^ *```(\w+)\n(.*?)^ *```/gms)].flatMap(([, kind, code]) =>
    kind === language ? code : [],
  );

/** Saves a program in a folder where the package is installed. */
function save(name, code) {
  const folder = tempFolder();
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(process.cwd(), join(folder, "node_modules/docsfra"));
  for (const other of ["express", "fastify", "prom-client"])
    symlinkSync(resolve("node_modules", other), join(folder, "node_modules", other));
  writeFileSync(join(folder, name), code);
  return join(folder, name);
}
const example = (name, language) =>
  blocks("docs/receiving.md", language).find((code) => code.split("\n")[0].endsWith(name));

test.each([
  ["receiver.mjs", "js", process.execPath],
  ["receiver.py", "python", "python3"],
])("%s takes a real webhook, drops its duplicate, and refuses a forgery", async (name, language, program) => {
  const [app, port] = [await startApp({ events: { "order.shipped": {} } }), await reservePort()];
  await app.docsfra.startWorker();
  const env = { ...process.env, PORT: String(port), WEBHOOK_SECRET: app.tenant.webhookSecret };
  const child = spawn(program, [save(name, example(name, language))], {
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  onTestFinished(() => void child.kill());
  let printed = "";
  child.stdout.on("data", (text) => {
    printed += text;
  });
  await expect.poll(() => printed).toBe("listening\n");

  const url = `http://127.0.0.1:${port}/`;
  const id = await app.complete(url, { externalItemRef: "çağrı 📄" });
  expect((await app.attempted(id)).statusCode).toBe(204);
  await app.docsfra.replay(id);
  expect(await app.attempted(id)).toMatchObject({ number: 2, statusCode: 204 });
  const stranger = await app.docsfra.createTenant({ name: "stranger" });
  expect((await app.attempted(await app.complete(url, { tenantId: stranger.id }))).statusCode).toBe(401);
  for (const headers of [{}, { "x-signature": "sha256=\u00e9" }]) {
    expect((await fetch(url, { method: "POST", body: "{}", headers })).status).toBe(401);
  }
  const { id: tenantId, webhookSecret: secret } = app.tenant;
  await app.transact(async (tx) => {
    await app.docsfra.upsertEndpoint(tx, { tenantId, url, secret, events: ["order.*"] });
    await app.docsfra.publish(tx, { tenantId, id: "o-1", type: "order.shipped", data: {} });
  });
  await expect.poll(() => printed).toBe(`listening\ndocument.completed ${id}\norder.shipped o-1\n`);
});

test("handler.mjs verifies a real webhook", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  await app.docsfra.startWorker();
  await app.complete(receiver.url);
  const { headers, body } = await receiver.request();
  const call = `const { status } = await POST(new Request("http://h/", ${JSON.stringify({ method: "POST", headers, body: String(body) })}));
    process.exitCode = Math.floor(status / 100);`;
  const file = save("handler.mjs", example("handler.mjs", "js") + call);
  const statusClass = (WEBHOOK_SECRET) => startNode([file], { WEBHOOK_SECRET }).exited;
  expect([await statusClass(app.tenant.webhookSecret), await statusClass("wrong")]).toEqual([2, 4]);
});

test("catch-up.mjs prints each event once, and goes on from its cursor when it is run again", async () => {
  const app = await startApp();
  await app.serve();
  const file = save("catch-up.mjs", example("catch-up.mjs", "js"));
  const ids = [];
  const printed = [];
  for (const _run of [1, 2]) {
    ids.push(...(await app.completeMany(2)));
    const env = { API: app.base, KEY: app.tenant.apiKey };
    const node = startNode([file], env, { cwd: dirname(file), stdio: ["ignore", "pipe", "inherit"] });
    onTestFinished(node.kill);
    createInterface(node.child.stdout).on("line", (line) => printed.push(line));
    await expect.poll(() => printed.length).toBe(ids.length);
    ids.push(await app.complete());
    const { next } = await app.docsfra.readEvents(app.tenant.id, { after: "now" });
    await expect.poll(() => readFileSync(join(dirname(file), "cursor"), "utf8")).toBe(next);
    await node.kill();
  }
  await expect.poll(() => printed).toEqual(ids.map((id) => `document.completed ${id}`));
});

/** The example of a page that holds `text`. */
const exampleWith = (text, page = "docs/monolith.md") =>
  blocks(page, "js").find((code) => code.includes(text)) ?? expect.fail(`no example has ${text}`);

const OLD_PAGE = "test/fixtures/monolith-0.1.0.md";

/** What an example takes for granted. `prisma` stands for the host's own client. */
const GIVEN = {
  prisma: 'const { prisma, close: disconnect } = await (await import("docsfra")).createDocsfra();',
  create: 'import { createDocsfra } from "docsfra";',
  express: `const app = (await import("express")).default();
    await new Promise((resolve) => app.listen(process.env.PORT, "127.0.0.1", resolve));`,
  fastify: 'const app = (await import("fastify")).default();',
  presign: 'const presign = async (key) => "https://files.example/" + key;',
  ocr: 'const ocr = async () => ["one", "two"];',
};

/** Runs a program as a host of `app`'s database, and returns once it has come to its last line. */
async function startProgram(app, ...code) {
  const file = save("app.mjs", `${code.join("\n")}\nconsole.log("at the end");`);
  const env = asEnvironment({
    ...app.settings,
    port: app.port,
    publicUrl: `${app.base}/docs`,
    logLevel: "error",
  });
  const node = startNode([file], env, { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(node.kill);
  const printed = [];
  for await (const line of createInterface(node.child.stdout)) {
    if (line === "at the end") return { ...node, printed };
    printed.push(line);
  }
  throw new Error(`the example failed: ${printed}`);
}

test("getting started leads to a verified webhook whose link downloads, and to an event at two endpoints", async () => {
  const page = "docs/getting-started.md";
  const [{ url }, port] = [await newDatabase(), await reservePort()];
  const here = (text) =>
    text.replaceAll("3000", String(port)).replace("postgresql://user:password@localhost:5432/app", url);
  const [documentCode, eventCode] = blocks(page, "js");
  const [documentOutput, eventOutput] = blocks(page, "text").map((text) => here(text).trim().split("\n"));
  const cwd = dirname(save("document.mjs", documentCode));
  writeFileSync(join(cwd, "event.mjs"), eventCode);
  // The package is linked and the database is migrated already, so the lines of npm and npx are left out.
  execFileSync("sh", ["-ec", here(blocks(page, "sh")[0]).replace(/^np[mx] .*/gm, "")], { cwd });

  /** Runs a program until it has printed the lines that the page shows, in which "…" stands for any text. */
  async function run(name, shown) {
    expect(readFileSync(page, "utf8")).toContain(`node --env-file=.env ${name}`);
    const node = startNode(["--env-file=.env", name], {}, { cwd, stdio: ["ignore", "pipe", "inherit"] });
    onTestFinished(node.kill);
    const printed = [];
    for await (const line of createInterface(node.child.stdout))
      if (printed.push(line) === shown.length) break;
    const patternOf = (line) => `^${line.replace(/[.{}]/g, "\\$&").replaceAll("…", ".+")}$`;
    expect(printed.sort()).toEqual(shown.map((line) => expect.stringMatching(new RegExp(patternOf(line)))));
    return { ...node, lastWord: printed[0].split(" ").at(-1) };
  }

  const first = await run("document.mjs", documentOutput);
  expect(await (await fetch(first.lastWord)).text()).toBe("# Invoice 42");
  // The reader takes longer to press Ctrl-C than the worker takes to record the attempt.
  await expect
    .poll(() => query(url, "select state from docsfra.deliveries"))
    .toEqual([{ state: "delivered" }]);
  first.child.kill("SIGINT");
  await first.exited;
  // Moves time on, so that the next worker finds no trace of the stopped one and starts at once.
  await query(url, "delete from docsfra.heartbeats");

  const second = await run("event.mjs", eventOutput);
  const keysOf = (json) => Object.keys(JSON.parse(json));
  expect(keysOf(second.lastWord)).toEqual(keysOf(blocks("docs/events.md", "json")[0]));
});

test("the example of a declaration accepts the data that its page shows", async () => {
  const code = blocks("docs/events.md", "js")[0].replace(/^import .*|^export /gm, "");
  const catalogue = createCatalogue(new Function("z", `${code} return events;`)(z), []);
  const { event, data } = JSON.parse(blocks("docs/events.md", "json")[0]);
  expect(await catalogue.jsonOf(event, data)).toBe(JSON.stringify(data));
});

test("the examples of the host's own keys, its registry and its probe answer", async () => {
  const app = await startApp();
  await startProgram(
    app,
    `${GIVEN.create} ${GIVEN.express} import { createHandler } from "docsfra/http";`,
    `const logger = console, accountByKey = async (key) => (key === "own" ? { id: "${app.tenant.id}" } : undefined);`,
    exampleWith("registry: register"),
    exampleWith("accountByKey"),
    'app.use("/docs", handler.node);',
  );
  const list = async (key) => (await app.api("/docs/v1/jobs", { headers: { "x-api-key": key } })).status;
  expect([await list("own"), await list("other")]).toEqual([200, 401]);
  await expect.poll(async () => (await fetch(`${app.base}/readyz`)).status).toBe(200);
  expect(await (await fetch(`${app.base}/metrics`)).text()).toContain("docsfra_database_up 1");
});

test("the example of a test passes with only its own two settings, and its process ends", async () => {
  const app = await startApp();
  const { databaseUrl, secretKey } = app.settings;
  const finishInvoice = `const finishInvoice = (docsfra, job) => docsfra.transaction(async (tx) => {
    await docsfra.createJob(tx, { ...job, tenantId: "${app.tenant.id}" });
    await docsfra.completeJob(tx, job.id, ${JSON.stringify(COMPLETION)});
  });`;
  const host = { ...app, settings: { databaseUrl, secretKey } };
  expect(await (await startProgram(host, finishInvoice, exampleWith("docsfra/testing"))).exited).toBe(0);
  expect(await app.delivery("invoice-42")).toMatchObject({ state: "delivered", attemptCount: 3 });
});

test("the example of hot reload keeps one worker and its connections, however often it is loaded", async () => {
  const app = await startApp();
  const module = save("module.mjs", exampleWith("globalThis"));
  await startProgram(
    app,
    `for (let load = 0; load < 30; load++) await (await import("${module}?" + load)).docsfra.status();`,
  );
  const [{ count }] = await app.sql(
    "select count(*)::int from pg_stat_activity where datname = current_database()",
  );
  // The worker's pool holds 8. The library's and this test's hold a few.
  expect(count).toBeLessThan(20);
  expect(await app.sql("select from docsfra.heartbeats")).toHaveLength(1);
});

test("the example of a config file loads", async () => {
  const file = save("docsfra.config.mjs", exampleWith("// docsfra.config.mjs"));
  const names = ["events", "resultLinks", "processDocument", "onAlert"];
  writeFileSync(
    join(dirname(file), "documents.mjs"),
    names.map((name) => `export const ${name} = ${name === "events" ? "{}" : "() => {}"};`).join("\n"),
  );
  expect(Object.keys(await loadConfig(file))).toEqual(names);
});

describe.each([
  ["this release", "docs/monolith.md"],
  ["release 0.1.0", OLD_PAGE],
])("in the manual of %s", (_, page) => {
  test("the examples of Fastify and of another reader take an upload to its webhook", async () => {
    const [app, receiver] = [await startApp(), await startReceiver()];
    await startProgram(
      app,
      `${GIVEN.create} ${GIVEN.ocr} ${GIVEN.fastify}`,
      exampleWith("ocr(", page),
      exampleWith("docsfraRoutes", page),
      'await app.listen({ port: Number(process.env.PORT), host: "127.0.0.1" });',
    );
    await app.upload([["callback_url", receiver.url], pdf()], { path: "/docs/v1/documents" });
    const { payload } = await receiver.request();
    expect(await (await fetch(payload.result.markdown_url)).text()).toBe("one\n\ntwo");
  });

  test("the example of the host's storage gives its links", async () => {
    const [app, receiver] = [await startApp(), await startReceiver()];
    const id = await app.newJob({ callbackUrl: receiver.url });
    await startProgram(
      app,
      `${GIVEN.create} ${GIVEN.presign} delete process.env.PUBLIC_URL;`,
      exampleWith("presign(", page),
      `await docsfra.prisma.$transaction((tx) => docsfra.completeJob(tx, "${id}", { pageCount: 1 }));`,
      "await docsfra.startWorker();",
    );
    const { payload } = await receiver.request();
    expect(payload.result.json_url).toBe(`https://files.example/${app.tenant.id}/${id}.json`);
  });
});

test("the first example of release 0.1.0 sends a webhook, and stops at SIGTERM", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const given = `const [tenantId, callbackUrl] = ${JSON.stringify([app.tenant.id, receiver.url])};`;
  const example = blocks(OLD_PAGE, "js")[0];
  const { child, exited } = await startProgram(app, GIVEN.prisma, given, example, "await disconnect();");
  const { payload } = await receiver.request();
  expect(payload).toMatchObject({ external_item_ref: "invoice-42", status: "completed" });
  await app.settled(payload.id);
  child.kill("SIGTERM");
  expect(await exited).toBe(0);
});

test("each example for a framework is part of a host that the package check runs", () => {
  const squeezed = (code) => code.replace(/\s+/g, " ").trim();
  const hosts = readdirSync("scripts/hosts", { recursive: true, encoding: "utf8" })
    .filter((name) => /\.m?[jt]s$/.test(name))
    .map((name) => squeezed(readFileSync(join("scripts/hosts", name), "utf8")))
    .join("\n");
  // The examples of a transaction are run by test/host/transactions.test.ts.
  const examples = ["js", "ts"].flatMap((language) => blocks("docs/frameworks.md", language));
  for (const code of examples.filter((code) => !code.includes("completeJob")))
    expect(hosts).toContain(squeezed(code));
});

test("the sample payloads have the schema's keys, in order", () => {
  const samples = blocks("docs/receiving.md", "json").map((code) => JSON.parse(code));
  expect(samples.map((sample) => JSON.stringify(payloadSchema.parse(sample)))).toEqual(
    samples.map((sample) => JSON.stringify(sample)),
  );
  expect(samples).toHaveLength(3);
});

test("every link in the manual leads to a file and a heading", () => {
  for (const page of ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)]) {
    for (const [link, path, anchor] of readFileSync(page, "utf8").matchAll(
      /\]\(([^)#:]*)(?:#([\w-]+))?\)/g,
    )) {
      const target = path ? join(dirname(page), path) : page;
      expect(existsSync(target), `${page}: ${link}`).toBe(true);
      if (!anchor) continue;
      const headings = readFileSync(target, "utf8")
        .toLowerCase()
        .match(/(?<=^#+ ).*/gm);
      expect(
        headings.map((heading) => heading.replace(/[^\w -]/g, "").replaceAll(" ", "-")),
        page,
      ).toContain(anchor);
    }
  }
});
