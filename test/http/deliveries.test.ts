import { describe, expect, test } from "vitest";
import { hang, signatureOf, startReceiver } from "../support/receiver.js";
import { MOUNTS, outcome, startApi } from "./mounts.js";

const post = { method: "POST" };

describe.each(MOUNTS)("in %s", (mount) => {
  test("a tenant lists its failures, replays them, and sees them made good", async () => {
    const app = await startApi(mount, { webhookRetryDelaysS: "0.01" });
    const receiver = await startReceiver(() => 500);
    const other = await app.docsfra.createTenant({ name: "other" });
    await app.docsfra.startWorker();
    await app.complete(receiver.url.replace("//", "//user:password@"), { id: "a", externalItemRef: "ref" });
    await app.complete(receiver.url, { id: "theirs", tenantId: other.id });
    await app.complete(undefined, { id: "b" });
    await app.drained();
    const list = async (query) =>
      (await app.api(`/v1/deliveries?${query}`)).body.deliveries.map((d) => `${d.job_id} ${d.state}`);

    const failures = (await app.api("/v1/deliveries?state=exhausted&unresolved=1")).body;
    const failure = {
      id: expect.any(String),
      event: "document.completed",
      event_id: expect.any(String),
      endpoint_id: null,
      job_id: "a",
      webhook_id: receiver.requests.find(({ payload }) => payload.id === "a").headers["webhook-id"],
      external_item_ref: "ref",
      state: "exhausted",
      url: receiver.url.replace("//", "//user:***@"),
      attempt_count: 2,
      status_code: 500,
      error: "http_status",
      resolved: false,
      created_at: expect.any(String),
      finished_at: expect.any(String),
      next_attempt_at: null,
    };
    expect(failures).toEqual({ deliveries: [failure], next: null });

    receiver.answer = () => 200;
    const replay = async (json) => (await app.api("/v1/deliveries/replay", { json })).body;
    expect(await replay({ since: "2020-01-01", until: "2020-01-02" })).toEqual({
      replayed: 0,
      no_destination: 0,
    });
    expect(
      await app.api("/v1/deliveries/replay", { json: { since: "2020-01-01", until: null } }),
    ).toMatchObject({
      status: 202,
      body: { replayed: 1 },
    });
    await app.drained();
    expect((await replay({ since: "2020-01-01" })).replayed).toBe(0);
    expect(receiver.requests.filter(({ payload }) => payload.id === "theirs")).toHaveLength(2);

    expect(await list("")).toEqual(["a delivered", "b skipped", "a exhausted"]);
    expect(await list("unresolved=true")).toEqual(["b skipped"]);
    expect(await list("until=2020-01-01")).toEqual([]);
    const { next } = (await app.api("/v1/deliveries?limit=2")).body;
    expect(await list(`cursor=${next}`)).toEqual(["a exhausted"]);

    const attempt = (number) => ({
      number,
      started_at: expect.any(String),
      duration_ms: expect.any(Number),
      status_code: 500,
      error: "http_status",
      response_excerpt: null,
    });
    expect((await app.api("/v1/jobs/a/deliveries")).body.deliveries).toEqual([
      expect.objectContaining({ state: "delivered", webhook_id: failure.webhook_id }),
      { ...failure, resolved: true, attempts: [attempt(1), attempt(2)] },
    ]);
  });

  test("a test webhook is signed, and a bad JSON body gets a 4xx that names the cause", async () => {
    const [app, receiver] = [await startApi(mount), await startReceiver(() => 418)];
    const [tests, replay] = ["/v1/webhook-tests", "/v1/deliveries/replay"];
    expect(await app.api(tests, { json: { url: receiver.url } })).toMatchObject({
      status: 200,
      body: { number: 1, status_code: 418, error: "http_status" },
    });
    const { payload, headers, body } = await receiver.request();
    expect([payload.event, headers["x-signature"]]).toEqual([
      "webhook.test",
      signatureOf(body, app.tenant.webhookSecret),
    ]);
    const mislabelled = { ...post, body: `\uFEFF${JSON.stringify({ url: receiver.url })}` };
    expect((await app.api(tests, mislabelled)).body.status_code).toBe(418);

    const typed = (type, body) => ({ ...post, headers: { "content-type": type }, body });
    const unannounced = new Blob([JSON.stringify({ url: "x".repeat(70_000) })]).stream();
    for (const [path, options, expected, message] of [
      [tests, post, "409 no_destination", ""],
      [tests, { json: { url: " " } }, "409 no_destination", ""],
      [tests, { json: { url: "ftp://h.example/" } }, "422 invalid_field", "url: must use https"],
      [tests, { json: { url: 1 } }, "422 invalid_field", "url: must be text"],
      [tests, { json: { uri: receiver.url } }, "422 invalid_field", "uri: is an unknown field; use url"],
      [tests, { json: [] }, "422 invalid_field", "must be a JSON object"],
      [tests, { json: { url: "x".repeat(70_000) } }, "413 too_large", "64 KiB"],
      [tests, { ...typed("application/json", unannounced), duplex: "half" }, "413 too_large", "64 KiB"],
      [tests, typed("application/x-www-form-urlencoded", "url=x"), "415 unsupported_media_type", "send JSON"],
      [tests, typed("application/vnd.api+json", "{url:"), "400 bad_request", "not valid JSON"],
      [replay, { json: {} }, "422 invalid_field", "since: is required"],
      [replay, { json: { since: "yesterday" } }, "422 invalid_field", "since: must be a time"],
      [
        `${replay}?until=2020-01-02`,
        { json: { since: "2020-01-01" } },
        "422 invalid_field",
        "until: is an unknown",
      ],
    ]) {
      const answer = await app.api(path, options);
      expect([outcome(answer), answer.body.error.message]).toEqual([
        expected,
        expect.stringContaining(message),
      ]);
    }
    expect(receiver.requests).toHaveLength(2);
  });

  test("a replay is refused while the job is unfinished or has a pending delivery", async () => {
    const app = await startApi(mount);
    const replay = async (id) => outcome(await app.api(`/v1/jobs/${id}/deliveries`, post));
    expect(await replay(await app.newJob())).toBe("409 job_unfinished");
    expect(await replay(await app.complete("https://h.example/"))).toBe("409 delivery_pending");
  });
});

