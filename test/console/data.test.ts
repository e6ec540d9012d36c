import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { VERIFYING } from "../../src/console/web/snippets.js";
import { until } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";
import { consoleTables, startConsole } from "./support.js";

const ended = (call, { body }) =>
  until("the task", async () => {
    const [task] = (await call(`/tasks?ids=${body.id ?? body.ids}`)).body;
    return task.state !== "running" && task;
  });

test("a read-only sign-in sees no query or result link, even where a receiver echoes them", async () => {
  const app = await startConsole();
  const receiver = await startReceiver(({ path, body }, response) => {
    response.writeHead(500).end(`${path} ${body.toString().replaceAll("/", "\\/")}`);
  });
  await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: `${receiver.url}?token=hunter2` });
  await app.docsfra.startWorker({ roles: ["webhooks"] });
  const job = await app.complete(undefined, { externalItemRef: "why?not" });
  await app.attempted(job);
  const paths = [
    `/jobs/${job}`,
    `/jobs/${job}/payload`,
    "/deliveries",
    "/endpoints",
    `/tenants/${app.tenant.id}`,
  ];
  const seenBy = async (call) =>
    JSON.stringify(await Promise.all(paths.map(async (path) => (await call(path)).body)));

  expect(await seenBy(await app.operator())).toMatch(/hunter2.*document\.md/);
  for (const call of [await app.operator({ readOnly: true }), await app.portal({ readOnly: true })]) {
    expect(await seenBy(call)).not.toMatch(/hunter2|signature=|document\.md/);
    expect((await call(`/jobs/${job}/payload`)).body.external_item_ref).toBe("why?not");
  }
});

test("a read-only sign-in sees only a URL's origin, in every field and in every text that quotes one", async () => {
  const app = await startConsole();
  const receiver = await startReceiver(({ path }, response) => {
    response.writeHead(302, { location: `${path}/` }).end(`no hook ${path.split("/").at(-1)}`);
  });
  const url = `${receiver.url.replace("//", "//hunter1:password@")}services/hunter2`;
  await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: url });
  await app.docsfra.createPortalLink(app.tenant.id, { returnUrl: "https://app.example/hunter3" });
  const job = await app.newJob({ externalItemRef: "https://files.example/hunter4" });
  const message = 'GET https://files.example/hunter5 gave {"see":"https:\\/\\/files.example\\/hunter6"}';
  await app.transact((tx) => app.docsfra.failJob(tx, job, { code: "fetch_failed", message }));
  await app.docsfra.startWorker();
  await app.attempted(job);
  const paths = [
    ...["/jobs", `/jobs/${job}`, `/jobs/${job}/payload`, `/search?q=${job}`, "/deliveries", "/endpoints"],
    ...["/tenants", `/tenants/${app.tenant.id}`, "/sign-ins", "/audit", "/status"],
  ];
  const secretsSeenBy = async (call) => {
    const answers = await Promise.all(paths.map(async (path) => (await call(path)).body));
    return new Set(JSON.stringify(answers).match(/hunter\d/g)).size;
  };

  expect(await secretsSeenBy(await app.operator())).toBe(6);
  for (const call of [await app.operator({ readOnly: true }), await app.portal({ readOnly: true })]) {
    expect(await secretsSeenBy(call)).toBe(0);
    expect((await call(`/jobs/${job}`)).body.deliveries).toMatchObject([
      { url: new URL(url).origin, attempts: [{ statusCode: 302 }] },
    ]);
  }
});

