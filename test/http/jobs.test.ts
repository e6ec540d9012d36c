import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createHandler } from "../../src/http/handler.js";
import { FAILURE, startApp, UNKNOWN_ID } from "../support/app.js";
import { MOUNTS, outcome, startApi } from "./mounts.js";

const BY_ID = [
  ["GET", "", "200"],
  ["GET", "/deliveries", "200"],
  ["POST", "/deliveries", "409 no_destination"],
  ["DELETE", "", "204"],
];

const ERASE = { handlerOptions: { erase: true } };

describe.each(MOUNTS)("in %s", (mount) => {
  test("a wrong key gets 401, and an unknown, malformed or other tenant's id gets 404", async () => {
    const app = await startApi(mount, ERASE);
    const id = await app.complete(undefined, { id: "Job:1.a_b-".padEnd(128, "x") });
    const other = await app.docsfra.createTenant({ name: "other" });
    for (const [method, suffix, found] of BY_ID) {
      const ask = async (jobId, options = {}) =>
        outcome(await app.api(`/v1/jobs/${jobId}${suffix}`, { method, ...options }));
      for (const key of ["", "wrong", app.tenant.webhookSecret])
        expect(await ask(id, { key })).toBe("401 unauthorized");
      expect(await ask(id, { key: other.apiKey })).toBe("404 not_found");
      const wrong = [UNKNOWN_ID, id.toLowerCase(), id.replace(":", "%253A"), "%00", "a%2Fb", "x".repeat(500)];
      for (const jobId of wrong) expect(await ask(jobId), jobId).toBe("404 not_found");
      // Fastify refuses this before any route.
      if (mount !== "Fastify") expect(await ask("%zz")).toBe("404 not_found");

      const lowerCase = { headers: { authorization: `bearer  ${app.tenant.apiKey}` } };
      expect(await ask(encodeURIComponent(id), lowerCase)).toBe(found);
    }
    expect(app.errors()).toEqual([]);
  });

  test("a result downloads whole without a key, until its job is erased", async () => {
    const app = await startApi(mount, ERASE);
    for (const [id, markdown] of [
      ["empty", ""],
      ["order:7".padEnd(128, "x"), "çağrı 📄 ".repeat(100_000)],
    ]) {
      const job = `/v1/jobs/${await app.newJob({ id })}`;
      expect(outcome(await app.api(job, { method: "DELETE" }))).toBe("409 job_unfinished");
      await app.transact((tx) =>
        app.docsfra.completeJob(tx, id, { pageCount: 1, result: { markdown, json: 0 } }),
      );
      const poll = await app.api(`${job}?cache_buster=1`);
      expect(poll.headers.get("cache-control")).toBe("no-store");
      const link = poll.body.result.markdown_url;
      const download = await app.api(link, { key: "" });
      expect([download.status, download.body === markdown]).toEqual([200, true]);
      expect(download.headers.get("content-disposition")).toBe(`attachment; filename="${id}.md"`);
      const head = await app.api(link, { method: "HEAD" });
      expect([head.status, head.headers.get("content-length")]).toEqual([
        200,
        `${Buffer.byteLength(markdown)}`,
      ]);
      expect(outcome(await app.api(`${link}x`))).toBe("403 invalid_link");

      expect(await app.api(job, { method: "DELETE" })).toMatchObject({ status: 204, body: "" });
      for (const gone of [job, link]) expect(outcome(await app.api(gone))).toBe("404 not_found");
    }
    expect(app.errors()).toEqual([]);
  });

  test("jobs are listed as payloads, by filters as people type them, and only to their tenant", async () => {
    const app = await startApi(mount);
    const tenantId = app.tenant.id;
    await app.transact((tx) =>
      app.docsfra.createBatch(tx, { tenantId, id: "batch:1", externalBatchRef: "b" }),
    );
    await app.complete(undefined, { id: "a", externalItemRef: "Fatura 1+1 ç" });
    await app.newJob({ id: "b", batchId: "batch:1" });
    await app.newJob({ id: "c" });
    await app.transact((tx) => app.docsfra.failJob(tx, "c", FAILURE));
    const list = async (query, options = {}) => {
      const { body } = await app.api(`/v1/jobs?${query}`, options);
      return body.jobs?.map(({ id }) => id).join("") ?? body.error.message;
    };

    const first = (await app.api("/v1/jobs?limit=2")).body;
    expect(first.jobs[0]).toEqual((await app.api("/v1/jobs/c")).body);
    expect((await app.api(`/v1/jobs?limit=2&cursor=${first.next}`)).body).toMatchObject({
      jobs: [{ id: "a", event: "document.completed" }],
      next: null,
    });

    const inAnHour = new Date(Date.now() + 3_600_000).toISOString().slice(0, 19);
    for (const [query, ids] of [
      ["", "cba"],
      ["status=&batch_id=&external_item_ref=&since=&until=%20&cursor=&limit=", "cba"],
      ["status=Failed+", "c"],
      ["batch_id=batch%3A1", "b"],
      ["batch_id=unknown", ""],
      ["batch_id=%00", ""],
      [new URLSearchParams({ external_item_ref: "Fatura 1+1 ç" }), "a"],
      ["since=2020-01-01", "cba"],
      ["until=2020-01-01", ""],
      [`since=${inAnHour}Z`, ""],
      [`since=${inAnHour}+03:00`, "cba"],
      [`since=${inAnHour}.123456%2B03:00`, "cba"],
      [`until=${inAnHour}-03:00`, "cba"],
    ]) {
      expect(await list(query), `${query}`).toBe(ids);
    }
    for (const [query, message] of [
      ["state=failed", "state: is an unknown parameter; use status, batch_id"],
      ["tenant_id=x", "tenant_id: is an unknown parameter"],
      ["__proto__=x", "__proto__: is an unknown parameter"],
      ["status=failed&status=queued", "status: is repeated"],
      ["status=done", "status: must be one of queued, processing, completed, failed"],
      ["limit=1001", "limit: must be a whole number from 1 to 1000"],
      ["limit=ten", "limit: must be a whole number"],
      ["cursor=nonsense", "cursor: "],
      ["external_item_ref=%00", "external_item_ref: must not contain a NUL"],
      [`since=${inAnHour}`, "since: must be a time with its zone"],
      ["since=2026-03-01&until=2026-03-01", "until: must be after since"],
    ]) {
      expect(await list(query)).toContain(message);
    }
    const key = (await app.docsfra.createTenant({ name: "other" })).apiKey;
    for (const query of ["", "batch_id=batch:1", `cursor=${first.next}`])
      expect(await list(query, { key })).toBe("");
  });
});

