import { Validator } from "@seriousme/openapi-schema-validator";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createServer } from "../../src/http/server.js";
import { updateTenant } from "../../src/tenants/tenants.js";
import { deliverySchema } from "../../src/webhooks/history.js";
import { startApp, startEverything, UNKNOWN_ID } from "../support/app.js";
import { hang, startReceiver } from "../support/receiver.js";

const post = { method: "POST" };

test("a wrong key gets 401, and an unknown, malformed or other tenant's id gets 404", async () => {
  const app = await startApp();
  await app.serve();
  const id = await app.complete(undefined);
  const other = await app.docsfra.createTenant({ name: "other" });
  for (const [suffix, init] of [[""], ["/deliveries"], ["/deliveries", post]]) {
    const ask = async (jobId, options = {}) => {
      const { status, body } = await app.api(`/v1/jobs/${jobId}${suffix}`, { ...init, ...options });
      return `${status} ${body.error.code}`;
    };
    for (const key of ["", "wrong", app.tenant.webhookSecret])
      expect(await ask(id, { key })).toBe("401 unauthorized");
    expect(await ask(id, { key: other.apiKey })).toBe("404 not_found");
    for (const jobId of [UNKNOWN_ID, "42", "%00", "%zz", "x".repeat(500)])
      expect(await ask(jobId)).toBe("404 not_found");
  }
  const lowerCase = { headers: { authorization: `bearer  ${app.tenant.apiKey}` } };
  expect((await app.api(`/v1/jobs/${id.toUpperCase()}`, lowerCase)).body.id).toBe(id);
});

describe("a result link", () => {
  test("downloads without a key, and is refused after any change to its id, file, expiry or signature", async () => {
    const app = await startApp();
    const server = createServer(app.docsfra);
    const [id, otherId] = await app.completeMany(2);
    const link = (await app.docsfra.getJob(app.tenant.id, id)).result.markdown_url.slice(app.base.length);
    const download = await server.inject(link);
    expect([download.body, download.headers["content-disposition"]]).toEqual([
      "# Text\n",
      `attachment; filename="${id}.md"`,
    ]);

    const places = fc
      .integer({ min: "/v1/results/".length, max: link.length - 1 })
      .filter((at) => link[at] !== "/");
    const changed = fc
      .tuple(places, fc.constantFrom(..."019afAFxz", ""))
      .map(([at, by]) => link.slice(0, at) + by + link.slice(at + 1));
    const altered = [
      link.replace(id, otherId),
      link.replace(".md", ".json"),
      link.split("?")[0],
      `${link}&expires=9`,
    ];
    const property = fc.asyncProperty(
      changed.filter((url) => url !== link),
      async (url) => {
        expect([403, ...(url.includes("?") ? [] : [404])]).toContain((await server.inject(url)).statusCode);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300, examples: altered.map((url) => [url]) });
  });

  test("gives a result whole, whether it is empty or spans many slices", async () => {
    const app = await startApp();
    await app.serve();
    for (const markdown of ["", "çağrı 📄 ".repeat(100_000)]) {
      const id = await app.newJob();
      await app.transact((tx) =>
        app.docsfra.completeJob(tx, id, { pageCount: 1, result: { markdown, json: 0 } }),
      );
      const download = await fetch((await app.docsfra.getJob(app.tenant.id, id)).result.markdown_url);
      expect([download.status, (await download.text()) === markdown]).toEqual([200, true]);
    }
  });

  test("gives 410 once expired, and works only while its key is configured", async () => {
    const app = await startApp({ resultLinkTtlS: 2 });
    const link = (await app.docsfra.getJob(app.tenant.id, await app.complete(undefined))).result.json_url;
    const newKey = "a new key that is long enough to be one";
    const statusWith = async (secretKey) =>
      (await createServer(await app.instance({ secretKey })).inject(link)).statusCode;
    expect(await statusWith(newKey)).toBe(403);
    await expect.poll(() => statusWith([newKey, app.settings.secretKey]), { interval: 500 }).toBe(410);
  });
});

describe("a replay", () => {
  test("is refused while the job is unfinished, has a pending delivery, or has no destination", async () => {
    const app = await startApp();
    await app.serve();
    const jobs = {
      job_unfinished: await app.newJob(),
      delivery_pending: await app.complete("https://h.example/"),
      no_destination: await app.complete(undefined),
    };
    for (const [code, id] of Object.entries(jobs)) {
      expect(await app.api(`/v1/jobs/${id}/deliveries`, post)).toMatchObject({
        status: 409,
        body: { error: { code } },
      });
    }
  });

  test("works after skipped, exhausted and delivered, to the destination as it is now, and history stays", async () => {
    const app = await startEverything({ webhookRetryDelaysS: "0.01" });
    const receiver = await startReceiver(({ path }) => (path === "/old" ? 500 : 200));
    const id = await app.complete(undefined);
    for (const path of ["old", "new", "new"]) {
      await updateTenant(app.context, app.tenant.id, { defaultCallbackUrl: receiver.url + path });
      const replay = await app.api(`/v1/jobs/${id}/deliveries`, {
        ...post,
        headers: { "content-type": "application/json" },
      });
      expect(replay).toMatchObject({
        status: 202,
        body: { state: "pending", url: receiver.url + path, attempts: [] },
      });
      await app.settled(id);
      expect(receiver.requests.at(-1).headers["webhook-id"]).toBe(replay.body.id);
    }
    const { deliveries } = (await app.api(`/v1/jobs/${id}/deliveries`)).body;
    expect(deliveries.map((delivery) => deliverySchema.parse(delivery))).toEqual(deliveries);
    expect(deliveries.map(({ state, attempts }) => [state, attempts.map(({ number }) => number)])).toEqual([
      ["delivered", [1]],
      ["delivered", [1]],
      ["exhausted", [1, 2]],
      ["skipped", []],
    ]);
  });

  test("is made once for concurrent requests", async () => {
    const [app, receiver] = [await startEverything(), await startReceiver()];
    const id = await app.complete(receiver.url);
    await app.settled(id);
    receiver.answer = hang;
    const answers = await Promise.all(
      Array.from({ length: 10 }, () => app.api(`/v1/jobs/${id}/deliveries`, post)),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([202, ...Array(9).fill(409)]);
    (await receiver.request(2)).response.end();
  });
});

test("/openapi.json is valid OpenAPI 3.1, with both events and with routes that exist", async () => {
  const server = createServer((await startApp()).docsfra);
  const document = (await server.inject("/openapi.json")).json();
  const validator = new Validator();
  expect(await validator.validate(document)).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(Object.keys(validator.resolveRefs().webhooks)).toEqual(["document.completed", "document.failed"]);
  expect(document.components.schemas.Job.required).toHaveLength(10);

  const routes = Object.entries(document.paths).flatMap(([path, { parameters: _, ...methods }]) =>
    Object.keys(methods).map((method) => ({
      method: method.toUpperCase(),
      url: path.replace(/\{(\w+)\}/g, ":$1"),
    })),
  );
  expect(routes.filter((route) => !server.hasRoute(route))).toEqual([]);
  expect(routes).toHaveLength(server.printRoutes().match(/GET|POST/g).length);
});