describe("stored headers", () => {
  async function startWithHeader() {
    const [app, old, moved] = [await startConsole(), await startReceiver(), await startReceiver()];
    const update = (changes, options = {}) => app.docsfra.updateTenant(app.tenant.id, changes, options);
    const reset = () => update({ defaultCallbackUrl: old.url, headers: { Authorization: "Bearer hunter2" } });
    await reset();
    /** The header that this receiver gets now. */
    async function sentTo({ requests }) {
      await app.docsfra.sendTest(app.tenant.id);
      return requests.pop().headers.authorization;
    }
    return { app, old, moved, update, reset, sentTo };
  }

  test("stay at their origin, unless the call that moves the URL gives or keeps them", async () => {
    const { app, old, moved, update, reset, sentTo } = await startWithHeader();
    await update({ defaultCallbackUrl: `${old.url}other?path` });
    expect(await sentTo(old)).toBe("Bearer hunter2");

    const move = { defaultCallbackUrl: moved.url };
    const upsert = (tx) => app.docsfra.upsertTenant(tx, { id: app.tenant.id, name: "acme", ...move });
    for (const [change, sent] of [
      [() => update(move), undefined],
      [() => app.transact(upsert), undefined],
      [() => update({ defaultCallbackUrl: null }).then(() => update(move)), undefined],
      [() => update({ ...move, headers: { Authorization: "new" } }), "new"],
      [() => update({ ...move, headers: { Authorization: true } }), "Bearer hunter2"],
      [
        () =>
          update({ defaultCallbackUrl: null, headers: { Authorization: "next" } }).then(() => update(move)),
        "next",
      ],
    ]) {
      await reset();
      await change();
      expect(await sentTo(moved), String(change)).toBe(sent);
    }
  });

  test("that were stored with no URL do not go to one that a page sets", async () => {
    const { moved, update, sentTo } = await startWithHeader();
    await update({ defaultCallbackUrl: null, headers: { Authorization: "Bearer hunter2" } });
    await update({ defaultCallbackUrl: moved.url }, { asTenant: true });
    expect(await sentTo(moved)).toBeUndefined();
  });

  test("cannot be taken to another origin from a page", async () => {
    const { app, old, moved, update, reset, sentTo } = await startWithHeader();
    const headers = { Authorization: true };
    await expect(update({ defaultCallbackUrl: moved.url, headers }, { asTenant: true })).rejects.toThrow(
      "again",
    );
    for (const call of [await app.portal(), await app.operator()]) {
      const save = (changes) => call(`/tenants/${app.tenant.id}`, changes);
      await reset();
      for (const defaultCallbackUrl of [moved.url, null])
        expect((await save({ defaultCallbackUrl, headers })).status).toBe(422);
      await save({ defaultCallbackUrl: `${old.url}other`, headers });
      expect(await sentTo(old)).toBe("Bearer hunter2");
      expect((await save({ defaultCallbackUrl: moved.url })).body.headerNames).toEqual([]);
      expect(await sentTo(moved)).toBeUndefined();
    }
  });
});

describe("the portal", () => {
  test("names none of our workers, keys or settings", async () => {
    const app = await startConsole();
    const job = await app.complete((await startReceiver()).url);
    await app.sql("update docsfra.deliveries set run_at = now() - interval '1 hour'");
    await app.sql("update docsfra.tenants set webhook_secret = 'v1.lost'");
    const [operator, portal] = [await app.operator(), await app.portal()];
    const reveal = `/tenants/${app.tenant.id}/secret/reveal`;

    expect((await operator(`/jobs/${job}`)).body.verdict).toBe("overdue");
    expect((await operator(reveal, {})).body.error.message).toContain("DOCSFRA_SECRET_KEY");
    const answers = [
      await portal(`/jobs/${job}`),
      await portal(`/search?q=${job}`),
      await portal(reveal, {}),
    ];
    expect(JSON.stringify(answers)).not.toMatch(/overdue|worker|docsfra/i);
  });

  test("neither lifts an operator's pause nor renames the tenant, and such a try is no change", async () => {
    const app = await startConsole();
    await app.docsfra.updateTenant(app.tenant.id, { paused: true });
    const portal = await app.portal();
    const change = async (body) => (await portal(`/tenants/${app.tenant.id}`, body)).status;
    expect([await change({ paused: false }), await change({ name: "x" })]).toEqual([403, 422]);
    expect((await app.docsfra.listAuditEntries()).items).toEqual([]);
    await change({ paused: true });
    expect(await change({ paused: false })).toBe(403);
  });

  test("keeps to the tenant's rate limits, which operators do not have", async () => {
    const app = await startConsole();
    const { url } = await startReceiver();
    const job = await app.complete(url);
    const [{ id }] = await app.docsfra.getDeliveries(job);
    const [portal, operator] = [await app.portal(), await app.operator()];
    for (const action of ["test", "replay", "replayAll"])
      await app.docsfra.checkRateLimit(app.tenant.id, action);
    await app.sql("update docsfra.rate_limits set count = 1000, started_at = now() + interval '1 hour'");
    for (const [path, body] of [
      [`/tenants/${app.tenant.id}/test`, { url }],
      [`/jobs/${job}/replay`, {}],
      [`/jobs/${job}/deliveries/${id}/sendNow`, {}],
      ["/deliveries/replay", { dryRun: true }],
    ]) {
      expect((await portal(path, body)).status, path).toBe(429);
      expect((await operator(path, body)).status, path).not.toBe(429);
    }
  });
});

