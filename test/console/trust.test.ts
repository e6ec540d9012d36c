// The ways in which a page could mislead. Each is tried on a phone: in the portal in both languages, and in the
// console where only operators can meet it.
import { expect, onTestFinished, test } from "vitest";
import { startReceiver } from "../support/receiver.js";
import {
  button,
  clickUntilTaken,
  expectNoOverflow,
  expectUsable,
  follow,
  inBothLanguages,
  openConsole,
  PHONE,
  press,
  ready,
  search,
  see,
  seeAfterPoll,
  useBrowser,
} from "./browser.js";
import { startConsole } from "./support.js";

useBrowser();

/** Delays the page's POSTs to `path` until the returned function is called. */
async function holdPosts(page, path) {
  let release: () => void;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(`**/api${path}`, async (route) => {
    if (route.request().method() === "POST") await released;
    await route.fallback();
  });
  return release;
}

/**
 * Clicks one spot twice with the clock paused. The second click comes once `changed` says that the content has
 * changed.
 */
async function pressTwice(locator, changed, successor = undefined) {
  const page = locator.page();
  await ready(locator);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 10_000);
  try {
    let spot: [number, number];
    await clickUntilTaken(locator, async () => {
      await locator.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await locator.boundingBox();
      spot = [x + width / 2, y + height / 2];
      await page.mouse.click(...spot);
    });
    await expect.poll(() => page.clock.runFor(1).then(changed), { interval: 100 }).toBe(true);
    await page.mouse.click(...spot);
    // In a wider window, this button would have taken that very spot.
    await successor?.click({ force: true });
  } finally {
    await page.clock.resume();
  }
}

const shows = (page, text) => () => page.getByText(text).first().isVisible();
const focused = (page) => page.evaluate(() => document.activeElement.tagName);

test("a second press does nothing, and no row moves under the pointer", async () => {
  const app = await startConsole({ webhookRetryDelaysS: [3600, 3600, 3600, 3600] });
  const { url } = await startReceiver(() => 500);
  await app.docsfra.startWorker();
  await inBothLanguages(app, async ({ page, t, id }) => {
    const job = await app.complete(url, { tenantId: id });
    const actions = async () =>
      (await app.docsfra.listAuditEntries({ tenantId: id })).items.map(({ action }) => action);
    await app.attempted(job);
    await search(page, job);
    await pressTwice(button(page, t("Send now", "Şimdi gönder")), async () => (await actions()).length === 1);
    await seeAfterPoll(page, t("attempt 2", "2. deneme ·"));
    await press(page, t("Cancel delivery…", "Gönderimi iptal et…"));
    await see(page, t("gives up the 3 attempts", "kalan 3 deneme"));
    await expectNoOverflow(page);
    await pressTwice(
      button(page, t("Cancel delivery", "Gönderimi iptal et")),
      shows(page, t("was cancelled", "iptal edildi")),
      button(page, t("Replay", "Yeniden gönder")),
    );
    await ready(button(page, t("Sign out", "Çıkış yap")));
    expect(await actions()).toEqual(["delivery.cancel", "delivery.send_now"]);
    await pressTwice(button(page, t("Replay", "Yeniden gönder")), () =>
      page.getByText(t("was cancelled", "Webhook iptal edildi")).isHidden(),
    );
    await ready(button(page, t("Sign out", "Çıkış yap")));
    expect(await actions()).toEqual(["job.replay", "delivery.cancel", "delivery.send_now"]);
  });

  for (const name of ["first", "second"]) await app.docsfra.createConsoleLink({ name });
  const page = await openConsole(app);
  await follow(page, "Sign-ins");
  const place = () => button(page, "Revoke… first").boundingBox();
  const before = await place();
  await app.docsfra.createConsoleLink({ name: "third" });
  await seeAfterPoll(page, "Show updates");
  await press(page, "Revoke… second");
  await see(page, "One unused link to the console stops working");
  await pressTwice(button(page, "Revoke"), shows(page, "Ended"));
  expect(await place()).toEqual(before);
  const { items } = await app.docsfra.listSignIns();
  expect(items.filter(({ openedAt }) => !openedAt).map(({ name }) => name)).toEqual(["third", "first"]);
});