test.each([
  ["/v1/webhook-tests", {}, 10],
  ["/v1/deliveries/replay", { since: "2020-01-01" }, 10],
  ["/v1/jobs/a/deliveries", {}, 60],
])("%s past its rate gets 429 with Retry-After, for that tenant alone", async (path, json, limit) => {
  const app = await startApi("node:http");
  const other = await app.docsfra.createTenant({ name: "other" });
  // Send over twice the limit, in case a new minute starts during the requests.
  const answers = await Promise.all(Array.from({ length: 2 * limit + 1 }, () => app.api(path, { json })));
  const refused = answers.filter(({ status }) => status === 429);
  expect(answers.length - refused.length).toBeGreaterThanOrEqual(limit);
  expect([outcome(refused[0]), refused[0].headers.get("retry-after")]).toEqual([
    "429 rate_limited",
    expect.stringMatching(/^[1-9]\d?$/),
  ]);
  expect((await app.api(path, { json, key: other.apiKey })).status).not.toBe(429);
});

test("a replay works after skipped, exhausted and delivered, to the destination as it is now", async () => {
  const app = await startApi("node:http", { webhookRetryDelaysS: "0.01" });
  const receiver = await startReceiver(({ path }) => (path === "/old" ? 500 : 200));
  await app.docsfra.startWorker();
  const id = await app.complete(undefined);
  const replay = () => app.api(`/v1/jobs/${id}/deliveries`, post);
  for (const path of ["old", "new", "new"]) {
    await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: receiver.url + path });
    const { status, body } = await replay();
    expect([status, body.job_id, body.url]).toEqual([202, id, receiver.url + path]);
    await app.settled(id);
    expect(receiver.requests.at(-1).headers["webhook-id"]).toBe(body.webhook_id);
  }
  const { deliveries } = (await app.api(`/v1/jobs/${id}/deliveries`)).body;
  expect(deliveries.map(({ state, attempts }) => [state, attempts.map(({ number }) => number)])).toEqual([
    ["delivered", [1]],
    ["delivered", [1]],
    ["exhausted", [1, 2]],
    ["skipped", []],
  ]);

  receiver.answer = hang;
  const concurrent = await Promise.all(Array.from({ length: 10 }, replay));
  expect(concurrent.map(({ status }) => status).sort()).toEqual([202, ...Array(9).fill(409)]);
  (await receiver.request(5)).response.end();
});
