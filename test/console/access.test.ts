import { randomUUID } from "node:crypto";
import { describe, expect, test, vi } from "vitest";
import { createApi } from "../../src/console/handler.js";
import { operatorRoutes } from "../../src/console/routes/operators.js";
import { createHandler } from "../../src/http/handler.js";
import { startApp, UNKNOWN_ID } from "../support/app.js";
import { startReceiver } from "../support/receiver.js";
import { consoleTables, startConsole, tokenOf } from "./support.js";

// Taken from the router, so that a new route is tested without being listed here.
const namesOf = ({ routes }) =>
  routes.filter(({ method }) => method !== "ALL").map(({ method, path }) => `${method} ${path}`);
const ROUTES = namesOf(createApi()).filter((route) => route !== "POST /sign-in");
const FOR_OPERATORS = namesOf(operatorRoutes);
const OWN_SESSION = ["GET /session", "POST /sign-out"];
const SAME_FOR_ALL = "GET /event-types";

/** Calls each route with a request that is valid for `target`, and groups the routes by response status. */
async function callAll(call, routes, target, headers = {}) {
  const answers = {};
  for (const route of routes) {
    const [method, pattern] = route.split(" ");
    const id = target[pattern.split("/")[1]] ?? UNKNOWN_ID;
    const path = pattern
      .replace(":id", id)
      .replace(":delivery", pattern.startsWith("/events") ? target.eventDelivery : target.delivery)
      .replace(/:action.*/, "sendNow");
    const body = {
      "/deliveries/replay": { dryRun: false, tenantId: target.tenants },
      "/tenants/:id": { paused: true },
      "/endpoints": {
        tenantId: target.tenants,
        nonce: randomUUID(),
        url: target.url,
        events: ["*"],
        description: "",
      },
      "/endpoints/:id": { paused: true },
      "/endpoints/:id/replay-missed": { since: "2020-01-01T00:00:00Z", dryRun: false },
    }[pattern] ?? { graceS: 0, typed: id, readOnly: false, name: "x" };
    const query =
      target.query ?? `period=hour&q=${target.jobs}&tenantId=${target.tenants}&ids=${target.tasks}`;
    const answer = await call(`${path}?${query}`, method === "POST" ? body : undefined, headers);
    answers[answer.status] = [...(answers[answer.status] ?? []), route];
  }
  return answers;
}

async function startWithJob(options = {}) {
  const app = await startConsole({ events: { "invoice.paid": {} }, ...options });
  const receiver = await startReceiver();
  await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: receiver.url });
  const job = await app.complete(undefined, { externalItemRef: "acme-invoice" });
  const [delivery] = await app.docsfra.getDeliveries(job);
  const task = await app.docsfra.startTask({
    type: "replayAll",
    filter: { tenantId: app.tenant.id },
    dryRun: true,
  });
  const [tenantId, { url }] = [app.tenant.id, receiver];
  await app.docsfra.transaction(async (tx) => {
    await app.docsfra.upsertEndpoint(tx, { id: "ledger", tenantId, url, events: ["invoice.*"] });
    await app.docsfra.publish(tx, {
      id: "paid-1",
      tenantId,
      type: "invoice.paid",
      data: {},
      ref: "acme-invoice",
    });
  });
  const [{ id: eventDelivery }] = (await app.docsfra.listDeliveries({ eventId: "paid-1" })).items;
  const ofEvents = { endpoints: "ledger", events: "paid-1", eventDelivery, url };
  return {
    ...app,
    target: { jobs: job, tenants: tenantId, delivery: delivery.id, tasks: task.id, ...ofEvents },
  };
}