test("a tenant loses no setting, webhook or typing without a question", async () => {
  const app = await startConsole();
  const { url } = await startReceiver();
  await inBothLanguages(app, async ({ page, t, id, update, section, openSettings }) => {
    const stored = () => app.docsfra.getTenant(id);
    await update({ defaultCallbackUrl: url });
    await app.completeMany(3, { tenantId: id });
    await app.complete(`${url}own`, { tenantId: id });
    await openSettings();

    const headers = section("Headers", "Başlıklar");
    await press(headers, t("Add a header", "Başlık ekle"));
    await headers.getByLabel(t("Name", "Ad"), { exact: true }).fill("X-Mine");
    await headers.getByLabel(t("Value", "Değer")).fill("mine");
    const release = await holdPosts(page, `/tenants/${id}`);
    await page.keyboard.press("Enter");
    await update({ headers: { "X-Theirs": "theirs" } });
    release();
    await see(headers, t("It is now: X-Theirs", "Şu anki değer: X-Theirs"));
    expect((await stored()).headerNames).toEqual(["X-Theirs"]);
    await expectUsable(page);
    await press(headers, t("Start again from theirs", "Güncel değerden başla"));

    const rate = section("Rate limit", "Hız sınırı").getByRole("textbox");
    const answer = await holdPosts(page, `/tenants/${id}`);
    await rate.pressSequentially("5\n0");
    answer();
    await expect.poll(stored).toMatchObject({ maxPerSecond: 5 });
    await ready(button(section("Rate limit", "Hız sınırı"), t("Save", "Kaydet")));
    // Playwright answers the question about leaving with No.
    await follow(page, t("Jobs", "İşler"));
    expect(await rate.inputValue()).toBe("50");
    await rate.press("Enter");
    await see(page, t("Saved", "Kaydedildi"));
    expect((await stored()).maxPerSecond).toBe(50);

    await page.getByRole("textbox", { name: "URL" }).clear();
    await page.keyboard.press("Enter");
    await see(page, t("3 webhooks still pending will be cancelled", "Bekleyen 3 webhook iptal edilecek"));
    await see(page, t("1 stored header will be deleted: X-Theirs", "1 kayıtlı başlık silinecek: X-Theirs"));
    expect((await stored()).defaultCallbackUrl).toBe(url);
    await press(page, t("Remove the URL", "URL'yi kaldır"));
    await expect
      .poll(async () => (await app.docsfra.listDeliveries({ tenantId: id, state: "cancelled" })).items)
      .toHaveLength(3);
  });
});

test("an operator loses no new key and no tenant's pause, and makes no tenant twice", async () => {
  const app = await startConsole();
  const { id } = app.tenant;
  await app.docsfra.updateTenant(id, { paused: true }, { asTenant: true });
  await app.complete((await startReceiver()).url);
  const page = await openConsole(app);
  await page.goto(`${app.base}/console/tenants/${id}`);
  await press(page, "Resume…");
  await see(page, "The tenant set this pause itself");
  await see(page, "1 webhook will be released");
  await press(page, "Go back");
  await press(page, "Take over…");
  await see(page, "Your pause goes on top of that one");
  await press(page, "Take over");
  await see(page, "Paused by an operator");
  await press(page.locator(".notice"), "Resume…");
  await see(page, "a pause of its own under this one, that stays");
  await press(page, "Resume");
  await see(page, "Paused by the tenant");

  const release = await holdPosts(page, `/tenants/${id}/api-key`);
  await press(page.getByRole("region", { name: "API key" }), "Rotate…");
  await press(page, "Rotate");
  await page.keyboard.press("Escape");
  await button(page, "Go back").click({ force: true });
  release();
  await see(page, "dfk_");
  await page.keyboard.press("Escape");
  await expectUsable(page);
  expect(await app.docsfra.authenticate(await page.getByText("dfk_").textContent())).toBe(id);
  await press(page, "Done");

  await follow(page, "Tenants");
  await page.route("**/api/tenants", async (route) => {
    if (route.request().method() !== "POST") return route.fallback();
    await route.fetch();
    await route.abort();
  });
  await press(page, "New tenant");
  await page.keyboard.type("Twin\n");
  await see(page, "may or may not have been done");
  await page.unrouteAll();
  await press(page, "Create");
  await see(page, "Your first try created this tenant");
  expect((await app.docsfra.listTenants({ search: "Twin" })).items).toHaveLength(1);
});

