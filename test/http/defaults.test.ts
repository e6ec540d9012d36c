// What a tenant may do at a host that has set no option.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createHandler } from "../../src/http/handler.js";
import { COMPLETION, pdf, startApp } from "../support/app.js";
import { startCli } from "../support/cli.js";
import { MOUNTS, outcome, startApi } from "./mounts.js";

const uploadBoth = (app) =>
  Promise.all(
    ["/v1/documents", "/v1/batches"].map(async (path) => outcome(await app.upload([pdf()], { path }))),
  );
const REFUSED = ["404 not_found", "404 not_found"];

describe.each(MOUNTS)("in %s", (mount) => {
  test("uploads are refused until a processor has run, and a tenant erases only its uploads", async () => {
    const app = await startApi(mount, { hasReader: false });
    expect(await uploadBoth(app)).toEqual(REFUSED);
    expect(await app.prisma.job.count()).toBe(0);

    const worker = await app.instance({ processDocument: () => COMPLETION });
    await worker.startWorker({ roles: ["processor"] });
    const uploaded = (await app.upload([pdf()])).body.id;
    await app.settled(uploaded);
    await worker.close();
    expect(await uploadBoth(app)).toEqual(["202", "202"]);

    const made = await app.complete(undefined);
    const erase = async (id) => outcome(await app.api(`/v1/jobs/${id}`, { method: "DELETE" }));
    expect([await erase(made), await erase(uploaded)]).toEqual(["403 job_not_erasable", "204"]);
    expect(outcome(await app.api(`/v1/jobs/${made}`))).toBe("200");
  });

  test("the option `uploads` decides, whether or not a processor has run", async () => {
    const open = await startApi(mount, { hasReader: false, handlerOptions: { uploads: true } });
    const closed = await startApi(mount, { handlerOptions: { uploads: false } });
    expect([await uploadBoth(open), await uploadBoth(closed)]).toEqual([["202", "202"], REFUSED]);
  });
});

test("an option that is text is refused by name", async () => {
  const { docsfra } = await startApp();
  expect(() => createHandler(docsfra, { erase: "false" as never })).toThrow(/^erase: /);
});

test("the upgrade keeps uploads on where a processor has left a trace, and only there", async () => {
  const app = await startApp();
  await app.serve();
  const migration = readFileSync("prisma/migrations/20270101000020_readers/migration.sql", "utf8");
  async function afterUpgrade() {
    await app.sql(`delete from docsfra.readers; ${migration}`);
    return (await app.instance()).hasReader();
  }
  const heartbeat = (role) =>
    app.sql(
      "insert into docsfra.heartbeats (id, role, seen_at, worked_at) values (gen_random_uuid(), $1, now(), now())",
      [role],
    );

  await app.complete(undefined);
  await heartbeat("webhooks");
  const { id } = (await app.upload([pdf()])).body;
  expect(await afterUpgrade()).toBe(false);

  await heartbeat("processor");
  expect(await afterUpgrade()).toBe(true);

  await app.sql("delete from docsfra.heartbeats");
  await app.transact((tx) => app.docsfra.completeJob(tx, id, COMPLETION));
  expect(await afterUpgrade()).toBe(true);
});

test("a plain `docsfra serve` leaves uploads to a host's reader from its first run, unless the role is named", async () => {
  const app = await startApp();
  const settings = { ...app.settings, port: app.port };
  const processors = () => app.prisma.heartbeat.count({ where: { role: "processor" } });
  const statusOf = async (id) => (await app.api(`/v1/jobs/${id}`)).body.status;
  const upload = async () => (await app.upload([pdf()])).body.id;
  const asTenant = { method: "DELETE", headers: { authorization: `Bearer ${app.tenant.apiKey}` } };
  const erase = async () =>
    (await fetch(`${app.base}/v1/jobs/${await app.complete(undefined)}`, asTenant)).status;

  const plain = startCli(["serve"], settings);
  await plain.printed(/"serving"/);
  await app.settled(await upload());
  expect(await erase()).toBe(403);

  const host = await app.instance({ processDocument: () => COMPLETION });
  await host.startWorker({ roles: ["processor"] });
  await host.close();
  const waiting = await upload();
  await plain.printed(/reads no uploads, because the application's own reader has run/);
  await expect.poll(processors).toBe(0);
  expect([await statusOf(waiting), (await app.api("/readyz")).status]).toEqual(["queued", 200]);
  plain.child.kill("SIGTERM");
  expect(await plain.closed).toBe(0);

  await startCli(["serve", "--roles", "api,processor", "--erase"], settings).printed(/"serving"/);
  await expect.poll(() => statusOf(waiting)).toBe("completed");
  expect(await erase()).toBe(204);
});
