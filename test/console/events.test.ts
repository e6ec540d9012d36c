import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { signatureOf, startReceiver } from "../support/receiver.js";
import {
  button,
  expectUsable,
  follow,
  inBothLanguages,
  openConsole,
  press,
  search,
  see,
  seeAfterPoll,
  useBrowser,
} from "./browser.js";
import { startConsole } from "./support.js";

useBrowser();

const events = {
  "invoice.paid": { description: "An invoice was paid in full.", example: { cents: 125 } },
  "member.invited": {},
};

async function startWithEvents(options = {}) {
  const app = await startConsole({ events, ...options });
  const { transaction, publish, upsertEndpoint, listEndpoints } = app.docsfra;
  const tenantId = app.tenant.id;
  return {
    ...app,
    publish: async (fields = {}) =>
      (await transaction((tx) => publish(tx, { tenantId, type: "invoice.paid", data: {}, ...fields }))).id,
    save: async (fields) =>
      (await transaction((tx) => upsertEndpoint(tx, { tenantId, events: ["*"], ...fields }))).id,
    saved: async (id = tenantId) => (await listEndpoints({ tenantId: id })).items.filter((one) => one.id),
  };
}

test("a tenant adds an endpoint, tries it, sends what it missed, gets it back when disabled, and deletes it", async () => {
  const app = await startWithEvents();
  await app.docsfra.startWorker({ roles: ["webhooks"] });
  await inBothLanguages(app, async ({ page, t, id: tenantId, section }) => {
    const receiver = await startReceiver();
    await see(page, t("Receive your first event", "İlk olayınızı alın"));
    await app.publish({ tenantId, ref: "before" });
    await follow(page, t("Endpoints", "Uç noktalar"));
    await press(page, t("Add an endpoint…", "Uç nokta ekle…"));
    await page.getByLabel("URL").fill(receiver.url);
    const add = () => press(page, t("Add the endpoint", "Uç noktayı ekle"));
    await add();
    await see(page, t("Events: Choose at least one.", "Olaylar: En az birini seçin."));
    await page.getByRole("checkbox", { name: "invoice.*" }).check();
    expect(await page.getByRole("checkbox", { name: "paid in full" }).isChecked()).toBe(true);
    await expectUsable(page);
    await add();

    await press(page, t("Go to the secret", "İmza anahtarına git"));
    await press(page, t("Reveal", "Göster"));
    const secret = await page.getByText("whsec_").textContent();
    await page.getByRole("checkbox", { name: "member.invited" }).check();
    await press(section("Events", "Olaylar"), t("Save", "Kaydet"));
    await see(page, new RegExp(t("^Saved$", "^Kaydedildi$")));
    const [endpoint] = await app.saved(tenantId);
    expect(endpoint.events).toEqual(["invoice.*", "member.invited"]);

    await press(page, t("Send an example…", "Örnek gönder…"));
    await press(page, t("Send", "Gönder"));
    await see(page, t("The test arrived", "Test ulaştı"));
    const example = await receiver.request();
    expect(example.payload).toMatchObject({ event: "invoice.paid", data: { cents: 125 } });
    expect(example.headers["x-signature"]).toBe(signatureOf(example.body, secret));
    await press(page, t("Done", "Tamam"));

    await app.sql("update docsfra.endpoints set disabled_at = now() where host_id = $1", [endpoint.id]);
    await app.publish({ tenantId, ref: "meanwhile" });
    await seeAfterPoll(page, t("after five days of failures", "Beş gün boyunca hata verdiği için"));
    await expectUsable(page);
    await press(page, t("Enable…", "Etkinleştir…"));
    await press(page, t("Enable", "Etkinleştir"));
    await press(page, t("Send missed events…", "Kaçırılanları gönder…"));
    // The default period starts when the endpoint was added, and one of the two events is older.
    await see(page, t("1 webhook will be sent", "1 webhook gönderilecek"));
    await page.getByRole("dialog").getByRole("combobox").selectOption({ index: 1 });
    await press(page, t("Send 2 webhooks", "2 webhook gönder"));
    await see(page, t("2 webhooks queued", "2 webhook sıraya alındı"));
    await press(page, t("Done", "Tamam"));
    await expect
      .poll(async () => (await app.docsfra.listDeliveries({ tenantId, state: "delivered" })).items.length)
      .toBe(2);

    await press(page, t("Pause", "Duraklat"));
    await see(page, t("This endpoint is paused", "Bu uç nokta duraklatıldı"));
    await app.publish({ tenantId });
    await press(page, t("Delete…", "Sil…"));
    await seeAfterPoll(
      page,
      t("1 webhook still pending will be cancelled", "Bekleyen 1 webhook iptal edilecek"),
    );
    await press(page, t("Delete the endpoint", "Uç noktayı sil"));
    await see(page, t("No endpoints yet", "Henüz uç nokta yok"));
    expect(receiver.requests).toHaveLength(3);
  });
});