test("the portal shows nothing that is no longer true", async () => {
  const app = await startConsole();
  const { url } = await startReceiver();
  await inBothLanguages(app, async ({ page, t, id, update, section, openSettings }) => {
    await update({ defaultCallbackUrl: url });
    const [job] = await app.completeMany(2, { tenantId: id });
    await app.sql(
      "update docsfra.deliveries set run_at = now() - interval '1 hour', created_at = now() - interval '1 hour' where tenant_id = $1",
      [id],
    );
    await seeAfterPoll(page, t("delayed on our side", "bizim tarafımızda gecikiyor"));

    await follow(page, t("Deliveries", "Gönderimler"));
    await press(page, t("Pending", "Bekliyor"));
    const states = () => page.locator("td.state").allTextContents();
    await expect.poll(states).toHaveLength(2);
    await app.docsfra.cancelDelivery((await app.docsfra.getDeliveries(job))[0].id);
    await seeAfterPoll(page, t("Left the list", "Listeden çıktı"));
    expect((await states()).sort()).toEqual(t(["Left the list", "Pending"], ["Bekliyor", "Listeden çıktı"]));
    await page.route("**/api/**", () => {});
    await seeAfterPoll(page, t("This page is out of date", "Bu sayfa güncel değil"));
    await expectUsable(page);
    await page.unrouteAll({ behavior: "ignoreErrors" });

    await page.goto(`${app.base}/portal/jobs?period=custom&since=2020-01-02T00:00:00Z`);
    const from = page.getByLabel(t("From (GMT+3)", "Başlangıç (GMT+3)"));
    await press(page, t("Completed", "Tamamlandı"));
    await from.fill("2021-03-04T05:06");
    await page.goBack();
    await expect.poll(() => from.inputValue()).toBe("2020-01-02T03:00");

    await search(page, "late");
    await see(page, t("No job matches", "Eşleşen bir iş yok"));
    await app.complete(url, { tenantId: id, externalItemRef: "late" });
    await search(page, "late");
    await page.getByRole("heading", { name: "late" }).waitFor();

    await openSettings();
    await page.getByRole("textbox", { name: "URL" }).fill("no scheme");
    await press(page, t("Send a test", "Test gönder"));
    await page.getByRole("alert").waitFor();
    const secret = await app.docsfra.getWebhookSecret(id);
    await press(section("Signing secret", "İmza anahtarı"), t("Reveal", "Göster"));
    await see(page, secret);
    expect(await page.getByRole("alert").count()).toBe(0);
    await app.docsfra.rotateSecret(id, { graceS: 0 });
    await seeAfterPoll(page, t("The secret has changed", "görüntüledikten sonra değişti"));
    expect(await page.content()).not.toContain(secret);
  });
});

test("the console says healthy only while it knows so, and offers nothing for a half-erased tenant", async () => {
  const app = await startConsole();
  const { id } = app.tenant;
  const page = await openConsole(app);
  await see(page, "No worker runs");
  const worker = await app.instance();
  await worker.startWorker();
  await seeAfterPoll(page, "DocsFra is healthy");
  for (const answer of [
    (route) => route.fulfill({ status: 503, json: { error: { code: "unavailable" } } }),
    () => {},
  ]) {
    await page.route("**/api/status", answer);
    await seeAfterPoll(page, "health is unknown");
    expect(await page.getByText("is healthy").count()).toBe(0);
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await page.reload();
    await see(page, "DocsFra is healthy");
  }

  await worker.close();
  await app.complete((await startReceiver()).url);
  await app.sql("update docsfra.deliveries set run_at = now() - interval '1 hour'");
  await page.goto(`${app.base}/console?tenant=${id}`);
  await see(page, "DocsFra has stalled");

  await app.docsfra.startTask({ type: "deleteTenant", tenantId: id });
  await page.goto(`${app.base}/console/tenants/${id}`);
  await see(page, "This tenant is being erased");
  expect(await page.locator("main :is(a, .button, input)").allTextContents()).toEqual(["Erase…"]);
  await press(page, "Erase…");
  await see(page, "Its 1 job, with");
  await see(page, "1 webhook will never be sent");
});