test("saving the form never stores the mask in place of a URL's password", async () => {
  const app = await startConsole();
  const receiver = await startReceiver();
  const portal = await app.portal();
  const save = (defaultCallbackUrl) => portal(`/tenants/${app.tenant.id}`, { defaultCallbackUrl });
  const shown = (await save(receiver.url.replace("//", "//user:hunter2@"))).body.defaultCallbackUrl;
  expect(shown).toContain("user:***@");
  expect((await save(` ${shown} `)).status).toBe(200);
  expect((await save(`${shown}moved`)).body.error.message).toContain("type the password again");
  await app.docsfra.sendTest(app.tenant.id);
  expect(receiver.requests[0].headers.authorization).toBe(`Basic ${btoa("user:hunter2")}`);
});

test("a malformed request is refused by name, and is no fault of ours", async () => {
  const app = await startConsole();
  const operator = await app.operator();
  const odd = ["%00", "%ED%A0%80", "%", "x".repeat(5000)];
  const paths = odd.flatMap((text) => [
    ...["jobs/", "tenants/", "tasks?ids="].map((kind) => `/${kind}${text}`),
    ...["cursor", "limit"].flatMap((name) => [`/audit?${name}=${text}`, `/sign-ins?${name}=${text}`]),
    ...["since", "state", "cursor"].map((name) => `/deliveries?${name}=${text}`),
    `/search?q=${text}`,
    `/activity?period=day&tenantId=${text}`,
  ]);
  for (const path of paths) expect([404, 422], path).toContain((await operator(path)).status);
  expect((await operator("/deliveries/replay", { dryRun: true, since: "yesterday" })).status).toBe(422);
  expect((await operator("/tenants", { name: "x".repeat(70_000) })).status).toBe(413);
  expect((await operator(`/tenants/${app.tenant.id}/erase`, { typed: "acme" })).status).toBe(422);
  expect(app.logs.filter(({ level }) => level === "error")).toEqual([]);
});

test("the console's tables hold no secret, and nothing of an erased job or tenant but who erased it", async () => {
  const app = await startConsole();
  const receiver = await startReceiver();
  const { id, webhookSecret } = await app.docsfra.createTenant({ id: "leaving", name: "Leaving Ltd" });
  const [{ key }] = await app.sql("select id as key from docsfra.tenants where host_id = 'leaving'");
  const [operator, portal] = [await app.operator(), await app.portal({ name: "its engineer" }, id)];
  await app.docsfra.startWorker({ roles: ["webhooks"] });
  const job = await app.complete(`${receiver.url}own-path`, { tenantId: id, externalItemRef: "own-ref" });
  await app.settled(job);
  await portal(`/jobs/${job}/replay`, {});
  await ended(
    portal,
    await portal("/deliveries/replay", { dryRun: false, origin: new URL(receiver.url).origin }),
  );
  const defaultCallbackUrl = "https://user:hunter2@hooks.example/hunter3?token=hunter4";
  await portal(`/tenants/${id}`, { defaultCallbackUrl, headers: { "X-Key": "hunter5" } });
  await portal(`/tenants/${id}/secret/reveal`, {});
  await until(
    "the figures",
    async () => (await app.docsfra.getActivity({ period: "hour", tenantId: id })).delivered,
  );

  await operator(`/jobs/${job}/erase`, { typed: job });
  const kept = await consoleTables(app);
  expect(kept).toContain("https://hooks.example");
  expect(kept).not.toMatch(/hunter|own-ref|own-path|127\.0\.0\.1/);
  expect(kept).not.toContain(webhookSecret);

  expect(await ended(operator, await operator(`/tenants/${id}/erase`, { typed: id }))).toMatchObject({
    state: "done",
  });
  expect(await consoleTables(app)).not.toMatch(new RegExp(`${key}|${job}|Leaving|engineer|hooks.example`));
  expect((await app.docsfra.listAuditEntries()).items).toMatchObject([
    { action: "tenant.erase", subject: id },
  ]);
});