test("an event's page and a job's tell what became of it at each endpoint, and a success hides no failure", async () => {
  const app = await startWithEvents({ webhookRetryDelaysS: [3600] });
  const [good, bad] = [await startReceiver(), await startReceiver(() => 401)];
  await app.docsfra.startWorker({ roles: ["webhooks"] });
  await inBothLanguages(app, async ({ page, t, id: tenantId }) => {
    await app.save({ tenantId, url: `${good.url}all`, events: ["invoice.*"] });
    const failing = await app.save({ tenantId, url: `${bad.url}crm` });
    await app.save({ tenantId, url: `${good.url}members`, events: ["member.*"] });
    await app.publish({ tenantId, type: "member.invited" });
    const eventId = await app.publish({
      tenantId,
      ref: "2027-0042",
      data: { pdf: "https://files.test/a?sig=hunter2" },
    });
    await app.complete(good.url, { tenantId, externalItemRef: "2027-0042" });

    await follow(page, t("Events", "Olaylar"));
    await page.getByRole("link", { name: "member.invited" }).waitFor();
    await page.getByLabel(t("Type", "Tür"), { exact: true }).selectOption("invoice.paid");
    await expect.poll(() => page.locator("td.main").allTextContents()).toEqual(["invoice.paid"]);
    await expectUsable(page);
    await follow(page, "invoice.paid");
    const at = (path) => page.getByRole("article", { name: new RegExp(`/${path}$`) });
    await seeAfterPoll(page, t("Check the secret", "İmza anahtarını ve"));
    await seeAfterPoll(page, t("Delivered to 1 of 2 endpoints", "İletilen: 1 / 2 uç nokta"));
    await see(at("all"), t("The endpoint answered HTTP 200", "HTTP 200 yanıtını verdi"));
    await see(at("members"), t("Not subscribed", "Abone değil"));
    await see(page, "https://•••");
    await expectUsable(page);
    await press(page, t("Reveal links", "Bağlantıları göster"));
    await see(page, "sig=hunter2");
    await press(at("crm"), t("Send now", "Şimdi gönder"));
    await seeAfterPoll(page, t("every attempt failed", "tüm denemeler başarısız oldu"));
    expect((await app.docsfra.listDeliveries({ eventId, state: "exhausted" })).items).toMatchObject([
      { endpointId: failing },
    ]);

    // The dialog outlasts its button, which goes once this event has a delivery there.
    await app.save({ tenantId, url: `${good.url}later`, events: ["invoice.*"] });
    await seeAfterPoll(page, t("Send missed events…", "Kaçırılanları gönder…"));
    await press(page, t("Send missed events…", "Kaçırılanları gönder…"));
    await press(page, t("Send 1 webhook", "1 webhook gönder"));
    await seeAfterPoll(page, t("Delivered to 2 of 3 endpoints", "İletilen: 2 / 3 uç nokta"));
    await see(page, t("1 webhook queued", "1 webhook sıraya alındı"));
    await press(page, t("Done", "Tamam"));

    await search(page, "2027-0042");
    await page.getByRole("link", { name: "invoice.paid" }).first().waitFor();
    await follow(page, "2027-0042");
    await seeAfterPoll(page, t("The webhook was delivered", "Webhook iletildi"));
    await see(page, t("Delivered to 1 of 2 endpoints", "İletilen: 1 / 2 uç nokta"));
    await see(at("crm"), "HTTP 401");
  });
});