describe("a result link", () => {
  const statusOf = async (docsfra, url) => (await createHandler(docsfra).fetch(new Request(url))).status;

  test("is refused after any change to its id, file, expiry or signature", async () => {
    const app = await startApp();
    const handler = createHandler(app.docsfra);
    const [id, otherId] = await app.completeMany(2);
    const link = (await app.docsfra.getJob(app.tenant.id, id)).result.markdown_url;
    expect(await statusOf(app.docsfra, link)).toBe(200);

    const places = fc
      .integer({ min: `${app.base}/v1/results/`.length, max: link.length - 1 })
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
        expect((await handler.fetch(new Request(url))).status).toBe(403);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300, examples: altered.map((url) => [url]) });
  });

  test("gives 410 once expired, and works only while its key is configured", async () => {
    const app = await startApp({ resultLinkTtlS: 1 });
    const link = (await app.docsfra.getJob(app.tenant.id, await app.complete(undefined))).result.json_url;
    const newKey = "a new key that is long enough to be one";
    expect(await statusOf(await app.instance({ secretKey: newKey }), link)).toBe(403);
    const rotated = await app.instance({ secretKey: [newKey, app.settings.secretKey] });
    await expect.poll(() => statusOf(rotated, link), { interval: 200 }).toBe(410);
  });
});