test("the audit log tells a failed change from a done one, and says what changed", async () => {
  const app = await startConsole({ databaseTimeoutMs: 1000 });
  const { id } = await app.docsfra.createTenant({ id: "leaving", name: "Old name" });
  const [operator, receiver] = [await app.operator(), await startReceiver()];
  await operator(`/tenants/${id}`, { name: "New name" });
  await operator(`/tenants/${id}/test`, { url: `${receiver.url}hunter2` });
  await app.transact(async (tx) => {
    await tx.$executeRaw`select from docsfra.tenants for no key update`;
    const failed = await Promise.all([
      operator(`/tenants/${id}`, { paused: true }),
      operator(`/tenants/${id}/api-key`, {}),
    ]);
    expect(failed.map(({ status }) => status)).toEqual([503, 503]);
  });

  const page = await openConsole(app);
  await follow(page, "Audit log");
  await see(page, "name: “Old name” → “New name”");
  const marks = (await page.locator("td.main").allTextContents()).map((text) =>
    text.includes("Failed or cut off"),
  );
  expect(marks).toEqual([true, true, false, false]);
  expect(await page.locator("td[data-name=Detail]").nth(2).textContent()).toBe(
    `to ${new URL(receiver.url).origin}`,
  );
  await expectUsable(page);

  await operator(`/tenants/${id}/erase`, { typed: id });
  await app.docsfra.deleteTenant(id);
  await page.goto(`${app.base}/console/tenants/${id}`);
  await follow(page, "Look in the audit log");
  await see(page, "Erased a tenant");
  await page.getByRole("button", { name: "Tenant: leaving" }).click();
  await press(page, "All tenants");
  await page.keyboard.type(id);
  await page.getByRole("button", { name: "Look for an erased tenant" }).click();
  expect(page.url()).toContain("tenant=leaving");
});

test("an action does what is on the screen", async () => {
  const app = await startConsole({ webhookRetryDelaysS: [3600] });
  const [receiver, other] = [await startReceiver(() => 500), await startReceiver()];
  await app.docsfra.startWorker();
  await inBothLanguages(app, async ({ page, t, id, update, openSettings }) => {
    await app.complete(undefined, { tenantId: id });
    await update({ defaultCallbackUrl: receiver.url, headers: { "X-Key": "key" } });
    const [exhausted, cancelled] = await app.completeMany(2, { tenantId: id });
    await app.docsfra.sendNow((await app.attempted(exhausted)).id);
    await app.docsfra.cancelDelivery((await app.attempted(cancelled)).id);
    await app.settled(exhausted);

    await follow(page, t("Deliveries", "Gönderimler"));
    await page.getByLabel(t("Never arrived", "Hiç ulaşmayanlar")).click();
    await press(page, t("Replay all…", "Tümünü yeniden gönder…"));
    await see(page, t("3 webhooks will be sent again", "3 webhook yeniden gönderilecek"));
    await expectUsable(page);
    await app.docsfra.replay(exhausted);
    await press(page, t("Replay 3 webhooks", "3 webhook gönder"));
    await see(page, t("2 webhooks queued", "2 webhook sıraya alındı"));
    await see(page, t("1 webhook had been replayed already", "1 webhook zaten yeniden gönderilmiş"));
    await press(page, t("Done", "Tamam"));

    await openSettings();
    await page.getByRole("textbox", { name: "URL" }).fill(other.url);
    await press(page, t("Send a test", "Test gönder"));
    await see(page, t("Sent without these headers", "başlıklar olmadan gönderildi: X-Key"));
  });

  const { id: tenantId } = app.tenant;
  const batches = [];
  for (const size of [101, 2]) {
    const { id } = await app.transact((tx) =>
      app.docsfra.createBatch(tx, { tenantId, externalBatchRef: "nightly" }),
    );
    await app.transact((tx) => app.docsfra.createJobs(tx, Array(size).fill({ tenantId, batchId: id })));
    batches.unshift(`/console/jobs?batch=${id}`);
  }
  const page = await openConsole(app);
  await search(page, "nightly");
  await see(page, "More match than these newest 100");
  expect(
    await page.locator(".notice a").evaluateAll((links) => links.map((link) => link.getAttribute("href"))),
  ).toEqual(batches);
  await page.goto(`${app.base}/console/deliveries?tenant=${tenantId}`);
  await press(page, "Replay all…");
  await see(page.getByRole("dialog"), "acme");
});