describe("every route", () => {
  test("refuses whoever has no sign-in that still works", async () => {
    const app = await startWithJob();
    const [operator, tenant] = [await app.operator(), await app.portal()];
    const [signedOut, revoked, expired] = [await app.operator(), await app.portal(), await app.operator()];
    await signedOut("/sign-out", {});
    await operator(`/sign-ins/${revoked.id}/revoke`, {});
    await app.sql("update docsfra.sign_ins set expires_at = now() where id = $1", [expired.id]);
    const unopened = tokenOf(await app.docsfra.createConsoleLink());

    expect(ROUTES.length).toBeGreaterThan(40);
    for (const call of [
      ...[app.client("console"), app.client("portal"), signedOut, revoked, expired],
      app.client("console", `docsfra_console=${unopened}`),
      app.client("console", tenant.cookie.replace("docsfra_portal", "docsfra_console")),
      app.client("portal", operator.cookie.replace("docsfra_console", "docsfra_portal")),
    ]) {
      const withApiKey = { authorization: `Bearer ${app.tenant.apiKey}` };
      expect(await callAll(call, ROUTES, app.target, withApiKey)).toEqual({ 401: ROUTES });
    }
  });

  test("refuses a sign-in to the portal that names no tenant, and never takes it for an operator's", async () => {
    const app = await startWithJob();
    const portal = await app.portal();
    const signIn = await app.docsfra.getSignIn(portal.cookie.split("=")[1], "portal");
    for (const tenantId of [null, undefined]) {
      vi.spyOn(app.docsfra, "getSignIn").mockResolvedValue({ ...signIn, tenantId });
      expect(await callAll(portal, ROUTES, app.target)).toEqual({ 401: ROUTES });
    }
  });

  test("refuses a request from another site, whoever is signed in", async () => {
    const app = await startWithJob({ authorizeOperator: () => ({ name: "staff" }) });
    const routes = namesOf(createApi());
    for (const call of [await app.operator(), await app.portal(), app.client("console")]) {
      for (const headers of [
        { "sec-fetch-site": "cross-site" },
        { "sec-fetch-site": "same-site" },
        { origin: "https://elsewhere.example" },
        { "x-docsfra-console": "" },
      ]) {
        expect(await callAll(call, routes, app.target, headers)).toEqual({ 403: routes });
      }
    }
  });

  test("finds nothing of another tenant's in the portal, and all of its own", async () => {
    const app = await startWithJob();
    const other = await app.portal({}, (await app.docsfra.createTenant({ name: "other" })).id);
    const routes = ROUTES.filter((route) => !OWN_SESSION.includes(route));
    expect(await callAll(other, routes, app.target)).toEqual({
      200: [SAME_FOR_ALL],
      404: routes.filter((route) => route !== SAME_FOR_ALL),
    });

    // If the request names no tenant, the lists show the viewer's own data, and the other routes still give 404.
    const lists = [
      "GET /activity",
      "GET /jobs",
      "GET /events",
      SAME_FOR_ALL,
      "GET /deliveries",
      "GET /endpoints",
    ];
    expect(
      await callAll(other, routes, {
        ...app.target,
        query: `period=hour&q=acme-invoice&ids=${app.target.tasks}`,
      }),
    ).toEqual({
      200: lists,
      404: routes.filter((route) => !lists.includes(route)),
    });
    for (const path of ["/jobs", "/events", "/deliveries", "/endpoints"])
      expect((await other(path)).body.items).toEqual([]);
    expect((await app.docsfra.listAuditEntries()).items).toEqual([]);

    expect(await callAll(await app.portal(), routes, app.target)).toEqual({
      200: expect.any(Array),
      404: FOR_OPERATORS,
      409: ["POST /jobs/:id/replay"],
    });
  });

  test("lets a read-only sign-in read, and neither change nor reveal", async () => {
    const app = await startWithJob({ authorizeOperator: () => ({ name: "support", readOnly: true }) });
    const routes = ROUTES.filter((route) => !OWN_SESSION.includes(route));
    const [reads, changes] = ["GET", "POST"].map((method) =>
      routes.filter((route) => route.startsWith(method)),
    );
    for (const call of [await app.operator({ readOnly: true }), app.client("console")]) {
      expect(await callAll(call, routes, app.target)).toEqual({ 200: reads, 403: changes });
    }
    expect(await callAll(await app.portal({ readOnly: true }), changes, app.target)).toEqual({
      403: changes,
    });
  });

  test("records each change and reveal with who made it", async () => {
    const app = await startWithJob();
    const operator = await app.operator({ name: "on-call" });
    const { jobs, delivery } = app.target;
    await operator(`/jobs/${jobs}/deliveries/${delivery}/cancelDelivery`, {});
    const erasures = ["POST /jobs/:id/erase", "POST /tenants/:id/erase"];
    const changes = ROUTES.filter((route) => /^POST (?!.sign-out)/.test(route) && !erasures.includes(route));
    for (const route of [...changes, ...erasures]) {
      const before = (await app.docsfra.listAuditEntries()).items[0];
      const target = {
        ...app.target,
        "sign-ins": (await app.docsfra.createConsoleLink()).id,
        delivery: route.includes(":delivery") && (await app.docsfra.getDeliveries(jobs))[0].id,
      };
      expect(await callAll(operator, [route], target)).toEqual({ 200: [route] });
      const [entry] = (await app.docsfra.listAuditEntries()).items;
      expect(entry, route).toMatchObject({ actor: "on-call", byOperator: true });
      expect(entry.id, route).not.toBe(before.id);
    }
  });
});

