// The manual's examples, run as printed.

import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { asEnvironment, startNode } from "../scripts/harness/processes.js";
import { payloadSchema } from "../src/jobs/payload.js";
import { freePort } from "../src/local/free-port.js";
import { startApp } from "./support/app.js";
import { tempFolder } from "./support/cli.js";
import { startReceiver } from "./support/receiver.js";

const blocks = (page, language) =>
  [...readFileSync(`docs/${page}.md`, "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms)].flatMap(
    ([, kind, code]) => (kind === language ? code : []),
  );

/** Saves a program in a folder where the package is installed. */
function save(name, code) {
  const folder = tempFolder();
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(process.cwd(), join(folder, "node_modules/docsfra"));
  writeFileSync(join(folder, name), code);
  return join(folder, name);
}
const example = (name, language) =>
  blocks("receiving", language).find((code) => code.split("\n")[0].endsWith(name));

test.each([
  ["receiver.mjs", "js", process.execPath],
  ["receiver.py", "python", "python3"],
])("%s takes a real webhook, drops its duplicate, and refuses a forgery", async (name, language, program) => {
  const [app, port] = [await startApp(), await freePort()];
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
  const last = await app.complete(url);
  await expect.poll(() => printed).toBe(`listening\ndocument.completed ${id}\ndocument.completed ${last}\n`);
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

test("the monolith's example sends a webhook, and stops at SIGTERM", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const given = `const { prisma } = await (await import("docsfra")).createDocsfra();
    const [tenantId, callbackUrl] = ${JSON.stringify([app.tenant.id, receiver.url])};`;
  const file = save("app.mjs", `${given}\n${blocks("monolith", "js")[0]}\nawait prisma.$disconnect();`);
  const { child, exited } = startNode([file], asEnvironment(app.settings));
  const { payload } = await receiver.request();
  expect(payload).toMatchObject({ external_item_ref: "invoice-42", status: "completed" });
  await app.settled(payload.id);
  child.kill("SIGTERM");
  expect(await exited).toBe(0);
});

test("the sample payloads have the schema's keys, in order", () => {
  const samples = blocks("receiving", "json").map((code) => JSON.parse(code));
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