test("no page is a dead end, and an error names its cause in either language", async () => {
  const app = await startConsole();
  const othersJob = await app.newJob();
  await inBothLanguages(app, async ({ page, t, id, section, openSettings }) => {
    await page.goto(`${app.base}/portal/nowhere`);
    await page.getByRole("heading", { name: t("Page not found", "Sayfa bulunamadı") }).waitFor();
    await page.goto(`${app.base}/portal/jobs/${othersJob}`);
    await page.getByRole("heading", { name: t("Job not found", "İş bulunamadı") }).waitFor();
    await see(page, t("You are signed in for “Tenant en-US”", "“Tenant tr-TR” hesabıyla giriş yaptınız"));
    expect(await page.locator("main").textContent()).not.toMatch(/erased|silinmiş/i);
    await expectUsable(page);
    await follow(page, t("Go to the list of jobs", "İş listesine git"));

    const second = await app.docsfra.createPortalLink(id);
    await page.goto(second.url);
    await press(page, t("Continue", "Devam et"));
    await openSettings();
    expect((await app.docsfra.listSignIns({ tenantId: id })).items).toMatchObject([{ id: second.id }]);

    const [url, rate] = [
      page.getByRole("textbox", { name: "URL" }),
      section("Rate limit", "Hız sınırı").getByRole("textbox"),
    ];
    await press(page, t("Add a header", "Başlık ekle"));
    await page.keyboard.type("X-Key");
    for (const [field, typed, message] of [
      [
        page.getByLabel(t("Value", "Değer")),
        "şifre",
        t("Headers: The value of X-Key may hold only", "Başlıklar: X-Key değeri tek satır"),
      ],
      [url, "ftp://hooks.test", t("URL: Use https, not ftp.", "URL: ftp değil, https kullanın.")],
      [url, "https://hooks\u200b.test", t("invisible character U+200B", "Görünmeyen U+200B")],
      [
        rate,
        "200000",
        t("Rate limit: It must be at most 100,000.", "Hız sınırı: En fazla 100.000 olabilir."),
      ],
    ]) {
      await field.fill(typed);
      await ready(button(page.locator("form", { has: field.page().locator(":focus") }), t("Save", "Kaydet")));
      await field.press("Enter");
      await see(page, message);
    }
  });
});

test("a translated page goes on working, and a failed render is caught", async () => {
  const app = await startConsole();
  await inBothLanguages(app, async ({ page, t, id, openSettings }) => {
    // As Chrome's translator does, this puts a <font> in the place of each text, and of each that comes later.
    await page.evaluate(() => {
      function translate() {
        const texts = document.evaluate(
          "//body//text()[not(ancestor::font or ancestor::*[@translate='no'])]",
          document,
          null,
          7,
        );
        for (let at = 0; at < texts.snapshotLength; at++) {
          const text = texts.snapshotItem(at);
          text.replaceWith(Object.assign(document.createElement("font"), { textContent: text.data }));
        }
      }
      new MutationObserver(translate).observe(document.body, { childList: true, subtree: true });
    });
    await openSettings();
    await press(page, t("Reveal", "Göster"));
    await see(page, await app.docsfra.getWebhookSecret(id));
    await press(page, t("Hide", "Gizle"));
    await press(page, t("Pause", "Duraklat"));
    await see(page, t("Your webhooks are paused", "Webhook'larınız duraklatıldı"));
    await app.docsfra.rotateSecret(id, { graceS: 7200 });
    await seeAfterPoll(page, t("takes over in 2 h", "2 sa sonra devreye"));
    await app.docsfra.updateTenant(id, { paused: true });
    await seeAfterPoll(page, t("none is lost. Ask the team", "kaybolmaz. Sürdürülmesi için"));
    // This change removes "Ask the team…" from between other text nodes.
    await app.sql("update docsfra.throttles set paused_by = 'tenant' where tenant_id = $1", [id]);
    await seeAfterPoll(page, t("Your webhooks are paused", "Webhook'larınız duraklatıldı"));

    await page.route("**/api/jobs?*", (route) => route.fulfill({ json: { items: null } }));
    await follow(page, t("Jobs", "İşler"));
    await page
      .getByRole("heading", { name: t("This page could not be shown", "Bu sayfa gösterilemedi") })
      .waitFor();
    await expectNoOverflow(page);
    await openSettings();
    await see(page, t("Signing secret", "İmza anahtarı"));
  });
});