describe("a link", () => {
  test("opens one sign-in, however many try it at once, and not after 15 minutes or in the other area", async () => {
    const app = await startConsole();
    const open = async (area, link) => (await app.client(area)("/sign-in", { link: tokenOf(link) })).status;
    const link = await app.docsfra.createPortalLink(app.tenant.id);
    expect((await fetch(link.url)).status).toBe(200);
    expect(await open("console", link)).toBe(401);
    const statuses = await Promise.all([1, 2, 3, 4].map(() => open("portal", link)));
    expect(statuses.sort()).toEqual([200, 401, 401, 401]);

    const late = await app.docsfra.createConsoleLink();
    expect(await open("portal", late)).toBe(401);
    await app.sql("update docsfra.sign_ins set expires_at = expires_at - interval '15 minutes'");
    expect(await open("console", late)).toBe(401);
    const { items } = await app.docsfra.listSignIns();
    expect(items.map(({ id }) => id)).toEqual([link.id]);
    expect(Date.parse(items[0].expiresAt) - Date.parse(items[0].openedAt)).toBe((12 * 60 - 15) * 60_000);
  });

  test("gives a cookie for its area alone, which works on another replica and is stored nowhere", async () => {
    const app = await startApp({ publicUrl: "https://app.example/docs" });
    const replicas = [app.docsfra, await app.instance()].map((docsfra) => createHandler(docsfra).fetch);
    const ask = (replica, path, { cookie = "", ...init }) =>
      replicas[replica](
        new Request(`http://replica${path}`, { ...init, headers: { cookie, "x-docsfra-console": "1" } }),
      );
    const link = tokenOf(await app.docsfra.createPortalLink(app.tenant.id));
    expect(await consoleTables(app)).not.toContain(link);

    const opened = await ask(0, "/portal/api/sign-in", { method: "POST", body: JSON.stringify({ link }) });
    const [cookie, ...attributes] = opened.headers.get("set-cookie").split("; ");
    expect(attributes).toEqual(
      expect.arrayContaining(["Path=/docs/portal", "HttpOnly", "Secure", "SameSite=Strict"]),
    );
    expect(await (await ask(1, "/portal/api/session", { cookie })).json()).toMatchObject({
      tenantName: "acme",
    });
    expect(await consoleTables(app)).not.toContain(cookie.split("=")[1]);
  });

  test("takes only an http or https URL to return to, and only a tenant that exists", async () => {
    const { docsfra, tenant } = await startApp();
    for (const returnUrl of [
      "javascript:alert(1)",
      "data:text/html,x",
      "//app.example",
      "https://u:p@app.example",
    ]) {
      await expect(docsfra.createPortalLink(tenant.id, { returnUrl })).rejects.toMatchObject({
        code: "invalid_field",
      });
    }
    await expect(docsfra.createPortalLink(tenant.id, { readonly: true })).rejects.toMatchObject({
      code: "invalid_field",
    });
    for (const id of ["nobody", undefined, null, ""]) {
      await expect(docsfra.createPortalLink(id)).rejects.toMatchObject({ code: "tenant_not_found" });
    }
  });
});

test("the host's login lets in only whom it names, and only to the console", async () => {
  const answers = { staff: { name: "staff" }, mistake: true };
  const app = await startConsole({ authorizeOperator: (request) => answers[request.headers.get("cookie")] });
  const statusOf = async (area, cookie) => (await app.client(area, cookie)("/jobs")).status;
  expect(await statusOf("console", "staff")).toBe(200);
  expect(await statusOf("portal", "staff")).toBe(401);
  expect(await statusOf("console", "visitor")).toBe(401);
  expect(await statusOf("console", "mistake")).toBe(500);
});