test("a bulk replay returns at once, and another replica tells its progress and its end", async () => {
  const app = await startConsole();
  await app.completeMany(3);
  await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: (await startReceiver()).url });
  const replica = await app.instance();
  await replica.startWorker();
  const operator = await app.operator();
  const id = await app.transact(async (tx) => {
    await tx.$executeRaw`lock table docsfra.deliveries`;
    const { body } = await operator("/deliveries/replay", { states: ["skipped"], dryRun: false });
    expect(await replica.getTask(body.ids[0])).toMatchObject({ state: "running", count: 0 });
    return body.ids[0];
  });
  await expect.poll(() => replica.getTask(id)).toMatchObject({ state: "done", count: 3 });
});

test("the snippets accept a real webhook, and no other body or signature", async () => {
  const app = await startConsole();
  const receiver = await startReceiver();
  await app.docsfra.sendTest(app.tenant.id, { url: receiver.url });
  const { body, headers } = receiver.requests[0];
  const signature = headers["x-signature"];
  const cases = [
    [`${body}`, signature],
    [`${body} `, signature],
    [`${body}`, null],
    [`${body}`, "é"],
  ];
  const input = JSON.stringify(cases.map((pair) => [...pair, app.tenant.webhookSecret]));
  const node = `${VERIFYING.Node}\nconsole.log(JSON.stringify(JSON.parse(process.argv[1]).map((c) => verify(...c))))`;
  const python = `${VERIFYING.Python}\nimport json, sys
print(json.dumps([verify(b.encode(), s, k) for b, s, k in json.loads(sys.argv[1])]))`;
  for (const output of [
    execFileSync(process.execPath, ["--input-type=module", "-e", node, input]),
    execFileSync("python3", ["-c", python, input]),
  ]) {
    expect(JSON.parse(output)).toEqual([true, false, false, false]);
  }
});

test("a refused field comes as a code with its field and values, and never with what was typed", async () => {
  const app = await startConsole();
  const operator = await app.operator();
  const tenant = `/tenants/${app.tenant.id}`;
  for (const [path, body, field, code, values = {}] of [
    [
      tenant,
      { defaultCallbackUrl: "ftp://user:hunter2@hooks.test" },
      "defaultCallbackUrl",
      "url_scheme",
      { scheme: "ftp" },
    ],
    [
      tenant,
      { defaultCallbackUrl: "https://user:***@hooks.test" },
      "defaultCallbackUrl",
      "url_masked_password",
    ],
    [tenant, { headers: { "X-Key: hunter2": "x" } }, "headers", "header_name", { position: 1 }],
    [
      tenant,
      { defaultCallbackUrl: "https://hooks.test", headers: { A: true } },
      "headers",
      "header_new_origin",
    ],
    [tenant, { maxPerSecond: 0 }, "maxPerSecond", "too_low", { min: 0.1 }],
    [tenant, { name: " " }, "name", "not_a_name", { max: 255 }],
    ["/tenants", { name: "x", id: "hunter2 !" }, "id", "not_an_id"],
    [`${tenant}/portal-link`, { name: "x".repeat(201), readOnly: false }, "name", "too_long", { max: 200 }],
  ]) {
    const { status, body: answer } = await operator(path, body);
    expect([status, answer.error.faults]).toEqual([422, [{ field, code, values }]]);
    expect(JSON.stringify(answer)).not.toContain("hunter2");
  }
});