test("everything can be read and reached", async () => {
  const app = await startConsole({ webhookRetryDelaysS: [3600] });
  const receiver = await startReceiver((_, response) => void response.writeHead(500).end("ş".repeat(2000)));
  const ref = `invoices/2026/${"a-long-folder/".repeat(6)}last.pdf`;
  const cutOff = (page) =>
    page
      .locator("td, h1")
      .evaluateAll((cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).length);
  await app.docsfra.startWorker();
  await inBothLanguages(app, async ({ page, t, id }) => {
    const job = await app.complete(receiver.url, { tenantId: id, externalItemRef: ref });
    await app.transact((tx) => app.docsfra.createJobs(tx, Array(50).fill({ tenantId: id })));
    await app.attempted(job);
    const heights = await page
      .locator("aside nav a")
      .evaluateAll((links) => links.map((link) => link.offsetHeight));
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(44);

    await follow(page, t("Jobs", "İşler"));
    await page.getByLabel(t("Time", "Zaman")).selectOption("custom");
    await see(page, t("Until (GMT+3)", "Bitiş (GMT+3)"));
    const firstRow = () => page.locator("td.main").first().textContent();
    const firsts = [await firstRow()];
    for (const turn of [t("Next", "Sonraki"), t("Next", "Sonraki"), t("Previous", "Önceki")]) {
      await press(page, turn);
      await expect.poll(firstRow).not.toBe(firsts.at(-1));
      firsts.push(await firstRow());
      if (firsts.at(-1) === ref) expect(await cutOff(page)).toBe(0);
    }
    expect(firsts.slice(2)).toEqual([ref, firsts[1]]);
    expect(await page.locator("td.time").first().textContent()).toContain("GMT+3");

    const last = page.locator("td.main a").last();
    await last.scrollIntoViewIfNeeded();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const scrolled = await page.evaluate(() => scrollY);
    expect(scrolled).toBeGreaterThan(500);
    await last.click();
    await see(page, t("has not finished", "henüz bitmedi"));
    await page.goBack();
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(scrolled);

    await search(page, job);
    await see(page, t("Only the first 1,024 bytes", "ilk 1.024 baytı"));
    await expectUsable(page);
    await press(page, t("Reveal result links", "Sonuç bağlantılarını göster"));
    await see(page, "signature=");
    expect(await focused(page)).toBe("SECTION");
    await press(page, t("Cancel delivery…", "Gönderimi iptal et…"));
    await press(page, t("Cancel delivery", "Gönderimi iptal et"));
    await see(page, t("was cancelled", "iptal edildi"));
    expect(await focused(page)).toBe("DIV");
  });

  const name = "Very Long Holdings and Partners International ".repeat(5).trim();
  await app.docsfra.updateTenant(app.tenant.id, { name });
  await app.complete(undefined, { externalItemRef: ref });
  for (let count = 0; count < 25; count++) await app.docsfra.createTenant({ name: `Newer ${count}` });
  const page = await openConsole(app);
  // Only a wide window has columns.
  await page.setViewportSize({ width: 1360, height: 900 });
  onTestFinished(() => page.setViewportSize(PHONE.viewport));
  await follow(page, "Jobs");
  await press(page, "All tenants");
  await press(page, "Show more tenants");
  await page.getByRole("button", { name }).click();
  await expect.poll(() => page.locator("tbody tr").count()).toBe(1);
  expect(await cutOff(page)).toBe(0);
  await follow(page, name);
  const heading = page.getByRole("heading", { name });
  expect((await heading.boundingBox()).height).toBeLessThanOrEqual(64);
  expect(await heading.getAttribute("title")).toBe(name);
});