test("with no declared events there is no page for them, and an operator's second try adds no second endpoint", async () => {
  const app = await startWithEvents({ events: undefined });
  const { url } = await startReceiver();
  const page = await openConsole(app);
  await see(page, "Upload a document");
  expect(await page.getByRole("link", { name: "Events" }).count()).toBe(0);
  await follow(page, "Endpoints");
  await press(page, "Add an endpoint…");
  await page.getByRole("button", { name: "acme" }).click();
  await page.getByLabel("URL").fill(url);
  await page.getByRole("checkbox", { name: "document.failed" }).check();
  await page.route("**/api/endpoints", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await press(page, "Add the endpoint");
  await see(page, "may or may not have been done");
  await press(page, "Add the endpoint");
  await button(page, "Send an example…").waitFor();
  expect(await app.saved()).toMatchObject([{ url, events: ["document.failed"] }]);
});

test("the routes of endpoints and events keep to what each viewer may see and do", async () => {
  let isBroken = false;
  const formatEvent = ({ data }) => (isBroken ? Promise.reject(new Error("our secret bug")) : data);
  const app = await startWithEvents({ formatEvent });
  const { url } = await startReceiver();
  const other = (await app.docsfra.createTenant({ name: "other" })).id;
  const [tenant, neighbour] = [await app.portal(), await app.portal({}, other)];
  const [operator, reader] = [await app.operator(), await app.operator({ readOnly: true })];
  const fields = { nonce: randomUUID(), url: `${url}hunter2`, events: ["*"], description: "" };

  // The same nonce gives each tenant its own endpoint, even if it equals the id of another tenant's endpoint.
  await app.save({ id: fields.nonce, tenantId: other, url });
  const { id } = (await tenant("/endpoints", { ...fields, tenantId: app.tenant.id })).body;
  expect((await neighbour("/endpoints", { ...fields, tenantId: other })).body.created).toBe(true);
  expect([(await app.saved()).length, (await app.saved(other)).length]).toEqual([1, 2]);
  expect((await tenant("/endpoints/unknown", { url, events: ["*"] })).status).toBe(404);

  const path = `/endpoints/${id}`;
  const refusal = async (changes) => (await tenant(path, changes)).body.error;
  expect((await refusal({ events: ["invoce.*"] })).faults).toEqual([
    { field: "events", code: "events_unknown", values: { patterns: "invoce.*" } },
  ]);
  expect((await refusal({ description: "a\nb" })).faults).toMatchObject([{ code: "not_one_line" }]);

  // No worker is running. Operators are told so, and tenants see only that the webhook is waiting.
  const event = `/events/${await app.publish({ data: { note: "see https://files.test/a b/hunter2" } })}`;
  const job = `/jobs/${await app.complete(undefined)}`;
  for (const page of [event, job]) {
    expect((await operator(page)).body.endpoints).toMatchObject([{ verdict: "overdue" }]);
    const hidden = { verdict: "waiting", summary: "", nextStep: "" };
    expect((await tenant(page)).body).toMatchObject({ ...hidden, endpoints: [hidden] });
  }
  for (const page of [event, `${event}/payload`, path, "/endpoints", "/audit"])
    expect(JSON.stringify((await reader(page)).body), page).not.toContain("hunter2");

  const { version } = (await tenant(path)).body;
  await operator(path, { paused: true });
  expect((await refusal({ maxPerSecond: 1, version })).code).toBe("changed_meanwhile");
  expect((await refusal({ paused: false })).code).toBe("paused_by_operator");

  isBroken = true;
  const body = await tenant(`${event}/payload`);
  expect([body.status, JSON.stringify(body.body).includes("secret bug")]).toEqual([500, false]);
  expect((await tenant(event)).body.verdict).toBe("paused");
});
